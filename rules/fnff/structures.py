"""Structural damage: breaking and mending doors, walls and props."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from maps import pieces
from maps.editing import edits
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
from rules.fnff.exchange import hindrances, open_up, prospects, score, seen_doing, spend, workings
from rules.fnff.fight import Person, Play
from rules.fnff.gear import Carried
from rules.fnff.shooting import empty, mode_choice, out_of_range
from rules.fnff.situation import Plan, Situation, offered, refused
from rules.fnff.tables import Rules
from rules.fnff.tasks import rated_task
from rules.orders import Choice, Preview
from rules.view import Line

_TITLE = "Break something"
_CLICK = "Click a door, a wall or a prop."
_SECTION = 1.0
"""Metres of wall that break as one."""
_SIZES = {"large": "Large", "person": "Like a person", "small": "Small", "tiny": "Tiny"}


@dataclass(frozen=True)
class _Struck:
    """A thing, and the place on it that is attacked."""

    thing: Wall | Prop
    at: Point
    pane: bool = False

    @property
    def name(self) -> str:
        if isinstance(self.thing, Prop):
            return f"the {PROPS[self.thing.kind].label.lower()}"
        if self.pane or self.thing.door:
            return "the window" if self.pane else "the door"
        return f"the {MATERIALS[self.thing.material].label.lower()} wall"

    @property
    def seen_breaking(self) -> str:
        """To an onlooker a secret door is wall, and a wall's material may be what gives it away."""
        if isinstance(self.thing, Prop):
            return f"{self.name.capitalize()} is wrecked"
        plain = self.pane or (self.thing.door and not self.thing.secret)
        return f"{self.name.capitalize() if plain else 'The wall'} gives way"

    def stops(self, rules: Rules) -> int:
        return rules.stopping.get("glass" if self.pane else self.thing.material, 0)

    def points(self, rules: Rules) -> int:
        """What it has left. Even a curtain takes a point."""
        return max(self.stops(rules) * rules.damage.structure - self.thing.damage, 1)


def _put(step: Play, floor: Floor) -> None:
    vehicles.change_map(step, step.encounter.map.with_floor(floor))


def _batter(step: Play, who: Person, struck: _Struck, blows: Sequence[int]) -> None:
    """Each blow, less the stopping power, comes off the points of a prop, a door, a pane or a section of wall."""
    rules, floor = step.encounter.rules, step.encounter.map.floor(who.floor)
    thing = floor.thing(struck.thing.id)
    if not isinstance(thing, Wall | Prop):
        return  # An attack that landed at the same moment has already broken it.
    name, stops = struck.name.capitalize(), struck.stops(rules)
    done, detail = sum(max(blow - stops, 0) for blow in blows), f"{', '.join(map(str, blows))} damage against {stops}"
    if not done:
        step.tell("wound", f"{name} is not harmed.", detail=detail)
        return
    left = replace(struck, thing=thing).points(rules) - done
    if isinstance(thing, Wall) and struck.pane:
        floor = floor if left > 0 else edits.add(floor, pieces.unglazed(thing))
    elif isinstance(thing, Wall) and not thing.door:
        thing, rest = pieces.section(thing, struck.at, _SECTION)
        floor = edits.add(floor, rest)
    damaged = thing.but(damage=thing.damage + done)
    _put(step, edits.replace(floor, [damaged]) if left > 0 else edits.remove(floor, [thing.id]))
    if left > 0:
        step.tell("wound", f"{name} is damaged: {left} left.", detail=detail)
    else:
        spot, seen = pieces.face(thing, struck.at, struck.at)[0], struck.seen_breaking
        step.tell("wound", f"{name} is broken through.", detail=detail, actor=who.id, effect=seen, path=(spot,))


def blast(step: Play, thrower: Person, at: Point, damage: Damage) -> None:
    """A grenade damages the one thing that it lies against."""
    if thing := ground.thing_near(step.encounter, thrower.floor, at, _SECTION):
        struck = _Struck(thing, at)
        rolled = step.roll(Roll(f"Damage to {struck.name}", damage.dice, thrower.id))
        _batter(step, thrower, struck, [rolled.total])


def _aimed_at(now: Situation) -> tuple[_Struck, LineOfFire] | None:
    thing = None if now.order.thing is None else now.encounter.map.floor(now.who.floor).thing(now.order.thing)
    if not isinstance(thing, Wall | Prop):
        return None
    at, before = pieces.face(thing, now.who.at, now.order.point)
    return _Struck(thing, at), ground.line_to_spot(now.encounter, now.who, before)


