"""A side's goal, as a line of the Sides dialog."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout

from desktop.context.gm_context import GmContext
from desktop.context.pick_spot import PickSpot
from desktop.widgets import Item, Number, Picker, button, by_id, label, row
from rules.actions.combatants import SetSides
from rules.model.briefing import GOAL_RADIUS, GOALS, MOST_TURNS, Spot
from rules.model.encounter import BASE, Side

_POINTED = ("reach", "escape")


def goal_line(context: GmContext, side: Side, make_way: Callable[[], object]) -> QLayout:
    """The kind of goal, and its turns, quarry or spot. `make_way` is called before the GM points at the map."""
    goal, encounter = side.goal, context.encounter
    foes = [who for who in encounter.combatants if who.side != side.id]

    def change(**changes: object) -> None:
        sides = (
            other.but(goal=other.goal.but(**changes)) if other.id == side.id else other
            for other in context.encounter.sides
        )
        context.perform(SetSides(tuple(sides)))

    def point(kind: str) -> None:
        def give(spot: Spot) -> None:
            change(kind=kind, spot=spot)

        make_way()
        context.use(PickSpot(context, f"the spot that {side.name} must get to", GOAL_RADIUS * BASE, give))

    def choose(kind: str) -> None:
        if kind in _POINTED:
            point(kind)
        else:
            change(kind=kind, who=foes[0].id if kind == "take_down" else None, spot=None)

    offered = [(kind, text) for kind, text in GOALS.items() if kind != "take_down" or foes]
    kinds = Picker(offered, goal.kind, choose)
    kinds.setAccessibleName(f"Goal of {side.name}")
    more: list[Item] = []
    if goal.kind in _POINTED:
        more = [button("Move the spot…", lambda: point(goal.kind), "map-marker-outline")]
    elif goal.kind == "take_down":
        more = [quarry := Picker(by_id(foes), str(goal.who), lambda who: change(who=int(who)))]
        quarry.setAccessibleName(f"Whom {side.name} must take down")
    elif goal.kind == "hold_out":
        turns = Number(f"Turns that {side.name} must hold out", goal.turns, 1, MOST_TURNS, unit="turns", patient=True)
        turns.valueChanged.connect(lambda value: change(turns=int(value)))
        more = [turns]
    return row(None, label("Wins by", "muted"), kinds, *more)
