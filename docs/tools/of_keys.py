"""The keys of the TOML files and the environment variables, from the `#:` comments beside them."""

import typing
from collections.abc import Iterator, Mapping

from blocks import table
from pydantic import BaseModel
from sphinx.pycode import ModuleAnalyzer

from featherbench_runner.schemes.catalogue import Scheme
from featherbench_runner.submissions.settings import SchemeCalls, Settings
from featherbench_runner.system.variables import Variable

_FROM_THE_FOLDER = ("name", "folder")


def _comment(owner: type, name: str) -> str:
    for each in owner.__mro__:
        if each.__module__.startswith("featherbench"):
            comments = ModuleAnalyzer.for_module(each.__module__).find_attr_docs()
            if lines := comments.get((each.__name__, name)):
                return " ".join(lines)
    raise ValueError(f"{owner.__name__}.{name} has no `#:` comment.")


def _keys(model: type[BaseModel], without: typing.Container[str] = ()) -> str:
    rows = [
        (f"`{name}`", "yes" if field.is_required() else "", _comment(model, name))
        for name, field in model.model_fields.items()
        if name not in without
    ]
    return table(("Key", "Required", "Meaning"), rows)


def _inner_tables(model: type[BaseModel], at: str = "") -> Iterator[tuple[str, type[BaseModel]]]:
    """Each with its header as the file has it."""
    for name, field in model.model_fields.items():
        outer, parts = typing.get_origin(field.annotation), typing.get_args(field.annotation)
        for part in (field.annotation, *parts, *(it for p in parts for it in typing.get_args(p))):
            if isinstance(part, type) and issubclass(part, BaseModel):
                key = "CAUSE" if name == "leaks" else "NAME"
                path = f"{at}{name}.{key}" if outer in (dict, Mapping) else at + name
                is_list = tuple in (outer, *map(typing.get_origin, parts))
                yield f"[[{path}]]" if is_list else f"[{path}]", part
                yield from _inner_tables(part, f"{path}.")


def scheme_toml() -> str:
    inner = (f"### `{header}`\n\n{_keys(model)}" for header, model in _inner_tables(Scheme))
    return "\n\n".join([_keys(Scheme, _FROM_THE_FOLDER), *inner])


def library_keys() -> str:
    return _keys(Settings)


def library_tables() -> str:
    parts = ["### In the table of any scheme", _keys(SchemeCalls)]
    for header, model in _inner_tables(Settings):
        common = SchemeCalls.model_fields if issubclass(model, SchemeCalls) else {}
        parts += [f"### `{header}`", _keys(model, common)]
    return "\n\n".join(parts)


def variables() -> str:
    rows = [(f"`{it.value}`", _comment(Variable, it.name)) for it in Variable]
    return table(("Variable", "Meaning"), rows)
