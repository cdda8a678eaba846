"""The threat map's controls and legend."""

from collections.abc import Iterator
from typing import cast

from PySide6.QtWidgets import QFrame

from desktop.base.scheduler import IdleWork
from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.planning.heat_scale import HeatScale
from desktop.widgets import Elided, Picker, Segments, button, column, grown, label, row, soon, tick, tip
from maps.model.body import STANCES, Stance
from maps.model.map import Point
from rules.dice.odds import percent
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Figure
from rules.planning.threat import Threat, ThreatMap, shading

_PAUSE_MS = 30


class ThreatPanel(QFrame):
    """The panel that chooses whose danger the threat map shows. `figures` holds its shading."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.on = False
        self.figures: tuple[Figure, ...] = ()
        self._context = context
        self._map: ThreatMap | None = None
        self._floor: int | None = None
        self._work = IdleWork(self)
        self._pointed: Point | None = None
        self._picked = {"to": "", "side": "", "stance": "standing"}
        self._to = Picker([], "", lambda value: self._pick("to", value), narrow=True)
        self._side = Picker([], "", lambda value: self._pick("side", value), narrow=True)
        for picker, name in ((self._to, "Threat to"), (self._side, "Threat from")):
            picker.setAccessibleName(name)
        stances = Segments(
            [(stance, stance.title()) for stance in STANCES], "standing", lambda to: self._pick("stance", to)
        )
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
        context.any_of(
            context.encounter_changed, context.selection_changed, context.floor_changed, context.mode_changed
        ).connect(soon(self, self._refresh, _PAUSE_MS))
        context.document.opening.connect(self._switch_off)
        context.view.moved.connect(self._point)
        context.view.left.connect(lambda: self._point(None))

    def toggle(self) -> None:
        """Shows or hides the threat map. From Prep it goes to Play and shows it."""
        self.on = not self.on or self._context.mode != "play"
        if self._context.mode != "play":
            self._context.set_mode("play")
        if not self.on:
            self._share.setChecked(False)
        self._refresh()

    def _switch_off(self) -> None:
        self.on = False
        self._picked.update(to="", side="")
        self._share.setChecked(False)
        self._refresh()

    def _pick(self, what: str, value: str) -> None:
        self._picked[what] = value
        self._refresh()

    def _refresh(self) -> None:
        context, shown = self._context, self.on and self._context.mode == "play"
        if not shown and self.isHidden():
            return
        who = self._offer_choices() if shown else None
        side = int(self._picked["side"]) if self._picked["side"] else None
        threat = Threat(who.id, cast(Stance, self._picked["stance"]), side) if who else None
        # The threat to an enemy would tell the players that enemy's defences.
        ours = who is not None and context.encounter.side_of(who).players
        context.shared_threat = threat if ours and self._share.isChecked() else None
        self.setVisible(shown)
        # The old shading stays until the new is ready, unless it is of another floor.
        if threat is None or context.floor.id != self._floor:
            self._show(None)
        self._floor = context.floor.id
        self._work.start(self._shade(context.encounter, self._floor, threat) if threat else iter(()))

    def _shade(self, encounter: Encounter, floor: int, threat: Threat) -> Iterator[None]:
        for found in shading(encounter, floor, threat):
            if found:
                self._show(found)
            yield

    def _show(self, found: ThreatMap | None) -> None:
        self._map, self.figures = found, found.figures() if found else ()
        self._read()
        self._context.sketched.emit()

    def _offer_choices(self) -> Combatant | None:
        """Fills the two lists, dropping a choice that has gone, and returns the chosen character."""
        encounter, picked = self._context.encounter, self._picked
        people = {str(person.id): person for person in encounter.combatants}
        if picked["to"] not in people:
            picked["to"] = ""
        who = people.get(picked["to"], self._context.selected)
        enemies = (encounter.side_of(person) for person in people.values() if who and not encounter.allied(who, person))
        sides = {str(side.id): side.name for side in enemies}
        if picked["side"] not in sides:
            picked["side"] = ""
        self._to.offer([("", "Selected"), *((key, person.name) for key, person in people.items())], picked["to"])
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
            text = "" if self._context.selected or self._picked["to"] else "Select a character, or choose one above."
        elif not found.shooters:
            text = "No such enemy is standing on this floor."
        else:
            enemies = "one enemy" if found.shooters == 1 else f"each of {found.shooters} enemies"
            text = f"One attack from {enemies}" + ("." if chance is None else f": {percent(chance)} here.")
        self._reading.setText(text)
