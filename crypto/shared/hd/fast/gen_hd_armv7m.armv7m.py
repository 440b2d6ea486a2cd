"""Prints the HD cipher for this architecture."""

from rijndael_armv7m import generate
from rijndael_shapes import HD

print(generate(HD))
