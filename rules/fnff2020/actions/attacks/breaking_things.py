"""Attacking doors, walls and props."""

from dataclasses import replace

from rules.battlefield.destruction.breakage import (
    damage_thing,
    has_pane,
    panes_before,
)
from rules.engine.orders import Offer
from rules.firefight.actions.attacks.things import CLICK_A_THING, SIZES, thing_aimed_at
from rules.firefight.actions.handler import ATTACK
from rules.firefight.combat.hits import Damage
from rules.fnff2020.actions.attacks.objects import TargetObject, blows_at_objects, shoot_object, smash_object
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Step

_TITLE = "Break something"


def _noted(plan: Plan, note: str) -> Plan:
    return replace(plan, preview=replace(plan.preview, notes=(*plan.preview.notes, note)))


def break_thing(situation: Situation) -> Plan:
    """Plans an attack on a door, a wall or a prop."""
    if (found := thing_aimed_at(situation)) is None:
        return refused(_TITLE, CLICK_A_THING)
    (struck, line), part, who, toughness = found, None, situation.who, situation.rules.toughness
    if has_pane(struck.thing):
        part = situation.pick("part", "Aim at", {"pane": "The glass", "wall": "The wall"})
        struck = replace(struck, pane=part.value == "pane")
    if not line.seen:
        return refused(_TITLE, f"{struck.name.capitalize()} is out of sight.")

    def suffer(step: Fnff2020Step, hits: int, harm: Damage) -> None:
        rolls = step.roll_together(*[harm.roll(f"Damage to {struck.name}", who.id)] * hits)
        damage_thing(step, who, struck, [harm.points(rolled.total) for rolled in rolls], toughness)

    # A gun works at any range, and a blow only from next to the thing.
    gun, blows = (
        situation.weapon if situation.weapon and situation.weapon.firearm else None,
        blows_at_objects(situation),
    )
    ways = {key: way.label for key, way in blows.items() if line.adjacent or not gun}
    how = situation.pick("technique", "With", ({"gun": gun.name} if gun else {}) | ways)
    size = situation.pick("size", "Size", SIZES).for_the_gm()
    panes = tuple(panes_before(situation.encounter, who, struck.at, line, ("torso",)))
    thing = TargetObject(struck.name, struck.at, who.floor, line, size.value, suffer, panes)
    note = f"It stops {struck.stops(toughness)}, and breaks after {struck.points(toughness)} more.{struck.warning}"
    if gun and how.value == "gun":
        return _noted(shoot_object(situation, _TITLE, gun, thing, how, part, size), note)
    if not line.adjacent:
        return refused(_TITLE, f"Move next to {struck.name} first.", how)
    return _noted(smash_object(situation, _TITLE, blows[how.value], thing, how, part, size), note)


BREAK_SOMETHING = Fnff2020Action(
    Offer("break_something", "Break something", "hammer", "Attack a door, a wall or a prop.", "thing", ATTACK),
    break_thing,
)
