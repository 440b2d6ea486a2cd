"""Recovers a whole HD key from nine blocks of our own HD's keystream, as the manual says."""

import random
import runpy

import numpy as np
import pytest

from featherbench_runner.checking.answers import reference_answers
from featherbench_runner.kinds import find_operation
from featherbench_runner.kinds.common.vector import Vector
from featherbench_runner.schemes.catalogue import find_scheme
from featherbench_runner.system.paths import asset

_formulas = runpy.run_path(str(asset("crypto/shared/rijndael-family/aes_formulas.py")))
SBOX, multiply = _formulas["sbox"](), _formulas["multiply"]
INVERSE_SBOX = np.argsort(SBOX)
BLOCKS = 9
# A column that leaves round 9's encoder has y4 and y5 as these sums of y0 to y3.
FIFTH, SIXTH = (0xFF, 0x66, 0x08, 0x1E), (0xE0, 0xE5, 0x34, 0x0F)


def term(outputs, factor):
    """For each guess at a key byte: factor * y in eight blocks less the first, as one number."""
    products = np.array([multiply(byte, factor) for byte in range(256)], np.uint8)
    y = products[INVERSE_SBOX[outputs[None, :] ^ np.arange(256)[:, None]]]
    return np.ascontiguousarray(y[:, 1:] ^ y[:, :1]).view(np.uint64).ravel()


def key_bytes_of(column):
    """Meets in the middle: two bytes' terms against the other three's."""
    a, b, c, d, e = (term(column[i], factor) for i, factor in enumerate((*FIFTH, 1)))
    left, pairs = (a[:, None] ^ b).ravel(), (c[:, None] ^ d).ravel()
    known = {value: index for index, value in enumerate(left.tolist())}
    seen = np.zeros(1 << 24, bool)
    seen[left & 0xFFFFFF] = True
    for fifth in range(256):
        right = pairs ^ e[fifth]
        for index in np.flatnonzero(seen[right & 0xFFFFFF]).tolist():
            if (match := known.get(int(right[index]))) is not None:
                guess = [*divmod(match, 256), *divmod(index, 256)]
                terms = [term(column[i], factor)[guess[i]] for i, factor in enumerate(SIXTH)]
                [sixth] = np.flatnonzero(term(column[5], 1) == np.bitwise_xor.reduce(terms))
                return [*guess, fifth, int(sixth)]
    raise AssertionError("no key fits")


def key_from(last_round_key):
    words = {47 + i: last_round_key[4 * i : 4 * i + 4] for i in range(9)}
    for i in range(55, 8, -1):
        previous = words[i - 1]
        if i % 9 in (0, 4):
            previous = [SBOX[byte] for byte in previous]
        if i % 9 == 0:
            previous = [previous[1] ^ 1 << i // 9 - 1, *previous[2:], previous[0]]
        words[i - 9] = [x ^ y for x, y in zip(words[i], previous, strict=True)]
    return bytes(byte for i in range(9) for byte in words[i])


@pytest.mark.parametrize("seed", range(3))
def test_one_known_frame_gives_away_the_key(seed):
    draw, scheme = random.Random(seed), find_scheme("hd-ccm")
    secret = Vector(draw.randbytes(52), draw.randbytes(13), message=draw.randbytes(36 * BLOCKS))
    [frame] = reference_answers("hd-ccm").complete(
        find_operation("aead", scheme.sizes, None), [secret]
    )

    keystream = np.frombuffer(frame.output[:-8], np.uint8) ^ np.frombuffer(frame.message, np.uint8)
    # Round 10 transposes: byte r of column c comes out at place 6 * r + c.
    columns = keystream.reshape(BLOCKS, 6, 6).transpose(2, 1, 0)
    last_round_key = np.array([key_bytes_of(column) for column in columns]).T.ravel().tolist()
    assert key_from(last_round_key) == secret.key[16:]
    assert scheme.standing == find_scheme("hd").standing == "broken"
