"""Tables 1 and 2, and the slides on each scheme: the schemes' sizes and the chips' resources."""

from collections.abc import Iterator

from featherbench_runner.schemes.catalogue import find_scheme
from featherbench_runner.schemes.header_sizes import crypto_macros
from featherbench_runner.system.paths import asset
from featherbench_runner.targets.parts import parts

from ..row import Row

STATE_BITS = {"ace": 320, "spix": 256, "wage": 259}
_STEPS = {"ace": 16, "spix": 18, "wage": 111}
_SOURCE = "Section 2.1, Tables 1, 2 and 4, and the slides"
_DATA_LIMIT = {"ace": "2^124", "spix": "2^60", "wage": "2^60"}
_CLAIMED = "The designers' claim, which we repeat and have not tested."
_SLIDES_LIMITS = "The slides give other limits: 2^63 bytes for SPIX and 2^64 bytes for WAGE."
_FLASH_AND_RAM = {
    "atmega128": (128_000, 4448),
    "msp430f2013": (2304, 128),
    "msp430f2370": (33_024, 2048),
    "lm3s9d96": (524_288, 131_072),
}
_INFORMATION = "The paper adds the 256 bytes of information memory, a flash area meant for data."
_DIFFERENCES = {
    ("atmega128", "flash"): "The paper's kB are 1,000 bytes, except in this cell.",
    ("atmega128", "RAM"): "The vendor's files give less than the paper does.",
    ("msp430f2013", "flash"): _INFORMATION,
    ("msp430f2370", "flash"): _INFORMATION,
    ("lm3s9d96", "RAM"): "The vendor's files give less than the paper does.",
}


def _schemes() -> Iterator[Row]:
    header = asset("crypto/shared/duplex/duplex.h").read_bytes()
    [rate_bytes] = crypto_macros([header], "DUPLEX_BLOCK_BYTES").values()
    for name, state_bits in STATE_BITS.items():
        scheme = find_scheme(name)
        sizes, limit = scheme.sizes, (scheme.data_limit or "").split()[0]
        for what, published, ours, remarks in (
            ("state", state_bits, sizes.state * sizes.cell_bits, []),
            ("rate", 64, 8 * rate_bytes, []),
            ("key", 128, 8 * sizes.key, []),
            ("nonce", 128, 8 * sizes.nonce, []),
            ("tag", 128, 8 * sizes.output, []),
            ("security", 128, scheme.security_bits, [_CLAIMED]),
            ("data per key", _DATA_LIMIT[name], limit, [_CLAIMED, _SLIDES_LIMITS]),
        ):
            yield Row(
                table="Parameters",
                source=_SOURCE,
                row=f"{scheme.title}, {what}",
                unit="bits",
                published=published,
                ours=ours,
                better=None,
                remarks=remarks,
            )
        assert scheme.permutation
        yield Row(
            table="Parameters",
            source=_SOURCE,
            row=f"{scheme.title}, length of the permutation",
            unit="steps",
            published=_STEPS[name],
            ours=scheme.permutation.steps,
            better=None,
        )


def _chips() -> Iterator[Row]:
    for name, (flash, ram) in _FLASH_AND_RAM.items():
        part = parts()[name]
        for what, published, ours in (
            ("flash", flash, part.flash_bytes),
            ("RAM", ram, part.ram_bytes),
        ):
            yield Row(
                table="Parameters",
                source=_SOURCE,
                row=f"{part.title}, {what}",
                unit="bytes",
                published=published,
                ours=ours,
                better=None,
                tolerance=0 if what == "RAM" else None,  # flash is counted in several ways
                remarks=[_DIFFERENCES[name, what]] if (name, what) in _DIFFERENCES else [],
            )


def rows() -> Iterator[Row]:
    yield from _schemes()
    yield from _chips()
