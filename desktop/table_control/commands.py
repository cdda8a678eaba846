"""What the GM's commands do to the table, and what the GM is told of it."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from desktop import widgets
from desktop.base.keyboard import with_local_keys
from desktop.canvas.pointer import Pointer
from desktop.table_control.controller import TableController
from desktop.table_control.hardware.displays import WINDOW
from desktop.table_control.preview import TablePreview
from desktop.table_control.setup import MIRRORED, DisplaySetupDialog
from maps.base.errors import Refusal
from maps.model.map import Point
from rules.party.sight import fog_view

_UNPLUGGED = "The table's display is gone. Plug it back in and the same picture returns."


class TableCommands(QObject):
    """Carries out the commands of the Table menu, and owns the set-up and preview dialogs."""

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller)
        self.controller, self._context, self._display = controller, controller.context, controller.display
        self.setup: DisplaySetupDialog | None = None
        self.preview: TablePreview | None = None
        self._pointer: Point | None = None
        self._warned = False
        self._context.view.moved.connect(self._pointed)
        self._context.document.opened.connect(self._say_if_left_behind)
        self._display.plugged.connect(self._plugged)
        self._display.lost.connect(lambda: self._context.warn(_UNPLUGGED))

    def next_step(self) -> None:
        """Opens the table blank if it is off, offers the set-up if it is unplugged, or else goes live."""
        state = self.controller.state
        if state == "off":
            self._open()
        elif state == "unplugged":
            self.set_up()
        else:
            self.controller.go_live()
            self._raise_plain_window()
            self._say_live()

    def set_up(self) -> None:
        """Opens the table and the dialog that sets up its display."""
        if self.setup is None:
            self._display.open(self._display.likely)
            self.setup = DisplaySetupDialog(self.controller)
            self.setup.finished.connect(self._set_up_done)
        self.setup.show()
        self.setup.activateWindow()

    def toggle_blank(self) -> None:
        """Blanks the table, or shows its picture again."""
        self._need_table()
        self.controller.set_blank(self.controller.handout is not None or not self.controller.blank)
        self._say_state()

    def toggle_frozen(self) -> None:
        """Freezes the table's picture, or lets it catch up."""
        self._need_table()
        self.controller.set_frozen(not self.controller.frozen)
        self._say_state()

    def toggle_overview(self) -> None:
        """Shows the whole map on the table, or returns to true scale."""
        self._need_table()
        self.controller.set_overview(not self.controller.overview)
        self._context.say(
            "The table shows the whole map. O returns." if self.controller.overview else "The table is back."
        )

    def toggle_rings(self) -> None:
        """Shows or hides the rings in which the miniatures should stand."""
        self._need_table()
        if self.controller.setting_out:
            self.controller.end_setting_out()
        else:
            self.controller.set_out()

    def toggle_preview(self) -> None:
        """Opens or closes the small copy of the table's picture on the GM's display."""
        if self.preview:
            self.preview.close()
        else:
            self.preview = TablePreview(self.controller)
            self.preview.finished.connect(self._preview_done)
            self.preview.show()

    def show_this_floor(self) -> None:
        """Puts the floor that the GM is looking at on the table."""
        self.controller.show_floor(self._context.floor.id)
        self._context.say(f"The table shows {self._context.floor.name}.")

    def toggle_inset(self) -> None:
        """Shows or hides the inset of the other floor that the party is on."""
        self._need_table()
        self._display.set_profile(self._display.profile.but(inset=not self._display.profile.inset))

    def ping(self) -> None:
        """Marks the place under the pointer on the table for a moment."""
        if self._pointer is None:
            raise Refusal("Point at the map and press P.")
        self.controller.ping(self._pointer)

    def close(self) -> None:
        """Closes the table and its dialogs."""
        for dialog in (self.setup, self.preview):
            if dialog:
                dialog.close()
        self._display.close()

    def _open(self) -> None:
        key = self._display.likely
        self._display.open(key)
        if key == WINDOW and not self._warned:
            self._warned = True
            widgets.ask(self._context.window, "The table is a plain window", MIRRORED, ("OK", self._raise_plain_window))
        if key == WINDOW or key in self._display.displays.profiles:
            self._say_state()
        else:
            self.set_up()

    def _raise_plain_window(self) -> None:
        """Raises a table that is a plain window. It takes no focus, so it would stay behind."""
        if self._display.key == WINDOW and self._display.window:
            self._display.window.raise_()

    def _need_table(self) -> None:
        if self.controller.state == "off":
            raise Refusal("The table is off. T opens it.")

    def _say_state(self) -> None:
        if self.controller.blank:
            self._context.say("The table is blank. T goes live.")
        elif self.controller.frozen:
            self._context.say("The table is frozen: work as you like. F lets it catch up.")
        else:
            self._say_live()

    def _say_if_left_behind(self) -> None:
        if self.controller.shows_another_encounter:
            self._context.say("The table still shows the last encounter, so prep as you like. T shows this one.")

    def _say_live(self) -> None:
        fog = fog_view(self._context.encounter, self.controller.floor.id)
        if fog and not (fog.visible or fog.remembered.tiles or fog.revealed.tiles):
            self._context.warn("The table is live but dark: add a player's combatant, reveal a room, or turn fog off.")
        else:
            self._context.say("The table is live. B blanks it and F freezes it.")

    def _pointed(self, pointer: Pointer) -> None:
        self._pointer = pointer.at

    def _plugged(self) -> None:
        if self._display.key in self._display.spare():
            self._context.say("The table's display is back.")
        else:
            self._context.say(
                with_local_keys(f"A display was plugged in. {'Ctrl+T offers' if self._display.key else 'T opens'} it.")
            )

    def _set_up_done(self, result: int) -> None:
        self.setup = None
        if result == QDialog.DialogCode.Accepted:
            self._say_state()

    def _preview_done(self) -> None:
        self.preview = None
