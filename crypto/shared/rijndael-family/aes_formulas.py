"""The AES field and S-box, from their definitions in FIPS 197."""


def times_x(byte: int) -> int:
    return byte << 1 ^ (0x11B if byte & 0x80 else 0)


def sbox() -> list[int]:
    powers = [1]  # of x + 1, which generates the field
    while len(powers) < 255:
        powers.append(powers[-1] ^ times_x(powers[-1]))
    inverses = {0: 0} | {power: powers[-exponent] for exponent, power in enumerate(powers)}
    return [_affine(inverses[byte]) for byte in range(256)]


def _affine(byte: int) -> int:
    spread = byte ^ byte << 1 ^ byte << 2 ^ byte << 3 ^ byte << 4
    return (spread ^ spread >> 8 ^ 0x63) & 0xFF


def multiply(byte: int, factor: int) -> int:
    return multiply(times_x(byte), factor >> 1) ^ byte * (factor & 1) if factor else 0
