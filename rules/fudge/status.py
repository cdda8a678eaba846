"""How a combatant is faring, and the distances that matter to its weapon."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from maps.base.words import plural
from maps.model.body import ARMS, Location, spoken
from rules.engine.turns import PERSON_WHO_IS, Box, Condition, Loaded, Status
from rules.fudge.actions.attacks.gunpoint import in_standoff
from rules.fudge.actions.battles import contact_range
from rules.fudge.combat.wielding import plain_use, skill_for
from rules.fudge.model import morale
from rules.fudge.model.character import DEAD, INCAPACITATED, NEAR_DEATH, Army, Wound
from rules.fudge.model.distance import harder_to_hit, modifier_at, reach_of, shot_difficulty
from rules.fudge.model.fight import (
    FudgeCombatant,
    FudgeEncounter,
    combat_state,
    covered_by,
    covering,
    grabbed_by,
    grabbing,
)
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.in_hand import UNARMED, carried_in, in_hand, is_empty, rounds_left
from rules.fudge.model.ladder import POOR, signed, word
from rules.fudge.model.looks import gear_of
from rules.fudge.model.tables import Grade
from rules.fudge.model.traits import total
from rules.fudge.model.weapons import Carried
from rules.fudge.model.wounds import HARM, described, is_limb, is_out, one_shot, penalty_of, wound_state
from rules.fudge.turn.turn_order import actions_left
from rules.model.view import Harm, Ring


def _boxes(track: Sequence[Grade], levels: Iterable[int], harm: Callable[[int], Harm]) -> tuple[Box, ...]:
    """A track with these levels checked on it."""
    filled = Counter(levels)
    return tuple(
        Box(grade.name, min(filled[level], grade.boxes), grade.boxes, harm(level))
        for level, grade in enumerate(track, 1)
    )


def _worst_track(rules: Rules, wounds: Sequence[Wound]) -> tuple[str, tuple[Box, ...]]:
    """The name and boxes of the track to show. Of six (Wounds and Options), that is the one with the worst wound."""
    worst = max(wounds, key=lambda wound: wound.level).location if rules.options.locational and wounds else None
    levels = (wound.level for wound in wounds if worst in (None, wound.location))
    return spoken(worst).capitalize() if worst else "", _boxes(rules.wounds, levels, HARM.__getitem__)


def _army_condition(army: Army) -> Condition:
    return Condition(morale.harm_of(max(army.marks, default=0)), army=True)


def _army_status(rules: Rules, army: Army) -> Status:
    """An army's morale, its track and any heroes' bonus (Battles)."""
    worst = max(army.marks, default=0)
    state = (rules.morale[worst - 1].name,) if worst else ()
    bonus = f"Heroes' bonus {signed(army.bonus)} on the next roll" if army.bonus else ""
    offence, defence = total(morale.offensive_factor(army)), total(morale.defensive_factor(army, rules))
    factors = f"Training {word(army.training)}, offence {signed(offence)}, defence {signed(defence)}"
    return Status(
        _army_condition(army),
        f"Morale {word(total(morale.morale(army, rules)))}",
        " · ".join(filter(None, (factors if rules.options.detailed_battles else "", bonus))),
        wounds=state,
        track=_boxes(rules.morale, army.marks, morale.harm_of),
        tags=tuple(name.lower() for name in state if worst > 1),
    )


def _effect(rules: Rules, wound: Wound) -> str:
    """What a wound does, in words: "−1 to everything"."""
    limb = is_limb(rules, wound.location)
    if wound.level == DEAD:
        return ""

    # Locational wounds (Wounds and Options): an Incapacitated limb is useless, but its owner fights on.
    if wound.level >= INCAPACITATED:
        if limb:
            shock = f", and {signed(rules.injury.maimed)} to everything" if wound.level == NEAR_DEATH else ""
            return f"useless{shock}"
        state = "unconscious" if wound.location == "head" and rules.options.locational else "collapsed"
        return state + (" and dying" if wound.level == NEAR_DEATH else "")

    # A lesser wound is a penalty (SRD). On a limb it hinders only what that limb does.
    if not (penalty := penalty_of(rules, wound.level)):
        return ""
    what = ("that arm's work" if wound.location in ARMS else "running and dodging") if limb else "everything"
    return f"{signed(penalty)} to {what}"


def _wound_lines(rules: Rules, wounds: Sequence[Wound]) -> tuple[str, ...]:
    """A line for each wound, the worst first. Only the worst wound of a track has an effect (SRD)."""
    rising = sorted(wounds, key=lambda wound: wound.level)
    worst = {wound.location if rules.options.locational else "": wound for wound in rising}
    lines = []
    for wound in sorted(wounds, key=lambda wound: -wound.level):
        effect = _effect(rules, wound) if wound in worst.values() else ""
        lines.append(f"{described(rules, wound)}: {effect}" if effect else described(rules, wound))
    return tuple(lines)


def _weapon(rules: Rules, carried: Carried) -> str:
    """A weapon's name, and what there is to know of its state and ammunition."""
    weapon, left = rules.weapon_of(carried), rounds_left(rules, carried)
    gun, options = weapon.kind == "gun", rules.options
    parts = (
        weapon.name + (f" ×{carried.count}" if carried.count > 1 else ""),
        "empty" if is_empty(rules, carried) else "" if left is None else f"{left}/{weapon.magazine}",
        "broken" if carried.state == "broken" else "",
        f"reloads: {carried.reloads}" if gun and options.counts_reloads else "",
        f"Ammo Dice: {min(carried.shots, 4)}" if gun and options.ammo_dice else "",
    )
    return ", ".join(filter(None, parts))


