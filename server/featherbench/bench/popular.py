"""Our code for the schemes of well-known libraries, on the chip that those were measured on."""

from collections.abc import Iterator

from . import rivals
from .figure import Figure, measured, sizes_of

_CHIP = "nrf52840"
_OURS = (
    *("aes128-ccm/fast", "aes128-ccm/small", "aes128-ccm/ct", "aes128-gcm/fast", "sha256/fast"),
    *("chacha20-poly1305/fast", "aes128-cmac/fast", "sha3-256/fast", "aes128/fast"),
)


def figures() -> Iterator[Figure]:
    for what in _OURS:
        row = measured(what, _CHIP)
        rival = rivals.record_holder(row["scheme"], _CHIP, row["operation"])
        yield Figure(what, "cycles", row["cycles"], note=sizes_of(row), rival=rival)
