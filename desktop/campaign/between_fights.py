"""The dialog in which time passes between fights, and the party reloads and resupplies."""

from collections import defaultdict
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout

from desktop import widgets
from desktop.context.gm_context import GmContext
from desktop.widgets import Elided, Holder, Number, button, column, grown, label, row, tick, tip
from rules.actions.between_fights import BetweenFights, person_of
from rules.actions.prep import SetRules
from rules.engine.protocols.downtime import MONTH, WEEK
from rules.engine.supplies import supplies
from rules.engine.systems import system_of, winners
from rules.model.encounter import Combatant, Encounter

_SPANS = (("none", "No time"), ("0", "A few hours"), ("1", "Days"), (str(WEEK), "Weeks"), (str(MONTH), "Months"))
_MOST_SPANS = 120
_COUNTED = "A gun that is at least half empty takes a spare magazine. Grenades stay spent until you resupply."
_NOT_COUNTED = "Reloading fills every gun, and brings grenades back up to what each went in with."


def faring(encounter: Encounter, who: Combatant) -> tuple[str, str]:
    """Someone's health and their arms, in words. They need not be on the map."""
    status = system_of(encounter).describe(encounter.but(fight=None), who)
    if status.condition.harm == "dead":
        return "Dead", ""
    wounds = "; ".join((*status.wounds, *(["out cold"] if status.condition.out else []))) or "Unhurt"
    stock = (f"{name}: {one.count}" for name, one in supplies(encounter, who).items() if not one.in_hand)
    return wounds, "\n".join((status.weapon, *stock))


class BetweenFightsDialog(widgets.Dialog):
    """Shows each of the party as they are and as they will be, and does it all as one step of Undo."""

    def __init__(self, context: GmContext, parent: widgets.Dialog | None = None) -> None:
        super().__init__(parent or context.window, "Between fights")
        self._context, self._control = context, context.document.campaign_control
        self._span = "0"
        self._counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._number = Number("How many", 1, 1, _MOST_SPANS)
        self._number.edited.connect(self._refresh)
        self._reload = tick("Reload", True, lambda _: self._refresh())
        self._resupply = tip(
            tick("Resupply", False, lambda _: self._refresh()),
            "Fills every gun, makes up magazines and grenades, and replaces what is broken.",
        )
        self._counted = tip(
            tick("Count spare magazines and grenades", False, self._count_spares),
            "A house rule, for the whole campaign.",
        )
        self._healing, self._loading = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self._people, self._warning = Holder(), label(role="muted", wrap=True)
        self._go = button("Do it", self._do, "check", "primary")
        self._go.setDefault(True)
        spans = widgets.Segments(_SPANS, self._span, self._set_span)
        body = column(
            label("Between fights", "title"),
            column(row(spans, self._number, None), self._healing, spacing=4),
            column(row(self._reload, self._resupply, None, self._counted, spacing=18), self._loading, spacing=4),
            widgets.scrolling(self._people),
            grown(row(self._warning, button("Cancel", self.reject), self._go), 0),
            spacing=14,
            margin=18,
        )
        self.setLayout(grown(body, 3))
        self.resize(800, 560)
        context.document.opening.connect(self.reject)
        widgets.watch(self, context.encounter_changed, self._refresh)

    @property
    def _action(self) -> BetweenFights:
        days = None if self._span == "none" else int(self._span) * int(self._number.value())
        counts = {person: dict(counts) for person, counts in self._counts.items() if self._resupply.isChecked()}
        return BetweenFights(days, self._reload.isChecked(), self._resupply.isChecked(), counts)

    def _set_span(self, span: str) -> None:
        self._span = span
        self._refresh()

    def _count_spares(self, on: bool) -> None:
        context = self._context
        context.perform(SetRules(context.system.downtime.counting_spares(context.encounter.rules, on)))

    def _refresh(self) -> None:
        encounter, party = self._control.whole_party()
        action, downtime = self._action, system_of(encounter).downtime
        counted = downtime.counts_spares(encounter.rules)
        self._counted.setChecked(counted)
        self._number.setEnabled(self._span not in ("none", "0"))
        self._healing.setText(f"{downtime.healing(encounter.rules)} The dying are taken to get care in time.")
        self._loading.setText(_COUNTED if counted else _NOT_COUNTED)
        under_way = encounter.fight is not None and winners(encounter) is None
        self._warning.setText("The fight here is not over. This ends it." if under_way else "")
        self._go.setEnabled(bool(party) and (action.days is not None or action.reload or action.resupply))
        self._people.hold(self._grid(encounter, party, action))

    def _grid(self, encounter: Encounter, party: list[Combatant], action: BetweenFights) -> QLayout:
        if not party:
            return column(label("Nobody is on the players' side yet.", "muted"), None)
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(12)
        for place, (title, share) in enumerate((("Who", 2), ("Now", 5), ("Afterwards", 5))):
            grid.addWidget(label(title, "heading"), 0, place)
            grid.setColumnStretch(place, share)
        for line, who in enumerate(party, 1):
            after = action.applied_to(encounter, who)
            (health, arms), (healed, armed) = faring(encounter, who), faring(encounter, after)
            boxes = self._boxes(encounter, after) if action.resupply and armed else []
            armed = armed.partition("\n")[0] if boxes else armed
            grid.addLayout(column(Elided(who.name, "name"), None), line, 0)
            grid.addLayout(column(label(health, wrap=True), label(arms, "muted", wrap=True), None, spacing=1), line, 1)
            grid.addLayout(
                column(label(healed, wrap=True), label(armed, "muted", wrap=True), *boxes, None, spacing=1), line, 2
            )
        return column(grid, None)

    def _boxes(self, encounter: Encounter, who: Combatant) -> list[QLayout]:
        lines: list[QLayout] = []
        for name, supply in supplies(encounter, who).items():
            box = Number(f"{who.name}: {name}", supply.count, 0, supply.most)
            box.setFixedWidth(80)
            box.edited.connect(partial(self._set_count, person_of(who), name, box))
            lines.append(grown(row(Elided(name, "muted"), box), 0))
        return lines

    def _set_count(self, person: str, name: str, box: Number) -> None:
        self._counts[person][name] = int(box.value())

    def _do(self) -> None:
        if widgets.take_numbers(self):
            return
        action = self._action
        with widgets.explaining(self, "Nothing has changed"):
            self._control.between_fights(action)
            self._context.document.campaign_changed.emit()
            self._context.say(f"Done: {action.label}. Undo takes it back.")
            self.accept()
