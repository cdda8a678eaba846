"""Structural damage: breaking and mending doors, walls and props."""

from collections.abc import Sequence
from dataclasses import replace

from maps import areas, edits, pieces
from maps.facts import LineOfFire
from maps.library import MATERIALS, PROPS
from maps.model import Floor, Point, Prop, Wall
from rules import ground, vehicles
from rules.asking import Roll
from rules.fnff import defence, melee
from rules.fnff.area_fire import choked
from rules.fnff.attack import Attack, contest, effort
from rules.fnff.damage import Damage
from rules.fnff.defence import Approach, band_of
from rules.fnff.exchange import hindrances, open_up, prospects, score, spend
from rules.fnff.fight import Person, Play
from rules.fnff.gear import Carried
from rules.fnff.shooting import empty, mode_choice, out_of_range
from rules.fnff.situation import Plan, Situation, offered, refused
from rules.fnff.tables import Rules
from rules.fnff.tasks import rated_task
from rules.orders import Choice, Preview
from rules.view import Line

_TITLE = "Break something"
_SECTION = 1.0
"""Metres of wall that break as one."""
_SIZES = {"large": "Large", "person": "Like a person", "small": "Small", "tiny": "Tiny"}


def _name(thing: Wall | Prop) -> str:
    if isinstance(thing, Prop):
        return f"the {PROPS[thing.kind].label.lower()}"
    return "the door" if thing.door else f"the {MATERIALS[thing.material].label.lower()} wall"


def _stops(thing: Wall | Prop, rules: Rules) -> int:
    return rules.stopping.get(thing.material, 0)


def _points(thing: Wall | Prop, rules: Rules) -> int:
    """What it has left. Even a curtain takes a point."""
    return max(_stops(thing, rules) * rules.damage.structure - thing.damage, 1)


def _put(step: Play, floor: Floor) -> None:
    vehicles.change_map(step, step.encounter.map.with_floor(floor))


def batter(step: Play, floor_id: int, thing_id: int, at: Point, blows: Sequence[int]) -> None:
    """Each blow, less the stopping power, comes off the points of a prop, a door or a section of wall."""
    rules, floor = step.encounter.rules, step.encounter.map.floor(floor_id)
    thing = floor.thing(thing_id)
    if not isinstance(thing, Wall | Prop):
        return
    name, stops = _name(thing).capitalize(), _stops(thing, rules)
    done, detail = sum(max(blow - stops, 0) for blow in blows), f"{', '.join(map(str, blows))} damage against {stops}"
    if not done:
        step.tell("wound", f"{name} is not harmed.", detail=detail)
        return
    left = _points(thing, rules) - done
    if isinstance(thing, Wall) and not thing.door:
        thing, rest = pieces.section(thing, at, _SECTION)
        floor = edits.add(floor, rest)
    _put(
        step,
        edits.replace(floor, [thing.but(damage=thing.damage + done)]) if left > 0 else edits.remove(floor, [thing.id]),
    )
    step.tell("wound", f"{name} is damaged: {left} left." if left > 0 else f"{name} is broken through.", detail=detail)


def blast(step: Play, thrower: Person, at: Point, damage: Damage) -> None:
    """A grenade damages the one thing that it lies against."""
    if thing := areas.thing_at(ground.survey_at(step.encounter, thrower), at, _SECTION):
        rolled = step.roll(Roll(f"Damage to {_name(thing)}", damage.dice, thrower.id))
        batter(step, thrower.floor, thing.id, at, [rolled.total])


def _aimed_at(now: Situation) -> tuple[Wall | Prop, Point, LineOfFire] | None:
    thing = None if now.order.thing is None else now.encounter.map.floor(now.who.floor).thing(now.order.thing)
    if not isinstance(thing, Wall | Prop):
        return None
    at, before = pieces.face(thing, now.who.at, now.order.point)
    return thing, at, ground.line_to_spot(now.encounter, now.who, before)


