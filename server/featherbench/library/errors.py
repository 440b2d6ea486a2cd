"""Gives every failure that is the user's to mend one of Featherbench's own types."""

import contextlib
from collections.abc import Iterator

from pydantic import ValidationError

from featherbench_db.errors import DatabaseUnavailable, StorageError
from featherbench_runner.system.errors import BadInput, ToolMissing


@contextlib.contextmanager
def typed_errors() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    except DatabaseUnavailable as error:
        raise ToolMissing(str(error)) from error
    except StorageError as error:
        raise BadInput(str(error)) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"{error.strerror or error}: {error.filename or 'a file'}") from error
