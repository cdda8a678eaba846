"""Suppressive fire. The shooter does not roll: whoever is in the zone, or crosses it, rolls to keep clear."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from maps.base.words import metres, plural
from rules.battlefield import perception
from rules.battlefield.destruction.breakage import break_panes, notes_on_panes, panes_under_fire
from rules.battlefield.gunfire import fire_areas, zones
from rules.dice.asking import Roll
from rules.dice.modifiers import Check, Modifier, Overrides
from rules.dice.notation import parse
from rules.dice.odds import totals
from rules.engine.orders import Offer, Order, Preview, count
from rules.engine.system import Crossing
from rules.firefight.actions.handler import ATTACK
from rules.firefight.combat.ammunition import spend_rounds
from rules.firefight.combat.area_fire import aim_problem, leading_target, notes_on_caught
from rules.firefight.combat.hits import roll_hits, seen_as
from rules.firefight.combat.range_bands import band_of, out_of_range
from rules.firefight.combat.tasks import Task, check_of
from rules.fnff2020.actions.attacks.gun_choices import damage_in_words, gun_problem
from rules.fnff2020.actions.attacks.shotguns import people_under_fire
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat import damage
from rules.fnff2020.combat.attack import Exposed, exposed_to
from rules.fnff2020.combat.exchange import face_and_reveal, hindrances, target_preview
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import (
    Fnff2020Combatant,
    Fnff2020Encounter,
    Fnff2020Step,
    Suppression,
    combat_state,
    update_combat_state,
)
from rules.fnff2020.model.gear import Carried
from rules.model.encounter import Zone
from rules.model.events import Strike
from rules.model.view import ShapeFigure

_TITLE, _WIDEST = "Suppressive fire", 50


def number_against(fires: Sequence[Suppression]) -> int:
    """The number to meet: rounds divided by width, rounded down. Zones that overlap add their rounds.

    >>> gun = Carried(name="Gun")
    >>> [number_against([Suppression(rounds=n, width=w, left=n, weapon=gun)]) for n, w in ((30, 2), (64, 5))]
    [15, 12]
    """
    return int(sum(Fraction(fire.rounds, fire.width) for fire in fires))


def _fires_on(encounter: Fnff2020Encounter, who: Fnff2020Combatant, but: int) -> dict[int, Suppression]:
    """The other suppressive fire that someone stands in, by its shooter."""
    owners = (zone.owner for zone in zones.around(encounter, who) if zone.owner != but)
    return {owner: fire for owner in owners if (fire := combat_state(encounter, owner).suppression)}


def _save(
    encounter: Fnff2020Encounter, who: Fnff2020Combatant, shooter: int, fire: Suppression, overrides: Overrides
) -> Task:
    """The roll to keep clear: REF + Athletics."""
    check = check_of(encounter.rules, who, f"clear:{who.id}", "dive for cover", overrides, "ref", "athletics")
    needs = number_against([fire, *_fires_on(encounter, who, shooter).values()])
    return Task(who.id, check, needs, encounter.rules.die)


def _chance_of_hits(exposed: Exposed, task: Task) -> float:
    """Someone who is down makes no roll."""
    return 1.0 if exposed.target.character.out else 1 - task.chance


def _roll_against(
    step: Fnff2020Step, shooter: Fnff2020Combatant, fire: Suppression, saves: Sequence[tuple[Exposed, Task]]
) -> int:
    """Rolls for all who are under the fire, nearest first, and keeps it up with what is left. Gives the hits."""
    rules = step.encounter.rules
    able = [task for exposed, task in saves if not exposed.target.character.out]
    asked = [replace(task.roll, purpose="defence", goal="to keep clear of the fire") for task in able]
    dice = {task.who: die for task, die in zip(able, rules.die.throw(step, asked), strict=True)}
    failed = [exposed for exposed, task in saves if task.who not in dice or not task.met_by(dice[task.who])]

    # Whoever fails takes 1d6 rounds, for as long as there are any left.
    number, left, hits = parse(rules.automatic.suppression_hits), fire.left, {}
    rolls = (Roll(f"Rounds that hit {one.target.name}", number, shooter.id, goal="for how many hit") for one in failed)
    for exposed, rolled in zip(failed, step.roll_together(*rolls), strict=True):
        hits[exposed.target.id] = max(min(rolled.total, left), 0)
        left -= hits[exposed.target.id]
    landed = roll_hits(step, shooter.id, [one.hit for one in failed for _ in range(hits[one.target.id])])

    for exposed, task in saves:
        name, struck = exposed.target.name, [landing for landing in landed if landing.hit.target == task.who]
        text = f"{name} takes {plural(len(struck), 'round')} of" if struck else f"{name} keeps clear of"
        step.log(
            "attack",
            f"{text} {shooter.name}'s suppressive fire.",
            detail=task.working(dice[task.who]) if task.who in dice else "Down, and makes no roll",
            target=task.who,
            effect=seen_as(name, struck) if struck else f"The fire misses {name}",
            strike=Strike(form="suppression", hits=len(struck)),
        )
    damage.inflict(step, landed)

    kept = fire.but(left=left, rolled=(*fire.rolled, *(task.who for _, task in saves)))
    update_combat_state(step, shooter.id, suppression=kept if left else None)
    if not left:
        zones.lift(step, shooter.id)
        step.log("action", f"{shooter.name}'s suppressive fire has no rounds left.")
    return len(landed)


def _sprayed(situation: Situation, gun: Carried, exposed: Exposed) -> Exposed:
    """Fire that is aimed at nobody does its usual damage, even at point blank [house]."""
    return replace(exposed, damage=damage.damage_of(gun, max(exposed.band, 1), situation.rules))


def suppress(situation: Situation) -> Plan:
    """Plans suppressive fire at a spot."""
    encounter, who, gun, spot = situation.encounter, situation.who, situation.weapon, situation.spot
    table = situation.rules.automatic
    if gun is None or gun.kind != "automatic":
        return refused(_TITLE, "That takes an automatic weapon.")
    if problem := gun_problem(gun):
        return refused(_TITLE, problem)

    # The GM sets the rounds, and the width, which is at least 2 m.
    most = min(gun.rate, gun.loaded)
    spent = count(situation.order, "rounds", "Rounds", (1, most), most)
    wide = count(situation.order, "width", "Width, m", (table.least_width, _WIDEST), table.least_width)
    if (problem := aim_problem(situation, spot)) or spot is None:
        return refused(_TITLE, problem, spent, wide)
    if band_of(perception.line_to_spot(encounter, who, spot, situation.spot_floor), gun.range, situation.rules) is None:
        return refused(_TITLE, out_of_range(situation, "That", gun.range), spent, wide)

    fire = Suppression(rounds=int(spent.value), width=int(wide.value), left=int(spent.value), weapon=gun)
    area = fire_areas.wedge(encounter, who, spot, fire.width, table.beyond, situation.spot_floor)
    caught = [_sprayed(situation, gun, one) for one in people_under_fire(situation, gun, area, shielding=False)]
    saves = [(one, _save(encounter, one.target, who.id, fire, situation.order.overrides)) for one in caught]
    panes = panes_under_fire(encounter, who, area.shape, area.floor)

    def run(step: Fnff2020Step) -> None:
        face_and_reveal(step, who, None, spot)
        spend_rounds(step, who.id, who.character.in_hand, fire.rounds)
        act = f"{who.name} lays down suppressive fire"
        text = f"{act}: {plural(fire.rounds, 'round')} on {metres(fire.width)}."
        strike = Strike(form="suppression", rounds=fire.rounds, radius=fire.width / 2)
        step.log("attack", text, actor=who.id, act=act, path=(who.at, spot), floor=situation.spot_floor, strike=strike)
        break_panes(step, who, panes)
        zones.lay(step, who.id, area.shape, area.floor)
        _roll_against(step, who, fire, saves)

    chances = _while_rounds_last(situation, fire, [_chance_of_hits(*save) for save in saves])
    rows = tuple(
        target_preview(situation, one, chance, *(() if one.target.character.out else (task.check, _to_meet(task))))
        for (one, task), chance in zip(saves, chances, strict=True)
    )
    first, each = leading_target(situation, rows), damage_in_words(damage.damage_of(gun, 1, situation.rules))
    note = (
        f"Whoever is in it or crosses it must meet {number_against([fire])} with REF and Athletics, or take "
        f"{table.suppression_hits} rounds of {each}. It lasts until {who.name}'s next go."
    )
    preview = Preview(
        _TITLE,
        (spent, wide),
        targets=rows,
        chance=first.chance if first else None,
        notes=(note, *notes_on_caught(rows), *notes_on_panes(panes)),
        figures=(ShapeFigure("template", area.shape),),
        breaches=hindrances(situation, gun),
    )
    return Plan(preview, run, hostile=True)


def _to_meet(task: Task) -> Check:
    number = Modifier("rounds", task.needs, "Rounds by width", str(task.needs))
    return Check.of(f"number:{task.who}", "To meet", None, number)


def _while_rounds_last(situation: Situation, fire: Suppression, fails: Sequence[float]) -> list[float]:
    """For each in turn, the chance of failing before those nearer have taken all the rounds."""
    hits, left, found = totals(parse(situation.rules.automatic.suppression_hits)), {fire.left: 1.0}, []
    for chance in fails:
        any_hit = sum(share for number, share in hits.items() if number > 0)
        found.append(chance * any_hit * sum(share for rounds, share in left.items() if rounds))
        after = {rounds: share * (1 - chance) for rounds, share in left.items()}
        for rounds, share in left.items():
            for number, likely in hits.items():
                rest = max(rounds - max(number, 0), 0)
                after[rest] = after.get(rest, 0.0) + share * chance * likely
        left = after
    return found


SUPPRESS = Fnff2020Action(
    Offer("suppress", "Suppress", "spray", "Hold ground under automatic fire.", "point", ATTACK),
    suppress,
    available=lambda situation: bool(situation.weapon and situation.weapon.kind == "automatic"),
)


def cross(step: Fnff2020Step, who: int, zone: Zone, rising: bool) -> Crossing:
    """Fires on someone who enters suppressed ground, or rises from cover within it. Each rolls against it once."""
    encounter, target = step.encounter, step[who]
    fire, shooter = combat_state(encounter, zone.owner).suppression, encounter.find(zone.owner)
    if fire is None or shooter is None or who in fire.rolled:
        return "goes_on"
    situation = Situation(encounter, shooter, Order(actor=shooter.id, action=SUPPRESS.offer.key))
    line = perception.line_through_bodies(encounter, shooter, target)
    if (band := band_of(line, fire.weapon.range, situation.rules)) is None or not any(line.unshielded.values()):
        return "goes_on"

    # One roll serves for all the zones that overlap there. Only a wound that floors someone stops the move.
    task = _save(encounter, target, shooter.id, fire, Overrides())
    for owner, other in _fires_on(encounter, target, shooter.id).items():
        update_combat_state(step, owner, suppression=other.but(rolled=(*other.rolled, who)))
    exposed = _sprayed(situation, fire.weapon, exposed_to(situation, fire.weapon, target, line, band))
    _roll_against(step, shooter, fire, [(exposed, task)])
    floored = step[who].character.out or step[who].stance != target.stance
    return "stops" if floored else "goes_on"