def break_thing(now: Situation) -> Plan:
    if (found := _aimed_at(now)) is None:
        return refused(_TITLE, "Click a door, a wall or a prop.")
    thing, at, line = found
    if not line.seen:
        return refused(_TITLE, f"{_name(thing).capitalize()} is out of sight.")
    if now.weapon and now.weapon.firearm:
        return _shoot(now, now.weapon, thing, at, line)
    known = {key: each for key, each in melee.techniques(now).items() if key in ("weapon", "kick", "strike")}
    how = now.pick("technique", "Attack", {key: each.label for key, each in known.items()})
    if not line.adjacent:
        return refused(_TITLE, f"Move next to {_name(thing)} first.", how)
    technique, size = known[how.value], now.pick("size", "Size", _SIZES)
    against = defence.of_object(now, _name(thing), size.value, Approach(line, 0, melee=True))
    trying, second = effort(now, technique.skill, technique.accuracy, line.in_front), now.state.half == "blow"
    attack = Attack(now.who, trying, (against,), technique.damage, repeats=1 if second else 2)
    return replace(_plan(now, attack, technique.verb, thing, at, 0, how, size), half="blow" if second else "")


def _shoot(now: Situation, weapon: Carried, thing: Wall | Prop, at: Point, line: LineOfFire) -> Plan:
    (fire, mode), size = mode_choice(now, weapon), now.pick("size", "Size", _SIZES)
    band = band_of(line, weapon.range, now.rules)
    if band is None or not weapon.loaded:
        return refused(_TITLE, empty(weapon) or out_of_range(now, "That", weapon.range), fire)
    choke, column, damage = choked(now, weapon, mode) if weapon.scatters else (None, mode.column, Damage.of(weapon))
    against = defence.of_object(now, _name(thing), size.value, Approach(line, band, column))
    trying = effort(now, weapon.skill, weapon.accuracy, line.in_front, aimed=True)
    attack = Attack(now.who, trying, (against,), damage, mode.repeats, mode.most)
    plan = _plan(now, attack, mode.verb, thing, at, mode.rounds, fire, choke, size)
    return replace(
        plan, preview=replace(plan.preview, breaches=hindrances(now, weapon)), half=mode.half, more=mode.more
    )


def _plan(
    now: Situation, attack: Attack, verb: str, thing: Wall | Prop, at: Point, rounds: int, *choices: Choice | None
) -> Plan:
    who, rules, damage, name = now.who, now.rules, attack.damage, _name(thing)

    def run(step: Play) -> None:
        open_up(step, attack, at)
        spend(step, who.id, now.character.in_hand, rounds)
        bouts = contest(step, attack, attack.defences[0].checks)[1]
        margins = [bout.margin for bout in bouts for _ in range(bout.hits)]
        text, act = f"{who.name} {verb} {name}: {score(bouts, len(margins))}.", f"{who.name} {verb.removesuffix(' at')}"
        step.tell("attack", text, detail="\n".join(b.working for b in bouts), actor=who.id, act=act, path=(who.at, at))
        if damage and margins:
            rolls = step.roll_together(*[Roll(f"Damage to {name}", damage.dice, who.id)] * len(margins))
            points = (damage.points(rolled.total, margin, rules) for rolled, margin in zip(rolls, margins, strict=True))
            batter(step, who.floor, thing.id, at, [damage.softened(each, rules) for each in points])

    (shown,) = prospects(now, attack)
    preview = Preview(
        _TITLE,
        offered(*choices),
        (attack.effort.check,),
        (replace(shown, name=name.capitalize()),),
        shown.chance,
        notes=(f"{damage} damage. It stops {_stops(thing, rules)}, and breaks after {_points(thing, rules)} more.",),
        figures=(Line("fire", (who.at, at)),),
    )
    return Plan(preview, run, hostile=True)


def repair(now: Situation) -> Plan:
    task, difficulty = rated_task(now, "repair", "intelligence")
    if (found := _aimed_at(now)) is None:
        return refused("Repair", "Click a door, a wall or a prop.", difficulty)
    thing, _, line = found

    def run(step: Play) -> None:
        done, working = task.attempt(step)
        if done:
            _put(step, edits.replace(step.encounter.map.floor(now.who.floor), [thing.but(damage=0)]))
        text = f"{now.who.name} {'mends' if done else 'fails to mend'} {_name(thing)}."
        step.tell("action", text, detail=working, actor=now.who.id, act=f"{now.who.name} works on a repair")

    preview = Preview(
        "Repair",
        (difficulty,),
        (task.check,),
        chance=task.chance,
        chance_of="to mend it",
        breaches=() if line.adjacent else (f"{_name(thing).capitalize()} is out of reach.",),
    )
    return Plan(preview, run)
