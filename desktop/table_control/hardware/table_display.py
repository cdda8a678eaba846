"""Keeps the table's window on the chosen display, and off the GM's, while cables come and go.

No QScreen is kept: PySide marks one as deleted along with any window that was asked for it.
"""

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from desktop.base import settings
from desktop.base.scheduler import Timer
from desktop.canvas.pictures import Pictures
from desktop.table.profile import Profile
from desktop.table.window import TableWindow
from desktop.table_control.hardware.awake import Awake
from desktop.table_control.hardware.displays import WINDOW, Displays, guess, pixels_of, plugged_in

_SETTING = "table/displays"


class TableDisplay(QObject):
    """Opens, moves and closes the table's window, and remembers the profile of each display."""

    changed = Signal()
    """The window, its size or its profile."""
    plugged = Signal()
    lost = Signal()

    def __init__(self, gm: QWidget, pictures: Pictures) -> None:
        super().__init__(gm)
        self.displays = settings.recall(_SETTING, Displays())
        self.key = ""
        """The display that the table is open on, even while its cable is out. Empty when the table is closed."""
        self.window: TableWindow | None = None
        self._gm, self._pictures = gm, pictures
        self._last = Profile(), QSize(1920, 1080)
        self._awake = Awake()
        self._fit_timer = Timer(self, self._fit)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._added)
        # At once: the next thing that Qt does is to move the window on to the GM's display.
        app.screenRemoved.connect(self._fit)

    def spare(self) -> dict[str, QScreen]:
        """Returns the displays that the GM's window is not on."""
        return {key: screen for key, screen in plugged_in().items() if screen is not self._gm.screen()}

    @property
    def likely(self) -> str:
        """The display that the table is on, or would open on."""
        spare = self.spare()
        known = (key for key in (self.displays.chosen, *self.displays.profiles) if key in spare)
        return self.key or next(known, next(iter(spare), WINDOW))

    @property
    def profile(self) -> Profile:
        """The display's remembered profile. For a plain window, its width is that of the whole display."""
        key = self.likely
        if key in self.displays.profiles:
            return self.displays.profiles[key]
        if key == WINDOW:
            return guess(self._gm.screen()).but(scale_by="fit")
        return guess(screen) if (screen := plugged_in().get(key)) else self._last[0]

    @property
    def display_size(self) -> QSize:
        """The size in pixels of the display that the table is on, or would open on."""
        if self.likely == WINDOW:
            return pixels_of((self.window or self._gm).screen())
        return pixels_of(screen) if (screen := plugged_in().get(self.likely)) else self._last[1]

    @property
    def surface(self) -> tuple[Profile, QSize]:
        """The profile and the pixels of the window itself."""
        profile, whole = self.profile, self.display_size
        if self.key != WINDOW or not self.window:
            return profile, whole
        return profile.but(width=profile.width * self.window.pixels.width() / whole.width()), self.window.pixels

    def open(self, key: str) -> None:
        """Opens the table on this display, or in a plain window if the key is `WINDOW`."""
        if key != self.key:
            self._drop_window()
            self.key = key
        if handle := self._gm.window().windowHandle():
            handle.screenChanged.connect(self._fit_soon, Qt.ConnectionType.UniqueConnection)
        self._fit()

    def close(self) -> None:
        """Closes the table's window."""
        self.key = ""
        self._fit()

    def set_profile(self, profile: Profile) -> None:
        """Remembers this profile for the table's display, and makes that display the chosen one."""
        key = self.likely
        self.restore(Displays(chosen=key, profiles={**self.displays.profiles, key: profile}))

    def restore(self, displays: Displays) -> None:
        """Replaces all that is remembered of the displays."""
        self.displays = displays
        settings.remember(_SETTING, displays)
        self.changed.emit()

    def _fit(self) -> None:
        screen = self.spare().get(self.key)
        wanted = self.key == WINDOW or screen is not None
        if self.window and (not wanted or (screen and not self._fills(self.window, screen))):
            self._drop_window()
            if self.key and not wanted:
                self.lost.emit()
        if wanted and not self.window:
            self._make_window(screen)
        self._awake.keep(self.window is not None)
        self.changed.emit()

    def _fills(self, window: TableWindow, screen: QScreen) -> bool:
        return window.screen() is screen and pixels_of(screen) == self._last[1]

    def _make_window(self, screen: QScreen | None) -> None:
        self.window = TableWindow(self._pictures, screen)
        self.window.closed.connect(self.close)
        self.window.resized.connect(self.changed)
        self.window.show()
        self._last = self.profile, self.display_size
        if screen:
            screen.geometryChanged.connect(self._fit_soon, Qt.ConnectionType.UniqueConnection)
            self.window.windowHandle().screenChanged.connect(self._fit_soon)

    def _drop_window(self) -> None:
        window, self.window = self.window, None
        if window:
            window.blockSignals(True)
            window.hide()
            window.deleteLater()

    def _fit_soon(self) -> None:
        self._fit_timer.start()

    def _added(self) -> None:
        self._fit_soon()
        self.plugged.emit()
