"""Prints the HD cipher for this architecture."""

from rijndael_msp430 import generate
from rijndael_shapes import HD

print(generate(HD))
