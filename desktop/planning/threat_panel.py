"""The threat map's controls and legend."""

from collections.abc import Iterator
from typing import cast

from PySide6.QtWidgets import QFrame

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from desktop.planning.heat_scale import HeatScale
from desktop.planning.slices import Slices
from desktop.widgets import Elided, Picker, Segments, button, column, grown, label, row, soon, tick, tip
from maps.body import STANCES, Stance
from maps.model import Point
from rules.encounter import Combatant, Encounter
from rules.odds import percent
from rules.planning.threat import Threat, ThreatMap, shading
from rules.view import Figure

_PAUSE_MS = 30


class ThreatPanel(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.on = False
        self.figures: tuple[Figure, ...] = ()
        self._desk = desk
        self._map: ThreatMap | None = None
        self._floor: int | None = None
        self._slices = Slices(self)
        self._pointed: Point | None = None
        self._picked = {"to": "", "side": "", "stance": "standing"}
        self._to = Picker([], "", lambda value: self._pick("to", value), narrow=True)
        self._side = Picker([], "", lambda value: self._pick("side", value), narrow=True)
        for picker, name in ((self._to, "Threat to"), (self._side, "Threat from")):
            picker.setAccessibleName(name)
        stances = Segments([(each, each.title()) for each in STANCES], "standing", lambda to: self._pick("stance", to))
        self._share = tick("On the table", False, lambda _: self._refresh())
        tip(self._share, "The players' shading counts only the enemies that they see, on the map as they know it.")
        self._reading = Elided("", "muted")
        close = button("", self.toggle, "close", "flat", "Hide the threat map (Ctrl+H)")
        whom = row(label("To", "muted"), self._to, label("from", "muted"), self._side, spacing=5)
        self.setLayout(
            column(
                row(label("Threat map", "heading"), None, self._share, close, spacing=4),
                grown(grown(whom, 1), 3),
                grown(row(label("If", "muted"), stances, spacing=9), 1),
                grown(row(label("0%", "muted"), HeatScale(), label("100% to be hit", "muted"), spacing=5), 1),
                self._reading,
                spacing=4,
                margin=8,
            )
        )
        self.hide()
        desk.changed.connect(soon(self, self._refresh, _PAUSE_MS))
        desk.document.opening.connect(self._put_away)
        desk.view.moved.connect(self._point)
        desk.view.left.connect(lambda: self._point(None))

    def toggle(self) -> None:
        self.on = not self.on or self._desk.mode != "play"
        if self._desk.mode != "play":
            self._desk.set_mode("play")
        if not self.on:
            self._share.setChecked(False)
        self._refresh()

    def _put_away(self) -> None:
        self.on = False
        self._picked.update(to="", side="")
        self._share.setChecked(False)
        self._refresh()

    def _pick(self, what: str, value: str) -> None:
        self._picked[what] = value
        self._refresh()

    def _refresh(self) -> None:
        desk, shown = self._desk, self.on and self._desk.mode == "play"
        if not shown and self.isHidden():
            return
        who = self._offer_choices() if shown else None
        side = int(self._picked["side"]) if self._picked["side"] else None
        threat = Threat(who.id, cast(Stance, self._picked["stance"]), side) if who else None
        # The threat to an enemy would tell the players that enemy's defences.
        ours = who is not None and desk.encounter.side_of(who).players
        desk.shared_threat = threat if ours and self._share.isChecked() else None
        self.setVisible(shown)
        # The old shading stays until the new is ready, unless it is of another floor.
        if threat is None or desk.floor.id != self._floor:
            self._show(None)
        self._floor = desk.floor.id
        self._slices.begin(self._shade(desk.encounter, self._floor, threat) if threat else iter(()))

    def _shade(self, encounter: Encounter, floor: int, threat: Threat) -> Iterator[None]:
        for found in shading(encounter, floor, threat):
            if found:
                self._show(found)
            yield

    def _show(self, found: ThreatMap | None) -> None:
        self._map, self.figures = found, found.figures() if found else ()
        self._read()
        self._desk.sketched.emit()

    def _offer_choices(self) -> Combatant | None:
        """Gives the character that is chosen. A choice that is no longer on offer is dropped."""
        encounter, picked = self._desk.encounter, self._picked
        people = {str(each.id): each for each in encounter.combatants}
        if picked["to"] not in people:
            picked["to"] = ""
        who = people.get(picked["to"], self._desk.selected)
        enemies = (encounter.side_of(each) for each in people.values() if who and not encounter.allied(who, each))
        sides = {str(side.id): side.name for side in enemies}
        if picked["side"] not in sides:
            picked["side"] = ""
        self._to.offer([("", "Selected"), *((key, each.name) for key, each in people.items())], picked["to"])
        self._side.offer([("", "All enemies"), *sides.items()], picked["side"])
        return who

    def _point(self, pointer: Pointer | None) -> None:
        self._pointed = pointer.at if pointer else None
        if self.on:
            self._read()

    def _read(self) -> None:
        found = self._map
        chance = found.chance_at(self._pointed) if found and self._pointed else None
        if found is None:
            text = "" if self._desk.selected or self._picked["to"] else "Select a character, or choose one above."
        elif not found.shooters:
            text = "No such enemy is standing on this floor."
        else:
            enemies = "one enemy" if found.shooters == 1 else f"each of {found.shooters} enemies"
            text = f"One attack from {enemies}" + ("." if chance is None else f": {percent(chance)} here.")
        self._reading.setText(text)
