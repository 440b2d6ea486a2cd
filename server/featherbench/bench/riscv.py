"""Our tuned code on Ibex and Hazard3."""

from collections.abc import Iterator

from .figure import Figure, measured, sizes_of

_CORES = ("ibex", "hazard3")
_ASCON_CYCLES_A_BYTE = (66.3, 41.4)
_ASCON_C = {"ibex": "61.8 (ascon-c, asm_rv32i)", "hazard3": "42.6 (ascon-c, asm_bi32_rv32b)"}
_CYCLES = {"spix": (54_100, 31_800), "ace": (111_100, 65_300), "wage": (266_500, 156_700)}
_WITH_NO_GOAL = ("ascon-aead128", "ascon-hash256", "aes128-ccm", "mac611", "sha256")


def figures() -> Iterator[Figure]:
    for core, target in zip(_CORES, _ASCON_CYCLES_A_BYTE, strict=True):
        short, long = (measured("ascon-aead128/fast", core, it)["cycles"] for it in (1024, 2048))
        name = f"ascon-aead128/fast on {core}, from 1,024 to 2,048 bytes"
        yield Figure(name, "cycles a byte", (long - short) / 1024, target, rival=_ASCON_C[core])
    for scheme, targets in (_CYCLES | dict.fromkeys(_WITH_NO_GOAL, (None, None))).items():
        for core, most in zip(_CORES, targets, strict=True):
            row = measured(f"{scheme}/fast", core)
            note = sizes_of(row)
            name = f"{scheme}/fast on {core}, 128 bytes"
            yield Figure(name, "cycles", row["cycles"], most, note=note)
