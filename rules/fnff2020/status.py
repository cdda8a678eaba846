"""How a combatant is faring, and what is drawn round it."""

from collections.abc import Iterator

from maps.model.body import LOCATIONS, Location, spoken
from rules.battlefield.distances import ARMS_LENGTH
from rules.engine.turns import Box, Condition, Status
from rules.firefight.actions.attacks.grenades import throwing_range
from rules.firefight.actions.waiting import is_waiting
from rules.firefight.combat.range_bands import band_rings
from rules.firefight.model.fight import holder_of
from rules.firefight.model.looks import gear_of
from rules.firefight.turn import aim
from rules.fnff2020.actions.attacks.hand_to_hand import HAND_TO_HAND
from rules.fnff2020.actions.attacks.shooting import SHOOT
from rules.fnff2020.actions.offers import plain_attack
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model import wound_track
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Encounter, combat_state
from rules.fnff2020.model.house_rules import Rules
from rules.model.view import Figure, Harm, Ring

_GRIPS = {"grapple": "held", "hold": "pinned", "choke": "choking"}


def condition(encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> Condition:
    """How badly hurt a combatant is. The stunned are out of the fight until they recover."""
    character = who.character
    if character.out:
        save = wound_track.stun_save(character.level("body"), character.damage, encounter.rules)
        return Condition("dead" if character.dead else "out", may_recover=character.state == "stunned" and save >= 1)
    return Condition(wound_track.harm_of(wound_track.step_of(character.damage, encounter.rules)))


def _tags(encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> tuple[str, ...]:
    state, character = combat_state(encounter, who.id), who.character
    applies = {"dying": character.is_dying(encounter.rules), "stunned": character.state == "stunned"}
    if not character.out:
        applies |= {
            _GRIPS[state.grip]: holder_of(encounter, who.id) is not None,
            "aiming": bool(state.aim),
            "dodging": state.dodging,
            "suppressing": state.suppression is not None,
            "running": state.gait == "running" and who.riding is None,
            "waiting": is_waiting(encounter, who.id),
        }
    return tuple(tag for tag, value in applies.items() if value)


def track(character: Character, rules: Rules) -> tuple[Box, ...]:
    """The wound track. It shows the first four steps, and the later Mortal ones as they are reached."""
    size, reached = rules.wounds.boxes, wound_track.step_of(character.damage, rules)
    mortal = max(reached, wound_track.MORTAL)
    return tuple(
        Box(
            wound_track.STEPS[step - 1],
            wound_track.filled(step, character.damage, rules),
            size,
            wound_track.harm_of(step),
        )
        for step in (wound_track.LIGHT, wound_track.SERIOUS, wound_track.CRITICAL, mortal)
    )


def _body(character: Character, rules: Rules) -> dict[Location, Harm]:
    found: dict[Location, Harm] = {}
    for location in LOCATIONS:
        limb = character.cyberlimb(location)
        if not character.sound((location,), rules):
            found[location] = "grave"
        elif limb and limb.damage:
            found[location] = "light"
        elif points := min(character.struck.get(location, 0), character.damage):
            found[location] = wound_track.harm_of(wound_track.step_of(points, rules))
    return found


def _in_words(character: Character, rules: Rules) -> Iterator[str]:
    damage, body = character.damage, character.level("body")
    if damage and not character.dead:
        saves = f"stun save {max(wound_track.stun_save(body, damage, rules), 0)}"
        if wound_track.step_of(damage, rules) >= wound_track.MORTAL:
            saves += (
                ", stable" if character.stabilised else f", death save {wound_track.death_save(body, damage, rules)}"
            )
        yield f"{wound_track.named(damage, rules)} ({damage}): {saves}"
    for location in LOCATIONS:
        if (limb := character.cyberlimb(location)) and limb.damage:
            state = "" if character.sound((location,), rules) else ", useless"
            yield f"{limb.name}: {limb.damage} damage{', destroyed' if character.is_gone(location, rules) else state}"
        elif character.is_gone(location, rules):
            yield f"{spoken(location).capitalize()}: lost"


def describe(encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> Status:
    """A combatant's weapon, wounds and doings, in words for the panels."""
    character, rules = who.character, encounter.rules
    weapon = character.weapon(rules)
    return Status(
        condition(encounter, who),
        f"REF {character.current('ref', rules)}",
        weapon.label_with_spares(encounter.rules.supplies.counted) if weapon else "Unarmed",
        _body(character, rules),
        tuple(_in_words(character, rules)),
        track(character, rules),
        _tags(encounter, who),
        gear=gear_of(weapon, helmet=any(layer.head for layer in character.armour)),
        loaded=weapon.rounds if weapon else None,
    )


def rings(encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> list[Ring]:
    """The range bands of the weapon in hand, as rings round the combatant. Nothing is thrown to extreme range."""
    situation = Situation.idle(encounter, who)
    attack = plain_attack(situation)
    if attack is HAND_TO_HAND or situation.weapon is None:
        return [Ring("range", who.at, ARMS_LENGTH, "reach")]
    if attack is SHOOT:
        return band_rings(who.at, situation.weapon.range, encounter.rules)
    reach = throwing_range(situation)
    return [ring for ring in band_rings(who.at, reach, encounter.rules) if ring.radius <= max(reach, ARMS_LENGTH)]


def figures(encounter: Fnff2020Encounter, floor: int) -> list[Figure]:
    """The holds and the aims on this floor."""
    return aim.holds_and_aims(encounter, floor, lambda who: bool(combat_state(encounter, who).aim))
