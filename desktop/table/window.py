"""The window that the players look at."""

import logging

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QRegion, QScreen
from PySide6.QtWidgets import QWidget

from desktop.canvas.frame import logical, scaled
from desktop.canvas.pictures import Pictures
from desktop.table.picture import Composer, Showing
from desktop.table.profile import Profile

_log = logging.getLogger(__name__)


class TableWindow(QWidget):
    """It takes no input. Full screen on `screen`, or a plain window when that is None."""

    closed = Signal()
    resized = Signal()

    def __init__(self, pictures: Pictures, screen: QScreen | None) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self._composer = Composer(pictures)
        self._wanted: tuple[Showing | None, Profile] | None = None
        self._drawn_size = QSize()
        self._shown_size: QSize | None = None
        """That of the last good frame, if there is one to show."""
        self.setWindowTitle("Enfilade table")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        pictures.ready.connect(self._draw)
        if screen:
            self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
            self.setCursor(Qt.CursorShape.BlankCursor)
            self.setScreen(screen)
            self.setGeometry(screen.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            self.setMinimumSize(320, 180)
            self.resize(800, 450)

    @property
    def pixels(self) -> QSize:
        return self.size() * self.devicePixelRatioF()

    def present(self, showing: Showing | None, profile: Profile) -> None:
        """None is the test pattern."""
        if (showing, profile) != self._wanted:
            self._wanted = showing, profile
            self._draw()

    def blank(self) -> None:
        """Black at once, with no earlier frame to fall back on."""
        if self._wanted:
            self._wanted = self._shown_size = None
            self.repaint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawn_size != self.pixels:
            self._draw()
        with QPainter(self) as painter:
            if self._shown_size != self.pixels:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
            try:
                if self._shown_size is not None:
                    self._composer.paint(painter, scaled(event.rect(), self.devicePixelRatioF()))
            except Exception:
                # What was painted so far might lack its veil.
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
                self._shown_size = None
                _log.exception("The table could not be painted.")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resized.emit()
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _draw(self) -> None:
        if not self._wanted:
            return
        self._drawn_size = self.pixels
        try:
            changed = self._composer.draw(*self._wanted, self.pixels)
        except Exception:
            # The players get the last good frame, never a message.
            _log.exception("The table could not be drawn.")
            return
        fresh, self._shown_size = self._shown_size != self.pixels, self.pixels
        self.update(QRegion(self.rect()) if fresh else logical(changed, self.devicePixelRatioF()))
