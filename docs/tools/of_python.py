"""The reference of the Python API, from its signatures and docstrings."""

import dataclasses
import inspect
import textwrap
import typing
from collections.abc import Callable
from typing import Any

from blocks import code_list, table

from featherbench import library

_PUBLIC: dict[str, Any] = {name: getattr(library, name) for name in library.__all__}


def _function(function: Callable[..., Any]) -> str:
    signature = inspect.signature(function)
    plain = [
        it.replace(annotation=it.empty, default=None if callable(it.default) else it.default)
        if it.default is not it.empty
        else it.replace(annotation=it.empty)
        for it in signature.parameters.values()
    ]
    call = f"{function.__name__}{inspect.Signature(plain)}"
    answer = signature.return_annotation
    returns = answer.__name__ + "".join(f"[{it.__name__}]" for it in typing.get_args(answer))
    shown = textwrap.fill(f"{call} -> {returns}", 76, subsequent_indent="    ")
    parts = [f"### {function.__name__}", f"```text\n{shown}\n```", inspect.getdoc(function) or ""]
    for it in signature.parameters.values():
        if it.kind is it.VAR_KEYWORD:
            [options] = typing.get_args(it.annotation)
            parts.append(f"`**{it.name}` takes {code_list(options.__annotations__)}.")
    return "\n\n".join(parts)


def functions() -> str:
    return "\n\n".join(_function(it) for it in _PUBLIC.values() if inspect.isfunction(it))


def row_types() -> str:
    rows = [
        (f"`{name}`", code_list(field.name for field in dataclasses.fields(it)))
        for name, it in _PUBLIC.items()
        if dataclasses.is_dataclass(it)
    ]
    return table(("Type", "Attributes"), rows)


def errors() -> str:
    rows = [
        (f"`{name}`", f"`{it.__mro__[1].__name__}`", str(it.exit_status), it.__doc__ or "")
        for name, it in _PUBLIC.items()
        if isinstance(it, type) and issubclass(it, library.FeatherbenchError)
    ]
    return table(("Error", "A kind of", "Exit status:", "Meaning"), rows)
