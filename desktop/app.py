"""Starts Qt and opens the GM's window."""

import gc
import signal
import sys
from contextlib import closing

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication

from desktop import theme


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(sys.argv[:1])
    if app.applicationName() != "Enfilade":
        app.setApplicationName("Enfilade")
        theme.dress(app)
    return app


def run(file: str | None, cell: float | None) -> int:
    # Exports need the application but none of the window.
    from desktop.errors import Reporter
    from desktop.gm.window import Window

    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with theme.put_off(app):
        window = Window()
    # All that is made while starting is kept for good, so the collector need never look through it.
    gc.freeze()
    gc.enable()
    reporter = Reporter(window.desk)
    room = app.primaryScreen().availableGeometry()
    window.resize(room.size().boundedTo(QSize(1600, 950)))
    if window.size() == room.size():
        window.showMaximized()
    else:
        window.show()
    QTimer.singleShot(0, window, lambda: window.filing.start(file, cell))
    with closing(reporter):
        return app.exec()
