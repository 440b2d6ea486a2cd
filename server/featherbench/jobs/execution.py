"""Runs one dispatched unit and stores what it made, whatever happens on the way."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy.orm import Session

from featherbench_db import jobs, units
from featherbench_db.database import Database
from featherbench_db.errors import DatabaseUnavailable
from featherbench_db.models import Unit
from featherbench_db.products import Products
from featherbench_runner.system import launcher
from featherbench_runner.system.errors import FeatherbenchError

from .context import UnitContext
from .kinds import HANDLERS

_CANCEL_POLL_SECONDS = 0.5
_RETRY_SECONDS = 1
_T = TypeVar("_T")
log = logging.getLogger(__name__)


class _Interrupted(BaseException):
    """Not an `Exception`, so that no handler mistakes it for a failure of its own."""


class Execution:
    def __init__(
        self, database: Database, dispatch: units.Dispatch, worker: str, stopping: threading.Event
    ) -> None:
        self._database, self._dispatch = database, dispatch
        self._worker, self._stopping = worker, stopping
        self._checked_at = time.monotonic()

    def run(self) -> None:
        dispatch = self._dispatch
        try:
            if unit := self._write(
                lambda session: units.start_unit(session, dispatch, self._worker)
            ):
                products = self._produce(unit)
                self._write(lambda session: units.finish_unit(session, dispatch, products))
                log.info("unit finished", extra={"unit": unit.id, "error": products.error})
        except (_Interrupted, DatabaseUnavailable):
            with self._database.writing() as session:
                units.return_unit(session, dispatch, blameless=True)

    def _produce(self, unit: Unit) -> Products:
        try:
            with launcher.interruptible(self._check):
                return HANDLERS[unit.kind](unit.payload, UnitContext(self._database, self._report))
        except DatabaseUnavailable:
            raise
        except (FeatherbenchError, OSError) as error:
            if self._stopping.is_set():
                raise _Interrupted from error
            return Products(error=f"{unit.title}: {error}")
        except Exception as error:
            log.exception("unit crashed", extra={"unit": unit.id})
            return Products(error=f"{unit.title}: a fault in Featherbench itself: {error!r}")

    def _write(self, change: Callable[[Session], _T]) -> _T:
        """Finished work waits for a database that is away."""
        while True:
            try:
                with self._database.writing() as session:
                    return change(session)
            except DatabaseUnavailable as error:
                log.warning("waiting for the database", extra={"error": str(error)})
                if self._stopping.wait(_RETRY_SECONDS):
                    raise

    def _report(self, text: str) -> None:
        self._write(lambda session: jobs.add_log_line(session, self._dispatch.job_id, text))

    def _check(self) -> None:
        if self._stopping.is_set():
            raise _Interrupted
        if time.monotonic() - self._checked_at < _CANCEL_POLL_SECONDS:
            return
        self._checked_at = time.monotonic()
        with self._database.reading() as session:
            if not units.is_wanted(session, self._dispatch):
                raise _Interrupted
