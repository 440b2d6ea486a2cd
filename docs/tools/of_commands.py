"""The reference of the command line, from its own help."""

import inspect
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import typer
from blocks import code_list, table

from featherbench.cli.main import app

_SHARED_BY = 5  # an option that this many commands have is explained once


def commands(group: Any = None, prefix: str = "") -> Iterator[tuple[str, Any]]:
    parent: Any = group or typer.main.get_command(app)
    for name, command in parent.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def _with_code(text: str) -> str:
    """Help is plain text, in which options and lists of fields have no backticks."""
    return re.sub(r"`[^`]*`|(--[a-z][\w-]*|\{[^}]*\})", lambda it: f"`{it[0].strip('`')}`", text)


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _name(parameter: Any) -> str:
    return str(parameter.name.upper() if _is_argument(parameter) else max(parameter.opts, key=len))


def _row(parameter: Any) -> tuple[str, str]:
    if not parameter.help:
        raise ValueError(f"{_name(parameter)} has no help.")
    meaning = _with_code(parameter.help)
    if _is_argument(parameter):
        return f"`{_name(parameter)}`", meaning
    names = [*sorted(parameter.opts, key=len, reverse=True), *parameter.secondary_opts]
    names[0] += f" {parameter.metavar}" if parameter.metavar else ""
    if parameter.required:
        meaning += " It is required."
    elif parameter.default is True:
        meaning += " It is on by default."
    elif parameter.default not in (None, False, "") and "default" not in meaning:
        meaning += f" The default is `{parameter.default}`."
    return code_list(names), meaning + " It can be repeated." * parameter.multiple


def _shared() -> list[tuple[str, str]]:
    options = (it for _, command in commands() for it in command.params if not _is_argument(it))
    return [row for row, count in Counter(map(_row, options)).items() if count >= _SHARED_BY]


def shared_options() -> str:
    return table(("Option", "Meaning"), _shared())


def each_command() -> str:
    shared, parts = _shared(), []
    for name, command in commands():
        parts += [f"### {name}", _with_code(inspect.cleandoc(command.help))]
        if own := [_row(it) for it in command.params if _row(it) not in shared]:
            parts.append(table(("Argument or option", "Meaning"), own))
        if others := [_name(it) for it in command.params if _row(it) in shared]:
            parts.append(f"Of the [shared options](#shared-options) it takes {code_list(others)}.")
    return "\n\n".join(parts)
