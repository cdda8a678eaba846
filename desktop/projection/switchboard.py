"""What the GM's commands do to the table, and what the GM is told of it."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from desktop import widgets
from desktop.canvas.pointer import Pointer
from desktop.projection.displays import WINDOW
from desktop.projection.preview import Preview
from desktop.projection.projector import Projector
from desktop.projection.setup import MIRRORED, Setup
from maps.errors import Refusal
from maps.model import Point
from rules.party.watching import veil

_UNPLUGGED = "The table's display is gone. Plug it back in and the same picture returns."


class Switchboard(QObject):
    def __init__(self, projector: Projector) -> None:
        super().__init__(projector)
        self.projector, self._desk, self._outlet = projector, projector.desk, projector.outlet
        self.setup: Setup | None = None
        self.preview: Preview | None = None
        self._pointer: Point | None = None
        self._warned = False
        self._desk.view.moved.connect(self._pointed)
        self._outlet.plugged.connect(self._plugged)
        self._outlet.lost.connect(lambda: self._desk.warn(_UNPLUGGED))

    def next_step(self) -> None:
        """Opens the table, blank; or else goes live."""
        state = self.projector.state
        if state == "off":
            self._open()
        elif state == "unplugged":
            self.set_up()
        else:
            self.projector.go_live()
            self._raise_plain_window()
            self._say_live()

    def set_up(self) -> None:
        if self.setup is None:
            self._outlet.open(self._outlet.likely)
            self.setup = Setup(self.projector)
            self.setup.finished.connect(self._set_up_done)
        self.setup.show()
        self.setup.activateWindow()

    def toggle_blank(self) -> None:
        self._need_table()
        self.projector.set_blank(not self.projector.blank)
        self._say_state()

    def toggle_frozen(self) -> None:
        self._need_table()
        self.projector.set_frozen(not self.projector.frozen)
        self._say_state()

    def toggle_overview(self) -> None:
        self._need_table()
        self.projector.set_overview(not self.projector.overview)
        self._desk.say("The table shows the whole map. O returns." if self.projector.overview else "The table is back.")

    def toggle_rings(self) -> None:
        self._need_table()
        if self.projector.setting_out:
            self.projector.end_setting_out()
        else:
            self.projector.set_out()

    def toggle_preview(self) -> None:
        if self.preview:
            self.preview.close()
        else:
            self.preview = Preview(self.projector)
            self.preview.finished.connect(self._preview_done)
            self.preview.show()

    def show_this_floor(self) -> None:
        self.projector.show_floor(self._desk.floor.id)
        self._desk.say(f"The table shows {self._desk.floor.name}.")

    def ping(self) -> None:
        if self._pointer is None:
            raise Refusal("Point at the map and press P.")
        self.projector.ping(self._pointer)

    def close(self) -> None:
        for dialog in (self.setup, self.preview):
            if dialog:
                dialog.close()
        self._outlet.close()

    def _open(self) -> None:
        key = self._outlet.likely
        self._outlet.open(key)
        if key == WINDOW and not self._warned:
            self._warned = True
            widgets.ask(self._desk.window, "The table is a plain window", MIRRORED, ("OK", self._raise_plain_window))
        if key == WINDOW or key in self._outlet.displays.profiles:
            self._say_state()
        else:
            self.set_up()

    def _raise_plain_window(self) -> None:
        """It never takes the focus, so it would stay behind the GM's window."""
        if self._outlet.key == WINDOW and self._outlet.window:
            self._outlet.window.raise_()

    def _need_table(self) -> None:
        if self.projector.state == "off":
            raise Refusal("The table is off. T opens it.")

    def _say_state(self) -> None:
        if self.projector.blank:
            self._desk.say("The table is blank. T goes live.")
        elif self.projector.frozen:
            self._desk.say("The table is frozen: work as you like. F lets it catch up.")
        else:
            self._say_live()

    def _say_live(self) -> None:
        fog = veil(self._desk.encounter, self.projector.floor.id)
        if fog and not (fog.visible or fog.remembered.tiles or fog.revealed.tiles):
            self._desk.warn("The table is live but dark: add a player's combatant, reveal a room, or turn fog off.")
        else:
            self._desk.say("The table is live. B blanks it and F freezes it.")

    def _pointed(self, pointer: Pointer) -> None:
        self._pointer = pointer.at

    def _plugged(self) -> None:
        if self._outlet.key in self._outlet.spare():
            self._desk.say("The table's display is back.")
        else:
            self._desk.say(f"A display was plugged in. {'Ctrl+T offers' if self._outlet.key else 'T opens'} it.")

    def _set_up_done(self, result: int) -> None:
        self.setup = None
        if result == QDialog.DialogCode.Accepted:
            self._say_state()

    def _preview_done(self) -> None:
        self.preview = None
