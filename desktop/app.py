"""Starts Qt and opens the GM's window."""

import signal
import sys

from PySide6.QtCore import QSize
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
    from desktop.gm.window import Window  # Exports need the application but none of the window.

    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    room = app.primaryScreen().availableGeometry()
    window.resize(room.size().boundedTo(QSize(1600, 950)))
    if window.size() == room.size():
        window.showMaximized()
    else:
        window.show()
    if file:
        window.filing.open(file, cell)
    return app.exec()
