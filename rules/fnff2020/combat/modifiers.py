"""All that is added to an attack: for what the attacker does and carries, and for the target."""

from collections.abc import Iterator

from maps.base.words import plural
from maps.model.facts import LineOfFire
from rules.battlefield.lighting.light import light_in_words
from rules.dice.modifiers import Check, Modifier
from rules.dice.notation import D10
from rules.firefight.combat.tasks import rulings_on_attack
from rules.firefight.model.fight import gait_of, holder_of
from rules.firefight.model.house_rules import BANDS
from rules.firefight.turn import aim
from rules.firefight.turn.pace import fast_pace, was_behind
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Encounter, combat_state
from rules.fnff2020.model.gear import Carried
from rules.fnff2020.turn.movement import gait
from rules.model.encounter import BASE

_ORDINALS = ("Second", "Third", "Fourth")


def further_action(situation: Situation) -> Modifier | None:
    """Each action after the first is a further -3. The second of two guns belongs to the action of the first."""
    before = situation.state.actions - situation.state.other_gun
    if before < 1:
        return None
    label = f"{_ORDINALS[before - 1]} action" if before <= len(_ORDINALS) else f"Action {before + 1}"
    return Modifier("actions", before * situation.rules.round.further_action, label)


def attack_check(situation: Situation, skill: str, accuracy: int, in_front: bool, *more: Modifier | None) -> Check:
    """The attacker's roll: d10 + REF + skill + accuracy, with what the attacker has been doing, and `more`."""
    character, name = situation.character, situation.who.name
    return Check.of(
        "attack",
        f"{name}'s attack",
        D10,
        *character.parts("ref", situation.rules),
        character.adds(skill),
        Modifier("accuracy", accuracy, "Accuracy") if accuracy else None,
        further_action(situation),
        *_circumstances(situation, in_front),
        *rulings_on_attack(situation, skill),
        *more,
    ).overruled(situation.order.overrides)


def _circumstances(situation: Situation, in_front: bool) -> Iterator[Modifier]:
    table, state, who = situation.rules.modifiers, situation.state, situation.who
    if state.fast_draw:
        yield Modifier("fast_draw", situation.rules.round.fast_draw_to_hit, "Fast draw")
    if gait(state.moved, situation.rules) == "running":
        yield Modifier("running", table.running, fast_pace(who))
    if who.dazzled or any(condition.casefold() in ("blind", "blinded") for condition in who.conditions):
        yield Modifier("blinded", table.blinded, "Blinded")

    # With no action chosen, as on the threat map, the target's place is only supposed, and the line of fire decides.
    spot = situation.spot if situation.order.action else None
    if state.turned or was_behind(situation.encounter, who, spot, in_front):
        yield Modifier("turning", table.turning, "Turning to face")


def for_the_gun(situation: Situation, gun: Carried, band: int) -> Iterator[Modifier]:
    """What an aim and the gun's fittings add."""
    rules, state = situation.rules, situation.state

    # Aiming is +1 for each round, up to three, against its mark alone.
    if state.aim and not aim.covers(situation.encounter, state.mark, situation.target, situation.spot) and state.mark:
        yield Modifier("other_mark", 0, f"Aim was at {aim.name_of(situation.encounter, state.mark)}", "lost")
    elif rounds := min(state.aim, rules.modifiers.aim_limit):
        yield Modifier("aim", rounds * rules.modifiers.aim, f"Aimed {plural(rounds, 'round')}")

    if gun.smart and any(piece.smartgun_link for piece in situation.character.cyberware):
        yield Modifier("smartgun", rules.modifiers.smartgun, "Smartgun")
    if gun.sight in ("laser", "both"):
        yield Modifier("laser", rules.modifiers.laser, "Laser sight")
    if gun.sight in ("telescopic", "both") and rules.ranges.telescopic[band]:
        yield Modifier("telescopic", rules.ranges.telescopic[band], "Telescopic sight")


def is_immobile(encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> bool:
    """Whether someone is down, or pinned by a hold or a choke."""
    pinned = holder_of(encounter, who.id) is not None and combat_state(encounter, who.id).grip != "grapple"
    return who.character.out or pinned


def for_the_target(situation: Situation, target: Fnff2020Combatant, line: LineOfFire) -> Iterator[Modifier]:
    """What the target's state, size and speed add, and the light. Cover adds nothing: it is a layer of armour."""
    encounter, table = situation.encounter, situation.rules.targets
    if situation.who.hiding or target.is_unaware or target.id in situation.state.surprises:
        yield Modifier("ambush", situation.rules.modifiers.ambush, "From ambush")
    if is_immobile(encounter, target):
        yield Modifier("immobile", table.immobile, "Target immobile")

    # A figure is large on a base of twice the usual size, and small on half [house].
    if target.size >= 2 * BASE:
        yield Modifier("size", table.large, "Large target")
    elif target.size <= BASE / 2:
        yield Modifier("size", table.small, "Small target")

    # Only a moving target with REF over 10 is harder to hit.
    if gait_of(encounter, target) != "still" and not target.character.out:
        ref = target.character.current("ref", situation.rules)
        steps = ((table.fastest_from, table.fastest), (table.faster_from, table.faster), (table.fast_from, table.fast))
        if value := next((value for least, value in steps if ref >= least), 0):
            yield Modifier("fast", value, "Fast target, moving")
    yield from for_the_light(situation, line)


def for_the_light(situation: Situation, line: LineOfFire) -> Iterator[Modifier]:
    """A dim target is -2, and an unseen one -6 [house]. A silhouette is dim, but its outline is +2."""
    table = situation.rules.targets
    if not line.made_out:
        yield Modifier("light", table.unseen, light_in_words("dark", line.light_reason if line.seen else "hidden"))
    elif line.light == "dim":
        yield Modifier("light", table.dim, light_in_words("dim", line.light_reason.replace("silhouetted", "")))
        if line.light_reason == "silhouetted":
            yield Modifier("silhouetted", table.silhouetted, "Silhouetted")


def number_to_meet(situation: Situation, band: int, key: str = "range", *more: Modifier | None) -> Check:
    """The number for a range band: 10, 15, 20, 25 or 30. The target does not roll."""
    label = BANDS[band].capitalize() + (" range" if band else "")
    number = Modifier("range", situation.rules.ranges.to_hit[band], label, str(situation.rules.ranges.to_hit[band]))
    return Check.of(key, "To meet", None, number, *more).overruled(situation.order.overrides)
