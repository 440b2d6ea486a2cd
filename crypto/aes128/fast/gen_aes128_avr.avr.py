"""Prints AES-128 for this architecture."""

from rijndael_avr import generate
from rijndael_shapes import AES

print(generate(AES))
