"""`npm start`: set up, then serve. Arguments after `--` go to `featherbench serve`."""

import os
import sys

from setup import set_up
from steps import BIN

if __name__ == "__main__":
    set_up()
    os.execv(BIN / "featherbench", ["featherbench", "serve", *sys.argv[1:]])
