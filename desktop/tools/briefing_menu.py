"""The part of a right-click that gives the tactics an order and a nerve."""

from functools import partial

from PySide6.QtWidgets import QMenu

from desktop.context.gm_context import GmContext
from desktop.context.pick_spot import PickSpot
from desktop.tools import several
from desktop.widgets import add_item, tip
from rules.actions.briefings import Brief, GiveUp
from rules.model.briefing import GOAL_RADIUS, GUARDED, NERVES, TASKS, GivenUp, Spot, Task
from rules.model.encounter import Combatant
from rules.planning.tactics.nerve import in_words

_POINTED: dict[Task, tuple[str, float]] = {"guard": ("what to guard", GUARDED), "go_to": ("where to go", GOAL_RADIUS)}
_WAYS_OUT: tuple[GivenUp, ...] = ("surrendered", "fled")


def offer_briefings(menu: QMenu, context: GmContext, people: list[Combatant]) -> None:
    """Adds the menus Order and Nerve."""
    orders, nerves = menu.addMenu("Order"), menu.addMenu("Nerve")
    for task, text in TASKS.items():
        given = all(who.briefing.task == task for who in people)
        add_item(orders, f"{text}…" if task in _POINTED else text, partial(_order, context, people, task), on=given)

    nerves.setToolTipsVisible(True)
    for nerve, text in NERVES.items():
        brief, given = partial(_brief, context, people, nerve=nerve), all(who.briefing.nerve == nerve for who in people)
        tip(add_item(nerves, text, brief, on=given), in_words(nerve))
    if context.mode == "play" or any(who.gave_up for who in people):
        nerves.addSeparator()
        for how in _WAYS_OUT:
            done = all(who.gave_up == how for who in people)
            give_up = partial(_give_up, context, people, "" if done else how)
            add_item(nerves, f"Has {how}", give_up, on=done)


def _order(context: GmContext, people: list[Combatant], task: Task) -> None:
    def give(spot: Spot | None) -> None:
        _brief(context, people, task=task, spot=spot)

    if task in _POINTED:
        asking, bases = _POINTED[task]
        context.use(PickSpot(context, asking, bases * people[0].size, give))
    else:
        give(None)


def _brief(context: GmContext, people: list[Combatant], **changes: object) -> None:
    context.perform(Brief(tuple((who.id, who.briefing.but(**changes)) for who in people)))


def _give_up(context: GmContext, people: list[Combatant], how: GivenUp) -> None:
    label = "take {} out of the fight" if how else "put {} back in the fight"
    several.for_each(context, people, label, lambda who: GiveUp(who.id, how))
