"""Prints Rijndael-256 for this architecture."""

from rijndael_armv6m import generate
from rijndael_shapes import RIJNDAEL_256

print(generate(RIJNDAEL_256))
