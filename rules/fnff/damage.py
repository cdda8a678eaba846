"""From a hit to a wound: location, damage dice, cover and armour."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from maps.body import Location, spoken
from maps.words import listed
from rules.asking import Roll
from rules.dice import Dice, parse
from rules.fnff import wounds
from rules.fnff.character import Character, Level
from rules.fnff.fight import Play
from rules.fnff.gear import Plate, Weapon
from rules.fnff.tables import Rules
from rules.locations import roll_locations

Spot: TypeAlias = tuple[Location, ...]
"""One location, or the two that a shotgun hits."""


@dataclass(frozen=True)
class Damage:
    dice: Dice
    kind: Literal["killing", "blade", "bludgeoning"] = "killing"
    bonus: int = 0
    split: bool = False
    """Shared between two locations."""
    halved: bool = False

    @classmethod
    def of(cls, weapon: Weapon, bonus: int = 0) -> "Damage":
        if weapon.melee:
            return cls(parse(weapon.damage), "blade" if weapon.kind == "blade" else "bludgeoning", bonus)
        return cls(parse(weapon.damage), split=weapon.scatters)

    def __str__(self) -> str:
        dice = Dice(self.dice.count, self.dice.sides, self.dice.bonus + self.bonus)
        return f"{dice} bludgeoning" if self.kind == "bludgeoning" else str(dice)

    def points(self, rolled: int, margin: int, rules: Rules) -> int:
        points = max(rolled + self.bonus + (margin if rules.options.margin_adds_damage else 0), 0)
        return points // 2 if self.halved else points

    def softened(self, points: int, rules: Rules) -> int:
        return points // rules.damage.bludgeoning_divisor if self.kind == "bludgeoning" else points


@dataclass(frozen=True)
class Hit:
    target: int
    damage: Damage
    among: tuple[Location, ...]
    """Where it can land."""
    cover: Mapping[Location, int] = field(default_factory=dict)
    """The stopping power that it passes through on the way to each location."""
    margin: int = 0

    def table(self, rules: Rules) -> Sequence[Spot]:
        return rules.shotgun_locations if self.damage.split else [(each,) for each in rules.locations]

    def spots(self, rules: Rules) -> list[Spot]:
        """The entries of the table that are not rerolled."""
        if not self.damage.split:
            return [(each,) for each in self.among]
        showing: list[Spot] = [
            pair for pair in rules.shotgun_locations if pair[0] in self.among or pair[1] in self.among
        ]
        return showing or [(self.among[0], self.among[0])]


@dataclass(frozen=True)
class Blow:
    """What one hit does to one location."""

    location: Location
    points: int
    stopped: int
    level: Level | None


def _armour(plate: Plate, damage: Damage, rules: Rules) -> int:
    return plate.stops // rules.damage.blade_divisor if damage.kind == "blade" and plate.modern else plate.stops


def blows(hit: Hit, spot: Spot, rolled: int, victim: Character, rules: Rules) -> list[Blow]:
    """The half of a shotgun's load that falls on a hidden location goes into the cover."""
    whole = hit.damage.points(rolled, hit.margin, rules)
    shares = (whole - whole // 2, whole // 2) if hit.damage.split else (whole,)
    build, found = rules.build(victim.body), []
    for location, share in zip(spot, shares, strict=True):
        if location in hit.among:
            points = hit.damage.softened(share * (rules.damage.head if location == "head" else 1), rules)
            stopped = _armour(victim.armour.at(location), hit.damage, rules) + hit.cover.get(location, 0)
            found.append(Blow(location, points, stopped, wounds.level_of(points - stopped, build)))
    return found


@dataclass(frozen=True)
class Landed:
    hit: Hit
    spot: Spot
    rolled: int


def roll_hits(step: Play, attacker: int, hits: Sequence[Hit]) -> list[Landed]:
    """All the locations and damage of one attack, asked for at once."""
    if not hits:
        return []
    rules, seen, names = step.encounter.rules, Counter[int](), []
    for hit in hits:
        seen[hit.target] += 1
        names.append(step[hit.target].name + (f", hit {seen[hit.target]}" if seen[hit.target] > 1 else ""))
    wanted = [(f"Location on {name}", hit.spots(rules), attacker) for name, hit in zip(names, hits, strict=True)]
    damage = [Roll(f"Damage to {name}", hit.damage.dice, attacker) for name, hit in zip(names, hits, strict=True)]
    spots, totals = roll_locations(step, hits[0].table(rules), wanted, damage)
    return [Landed(*each) for each in zip(hits, spots, totals, strict=True)]


def seen_as(name: str, landed: Sequence[Landed]) -> str:
    """What an onlooker sees of the hits on one person."""
    struck = (spoken(location) for each in landed for location in each.spot if location in each.hit.among)
    return f"{name} is hit in the {listed(list(dict.fromkeys(struck)))}"


def inflict(step: Play, landed: Sequence[Landed]) -> None:
    saves = []
    for target in dict.fromkeys(each.hit.target for each in landed):
        needs = _wound(step, target, [each for each in landed if each.hit.target == target])
        saves += [(target, need) for need in needs]
    wounds.consciousness_saves(step, saves)


def _worn(victim: Character, blow: Blow, rules: Rules) -> Character:
    plate = victim.armour.at(blow.location)
    if not (rules.options.armour_wears and plate.stops):
        return victim
    return victim.but(armour=victim.armour.but(**{blow.location: plate.but(stops=plate.stops - 1)}))


def _wound(step: Play, target: int, landed: Sequence[Landed]) -> list[int]:
    """Wounds one person, and returns the consciousness saves that are due."""
    rules, before = step.encounter.rules, step[target]
    victim, build = before.character, rules.build(before.character.body)
    workings, taken, saves = [], [], []
    for each in landed:
        for blow in blows(each.hit, each.spot, each.rolled, victim, rules):
            result = "no harm"
            if blow.level:
                victim, level = wounds.with_wound(_worn(victim, blow, rules), blow.location, blow.level)
                taken.append((blow.location, level))
                saves.append(wounds.save_for(level, each.hit.damage.kind == "bludgeoning", build))
                result = blow.level.capitalize() + (
                    f", adding up to {level.capitalize()}" if level != blow.level else ""
                )
            less = f" less {blow.stopped} stopped" if blow.stopped else ""
            scaled = _scaling(each.hit.damage, blow.location, rules)
            workings.append(f"{spoken(blow.location).capitalize()}{scaled}: {blow.points} damage{less}, {result}")
    step.amend(target, character=victim)
    wounds.fall(step, target)
    killed = victim.dead and not before.character.dead
    step.tell(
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
    possible = dict.fromkeys(each.lower() for wound in taken for each in wounds.lasting_injuries(*wound))
    return [f"You may record a lasting injury: {', '.join(possible)}"] if possible else []
