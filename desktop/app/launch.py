"""Starts Qt and opens the GM's window."""

import gc
import importlib
import signal
import sys
from contextlib import closing
from functools import cache

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from desktop.app.handed_files import Application, HandedFiles
from desktop.base import theme
from desktop.base.scheduler import call_soon

_COLLECTOR_THRESHOLDS = 10_000, 3, 30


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
    from desktop.gm.window import MainWindow

    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with theme.without_style_sheet(app):
        window = MainWindow()
    # All that is made while starting is kept for good, so the collector need never look through it.
    gc.freeze()
    gc.enable()
    reporter = Reporter(window.context)
    window.context.document.opened.connect(prepare_for_play)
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


@cache
def prepare_for_play() -> None:
    """Imports what play needs while the first encounter opens. It would slow the start page, and stall an action."""
    for module in ("scipy.sparse.csgraph", "scipy.ndimage", "PIL.ImageFile"):
        importlib.import_module(module)
    gc.freeze()
    # Play makes few cycles. At Python's own thresholds a full collection stalls the window every few actions.
    gc.set_threshold(*_COLLECTOR_THRESHOLDS)
