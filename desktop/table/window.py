"""The window that the players look at."""

import logging
import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QRegion, QScreen
from PySide6.QtWidgets import QWidget

from desktop.base import keyboard
from desktop.canvas.art.drawings import app_icon
from desktop.canvas.effects.frames import FrameClock
from desktop.canvas.frame import logical, scaled
from desktop.canvas.pictures import Pictures
from desktop.table.profile import Profile
from desktop.table.renderer import TableFrame, TableRenderer
from rules.model.cues import Cue

_log = logging.getLogger(__name__)


class TableWindow(QWidget):
    """The players' display, which takes no input: full screen on `screen`, or a plain window if that is None."""

    closed = Signal()
    resized = Signal()

    def __init__(self, pictures: Pictures, screen: QScreen | None) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self._renderer = TableRenderer(pictures)
        self._clock = FrameClock(self, self._show_moment)
        self._wanted: tuple[TableFrame | None, Profile] | None = None
        self._drawn_size = QSize()
        self._shown_size: QSize | None = None
        """That of the last good frame, if there is one to show."""
        self.setWindowTitle("Enfilade table")
        self.setWindowIcon(app_icon())
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        pictures.ready.connect(self._draw)
        if screen:
            self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
            self.setCursor(Qt.CursorShape.BlankCursor)
            self.setScreen(screen)
            self.setGeometry(screen.geometry())
            if keyboard.ON_MAC:
                # A Mac's own full screen can black out the GM's display, so a borderless window covers the screen.
                self.setWindowFlag(Qt.WindowType.NoDropShadowWindowHint)
            else:
                self.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            self.setMinimumSize(320, 180)
            self.resize(800, 450)

    @property
    def pixels(self) -> QSize:
        return self.size() * self.devicePixelRatioF()

    def prepare(self, table_frame: TableFrame, profile: Profile) -> Iterator[object]:
        """Does the slow parts of `present` in short pieces, while the last frame stays on show."""
        return self._renderer.prepare(table_frame, profile, self.pixels)

    def present(self, table_frame: TableFrame | None, profile: Profile) -> None:
        """Shows a frame, or the test pattern for None."""
        if table_frame is None:
            self.skip()
        if (table_frame, profile) != self._wanted:
            self._wanted = table_frame, profile
            self._draw()

    @property
    def is_playing(self) -> bool:
        """Whether it is showing an action happening."""
        return self._renderer.effects.is_playing

    @property
    def is_held(self) -> bool:
        """Whether it waits for `play`."""
        return self._renderer.effects.is_held

    def hold(self) -> None:
        """Keeps any frame that is on show, as the start of an action, until `play` or `skip`."""
        if self._wanted and self._wanted[0] and self._shown_size:
            self._renderer.effects.hold()

    def play(self, cues: Sequence[Cue]) -> None:
        """Shows an action happening, from the held frame to the one that was last presented."""
        self._renderer.effects.play(cues)
        if self._show_moment(0.0):
            self._clock.start()

    def skip(self) -> None:
        """Shows the frame as it is, without the rest of an action."""
        self._clock.skip()
        if self.is_held:
            self.play(())

    def blank(self) -> None:
        """Black at once, with no earlier frame to fall back on."""
        self.skip()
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
                    self._renderer.paint(painter, scaled(event.rect(), self.devicePixelRatioF()))
            except Exception:
                # What was painted so far might lack its fog.
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
                self._shown_size = None
                _log.exception("The table could not be painted.")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resized.emit()
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _show_moment(self, time: float) -> bool:
        try:
            self._renderer.seek(time)
        except Exception:
            _log.exception("An effect could not be drawn on the table.")
            self._renderer.seek(math.inf)
        self.update()
        return self.is_playing

    def _draw(self) -> None:
        if not self._wanted:
            return
        self._drawn_size = self.pixels
        try:
            changed = self._renderer.draw(*self._wanted, self.pixels)
        except Exception:
            # The players get the last good frame, never a message.
            _log.exception("The table could not be drawn.")
            return
        resized, self._shown_size = self._shown_size != self.pixels, self.pixels
        self.update(QRegion(self.rect()) if resized else logical(changed, self.devicePixelRatioF()))
