"""Rounds: spending them, and how many of an automatic's hit."""

from rules.battlefield.lighting.light import show_muzzle_flash
from rules.engine.step import Step
from rules.firefight.model.gear import Carried


def ammunition_problem(weapon: Carried) -> str:
    """The refusal for an empty weapon, or nothing if it is loaded."""
    return "" if weapon.loaded else f"{weapon.name} is empty. Reload first."


def spend_rounds(step: Step, who: int, place: int, rounds: int) -> None:
    """Takes rounds from the weapon in this place. A gun that fires in the dark gives its firer away."""
    character = step[who].character
    if weapon := character.weapon(step.encounter.rules, place):
        step.update_combatant(
            who, character=character.with_weapon(place, weapon.but(loaded=max(weapon.loaded - rounds, 0)))
        )
        if weapon.firearm and rounds and weapon.skill != "archery":
            show_muzzle_flash(step, who)


def rounds_that_hit(margin: int, fired: int) -> int:
    """In automatic fire one round hits for each point of margin, up to the rounds fired.

    >>> rounds_that_hit(6, 30), rounds_that_hit(6, 3), rounds_that_hit(-2, 30)
    (6, 3, 0)
    """
    return max(min(margin, fired), 0)