def break_thing(now: Situation) -> Plan:
    if (found := _aimed_at(now)) is None:
        return refused(_TITLE, _CLICK)
    (struck, line), part = found, None
    if isinstance(struck.thing, Wall) and struck.thing.window and not struck.thing.door:
        part = now.pick("part", "Aim at", {"pane": "The glass", "wall": "The wall"})
        struck = replace(struck, pane=part.value == "pane")
    if not line.seen:
        return refused(_TITLE, f"{struck.name.capitalize()} is out of sight.")
    gun = now.weapon if now.weapon and now.weapon.firearm else None
    blows = {key: each for key, each in melee.techniques(now).items() if key in ("weapon", "kick", "strike")}
    ways = {key: each.label for key, each in blows.items() if line.adjacent or not gun}
    how, size = (
        now.pick("technique", "With", ({"gun": gun.name} if gun else {}) | ways),
        now.pick("size", "Size", _SIZES),
    )
    if gun and how.value == "gun":
        return _shoot(now, gun, struck, line, size, how, part)
    if not line.adjacent:
        return refused(_TITLE, f"Move next to {struck.name} first.", how)
    technique, second = blows[how.value], now.state.half == "blow"
    against = defence.of_object(now, struck.name, size.value, Approach(line, 0, melee=True))
    trying = effort(now, technique.skill, technique.accuracy, line.in_front)
    attack = Attack(now.who, trying, (against,), technique.damage, repeats=1 if second else 2)
    return replace(_plan(now, attack, technique.verb, struck, 0, how, part, size), half="blow" if second else "")


def _shoot(
    now: Situation, gun: Carried, struck: _Struck, line: LineOfFire, size: Choice, *choices: Choice | None
) -> Plan:
    fire, mode = mode_choice(now, gun)
    band = band_of(line, gun.range, now.rules)
    if band is None or not gun.loaded:
        return refused(_TITLE, empty(gun) or out_of_range(now, "That", gun.range), *choices, fire)
    choke, column, damage = choked(now, gun, mode) if gun.scatters else (None, mode.column, Damage.of(gun))
    against = defence.of_object(now, struck.name, size.value, Approach(line, band, column))
    trying = effort(now, gun.skill, gun.accuracy, line.in_front, aimed=True)
    attack = Attack(now.who, trying, (against,), damage, mode.repeats, mode.most)
    plan = _plan(now, attack, mode.verb, struck, mode.rounds, *choices, fire, choke, size)
    return replace(plan, preview=replace(plan.preview, breaches=hindrances(now, gun)), half=mode.half, more=mode.more)


def _plan(now: Situation, attack: Attack, verb: str, struck: _Struck, rounds: int, *choices: Choice | None) -> Plan:
    who, rules, damage, flight = now.who, now.rules, attack.damage, (now.who.at, struck.at)

    def run(step: Play) -> None:
        open_up(step, attack, struck.at)
        spend(step, who.id, now.character.in_hand, rounds)
        bouts = contest(step, attack, attack.defences[0].checks)[1]
        margins = [bout.margin for bout in bouts for _ in range(bout.hits)]
        text, detail = f"{who.name} {verb} {struck.name}: {score(bouts, len(margins))}.", workings(bouts)
        step.tell("attack", text, detail=detail, actor=who.id, act=seen_doing(who, verb), path=flight)
        if damage and margins:
            rolls = step.roll_together(*[Roll(f"Damage to {struck.name}", damage.dice, who.id)] * len(margins))
            points = (damage.points(rolled.total, margin, rules) for rolled, margin in zip(rolls, margins, strict=True))
            _batter(step, who, struck, [damage.softened(each, rules) for each in points])

    (shown,) = prospects(now, attack)
    preview = Preview(
        _TITLE,
        offered(*choices),
        (attack.effort.check,),
        (replace(shown, name=struck.name.capitalize()),),
        shown.chance,
        notes=(f"{damage} damage. It stops {struck.stops(rules)}, and breaks after {struck.points(rules)} more.",),
        figures=(Line("fire", flight),),
    )
    return Plan(preview, run, hostile=True)


def repair(now: Situation) -> Plan:
    task, difficulty = rated_task(now, "repair", "intelligence")
    if (found := _aimed_at(now)) is None:
        return refused("Repair", _CLICK, difficulty)
    struck, line = found

    def run(step: Play) -> None:
        done, working = task.attempt(step)
        if done:
            _put(step, edits.replace(step.encounter.map.floor(now.who.floor), [struck.thing.but(damage=0)]))
        text = f"{now.who.name} {'mends' if done else 'fails to mend'} {struck.name}."
        step.tell("action", text, detail=working, actor=now.who.id, act=f"{now.who.name} works on a repair")

    preview = Preview(
        "Repair",
        (difficulty,),
        (task.check,),
        chance=task.chance,
        chance_of="to mend it",
        breaches=() if line.adjacent else (f"{struck.name.capitalize()} is out of reach.",),
    )
    return Plan(preview, run)
