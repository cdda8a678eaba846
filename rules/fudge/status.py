"""How a combatant is faring, and the distances that matter to its weapon."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from maps.body import ARMS, Location, spoken
from maps.words import plural
from rules.fudge import morale
from rules.fudge.battles import contact_range
from rules.fudge.character import DEAD, INCAPACITATED, NEAR_DEATH, Army, Wound
from rules.fudge.distance import harder_to_hit, modifier_at, reach_of
from rules.fudge.fight import Fighter, Fray, covered_by, covering, footing, grabbed_by, grabbing
from rules.fudge.gunpoint import in_standoff
from rules.fudge.ladder import POOR, signed, word
from rules.fudge.settings import Rules
from rules.fudge.tables import Grade
from rules.fudge.traits import total
from rules.fudge.turn_order import actions_left
from rules.fudge.weapons import Carried
from rules.fudge.wielding import UNARMED, carried_in, in_hand, is_empty, plain_use, rounds_left, skill_for
from rules.fudge.wounds import HARM, condition, described, is_limb, one_shot, penalty_of
from rules.turns import Box, Status
from rules.view import Harm, Ring


def _boxes(track: Sequence[Grade], levels: Iterable[int], harm: Callable[[int], Harm]) -> tuple[Box, ...]:
    filled = Counter(levels)
    return tuple(
        Box(grade.name, min(filled[level], grade.boxes), grade.boxes, harm(level))
        for level, grade in enumerate(track, 1)
    )


def _worst_track(rules: Rules, wounds: Sequence[Wound]) -> tuple[str, tuple[Box, ...]]:
    """Of six tracks, the one with the worst wound stands for all, and is named."""
    worst = max(wounds, key=lambda each: each.level).location if rules.options.locational and wounds else None
    levels = (each.level for each in wounds if worst in (None, each.location))
    return spoken(worst).capitalize() if worst else "", _boxes(rules.wounds, levels, HARM.__getitem__)


def _army_status(rules: Rules, army: Army) -> Status:
    worst = max(army.marks, default=0)
    state = (rules.morale[worst - 1].name,) if worst else ()
    bonus = (f"Heroes' bonus {signed(army.bonus)} on the next roll",) if army.bonus else ()
    offence, defence = total(morale.offensive_factor(army)), total(morale.defensive_factor(army, rules))
    factors = f"Training {word(army.training)}, offence {signed(offence)}, defence {signed(defence)}"
    return Status(
        f"Morale {word(total(morale.morale(army, rules)))}",
        factors if rules.options.detailed_battles else "",
        morale.harm_of(worst),
        wounds=(*state, *bonus),
        track=_boxes(rules.morale, army.marks, morale.harm_of),
        tags=tuple(name.lower() for name in state if worst > 1),
        army=True,
    )


def _effect(rules: Rules, wound: Wound) -> str:
    limb = is_limb(rules, wound.location)
    if wound.level == DEAD:
        return ""
    if wound.level >= INCAPACITATED:
        if limb:
            shock = f", and {signed(rules.injury.maimed)} to everything" if wound.level == NEAR_DEATH else ""
            return f"useless{shock}"
        state = "unconscious" if wound.location == "head" and rules.options.locational else "collapsed"
        return state + (" and dying" if wound.level == NEAR_DEATH else "")
    if not (penalty := penalty_of(rules, wound.level)):
        return ""
    what = ("that arm's work" if wound.location in ARMS else "running and dodging") if limb else "everything"
    return f"{signed(penalty)} to {what}"


def _wound_lines(rules: Rules, wounds: Sequence[Wound]) -> tuple[str, ...]:
    """Only the worst wound of a track has an effect."""
    worst = {
        each.location if rules.options.locational else "": each for each in sorted(wounds, key=lambda it: it.level)
    }
    effects = (_effect(rules, each) if each in worst.values() else "" for each in wounds)
    return tuple(
        described(rules, each) + (effect and f": {effect}") for each, effect in zip(wounds, effects, strict=True)
    )


def _weapon(rules: Rules, carried: Carried) -> str:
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


def _tags(encounter: Fray, who: Fighter) -> tuple[str, ...]:
    standing = footing(encounter, who.id)
    leaning = standing.tactic if isinstance(standing.tactic, int) else 1 if standing.tactic == "offence" else -1
    aims, standoff = covered_by(encounter, who.id) is not None, in_standoff(encounter, who)
    tags = (
        (leaning > 0, "all-out" if standing.tactic == "offence" else "pressing"),
        (leaning < 0, "defending"),
        (standing.guard, "parrying" if standing.guard and standing.guard.kind == "parry" else "dodging"),
        (standoff, "standoff"),
        (aims and not standoff, "covering"),
        (not standoff and covering(encounter, who.id), "at gunpoint"),
        (grabbed_by(encounter, who.id), "grabbing"),
        (grabbing(encounter, who.id), "grabbed"),
        (any(each.state == "jammed" for each in who.character.weapons), "jammed"),
    )
    return tuple(tag for holds, tag in tags if holds)


def status(encounter: Fray, who: Fighter) -> Status:
    rules, character = encounter.rules, who.character
    if character.army:
        return _army_status(rules, character.army)
    state, slot = condition(character, rules), in_hand(character, rules)
    carried = carried_in(character, slot)
    skill, level = character.trait(skill_for(rules, rules.weapon_of(carried)))
    weapon = _weapon(rules, carried)
    if character.wielding not in (slot, UNARMED) and character.wielding < len(character.weapons):
        lost = character.weapons[character.wielding]
        weapon += f" ({lost.weapon.name}: {lost.state})" if lost.state != "ready" else ""
    if footing(encounter, who.id).used and (left := actions_left(encounter, who)) > 0:
        weapon += f" · {plural(left, 'action')} left"
    body: dict[Location, Harm] = {}
    for wound in sorted(state.wounds, key=lambda each: each.level):
        body[wound.location] = HARM[wound.level]
    where, track = _worst_track(rules, state.wounds)
    wounds = _wound_lines(rules, state.wounds)
    if one_shot(character, rules):
        out = state.vital >= INCAPACITATED
        where, track, wounds = "", (Box("Out", int(out), 1, "out"),), ("Out",) if out else wounds
    return Status(
        f"{skill} {word(level)}", weapon, state.harm, body, wounds, track, _tags(encounter, who), track_of=where
    )


def rings(encounter: Fray, who: Fighter) -> list[Ring]:
    rules = encounter.rules
    if who.character.army:
        return [Ring("range", who.at, contact_range(encounter, who, who), "contact")]
    use = plain_use(encounter, who)
    nearest, farthest = use.span
    reach = farthest
    if use.weapon.throwable and use.melee:
        farthest = max(farthest, use.weapon.thrown_to)
    found = {}
    for band in range(POOR, farthest + 1):
        here, beyond = modifier_at(rules, use.weapon, band), modifier_at(rules, use.weapon, band + 1)
        if band in (nearest - 1, reach, farthest) or (band >= nearest and here != beyond):
            found[reach_of(rules, band)] = (
                "too close" if band < nearest else f"{word(band)} distance {signed(here) if here else ''}"
            )
    metres = rules.to_be_hit.far_from
    while not rules.options.opposed and metres < reach_of(rules, farthest):
        found[metres] = f"{found.get(metres, '')} difficulty {signed(harder_to_hit(rules, metres))} beyond"
        metres *= 2
    return [Ring("range", who.at, radius, " ".join(label.split())) for radius, label in sorted(found.items())]
