"""Prints assembly for the generators of the Cortex-M permutations."""


def begin_thumb_file(description: str) -> None:
    print(f"/* Generated.\n\n{description}*/")
    print('#include "thumb_macros.inc"')
