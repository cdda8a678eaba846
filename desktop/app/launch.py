"""Starts Qt and opens the GM's window."""

import gc
import importlib
import signal
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import cache

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from desktop.app.handed_files import Application, HandedFiles
from desktop.app.startup import drop_qt_import_hook
from desktop.base import theme
from desktop.base.scheduler import call_soon

_COLLECTOR_THRESHOLDS = 10_000, 3, 30
_LIBRARIES = "scipy.sparse", "scipy.sparse.csgraph", "scipy.special", "scipy.ndimage", "PIL.ImageFile"
"""What play needs and the first frame does not."""

drop_qt_import_hook()


def application() -> QApplication:
    """The Qt application, made and given its theme on first use."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        # A Mac hands over every argument as a file to open, unless Qt knows it for an argument.
        app = Application(sys.orig_argv if sys.platform == "darwin" else sys.argv[:1])
    # The name cannot tell whether this is the first time, since Qt takes it from the program's file.
    if not app.property("themed"):
        app.setProperty("themed", True)
        app.setApplicationName("Enfilade")
        theme.apply_to(app)
    return app


def run(file: str | None, cell: float | None, encounter: str | None = None, phones: bool = False) -> int:
    """Opens the GM's window, and gives the exit code when it closes."""
    # Exports need the application but none of the window.
    from desktop.app.errors import Reporter
    from desktop.context.stages import Stage
    from desktop.gm.window import MainWindow

    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with theme.without_style_sheet(app):
        window = MainWindow()
    # All that is made while starting is kept for good, so the collector need never look through it.
    gc.freeze()
    gc.enable()
    reporter = Reporter(window.context)
    document = window.context.document
    window.start.drawn.connect(lambda: document.stages.start(Stage.LIBRARIES, _import_libraries()))
    document.opened.connect(lambda: document.stages.start(Stage.LIBRARIES, prepare_for_play()))
    room = app.primaryScreen().availableGeometry()
    window.resize(room.size().boundedTo(QSize(1600, 950)))
    if window.size() == room.size():
        window.showMaximized()
    else:
        window.show()
    call_soon(window, lambda: window.files.start(file, cell, encounter))
    if phones:
        print(window.phones.show(), flush=True)
    if isinstance(app, Application):
        app.file_handed.connect(HandedFiles(window, window.files.open).take)
    with closing(reporter):
        return app.exec()


def prepare_for_play() -> Iterator[object]:
    """Does in short steps what would otherwise hold up the first frame, or stall an action."""
    yield from _import_libraries()
    _tune_collector()


def _import_libraries() -> Iterator[object]:
    return map(importlib.import_module, _LIBRARIES)


@cache
def _tune_collector() -> None:
    gc.freeze()
    # Play makes few cycles. At Python's own thresholds a full collection stalls the window every few actions.
    gc.set_threshold(*_COLLECTOR_THRESHOLDS)
