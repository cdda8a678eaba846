"""The one page on which a display is chosen and brought to true scale. Each change shows at once."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QLayout, QSlider

from desktop import widgets
from desktop.table.profile import INCH, SQUARE_ON, WIDTHS, Profile, width_of
from desktop.table_control.controller import TableController
from desktop.table_control.hardware.displays import WINDOW, name_of
from desktop.table_control.preview import CornerPicture
from desktop.widgets import Number, button, column, frame, grown, label, row

_NUDGE = 1.001
_SIDES = ("Left", "Top", "Right", "Bottom")
_SCALES = (
    ("inch", "A square is 1 inch"),
    ("25", "A square is 25 mm"),
    ("square", "A square is…"),
    ("figure", "A miniature stands…"),
    ("fit", "Fit the whole map (no miniatures)"),
)
_PRESETS = {"inch": INCH, "25": 25.0}
_KEYSTONE = "Projector at an angle? Drag the corners until the border is square. Shift drags finely."
MIRRORED = (
    "Only one display was found. If a TV mirrors this one, it shows the players your window, secrets and all. "
    "Extend the desktop: Windows+P, then Extend; on a Mac or Linux, turn mirroring off in the display settings."
)


def _number(name: str, unit: str, span: tuple[float, float], typed: Callable[[float], object]) -> Number:
    box = Number(name, span[0], *span, 1, unit, patient=True)
    box.valueChanged.connect(typed)
    return box


def _card(title: str, *items: widgets.Item) -> widgets.Item:
    return frame(column(label(title, "heading"), *items, spacing=7, margin=10), "card")


def _scale_choice(profile: Profile) -> str:
    presets = (key for key, square in _PRESETS.items() if profile.scale_by == "square" and square == profile.square)
    return next(presets, profile.scale_by)


class DisplaySetupDialog(widgets.Dialog):
    """The dialog that chooses a display and sets its size, scale and corners. Cancel puts all of it back."""

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller.context.window, "Set up the table")
        self._controller, self._display = controller, controller.display
        self._before = self._display.displays, self._display.key
        self.pattern = widgets.tick("Show the ruler on the table", controller.blank, controller.set_testing)
        self.live = button("Go live", self._go_live, "play", "primary")
        buttons = row(self.pattern, None, button("Cancel", self.reject), button("Done", self.accept), self.live)
        body = grown(row(self._scale_steps(), self._picture_controls(), spacing=14), 1)
        self.setLayout(column(label("Set up the table", "title"), body, buttons, spacing=10, margin=16))
        self.resize(940, 560)
        controller.changed.connect(self._follow)
        controller.set_testing(controller.blank)
        self.diagonal.setFocus()
        self.diagonal.selectAll()

    def done(self, result: int) -> None:
        displays, key = self._before
        if result == QDialog.DialogCode.Accepted:
            if widgets.take_numbers(self):
                return
            self._change()
        else:
            self._display.restore(displays)
            if self._display.key:
                self._display.open(key)
        self._controller.set_testing(False)
        super().done(result)

    def _scale_steps(self) -> widgets.Item:
        self.display = widgets.Picker((), "", self._choose)
        self.mirrored = label(MIRRORED, "warning", wrap=True)
        self.diagonal = _number("Diagonal", "in", (3, 400), self._set_diagonal)
        self.across = _number("Width", "cm", (WIDTHS[0] / 10, WIDTHS[1] / 10), lambda cm: self._change(width=cm * 10))
        self.shorter = button("Shorter", lambda: self._nudge(_NUDGE), "arrow-collapse-horizontal")
        self.longer = button("Longer", lambda: self._nudge(1 / _NUDGE), "arrow-expand-horizontal")
        for nudge_button in (self.shorter, self.longer):
            nudge_button.setAutoRepeat(True)
            nudge_button.setAutoRepeatInterval(50)
        self.scale = widgets.Picker(_SCALES, _scale_choice(self._display.profile), self._pick_scale)
        self.millimetres = _number("Size", "mm", (2, 300), self._set_size)
        self.summary = label(role="muted", wrap=True)
        steps = frame(
            column(
                _card("1  Which display?", self.display, self.mirrored),
                _card(
                    "2  How large is it?",
                    row(label("Diagonal"), self.diagonal, None, label("or width"), self.across),
                    row(label("Or match its ruler", "muted"), None, self.shorter, self.longer),
                ),
                _card("3  How large is the map?", row(self.scale, self.millimetres), self.summary),
                None,
            )
        )
        steps.setFixedWidth(370)
        return steps

    def _picture_controls(self) -> QLayout:
        self.picture = CornerPicture(self._controller)
        self.advice = label(_KEYSTONE, "muted", wrap=True)
        self.picture.refused.connect(self._refuse_corners)
        self.down = _number("Height", "cm", (WIDTHS[0] / 10, WIDTHS[1] / 10), lambda cm: self._change(height=cm * 10))
        reset = button("Reset corners", lambda: self._change(corners=SQUARE_ON, height=None))
        self.keystoned = frame(row(label("Measure the border again. Height"), self.down, None, reset))
        self.turn_map = button("Turn map", lambda: self._turn("turns"), "rotate-right")
        self.turn_labels = button("Turn labels", lambda: self._turn("label_turns"), "format-text-rotation-down")
        self.brightness = QSlider(Qt.Orientation.Horizontal)
        self.brightness.setRange(10, 100)
        self.brightness.setAccessibleName("Brightness")
        self.brightness.valueChanged.connect(lambda percent: self._change(brightness=percent / 100))
        self.margins = [_number(f"{side} margin", "mm", (0, 500), lambda _: self._set_margins()) for side in _SIDES]
        for box, side in zip(self.margins, _SIDES, strict=True):
            box.setDecimals(0)
            box.setPrefix(f"{side} ")
        looks = row(self.turn_map, self.turn_labels, label("  Brightness"), self.brightness)
        return column(self.picture, self.advice, self.keystoned, looks, row(label("Margins"), *self.margins, spacing=5))

    def _follow(self) -> None:
        profile, size, spare = self._display.profile, self._display.display_size, self._display.spare()
        options = [*((key, name_of(screen)) for key, screen in spare.items()), (WINDOW, "A window on this display")]
        if self._controller.state == "unplugged":
            options.append((self._display.key, "Unplugged"))
        self.display.offer(options, self._display.likely)
        self.mirrored.setVisible(not spare)
        self.keystoned.setVisible(profile.corners != SQUARE_ON)
        self.millimetres.setVisible(self.scale.currentData() in ("square", "figure"))
        self.summary.setText(self._in_words())
        for box, value in (
            (self.diagonal, profile.width / width_of(1, size)),
            (self.across, profile.width / 10),
            (self.down, profile.flat(size).height() / profile.pitch(size) / 10),
            (self.millimetres, profile.figure if profile.scale_by == "figure" else profile.square),
            *zip(self.margins, profile.margins, strict=True),
        ):
            box.show_value(value)
        with QSignalBlocker(self.brightness):
            self.brightness.setValue(round(100 * profile.brightness))

    def _in_words(self) -> str:
        (profile, size), cell = self._display.surface, self._controller.context.encounter.map.grid.cell
        if profile.scale_by == "fit":
            return "For a TV on the wall or a shared screen."
        across, down = (side / cell for side in profile.span(size, cell))
        words = f"{across:.1f} × {down:.1f} squares fit, at {profile.pitch(size) * INCH:.2f} pixels an inch."
        return f"Its height stands for 2 m. {words}" if profile.scale_by == "figure" else words

    def _change(self, **changes: Any) -> None:
        self._display.set_profile(self._display.profile.but(**changes))

    def _choose(self, key: str) -> None:
        self._display.open(key)
        self.scale.show_value(_scale_choice(self._display.profile))
        self._follow()

    def _set_diagonal(self, inches: float) -> None:
        self._change(width=width_of(inches, self._display.display_size), height=None)

    def _nudge(self, factor: float) -> None:
        profile = self._display.profile
        if WIDTHS[0] <= profile.width * factor <= WIDTHS[1]:
            self._change(width=profile.width * factor)

    def _pick_scale(self, choice: str) -> None:
        if choice in _PRESETS:
            self._change(scale_by="square", square=_PRESETS[choice])
        else:
            self._change(scale_by=choice)

    def _set_size(self, millimetres: float) -> None:
        self._change(**{"figure" if self._display.profile.scale_by == "figure" else "square": millimetres})

    def _set_margins(self) -> None:
        self._change(margins=tuple(box.value() for box in self.margins))

    def _turn(self, what: str) -> None:
        self._change(**{what: (getattr(self._display.profile, what) + 1) % 4})

    def _refuse_corners(self, crossed: bool) -> None:
        self.advice.setText("The corners may not cross." if crossed else _KEYSTONE)
        widgets.styled(self.advice, "warning" if crossed else "muted")

    def _go_live(self) -> None:
        if not widgets.take_numbers(self):
            self._controller.go_live()
            self.accept()
