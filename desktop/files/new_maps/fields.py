"""What the pages for new maps ask, and the answers that they remember."""

from collections.abc import Callable
from functools import partial
from typing import Literal, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from desktop import widgets
from desktop.base import settings
from desktop.widgets import Number
from desktop.widgets.typed_numbers import METRES
from maps.base.frozen import Frozen
from maps.model.grid import GRID_NAMES
from maps.model.map import GridKind
from rules.engine.system_names import FIRST_SYSTEM, NAMES

_LONGEST = 100_000


class _Habits(Frozen):
    system: str = FIRST_SYSTEM
    unit: Literal["m", "ft"] = "m"


def _habits() -> _Habits:
    return settings.recall("new_maps", _Habits())


def field(name: str, *content: widgets.Item) -> QWidget:
    """A caption over one row."""
    if isinstance(first := content[0], QWidget) and not first.accessibleName():
        first.setAccessibleName(name)
    caption = widgets.label(name, "heading")
    return widgets.frame(widgets.column(caption, widgets.row(*content, spacing=6), spacing=4))


def note(text: str = "") -> QLabel:
    return widgets.label(text, "muted", wrap=True)


class Length(QWidget):
    """A field for a length, in metres or feet, whichever the GM used last."""

    edited = Signal()

    def __init__(self, name: str, metres: float, in_feet: float | None = None) -> None:
        """`in_feet` is the round figure to offer in place of `metres`. Without one, it starts in metres."""
        super().__init__()
        self._unit: str = _habits().unit if in_feet else "m"
        self._offers = {"m": metres, "ft": in_feet or metres / METRES["ft"]}
        self._number = Number(name, self._offers[self._unit], 0.01, _LONGEST, 4)
        self._number.unit = self._unit
        self._number.edited.connect(self._typed)
        self._touched = False
        self.setAccessibleName(f"{name} and its unit")
        units = widgets.Segments([("m", "metres"), ("ft", "feet")], self._unit, self._measure_in)
        self.setLayout(widgets.grown(widgets.row(self._number, units, spacing=6), 0))

    @property
    def metres(self) -> float:
        return round(self._number.value() * METRES[self._unit], 9)

    def _typed(self) -> None:
        self._touched = True
        self.edited.emit()

    def _measure_in(self, unit: str) -> None:
        """A bare figure stays as typed: "5", then "feet". One that was typed with its unit keeps its length."""
        metres = self.metres
        self._unit = self._number.unit = unit
        settings.remember("new_maps", _habits().but(unit=unit))
        if self._number.unit_was_typed:
            self._number.show_value(metres / METRES[unit])
        elif not self._touched:
            self._number.show_value(self._offers[unit])
        self.edited.emit()


class GridPicker(widgets.Picker):
    """A list of the kinds of grid."""

    def __init__(self, kind: GridKind, picked: Callable[[], object]) -> None:
        super().__init__(list(GRID_NAMES.items()), kind, lambda _: picked())

    @property
    def kind(self) -> GridKind:
        return cast(GridKind, self.currentData())


def offer_system(system: str) -> None:
    """Makes this the rule system that the next new map starts at."""
    settings.remember("new_maps", _habits().but(system=system))


class SystemPicker(widgets.Picker):
    """A choice of rule system, which starts at the one last picked."""

    def __init__(self) -> None:
        self.system = _habits().system if _habits().system in NAMES else FIRST_SYSTEM
        super().__init__(list(NAMES.items()), self.system, self._pick, narrow=True)

    def _pick(self, system: str) -> None:
        self.system = system
        offer_system(system)


def nudge_pad(nudged: Callable[[float, float], object]) -> QLayout:
    """Four arrows, and how many cells each moves."""
    step = widgets.Picker([("1", "A cell"), ("0.5", "Half"), ("0.1", "A tenth")], "1", lambda _: None)
    step.setAccessibleName("Step")

    def nudge(dx: int, dy: int) -> None:
        nudged(dx * float(step.currentData()), dy * float(step.currentData()))

    ways = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
    arrows = [widgets.button("", partial(nudge, *by), f"arrow-{way}", hint=f"Nudge {way}") for way, by in ways.items()]
    return widgets.row(*arrows, step, spacing=4)
