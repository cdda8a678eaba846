"""The house rules about what fire and blasts hit, which every rule system holds under the name `fire`."""

from typing import Annotated, TypeAlias

from pydantic import AfterValidator

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from rules.dice.notation import parse_sum
from rules.model.encounter import Encounter
from rules.pages.fields import titled


def checked_damage(text: str) -> str:
    """Damage as the GM typed it, which must be a number or dice."""
    if not text.strip():
        raise Refusal("Type a number, or dice such as 2d6+1.")
    parse_sum(text)
    return text.strip()


def _damage_or_none(text: str) -> str:
    try:
        return text.strip() and checked_damage(text)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal


DamageText: TypeAlias = Annotated[str, AfterValidator(_damage_or_none)]


class FireRules(Frozen):
    """What shows is what is hit, and things break. All of these are house defaults."""

    least_showing: int = titled(
        "A location can be hit from this % showing", "Unless nothing shows more.", default=25, ge=0, le=100
    )
    bodies_are_hit: bool = titled(
        "Someone in the way can be hit", "By a near miss, or by a shot that is fired through them.", default=True
    )
    bodies_stop_shells: bool = titled("Someone hit by a shell shields those behind", default=True)
    panes_break: bool = titled("A round breaks the pane that it passes through", default=True)
    blast_height: float = titled("A blast is measured from this height, in metres", default=0.5, ge=0.05, le=3)
    blasts_pierce: bool = titled("Cover is only armour against a blast", "Off, cover stops it wholly.", default=True)
    blasts_break: bool = titled("A blast damages panes, doors, props and walls", default=True)
    scatter_every: float = titled(
        "Metres thrown for each usual scatter", "A longer throw scatters further.", default=20.0, ge=1, le=10_000
    )
    fuel_explodes: bool = titled("Fuel explodes", "A barrel at any damage, a vehicle when it is wrecked.", default=True)
    fuel_damage: DamageText = titled("Damage of exploding fuel", "Left empty, it is a grenade's.", default="")
    fuel_radius: float = titled("Radius of exploding fuel, in metres", default=5.0, ge=0.5, le=50)
    fuel_burns: int = titled("Turns for which exploded fuel burns", default=3, ge=0, le=99)
    fire_damage: DamageText = titled("Damage of a fire", "It ignores armour. Left empty, it is the usual.", default="")


def fire_rules(encounter: Encounter) -> FireRules:
    """The rules about fire that are in force, under whichever system."""
    rules: FireRules = encounter.rules.fire
    return rules
