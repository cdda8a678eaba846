"""A hit: its damage dice and its location. What it then does to a body is each edition's own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from maps.base.words import listed
from maps.model.body import LOCATIONS, Location, spoken
from rules.battlefield.gunfire.locations import as_location, location_options, roll_locations
from rules.dice.asking import Roll
from rules.dice.notation import Dice, parse
from rules.engine.orders import Choice
from rules.engine.step import Step
from rules.firefight.combat.situation import Situation
from rules.firefight.model.gear import NO_DAMAGE, Weapon

_NO_DICE = Dice(0, 1)

Spot: TypeAlias = tuple[Location, ...]
"""One location, or the two that a shotgun hits."""


@dataclass(frozen=True)
class Damage:
    """The damage of one hit, before it is rolled."""

    dice: Dice
    kind: Literal["killing", "blade", "bludgeoning", "fall", "choke"] = "killing"
    bonus: int = 0
    split: bool = False
    """Shared between two locations, as a shotgun's is in the first edition."""
    halved: bool = False
    piercing: bool = False
    """It pierces armour, in the second edition."""
    bare: bool = False
    """It passes the armour that is built into a body, in the second edition."""
    stun: int = 0
    """What it adds to the stun save, in the second edition."""

    @property
    def past_armour(self) -> bool:
        """Whether no armour stops it."""
        return self.kind in ("fall", "choke")

    @classmethod
    def of(cls, weapon: Weapon, bonus: int = 0) -> "Damage":
        """A weapon's damage. Only a melee weapon takes the `bonus` for the wielder's body type."""
        if weapon.damage == NO_DAMAGE:
            return cls(_NO_DICE)
        if weapon.melee:
            return cls(parse(weapon.damage), "blade" if weapon.kind == "blade" else "bludgeoning", bonus)
        return cls(parse(weapon.damage), split=weapon.scatters)

    def __str__(self) -> str:
        if self.dice == _NO_DICE:
            return "No"
        dice = Dice(self.dice.count, self.dice.sides, self.dice.bonus + self.bonus)
        return f"{dice} bludgeoning" if self.kind == "bludgeoning" else str(dice)

    def roll(self, label: str, who: int) -> Roll:
        """The dice to ask for. The bonus is shown beside them, and `points` adds it."""
        return Roll(label, self.dice, who, purpose="damage", modifier=self.bonus)

    def points(self, rolled: int, extra: int = 0) -> int:
        """The points that a roll comes to, with its modifiers."""
        if self.dice == _NO_DICE:
            return 0
        points = max(rolled + self.bonus + extra, 0)
        return points // 2 if self.halved else points


@dataclass(frozen=True)
class Hit:
    """A hit whose location and damage have yet to be rolled."""

    target: int
    damage: Damage
    among: tuple[Location, ...]
    """Where it can land."""
    cover: Mapping[Location, int] = field(default_factory=dict)
    """The stopping power that it passes through on the way to each location."""
    margin: int = 0
    rerolled: bool = True
    """A location that is not `among` those is rolled again. Otherwise the cover takes the hit."""

    def table(self, rules: Any) -> Sequence[Spot]:
        """The hit location table, an entry for each face of the d10. A shotgun has its own, of pairs [1988]."""
        return rules.shotgun_locations if self.damage.split else [(location,) for location in rules.locations]

    def spots(self, rules: Any) -> list[Spot]:
        """The entries of the table that stand. What cover hides is rerolled."""
        if not self.damage.split:
            return [(location,) for location in (self.among if self.rerolled else LOCATIONS)]
        showing: list[Spot] = [
            pair for pair in rules.shotgun_locations if pair[0] in self.among or pair[1] in self.among
        ]
        return showing or [(self.among[0], self.among[0])]


@dataclass(frozen=True)
class Landed:
    """A hit with its location and damage rolled."""

    hit: Hit
    spot: Spot
    rolled: int


def roll_hits(step: Step, attacker: int, hits: Sequence[Hit]) -> list[Landed]:
    """Rolls all the locations and damage of one attack, asking for the dice at once."""
    if not hits:
        return []
    rules, seen, names = step.encounter.rules, Counter[int](), []
    for hit in hits:
        seen[hit.target] += 1
        names.append(step[hit.target].name + (f", hit {seen[hit.target]}" if seen[hit.target] > 1 else ""))

    wanted = [(f"Location on {name}", hit.spots(rules), attacker) for name, hit in zip(names, hits, strict=True)]
    damage = [hit.damage.roll(f"Damage to {name}", attacker) for name, hit in zip(names, hits, strict=True)]
    spots, totals = roll_locations(step, hits[0].table(rules), wanted, damage)
    return [Landed(hit, spot, total) for hit, spot, total in zip(hits, spots, totals, strict=True)]


def seen_as(name: str, landed: Sequence[Landed]) -> str:
    """What an onlooker sees of the hits on one person."""
    struck = [spoken(location) for landing in landed for location in landing.spot if location in landing.hit.among]
    return f"{name} is hit in the {listed(list(dict.fromkeys(struck)))}" if struck else f"Cover shields {name}"


def called_choice(situation: Situation, among: Sequence[Location]) -> tuple[Choice, Location | None]:
    """The choice of a called shot among these locations, and the location that the order calls."""
    options = {"any": "Anywhere"} | {option.value: option.label for option in location_options(among)}
    choice = situation.pick("called", "Called shot", options)
    return choice, as_location(choice.value)
