"""Does pieces of work on every processor."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from . import launcher

_T = TypeVar("_T")
Progress = Callable[[str, int, int], None]  # what is happening, how much is done, and the total


def default_slots() -> int:
    """More threads than this would only wait for the interpreter."""
    return min(os.cpu_count() or 1, 4)


def run_all(
    pieces: Sequence[Callable[[Callable[[str], None]], _T]], progress: Progress
) -> list[_T]:
    """Each piece gets a function to say what it is doing. Ctrl-C, or an error in one piece, ends
    the others."""
    finished: list[_T] = []
    abandoned = threading.Event()

    def check() -> None:
        if abandoned.is_set():
            raise KeyboardInterrupt

    def work(piece: Callable[[Callable[[str], None]], _T]) -> _T:
        with launcher.interruptible(check):
            check()
            made = piece(lambda doing: progress(doing, len(finished), len(pieces)))
        finished.append(made)
        return made

    with ThreadPoolExecutor(default_slots()) as pool:
        try:
            return list(pool.map(work, pieces))
        finally:
            abandoned.set()
