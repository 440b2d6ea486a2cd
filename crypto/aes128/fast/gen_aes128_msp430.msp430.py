"""Prints AES-128 for this architecture."""

from rijndael_msp430 import generate
from rijndael_shapes import AES

print(generate(AES))
