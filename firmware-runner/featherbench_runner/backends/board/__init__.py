"""A real board, behind its probe's GDB server. docs/how-to/board.md describes it."""
