"""Does a command's work on every processor, under a progress bar."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from featherbench_runner import launcher

from ..settings import default_slots
from ..tasks import Report
from .output import progress_bar

_T = TypeVar("_T")


def run_all(pieces: Sequence[Callable[[Report], _T]]) -> list[_T]:
    """Ctrl-C, or an error in one piece, ends the others."""
    finished: list[_T] = []
    abandoned = threading.Event()

    def check() -> None:
        if abandoned.is_set():
            raise KeyboardInterrupt

    def work(piece: Callable[[Report], _T]) -> _T:
        with launcher.interruptible(check):
            check()
            made = piece(lambda doing: show(doing, len(finished), len(pieces)))
        finished.append(made)
        return made

    with progress_bar() as show, ThreadPoolExecutor(default_slots()) as pool:
        try:
            return list(pool.map(work, pieces))
        finally:
            abandoned.set()
