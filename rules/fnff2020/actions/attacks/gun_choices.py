"""The choices on the card of any shot: how to fire, how many rounds, and how the gun is held."""

from dataclasses import dataclass, replace

from maps.base.words import plural
from maps.model.body import ARMS
from rules.battlefield import perception
from rules.dice.modifiers import Modifier
from rules.engine.orders import Choice, count
from rules.firefight.combat.ammunition import ammunition_problem
from rules.firefight.combat.hits import Damage
from rules.firefight.combat.range_bands import band_of
from rules.fnff2020.combat.attack import Attack
from rules.fnff2020.combat.fire_modes import FireMode, fire_modes
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.gear import Carried


def gun_problem(gun: Carried) -> str:
    """The refusal for a gun that is jammed or empty, or nothing if it can fire."""
    return f"{gun.name} is jammed. Clear it first." if gun.jammed else ammunition_problem(gun)


def band_to_target(situation: Situation, gun: Carried) -> int | None:
    """The range band of the order's target, for an automatic, whose usual way of firing depends on it."""
    encounter, who, target = situation.encounter, situation.who, situation.target
    if not (gun.automatic and target and perception.may_perceive(encounter, who, target)):
        return None
    return band_of(perception.line_to(encounter, who, target), gun.range, situation.rules)


def mode_choices(situation: Situation, gun: Carried) -> tuple[FireMode, tuple[Choice, ...]]:
    """The way of firing that the order picks, and the choices that led to it."""
    ways = fire_modes(gun, situation.rules, band_to_target(situation, gun))
    fire = situation.pick("fire", "Fire", {key: mode.label for key, mode in ways.items()})
    if (mode := ways[fire.value]).kind != "auto":
        return mode, (fire,)
    rounds = count(situation.order, "rounds", "Rounds", (2, mode.rounds), mode.rounds)
    return replace(mode, rounds=int(rounds.value)), (fire, rounds)


@dataclass(frozen=True)
class Grip:
    """How a gun is held."""

    modifier: Modifier | None = None
    choice: Choice | None = None
    other_gun: int | None = None
    """The place of the gun in the other hand, which fires next."""


def grip_of(situation: Situation, gun: Carried) -> Grip:
    """A long gun from the hip is -2, and each of two weapons -3."""
    character, table = situation.character, situation.rules.modifiers
    hip, two = Modifier("hip", table.hip, "From the hip"), Modifier("two_weapons", table.two_weapons, "Two weapons")
    if situation.state.other_gun:
        return Grip(two)

    # With one arm, a long gun can only be fired from the hip [house].
    if character.sound(ARMS, situation.rules) < len(ARMS):
        return Grip(hip if gun.long_gun else None)
    if gun.skill == "archery":
        return Grip()
    if gun.long_gun:
        choice = situation.pick("grip", "Held at", {"shoulder": "Shoulder", "hip": "Hip"})
        return Grip(hip if choice.value == "hip" else None, choice)

    spare = (
        place
        for place, other in character.arsenal(situation.rules).items()
        if place != character.in_hand and other.firearm and not (other.long_gun or gun_problem(other))
    )
    if (other := next(spare, None)) is None:
        return Grip()
    choice = situation.pick("grip", "Guns", {"one": "One", "two": "Two"})
    return Grip(two, choice, other) if choice.value == "two" else Grip(None, choice)


def damage_in_words(damage: Damage) -> str:
    """The damage of one round, for the card."""
    most = f"{damage.dice.bonus} damage (the most)" if damage.dice.bonus and not damage.dice.count else ""
    return (most or f"{damage} damage") + (", armour-piercing" if damage.piercing else "")


def ammunition_note(attack: Attack, damage: Damage) -> str:
    """The card's line about damage and the rounds fired."""
    hits = {"single": "", "burst": "; half a d6 hit", "auto": "; one hits for each point of margin"}[attack.mode.kind]
    return f"{damage_in_words(damage)}. Fires {attack.rounds} of {plural(attack.gun.loaded, 'round')}{hits}."
