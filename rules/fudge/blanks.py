"""What blank faces do: empty and jam guns, and drop and break melee weapons."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Literal, TypeAlias

from rules.asking import Roll
from rules.dice import Dice, Rolled, Tint
from rules.fudge.fight import Fighter, Fray, footing
from rules.fudge.ladder import FOUR, meets
from rules.fudge.traits import rating, total
from rules.fudge.wielding import Use
from rules.odds import Odds, combined, then

Mishap: TypeAlias = Literal["empty", "jam", "fumble", "break", "lash"]

_PLAIN: tuple[Tint, ...] = ("plain",)
_AMMO: tuple[Tint, ...] = ("ammo",)
_VOLLEY: tuple[Tint, ...] = ("volley",)
RISKS: dict[Mishap, str] = {
    "empty": "Comes up empty",
    "jam": "Jams",
    "fumble": "Drops it",
    "break": "It breaks",
    "lash": "Lashes the wielder",
}


@dataclass(frozen=True)
class Risk:
    volley: int = 0
    counted: int = FOUR.count
    """How many of the four dice count. Volley dice always do."""
    mishaps: tuple[tuple[Mishap, int], ...] = ()
    """With the blanks that bring each on. The first that fits supersedes the rest."""
    ammo_dice: bool = False
    strength: int = 0
    heft: int = 0
    """After a fumble, Strength must meet this to keep hold."""

    def mishap(self, blanks: int) -> Mishap | None:
        return next((mishap for mishap, least in self.mishaps if blanks >= least), None)

    def read(self, four: Rolled, volley: Rolled | None) -> Mishap | None:
        return self.mishap((*four.faces[: self.counted], *(volley.faces if volley else ())).count(0))

    def rolls(self, who: Fighter, what: str = "attack") -> list[Roll]:
        ammo = self.counted if self.ammo_dice else 0
        tints = _AMMO * ammo + _PLAIN * (FOUR.count - ammo)
        rolls = [Roll(f"{who.name}'s {what}", FOUR, who.id, tints if ammo else ())]
        if self.volley:
            rolls.append(Roll(f"{who.name}'s volley", Dice(self.volley, "F"), who.id, _VOLLEY * self.volley))
        return rolls


def _gun_risk(encounter: Fray, who: Fighter, use: Use) -> Risk:
    options, gunplay = encounter.rules.options, encounter.rules.gunplay
    mishaps: list[tuple[Mishap, int]] = []
    if footing(encounter, who.id).fired:
        if options.jams:
            worse = use.weapon.frailty + use.carried.frailty + options.jam_modifier
            mishaps.append(("jam", max(1, gunplay.jam_blanks + worse)))
        if options.ammunition in ("blanks", "reloads"):
            mishaps.append(("empty", gunplay.empty_blanks))
    counted = min(use.carried.shots, FOUR.count) if options.ammo_dice else FOUR.count
    return Risk(use.volley, counted, tuple(mishaps), options.ammo_dice)


def risk_of(encounter: Fray, who: Fighter, use: Use) -> Risk:
    rules, weapon = encounter.rules, use.weapon
    if weapon.kind == "gun":
        return _gun_risk(encounter, who, use)
    if not (use.melee and rules.options.fumbles) or weapon.unarmed:
        return Risk(use.volley)
    mishaps: list[tuple[Mishap, int]] = [("lash" if weapon.lashes else "fumble", rules.combat.fumble_blanks)]
    if use.carried.state != "broken":
        mishaps.insert(0, ("break", max(1, rules.combat.break_blanks + weapon.frailty + use.carried.frailty)))
    strength = total(rating(encounter, who, rules.roles.strength, use.limbs))
    return Risk(mishaps=tuple(mishaps), strength=strength, heft=rules.factors.blunt(weapon))


@lru_cache(maxsize=64)
def _faces(count: int, counted: int) -> Odds[tuple[int, int, int]]:
    """The total, the blanks among the first `counted`, and the pluses."""
    ways = Counter((sum(each), each[:counted].count(0), each.count(1)) for each in product((-1, 0, 1), repeat=count))
    return {key: number / ways.total() for key, number in ways.items()}


@lru_cache(maxsize=512)
def throws(risk: Risk) -> Odds[tuple[int, int, Mishap | None]]:
    """The four dice's total, the volley's pluses, and the mishap that spoils the attack. A grip kept is none."""
    keeps = meets(risk.strength, risk.heft)
    thrown = combined(
        _faces(FOUR.count, risk.counted),
        _faces(risk.volley, risk.volley),
        lambda four, volley: (four[0], volley[2], risk.mishap(four[1] + volley[1])),
    )
    return then(
        thrown, lambda each: {(*each[:2], None): keeps, each: 1 - keeps} if each[2] == "fumble" else {each: 1.0}
    )


@lru_cache(maxsize=512)
def risks_shown(risk: Risk) -> tuple[tuple[str, float], ...]:
    shares = {mishap: sum(share for (_, _, each), share in throws(risk).items() if each == mishap) for mishap in RISKS}
    return tuple((RISKS[mishap], share) for mishap, share in shares.items() if share > 1e-12)
