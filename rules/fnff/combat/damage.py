"""From a hit to a wound: location, damage dice, cover and armour."""

from collections.abc import Sequence
from dataclasses import dataclass

from maps.base.words import listed
from maps.model.body import Location, spoken
from rules.firefight.combat.hits import Damage, Hit, Landed, Spot
from rules.fnff.model import wounds
from rules.fnff.model.character import Character, Level
from rules.fnff.model.fight import FnffStep
from rules.fnff.model.gear import Plate
from rules.fnff.model.house_rules import Rules
from rules.fnff.model.saves import consciousness_saves, save_for


def points_of(damage: Damage, rolled: int, margin: int, rules: Rules) -> int:
    """The points that a roll comes to, with its modifiers. An option adds the margin of the hit [1988]."""
    return damage.points(rolled, margin if rules.options.margin_adds_damage else 0)


def softened(damage: Damage, points: int, rules: Rules) -> int:
    """The points that count as a wound: bludgeoning is divided by 5, rounding down.

    A kick that rolls 9, from someone Strong (+1) with Martial Arts 5:

    >>> from rules.dice.notation import parse
    >>> from rules.fnff.model.house_rules import BOOK
    >>> kick = Damage(parse("2d6"), "bludgeoning", bonus=1 + 5)
    >>> softened(kick, kick.points(9), BOOK.defaults)
    3
    """
    return points // rules.damage.bludgeoning_divisor if damage.kind == "bludgeoning" else points


@dataclass(frozen=True)
class Blow:
    """What one hit does to one location."""

    location: Location
    points: int
    stopped: int
    level: Level | None


def _armour(plate: Plate, damage: Damage, rules: Rules) -> int:
    """The stopping power that armour has against this damage. A blade meets half of modern armour."""
    if damage.past_armour:
        return 0
    return plate.stops // rules.damage.blade_divisor if damage.kind == "blade" and plate.modern else plate.stops


def blows(hit: Hit, spot: Spot, rolled: int, victim: Character, rules: Rules) -> list[Blow]:
    """What a hit does to each location that it lands on, from the damage rolled to the level of the wound.

    A shotgun rolls 14 against an unarmoured target of Average body:

    >>> from rules.fnff.model.house_rules import BOOK
    >>> from maps.model.body import LOCATIONS
    >>> from rules.dice.notation import parse
    >>> hit = Hit(target=1, damage=Damage(parse("4d6"), split=True), among=LOCATIONS)
    >>> for blow in blows(hit, ("head", "torso"), 14, Character(body=5), BOOK.defaults):
    ...     print(blow.location, blow.points, blow.level)
    head 14 mortal
    torso 7 serious
    """
    # A shotgun's damage is split evenly over two locations, with an odd point to the first [house].
    whole = points_of(hit.damage, rolled, hit.margin, rules)
    shares = (whole - whole // 2, whole // 2) if hit.damage.split else (whole,)

    build, found = rules.build(victim.body), []
    for location, share in zip(spot, shares, strict=True):
        # The half of a shotgun's load that falls on a hidden location goes into the cover.
        if location in hit.among:
            # Double on the head [1988], and then divide bludgeoning.
            points = softened(hit.damage, share * (rules.damage.head if location == "head" else 1), rules)

            # Take off that location's armour, and any cover fired through [house], and look up the wound.
            stopped = _armour(victim.armour.at(location), hit.damage, rules) + hit.cover.get(location, 0)
            found.append(Blow(location, points, stopped, wounds.level_of(points - stopped, build)))
    return found


def inflict(step: FnffStep, landed: Sequence[Landed]) -> None:
    """Wounds everyone who was hit, and then rolls the consciousness saves that are due."""
    saves = []
    for target in dict.fromkeys(landing.hit.target for landing in landed):
        needs = _wound(step, target, [landing for landing in landed if landing.hit.target == target])
        saves += [(target, need) for need in needs]
    consciousness_saves(step, saves)


def _worn(victim: Character, blow: Blow, rules: Rules) -> Character:
    """The victim after a blow has pierced the armour, which under an option loses a point [1988]."""
    plate = victim.armour.at(blow.location)
    if not (rules.options.armour_wears and plate.stops and blow.stopped):
        return victim
    return victim.but(armour=victim.armour.but(**{blow.location: plate.but(stops=plate.stops - 1)}))


def _wound(step: FnffStep, target: int, landed: Sequence[Landed]) -> list[int]:
    """Wounds one person, and returns the consciousness saves that are due."""
    rules, before = step.encounter.rules, step[target]
    victim, build = before.character, rules.build(before.character.body)
    workings, taken, saves = [], [], []

    for landing in landed:
        if not set(landing.spot) & set(landing.hit.among):
            workings.append(f"{spoken(landing.spot[0]).capitalize()}: the cover takes it all")
        for blow in blows(landing.hit, landing.spot, landing.rolled, victim, rules):
            result = "no harm"
            if blow.level:
                victim, level = wounds.with_wound(_worn(victim, blow, rules), blow.location, blow.level)
                taken.append((blow.location, level))
                saves.append(save_for(level, landing.hit.damage.kind == "bludgeoning", build))
                result = blow.level.capitalize() + (
                    f", adding up to {level.capitalize()}" if level != blow.level else ""
                )
            less = f" less {blow.stopped} stopped" if blow.stopped else ""
            scaled = _scaling(landing.hit.damage, blow.location, rules)
            workings.append(f"{spoken(blow.location).capitalize()}{scaled}: {blow.points} damage{less}, {result}")

    step.update_combatant(target, character=victim)
    wounds.fall(step, target)
    killed = victim.dead and not before.character.dead
    step.log(
        "wound" if taken else "action",
        f"{before.name} is killed." if killed else _summary(before.name, taken),
        detail="\n".join(workings if victim.dead else [*workings, *_maimings(taken)]),
        target=target,
        effect=f"{before.name} is killed" if killed else "",
    )
    return [need for need in saves if need is not None]


def _scaling(damage: Damage, location: Location, rules: Rules) -> str:
    """Why the damage is not what the dice say."""
    steps = {
        "half": damage.halved or damage.split,
        f"×{rules.damage.head}": location == "head" and rules.damage.head != 1,
        f"÷{rules.damage.bludgeoning_divisor}": damage.kind == "bludgeoning" and rules.damage.bludgeoning_divisor != 1,
    }
    applied = [step for step, applies in steps.items() if applies]
    return f" ({', '.join(applied)})" if applied else ""


def _summary(name: str, taken: Sequence[tuple[Location, Level]]) -> str:
    if not taken:
        return f"{name} is not hurt."
    words = [f"{level.capitalize()} to the {spoken(location)}" for location, level in dict.fromkeys(taken)]
    return f"{name} is wounded: {listed(words)}."


def _maimings(taken: Sequence[tuple[Location, Level]]) -> list[str]:
    possible = dict.fromkeys(injury.lower() for wound in taken for injury in wounds.lasting_injuries(*wound))
    return [f"You may record a lasting injury: {' or '.join(possible)}"] if possible else []
