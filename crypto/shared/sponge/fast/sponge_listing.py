"""Prints assembly for the generators of the AVR and MSP430 permutations."""

from collections.abc import Iterator
from contextlib import contextmanager


def begin_file(description: str) -> None:
    print(f"/* Generated.\n\n{description}*/")
    print('#include "sponge_macros.inc"')


def emit(*instructions: str) -> None:
    for instruction in instructions:
        print(instruction if instruction.endswith(":") else f"    {instruction}")


def comment(text: str) -> None:
    emit(f"/* {text} */")


@contextmanager
def function(name: str) -> Iterator[None]:
    print(f"\nfunction {name}")
    yield
    print(f"end_function {name}")