def _loaded(rules: Rules, carried: Carried) -> Loaded | None:
    weapon, left = rules.weapon_of(carried), rounds_left(rules, carried)
    if left is None or carried.state not in ("ready", "empty"):
        return None
    return Loaded(weapon.name, 0 if is_empty(rules, carried) else left, weapon.magazine)


def _tags(encounter: FudgeEncounter, who: FudgeCombatant) -> tuple[str, ...]:
    """The short words for what a combatant is doing, or what is being done to it."""
    state = combat_state(encounter, who.id)
    if is_out(who.character, encounter.rules):
        state = state.but(tactic=0, guard=None)
    leaning = {"offence": 1, "defence": -1}[state.tactic] if isinstance(state.tactic, str) else state.tactic
    aims, standoff = covered_by(encounter, who.id) is not None, in_standoff(encounter, who)
    tags = (
        (leaning > 0, "all-out" if state.tactic == "offence" else "pressing"),
        (leaning < 0, "defending"),
        (state.guard, "parrying" if state.guard and state.guard.kind == "parry" else "dodging"),
        (standoff, "standoff"),
        (aims and not standoff, "covering"),
        (not standoff and covering(encounter, who.id), "at gunpoint"),
        (grabbed_by(encounter, who.id), "grabbing"),
        (grabbing(encounter, who.id), "grabbed"),
        (any(carried.state == "jammed" for carried in who.character.weapons), "jammed"),
    )
    return tuple(tag for applies, tag in tags if applies)


def condition(encounter: FudgeEncounter, who: FudgeCombatant) -> Condition:
    """How badly a combatant is hurt: a person by the worst wound, and an army by the worst mark on its morale."""
    if army := who.character.army:
        return _army_condition(army)
    return PERSON_WHO_IS[wound_state(who.character, encounter.rules).harm]


def describe(encounter: FudgeEncounter, who: FudgeCombatant) -> Status:
    """A combatant's state in words and boxes, for its panel."""
    rules, character = encounter.rules, who.character
    if character.army:
        return _army_status(rules, character.army)

    state, slot = wound_state(character, rules), in_hand(character, rules)
    carried = carried_in(character, rules, slot)
    skill, level = character.trait(skill_for(character, rules, rules.weapon_of(carried)))
    weapon = _weapon(rules, carried)
    if character.wielding not in (slot, UNARMED) and character.wielding < len(character.weapons):
        lost = character.weapons[character.wielding]
        weapon += f" ({lost.weapon.name}: {lost.state.replace('_', ' ')})" if lost.state != "ready" else ""
    if combat_state(encounter, who.id).used and (left := actions_left(encounter, who)) > 0:
        weapon += f" · {plural(left, 'action')} left"

    body: dict[Location, Harm] = {}
    for wound in sorted(state.wounds, key=lambda wound: wound.level):
        body[wound.location] = HARM[wound.level]
    where, track = _worst_track(rules, state.wounds)
    wounds = _wound_lines(rules, state.wounds)

    # Minor characters (Firefight!) have one box: any hit puts them out.
    if one_shot(character, rules):
        out = state.vital >= INCAPACITATED
        where, track, wounds = "", (Box("Out", int(out), 1, "out"),), ("Out",) if out else wounds
    return Status(
        Condition(state.harm),
        f"{skill} {word(level)}",
        weapon,
        body,
        wounds,
        track,
        _tags(encounter, who),
        track_of=where,
        gear=gear_of(character, rules.weapon_of(carried)),
        loaded=_loaded(rules, carried),
    )


def rings(encounter: FudgeEncounter, who: FudgeCombatant) -> list[Ring]:
    """The distances at which the odds of the weapon in hand change, nearest first."""
    rules = encounter.rules
    if who.character.army:
        return [Ring("range", who.at, contact_range(encounter, who, who), "contact")]

    use = plain_use(encounter, who)
    nearest, farthest = use.span
    shoots = not use.melee or use.weapon.throwable
    if use.melee and shoots:
        farthest = max(POOR, use.weapon.thrown_to)

    # Distance modifiers (Firefight!): a ring at each end of the range, and wherever the modifier changes.
    found = {}
    for band in range(POOR, farthest + 1):
        here, beyond = modifier_at(rules, use.weapon, band), modifier_at(rules, use.weapon, band + 1)
        label = f"{word(band)} distance {signed(here) if here else ''}"

        # A shot's difficulty (Core) rises band by band.
        needs, needs_beyond = shot_difficulty(rules, farthest, band), shot_difficulty(rules, farthest, band + 1)
        if rises := shoots and needs != needs_beyond:
            label = f"difficulty {word(needs)}"
        if band in (nearest - 1, farthest) or (band >= nearest and (rises or here != beyond)):
            found[reach_of(rules, band)] = "too close" if band < nearest else label

    # A weapon in hand stops short of the end of its band (house default).
    if use.melee:
        found = {metres: label for metres, label in found.items() if shoots or metres < use.reach(rules)}
        found[use.reach(rules)] = "reach"

    # Difficulty To Be Hit (Death Munchkin): it rises each time the distance doubles.
    metres = rules.to_be_hit.far_from
    while not rules.options.opposed and metres < reach_of(rules, farthest):
        found[metres] = f"{found.get(metres, '')} difficulty {signed(harder_to_hit(rules, metres))} beyond"
        metres *= 2
    return [Ring("range", who.at, radius, " ".join(label.split())) for radius, label in sorted(found.items())]
