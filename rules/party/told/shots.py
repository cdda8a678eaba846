"""The enemies whom a player who is up could attack, with what the player could judge by eye."""

import math
from collections.abc import Iterator, Mapping

from maps.base.errors import Refusal
from maps.base.words import metres
from maps.model.facts import LineOfFire
from rules.engine.apply import turn_of
from rules.engine.systems import standing, system_of
from rules.model.encounter import Combatant, Encounter
from rules.party.told.public_facts import SeenShot
from rules.party.working_copy import WorkingCopy

_NEAREST = 12
_COVER = ((0.05, "in the open"), (0.35, "some cover"), (0.65, "half cover"), (math.inf, "good cover"))
"""The words for each share of the body that is hidden, up to so much."""


def shots_on_offer(encounter: Encounter, copy: WorkingCopy, numbers: Mapping[int, int]) -> Iterator[SeenShot]:
    """For each of the party who is up, the plain attack on each of the nearest enemies, if it can be made."""
    known, turn = copy.next_go, turn_of(copy.next_go)
    if encounter.knowledge.target_marks == "off" or turn is None or turn.moves_only:
        return
    # The map is the real one, since a lamp that they have not seen may light the target. The unseen stay out of it.
    field = encounter.but(combatants=known.combatants, fight=known.fight, zones=known.zones)
    for who in copy.acting:
        if who.id in turn.acting and field.side_of(who).players and not _has_a_grenade_in_hand(field, who):
            foes = (other for other in standing(field) if not field.allied(who, other))
            for foe in sorted(foes, key=lambda other: math.dist(who.at, other.at))[:_NEAREST]:
                if shot := _shot(field, who, foe, numbers):
                    yield shot


def _has_a_grenade_in_hand(encounter: Encounter, who: Combatant) -> bool:
    """It is thrown at the ground, and its template shows as it is placed."""
    return system_of(encounter).describe(encounter, who).gear.weapon == "grenade"


def _shot(encounter: Encounter, who: Combatant, foe: Combatant, numbers: Mapping[int, int]) -> SeenShot | None:
    system = system_of(encounter)
    if not (attacks := system.tactics.attacks(encounter, who, foe)):
        return None
    try:
        shown = system.preview(encounter, attacks[0][1])
    except Refusal:
        return None
    row = next((row for row in shown.targets if row.target == foe.id), None)
    if shown.refusal or shown.breaches or row is None or row.line is None or not row.line.made_out:
        return None
    return SeenShot(
        shooter=numbers[who.id],
        target=numbers[foe.id],
        band=row.band or metres(row.line.distance),
        cover=cover_in_words(row.line),
        chance=row.chance if encounter.knowledge.target_marks == "chance" else None,
    )


def cover_in_words(line: LineOfFire) -> str:
    """How much of the target is hidden, as a player would judge it."""
    return next(words for most, words in _COVER if line.hidden < most)
