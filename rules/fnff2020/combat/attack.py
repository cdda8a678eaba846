"""An attack with a gun: its rolls, who stands in their way, and the odds of each number of hits."""

from dataclasses import dataclass, replace
from functools import lru_cache

from maps.base.caching import by_identity
from maps.model.body import Location
from maps.model.facts import LineOfFire
from rules.battlefield.destruction.breakage import StruckThing
from rules.battlefield.rulings import standing_rulings
from rules.dice.modifiers import Check, Modifier
from rules.dice.odds import Odds, combined, mapped, then
from rules.firefight.combat.hits import Damage, Hit
from rules.firefight.model.die import CheckDie
from rules.fnff2020.combat import fumbles, modifiers
from rules.fnff2020.combat.cover import Cover, cover_on, no_cover
from rules.fnff2020.combat.damage import damage_of
from rules.fnff2020.combat.fire_modes import FireMode
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Combatant
from rules.fnff2020.model.gear import Carried
from rules.fnff2020.model.house_rules import Rules


@dataclass(frozen=True)
class Exposed:
    """Someone whom an attack would hit, and what would come of it."""

    target: Fnff2020Combatant
    band: int
    cover: Cover
    damage: Damage
    called: Location | None = None

    @property
    def hit(self) -> Hit:
        """One hit on them, with its location and damage yet to be rolled."""
        if self.called:
            return Hit(self.target.id, self.damage, (self.called,), self.cover.stops)
        return Hit(self.target.id, self.damage, self.cover.among, self.cover.stops, rerolled=False)


@dataclass(frozen=True)
class Shot:
    """One roll to hit, and all who are hit if it meets its number: one target, or everyone in a pattern."""

    check: Check
    needs: Check
    exposed: tuple[Exposed, ...] = ()

    def margins(self, die: CheckDie) -> Odds[int | None]:
        """The odds of each margin by which the roll meets its number. None is a miss.

        12 + d10 meets 25 only after a 10, and then on a 3 or more:

        >>> from rules.dice.notation import D10
        >>> attack = Check.of("attack", "Attack", D10, Modifier("skill", 12, "REF and Rifle"))
        >>> shot = Shot(attack, Check.of("range", "To meet", None, Modifier("range", 25, "Long range")))
        >>> round(1 - shot.margins(CheckDie(open_ended=True, one_fails=True))[None], 2)
        0.08
        """
        return _margins(self.check.total - self.needs.total, die)

    def chance(self, rules: Rules, more: int = 0) -> float:
        """The chance that the roll meets its number, with any `more` added to it."""
        return max(1 - _margins(self.check.total + more - self.needs.total, rules.die).get(None, 0.0), 0.0)


@lru_cache(maxsize=256)
def _margins(lead: int, die: CheckDie) -> Odds[int | None]:
    return mapped(die.odds, lambda number: None if die.fails(number) or lead + number < 0 else lead + number)


@dataclass(frozen=True)
class Attack:
    """The firing of a gun, ready to roll."""

    who: Fnff2020Combatant
    gun: Carried
    mode: FireMode
    shots: tuple[Shot, ...]
    """One for each target among whom full auto shares its rounds."""
    panes: tuple[StruckThing, ...] = ()
    """The glass that it breaks on the way."""

    @property
    def rounds(self) -> int:
        """The rounds that it spends."""
        return self.mode.rounds * self.mode.repeats * len(self.shots)

    def hits(self, rules: Rules) -> Odds[int]:
        """The odds of each number of hits on the first target."""
        shot = self.shots[0]
        stops = fumbles.chance_to_stop(self.gun, rules) if self.mode.repeats > 1 else 0.0
        known, key = _hits_counted(rules), (shot.check.total - shot.needs.total, self.mode, stops)
        if key not in known:
            known[key] = _hits(shot.margins(rules.die), self.mode, stops, rules)
        return known[key]


@by_identity(1)
def _hits_counted(rules: Rules) -> dict[tuple[int, FireMode, float], Odds[int]]:
    """The odds already counted under these rules. A rehearsal asks for the same few thousands of times."""
    return {}


def _hits(margins: Odds[int | None], mode: FireMode, stops: float, rules: Rules) -> Odds[int]:
    burst = mode.hits(0, rules) if mode.kind == "burst" else None
    first = then(margins, lambda margin: {0: 1.0} if margin is None else burst or mode.hits(margin, rules))
    if mode.repeats == 1:
        return first

    # A first shot that drops or jams the gun is a miss, and no second follows it.
    going_on = {hits: chance - (0.0 if hits else stops) for hits, chance in first.items()}
    both = dict(combined(going_on, first, lambda one, other: one + other))
    return both | {0: both.get(0, 0.0) + stops}


def exposed_to(
    situation: Situation, gun: Carried, target: Fnff2020Combatant, line: LineOfFire, band: int, uncovered: bool = False
) -> Exposed:
    """Someone as a round from this gun finds them."""
    cover = no_cover(line) if uncovered else cover_on(situation.encounter, line)
    return Exposed(target, band, cover, damage_of(gun, band, situation.rules))


def shot_at(
    situation: Situation,
    gun: Carried,
    mode: FireMode,
    target: Fnff2020Combatant,
    line: LineOfFire,
    band: int,
    *more: Modifier | None,
) -> Shot:
    """The roll to hit a person: REF + skill + accuracy + d10, against the number for the range."""
    check = modifiers.attack_check(
        situation,
        gun.skill,
        gun.accuracy,
        line.in_front,
        mode.modifier(band, situation.rules),
        *modifiers.for_the_gun(situation, gun, band),
        *modifiers.for_the_target(situation, target, line),
        *more,
    )

    # Cover is listed with the number, though it adds nothing, so that the GM can switch it off.
    key, exposed = f"range:{target.id}", exposed_to(situation, gun, target, line, band)
    covered = exposed.cover.stops or len(exposed.cover.open) < len(line.exposed)
    cover = Modifier("cover", 0, "Cover", "armour") if covered else None
    rulings = standing_rulings(situation.encounter, target, "defence")
    needs = modifiers.number_to_meet(situation, band, key, cover, *rulings)
    if covered and not needs.has("cover"):
        exposed = replace(exposed, cover=no_cover(line))
    return Shot(check, needs, (exposed,))
