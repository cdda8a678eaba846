"""How a combatant is faring, and what is drawn round it."""

from collections import Counter

from maps.model.body import Location, spoken
from rules.battlefield.distances import ARMS_LENGTH
from rules.engine.turns import PERSON_WHO_IS, Condition, Status
from rules.firefight.actions.attacks.grenades import throwing_range
from rules.firefight.actions.waiting import is_waiting
from rules.firefight.combat.range_bands import band_rings
from rules.firefight.model.fight import holder_of
from rules.firefight.model.looks import gear_of
from rules.firefight.turn import aim
from rules.fnff.actions.attacks.hand_to_hand import HAND_TO_HAND
from rules.fnff.actions.attacks.shooting import SHOOT
from rules.fnff.actions.offers import plain_attack
from rules.fnff.combat.situation import Situation
from rules.fnff.model import wounds
from rules.fnff.model.character import LEVELS, Character
from rules.fnff.model.fight import CombatState, FnffCombatant, FnffEncounter, combat_state, has_declared
from rules.model.view import Figure, Harm, Ring


def _is_aiming(state: CombatState) -> bool:
    """Whether there is an aim that has yet to be used up."""
    return bool(state.aim and (state.half or state.action in ("", "aim")))


def _tags(encounter: FnffEncounter, who: FnffCombatant) -> tuple[str, ...]:
    state, character = combat_state(encounter, who.id), who.character
    if character.out:
        return ("dying",) if character.dying and not character.dead else ()
    applies = {
        "dying": character.dying,
        "stunned": state.stunned,
        "held": holder_of(encounter, who.id),
        "attacking": has_declared(encounter, who.id),
        "aiming": _is_aiming(state),
        "dodging": state.guard == "dodge",
        "parrying": state.guard == "parry",
        "feinting": state.feint and state.action in ("", "feint"),
        "suppressing": state.barrage,
        "running": state.gait == "running" and who.riding is None,
        "waiting": is_waiting(encounter, who.id),
    }
    return tuple(tag for tag, value in applies.items() if value)


def _in_words(character: Character) -> tuple[str, ...]:
    lines = []
    for wound, number in Counter(sorted(character.wounds, key=lambda wound: -LEVELS.index(wound.level))).items():
        effect, times = wounds.effect(wound, character), f" ×{number}" if number > 1 else ""
        lines.append(
            f"{spoken(wound.location).capitalize()}: {wound.level.capitalize()}{times}{effect and f', {effect}'}"
        )
    return (*lines, *character.injuries)


def condition(encounter: FnffEncounter, who: FnffCombatant) -> Condition:
    """How badly hurt a combatant is. One who is still up is as badly hurt as the worst wound."""
    character = who.character
    if character.out:
        return PERSON_WHO_IS["dead" if character.dead else "out"]
    if not character.wounds:
        return PERSON_WHO_IS["unhurt"]
    return PERSON_WHO_IS[wounds.HARM[max([wound.level for wound in character.wounds], key=LEVELS.index)]]


def describe(encounter: FnffEncounter, who: FnffCombatant) -> Status:
    """A combatant's weapon, wounds and doings, in words for the panels."""
    character = who.character
    weapon = character.weapon(encounter.rules)
    body: dict[Location, Harm] = {}
    for wound in sorted(character.wounds, key=lambda wound: LEVELS.index(wound.level)):
        body[wound.location] = wounds.HARM[wound.level]
    said = _in_words(character) if body or character.injuries else ()
    return Status(
        condition(encounter, who),
        f"REF {character.ref}",
        weapon.label_with_spares(encounter.rules.supplies.counted) if weapon else "Unarmed",
        body,
        said,
        (),
        _tags(encounter, who),
        gear=gear_of(weapon, helmet=character.armour.head.stops > 0),
        loaded=weapon.rounds if weapon else None,
    )


def rings(encounter: FnffEncounter, who: FnffCombatant) -> list[Ring]:
    """The range bands of the weapon in hand, as rings round the combatant."""
    situation = Situation.idle(encounter, who)
    attack = plain_attack(situation)
    if attack is HAND_TO_HAND or situation.weapon is None:
        return [Ring("range", who.at, ARMS_LENGTH, "reach")]
    return band_rings(who.at, situation.weapon.range if attack is SHOOT else throwing_range(situation), encounter.rules)


def figures(encounter: FnffEncounter, floor: int) -> list[Figure]:
    """The holds and the aims on this floor."""
    return aim.holds_and_aims(encounter, floor, lambda who: _is_aiming(combat_state(encounter, who)))
