"""Standard output and standard error, made to behave alike on every system."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from maps.base.errors import Refusal

_READER_GONE = (errno.EPIPE, errno.EINVAL)
"""What writing to a closed pipe gives. Windows gives the second."""


def has_console() -> bool:
    """Says whether anyone could read a message. On Windows, a program started from its icon has no streams."""
    return sys.__stderr__ is not None


@contextmanager
def dependable_streams() -> Iterator[None]:
    """Inside the block, printing works with no console and after the reader has gone, and files get UTF-8."""
    with redirect_stdout(_Stream(sys.stdout, holds_result=True)), redirect_stderr(_Stream(sys.stderr)):
        yield


class _Stream(io.TextIOBase):
    """Passes text on for as long as someone is there to read it."""

    def __init__(self, target: TextIO | None, holds_result: bool = False) -> None:
        self._target, self._holds_result = target, holds_result
        if isinstance(target, io.TextIOWrapper):
            # Windows would write a file or a pipe in the local code page, which lacks most of the world's letters.
            as_set = target.isatty() or os.environ.get("PYTHONIOENCODING")
            target.reconfigure(encoding=None if as_set else "utf-8", errors="backslashreplace")

    def write(self, text: str) -> int:
        if self._target is None:
            return len(text)
        try:
            self._target.write(text)
            self._target.flush()
        except OSError as error:
            _discard(self._target)
            if self._holds_result and error.errno not in _READER_GONE:
                raise Refusal(f"The output could not be written: {error.strerror}.") from error
        return len(text)


def _discard(stream: TextIO) -> None:
    """Sends the stream nowhere from here on, since Python would try its unwritten text again on leaving."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
