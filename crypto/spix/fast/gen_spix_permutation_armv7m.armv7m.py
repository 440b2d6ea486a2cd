"""sLiSCP-light-256 for ARMv7-M, unrolled (see simeck_thumb.py)."""

from simeck_armv7m import Armv7m
from simeck_thumb import spix
from thumb_listing import begin_thumb_file

if __name__ == "__main__":
    begin_thumb_file(__doc__)
    Armv7m(spix()).print()
