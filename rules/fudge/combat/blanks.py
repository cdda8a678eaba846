"""What blank faces do: empty and jam guns, and drop and break melee weapons (Firefight!)."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Literal, TypeAlias

from rules.dice.asking import Roll
from rules.dice.notation import Dice, Rolled, Tint
from rules.dice.odds import Odds, combined, then
from rules.fudge.combat.wielding import Use
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, combat_state
from rules.fudge.model.ladder import FOUR, meets
from rules.fudge.model.traits import rating, roll_for, total

Mishap: TypeAlias = Literal["empty", "jam", "fumble", "break", "lash"]
Throw: TypeAlias = tuple[int, int, Mishap | None]
"""The four dice's total, the volley's pluses, and the mishap that spoils the attack. A grip kept is no mishap."""

_PLAIN: tuple[Tint, ...] = ("plain",)
_AMMO: tuple[Tint, ...] = ("ammo",)
_VOLLEY: tuple[Tint, ...] = ("volley",)
RISKS: dict[Mishap, str] = {
    "empty": "Comes up empty",
    "jam": "Jams",
    "fumble": "Drops the weapon",
    "break": "Breaks the weapon",
    "lash": "Lashes the wielder",
}


@dataclass(frozen=True)
class Risk:
    """The dice of an attack, and what their blanks can do to the weapon."""

    volley: int = 0
    """How many volley dice are rolled besides the four."""
    counted: int = FOUR.count
    """How many of the four dice count. Volley dice always do."""
    mishaps: tuple[tuple[Mishap, int], ...] = ()
    """What can go wrong, with the blanks that bring each on. The first that fits supersedes the rest."""
    ammo_dice: bool = False
    strength: int = 0
    heft: int = 0
    """After a fumble, Strength must meet this to keep hold."""

    def mishap(self, blanks: int) -> Mishap | None:
        """The mishap that so many blanks bring, if any.

        Three blanks is an empty gun, and four or more is a jam:

        >>> gun = Risk(mishaps=(("jam", 4), ("empty", 3)))
        >>> [gun.mishap(blanks) for blanks in (2, 3, 4, 5)]
        [None, 'empty', 'jam', 'jam']
        """
        return next((mishap for mishap, least in self.mishaps if blanks >= least), None)

    def read(self, four: Rolled, volley: Rolled | None) -> Mishap | None:
        """The mishap that these dice show, if any."""
        return self.mishap((*four.faces[: self.counted], *(volley.faces if volley else ())).count(0))

    def rolls(self, who: FudgeCombatant, level: int) -> list[Roll]:
        """The dice to ask for: the four, with any Ammo Dice tinted, and then any volley dice."""
        ammo = self.counted if self.ammo_dice else 0
        tints = _AMMO * ammo + _PLAIN * (FOUR.count - ammo)
        four = roll_for(who, "attack", level, "attack")
        rolls = [replace(four, tints=tints if ammo else (), needs_faces=bool(self.mishaps))]
        if self.volley:
            rolls.append(
                Roll(
                    f"{who.name}'s volley",
                    Dice(self.volley, "F"),
                    who.id,
                    _VOLLEY * self.volley,
                    purpose="attack",
                    goal="for the volley",
                    needs_faces=True,
                )
            )
        return rolls


def _gun_risk(encounter: FudgeEncounter, who: FudgeCombatant, use: Use) -> Risk:
    options, gunplay = encounter.rules.options, encounter.rules.gunplay
    mishaps: list[tuple[Mishap, int]] = []

    # The first roll of a fight neither jams nor empties a gun.
    if combat_state(encounter, who.id).fired:
        # Malfunctions: four blanks jam it, or fewer with a jam modifier.
        if options.jams:
            jam_modifier = use.weapon.frailty + use.carried.frailty + options.jam_modifier
            mishaps.append(("jam", max(1, gunplay.jam_blanks + jam_modifier)))

        # Ammunition: three blanks empty it, unless every round is counted.
        if options.ammunition in ("blanks", "reloads"):
            mishaps.append(("empty", gunplay.empty_blanks))

    # Ammo Dice: only one die counts for each earlier shot since reloading.
    counted = min(use.carried.shots, FOUR.count) if options.ammo_dice else FOUR.count
    return Risk(use.volley, counted, tuple(mishaps), options.ammo_dice)


def _melee_risk(encounter: FudgeEncounter, who: FudgeCombatant, use: Use) -> Risk:
    rules, weapon = encounter.rules, use.weapon
    mishaps: list[tuple[Mishap, int]] = []

    # Broken Weapons: four blanks break it, or fewer with a breaking modifier. That supersedes a fumble.
    if use.carried.state != "broken":
        mishaps.append(("break", max(1, rules.combat.break_blanks + weapon.frailty + use.carried.frailty)))

    # Fumbles: three blanks drop it, unless Strength meets its damage factor. A whip lashes its wielder instead.
    mishaps.append(("lash" if weapon.lashes else "fumble", rules.combat.fumble_blanks))
    strength = total(rating(encounter, who, rules.roles.strength, use.limbs))
    return Risk(mishaps=tuple(mishaps), strength=strength, heft=rules.factors.blunt(weapon))


def risk_of(encounter: FudgeEncounter, who: FudgeCombatant, use: Use) -> Risk:
    """What blanks can do to this attack. Bare hands, bows and thrown weapons risk nothing."""
    if use.weapon.kind == "gun":
        return _gun_risk(encounter, who, use)
    if use.melee and encounter.rules.options.fumbles and not use.weapon.unarmed:
        return _melee_risk(encounter, who, use)
    return Risk(use.volley)


@lru_cache(maxsize=64)
def _faces(count: int, counted: int) -> Odds[tuple[int, int, int]]:
    """The odds of so many dice: their total, the blanks among the first `counted`, and the pluses."""
    ways = Counter(
        (sum(faces), faces[:counted].count(0), faces.count(1)) for faces in product((-1, 0, 1), repeat=count)
    )
    return {key: number / ways.total() for key, number in ways.items()}


@lru_cache(maxsize=512)
def throws(risk: Risk) -> Odds[Throw]:
    """The odds of every way that an attack's dice can fall."""
    keeps_hold = meets(risk.strength, risk.heft)

    def after_grip(throw: Throw) -> Odds[Throw]:
        dice, pluses, mishap = throw
        return {(dice, pluses, None): keeps_hold, throw: 1 - keeps_hold} if mishap == "fumble" else {throw: 1.0}

    thrown = combined(
        _faces(FOUR.count, risk.counted),
        _faces(risk.volley, risk.volley),
        lambda four, volley: (four[0], volley[2], risk.mishap(four[1] + volley[1])),
    )
    return then(thrown, after_grip)


@lru_cache(maxsize=512)
def risks_shown(risk: Risk) -> tuple[tuple[str, float], ...]:
    """Each mishap that can happen, in words and with its chance, for the card.

    Full auto rolls so many dice that it fails 53% of the time:

    >>> full_auto = Risk(volley=4, mishaps=(("jam", 4), ("empty", 3)))
    >>> [(words, round(share, 2)) for words, share in risks_shown(full_auto)]
    [('Comes up empty', 0.27), ('Jams', 0.26)]
    """
    shares = {mishap: sum(share for (_, _, met), share in throws(risk).items() if met == mishap) for mishap in RISKS}
    return tuple((RISKS[mishap], share) for mishap, share in shares.items() if share > 1e-12)
