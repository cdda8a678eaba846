"""What becomes of an error that nothing expected: a log file, and one plain message on the GM's display."""

import logging
import platform
import sys
import threading
import traceback
from collections import Counter
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6 import __version__ as qt_version
from PySide6.QtCore import QObject, Qt, Signal

from desktop import widgets
from desktop.base import settings
from desktop.context.gm_context import GmContext
from maps.base.errors import Refusal

_LOG_BYTES = 1_000_000
_FORMAT = f"%(asctime)s {sys.platform}, Python {platform.python_version()}, Qt {qt_version}: %(message)s"

_log = logging.getLogger(__name__)


def log_file() -> Path:
    return settings.home() / "errors.log"


class _Handler(logging.Handler):
    def __init__(self, reporter: "Reporter") -> None:
        super().__init__(logging.ERROR)
        self._reporter = reporter

    def emit(self, record: logging.LogRecord) -> None:
        self._reporter.take(record)


class Reporter(QObject):
    """Hears of every error that a slot or a thread lets out or that is logged, until it is closed."""

    _first = Signal(bool)
    _warned = Signal(str)

    def __init__(self, context: GmContext) -> None:
        super().__init__(context)
        self._context = context
        self._seen: Counter[object] = Counter()
        self._telling = False
        # Queued, since an error may come from another thread or from the middle of painting.
        self._first.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        self._warned.connect(context.warn, Qt.ConnectionType.QueuedConnection)
        self._handler, self._hooks = _Handler(self), (sys.excepthook, threading.excepthook)
        logging.getLogger().addHandler(self._handler)
        sys.excepthook = self._escaped
        threading.excepthook = lambda args: self._escaped(args.exc_type, args.exc_value, args.exc_traceback)

    def close(self) -> None:
        logging.getLogger().removeHandler(self._handler)
        sys.excepthook, threading.excepthook = self._hooks

    def take(self, record: logging.LogRecord) -> None:
        kind, _, trace = record.exc_info or (None, None, None)
        frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        self._seen[fault := (kind, *frames[-1:], record.msg)] += 1
        if self._seen[fault] == 1:
            self._first.emit(_written(record))
        elif record.name == __name__ and not _painting(trace):
            self._warned.emit("That ran into the same error as before.")

    def _escaped(self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None) -> None:
        if isinstance(error, Refusal) and not _painting(trace):
            self._warned.emit(str(error))
        else:
            _log.error("An unexpected error.", exc_info=(kind, error or kind(), trace))

    def _tell(self, logged: bool) -> None:
        if self._telling:
            return
        self._telling = True
        text = (
            "Enfilade ran into an error of its own. An action that fails changes nothing, and the table shows "
            "nothing of this. You can play on and save as usual. If the map looks wrong, undo the last step.\n\n"
            f"The details {'are in' if logged else 'could not be written to'} {log_file()}"
        )
        widgets.ask(self._context.window, "Something went wrong", text).finished.connect(self._told)

    def _told(self) -> None:
        self._telling = False


def _painting(trace: TracebackType | None) -> bool:
    """A warning lies over the map, so one about a failed repaint would bring on the next."""
    return any(frame.f_code.co_name == "paintEvent" for frame, _ in traceback.walk_tb(trace))


def _written(record: logging.LogRecord) -> bool:
    with suppress(OSError):
        log_file().parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(log_file(), "a", _LOG_BYTES, 1, "utf-8", errors="backslashreplace")
        file.setFormatter(logging.Formatter(_FORMAT))
        file.handle(record)
        file.close()
        return True
    return False
