"""The reference of the HTTP API, from its OpenAPI document."""

from collections.abc import Iterator
from typing import Any

from blocks import code_list

from featherbench.api.app import describe_api


def _fields(body: dict[str, Any], schemas: dict[str, Any]) -> str:
    schema = body.get("content", {}).get("application/json", {}).get("schema", {})
    named = schema.get("items", schema).get("$ref", "").rpartition("/")[2]
    fields = code_list(schemas.get(named, {}).get("properties", ()))
    return f"a list, each with {fields}" if fields and "items" in schema else fields


def _facts(operation: dict[str, Any], schemas: dict[str, Any]) -> Iterator[str]:
    if query := [it["name"] for it in operation.get("parameters", ()) if it["in"] == "query"]:
        yield f"- Query: {code_list(query)}"
    if taken := _fields(operation.get("requestBody", {}), schemas):
        yield f"- Body: {taken}"
    for status, answer in operation["responses"].items():
        if status.startswith("2") and (given := _fields(answer, schemas)):
            yield f"- Answer ({status}): {given}"


def each_route() -> str:
    document, parts = describe_api().openapi(), []
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            facts = "\n".join(_facts(operation, document["components"]["schemas"]))
            parts += [f"### {method.upper()} {path}", operation["description"], facts]
    return "\n\n".join(filter(None, parts))
