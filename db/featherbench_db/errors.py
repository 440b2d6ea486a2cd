"""Failures of storage. Their messages are complete, and hold no password."""


class StorageError(Exception):
    pass


class DatabaseUnavailable(StorageError):
    """It is down, full or damaged. What was stored before is untouched."""


class DatabaseRefused(StorageError):
    """It is not a database that this release may open."""


class Conflict(StorageError):
    """The change would take something that belongs to another owner."""
