"""Coming into a guard's view: when it asks for Stealth against Awareness, and what comes of the roll.

A guard sees its front half, as far as the light lets it. The roll is made once, and stands while the sneak stays in
view. Only better light, a lit torch or coming close changes what the guard makes of it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

from maps.base.caching import by_identity
from maps.base.words import listed
from maps.model.grid import bearing
from maps.model.map import Point
from maps.queries import paths
from rules.battlefield import bodies, distances, perception
from rules.battlefield.leads import tell_side
from rules.battlefield.lighting.light import lighting_on
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.model.briefing import Lead
from rules.model.encounter import Combatant, Encounter
from rules.model.watch import GuardLook, Verdict
from rules.party.sight import seen
from rules.stealth import guards
from rules.stealth.guards import on_watch, update_watch, watch_of
from rules.stealth.house_rules import guard_rules
from rules.stealth.noise import raise_the_alarm

_STRIDE = 0.5
"""Metres between the points of a walk at which the walker may be seen."""
_MOST_STRIDES = 200
_POINTED_OUT = "too"
"""How an alert guard sees someone whom another has spotted: "Moss spots Vega too"."""


@dataclass(frozen=True)
class InView:
    """A guard has someone in view of whom it has yet to make up its mind."""

    guard: Combatant
    sneak: Combatant
    dim: bool
    plainly: str = ""
    """Why no roll can help: "at arm's length"."""

    @property
    def earlier(self) -> GuardLook | None:
        return watch_of(self.guard).look_at(self.sneak.id)


def in_view(encounter: Encounter, guard: Combatant, people: Sequence[Combatant]) -> list[Combatant]:
    """Those whom a guard could see, light and facing included."""
    ahead = [
        who for who in people if distances.in_front(guard, who.at) and perception.may_perceive(encounter, guard, who)
    ]
    # Walls are asked about first, since the light of a torch that has moved takes longer to work out.
    lined_up = list(compress(ahead, perception.in_line_of_sight(encounter, guard, ahead))) if ahead else []
    candidates = ahead if guard.senses == "thermal" else lined_up
    return list(compress(candidates, perception.sees(encounter, guard, candidates))) if candidates else []


def sightings(encounter: Encounter, guard: Combatant, people: Sequence[Combatant]) -> Iterator[InView]:
    """Those of these people whom a guard has newly in view, or sees better than the roll allowed for."""
    watch, stealth = watch_of(guard), system_of(encounter).stealth

    def is_open(who: Combatant) -> bool:
        # Once it is in the fight, a guard needs no roll to see anyone but a hider.
        if encounter.fight is not None and watch.state == "alert" and not who.hiding:
            return False
        look = watch.look_at(who.id)
        return guards.watches_for(encounter, guard, who) and not (look and look.verdict == "spotted")

    for who in in_view(encounter, guard, list(filter(is_open, people))):
        dim = perception.light_for(encounter, guard, who).level != "bright"
        found = InView(guard, who, dim, _why_plain(encounter, guard, who, dim))
        look = found.earlier
        worse = look and look.verdict == "missed" and look.lead + dim * stealth.in_dim_light(encounter) <= 0
        if look is None or found.plainly or worse:
            yield found


def _why_plain(encounter: Encounter, guard: Combatant, who: Combatant, dim: bool) -> str:
    if who.light and not lighting_on(encounter, who.floor).daylight:
        return f"by the light of the {who.light}"
    if distances.adjacent(encounter, guard, who):
        return "at arm's length"
    near = not dim and distances.apart(guard, who.at) <= guard_rules(encounter).in_the_open
    if near and not any(thing.hides for thing in perception.line_through_bodies(encounter, guard, who).obstacles):
        return "in plain view"
    pointed_out = watch_of(guard).state == "alert" and not who.hiding and guards.is_spotted(encounter, who)
    return _POINTED_OUT if pointed_out else ""


def look_round(step: Step, watchers: Sequence[Combatant], people: Sequence[Combatant]) -> bool:
    """Settles all that these guards newly see of these people. Gives whether the party could tell that it happened."""
    told = False
    for who in people:
        found = [each for guard in watchers for each in sightings(step.encounter, step[guard.id], [step[who.id]])]
        told |= bool(found) and _settle(step, found)
    return told


def _settle(step: Step, found: Sequence[InView]) -> bool:
    """Rolls for one sneak against all the guards who have it in view."""
    sneak, stealth = found[0].sneak, system_of(step.encounter).stealth
    rolling = [each for each in found if not (each.plainly or each.earlier)]

    # To be asked for dice, or to be stopped, would tell the players of someone whom they have not seen.
    known = seen(step.encounter) if rolling else ()
    openly = any(each.guard.id in known and sneak.id in known for each in rolling)
    contests = stealth.contest(step, sneak, [each.guard for each in rolling], not openly) if rolling else []
    rolled = {each.guard.id: contest for each, contest in zip(rolling, contests, strict=True)}

    verdicts: dict[Verdict, list[InView]] = {"spotted": [], "glimpsed": [], "missed": []}
    working = []
    for each in found:
        contest, bonus = rolled.get(each.guard.id), each.dim * stealth.in_dim_light(step.encounter)
        lead = contest.lead if contest else each.earlier.lead if each.earlier else 0
        verdict = _verdict(each, lead + bonus, stealth.narrowly)
        verdicts[verdict].append(each)
        step.update_combatant(
            each.guard.id, watch=watch_of(each.guard).with_look(GuardLook(who=sneak.id, verdict=verdict, lead=lead))
        )
        if contest:
            working.append(contest.in_words(bonus, each.guard.name))

    # One who has only been pointed out to another guard is no news.
    if all(each.plainly == _POINTED_OUT for each in found):
        return False
    text = " ".join(_in_words(verdict, some) for verdict, some in verdicts.items() if some)
    # To be seen with no new roll overturns the last one, and so is a result too.
    is_a_result = rolling or verdicts["spotted"] or verdicts["glimpsed"]
    step.log("roll" if is_a_result else "action", text, detail="\n".join(working), actor=sneak.id)
    for each in verdicts["glimpsed"]:
        guards.rouse(step, each.guard.id, "suspicious", sneak.spot)
        tell_side(step, each.guard, Lead(spot=sneak.spot))
    for each in verdicts["spotted"]:
        step.update_combatant(sneak.id, hiding=False)
        raise_the_alarm(step, each.guard.id, Lead(spot=sneak.spot, who=sneak.id))
    return openly or bool(verdicts["glimpsed"] or verdicts["spotted"])


def _verdict(sighting: InView, lead: int, narrowly: int) -> Verdict:
    """A guard who expects nothing, and wins only narrowly, is not sure of what it saw [house]."""
    if sighting.plainly:
        return "spotted"
    if lead > 0:
        return "missed"
    return "glimpsed" if -lead <= narrowly and watch_of(sighting.guard).state == "unaware" else "spotted"


def _in_words(verdict: Verdict, some: Sequence[InView]) -> str:
    names, sneak, one = listed([each.guard.name for each in some]), some[0].sneak.name, len(some) == 1
    if verdict == "missed":
        return f"{sneak} goes unnoticed by {names}."
    if verdict == "glimpsed":
        return f"{names} {'glimpses' if one else 'glimpse'} {sneak}, and {'is' if one else 'are'} suspicious."
    how = some[0].plainly or ("in the better light" if some[0].earlier else "")
    return f"{names} {'spots' if one else 'spot'} {sneak}{f' {how}' if how else ''}."


def find_the_fallen(step: Step) -> None:
    """A guard who sees a friend lying out of the fight raises the alarm."""
    encounter, system = step.encounter, system_of(step.encounter)
    fallen = [who for who in encounter.combatants if system.condition(encounter, who).out]
    for guard in on_watch(encounter) if fallen else ():
        watch = watch_of(step[guard.id])
        if encounter.fight is not None and watch.state == "alert":
            continue
        unknown = [who for who in fallen if who.id not in watch.found and encounter.allied(guard, who)]
        if found := in_view(step.encounter, step[guard.id], unknown):
            update_watch(step, guard.id, found=(*watch.found, *(who.id for who in found)))
            step.log("action", f"{guard.name} sees that {found[0].name} is down.")
            raise_the_alarm(step, guard.id, Lead(spot=found[0].spot))


def forget_those_gone(step: Step) -> None:
    """As time passes, a roll lapses for whoever has left the guard's view, and a glimpse is due a second look."""
    for guard in on_watch(step.encounter):
        if looks := watch_of(guard).looks:
            there = list(filter(None, (step.encounter.find(look.who) for look in looks if look.verdict != "glimpsed")))
            still = {who.id for who in in_view(step.encounter, guard, there) if guards.is_able(step.encounter, who)}
            if len(still) < len(looks):
                update_watch(step, guard.id, looks=tuple(look for look in looks if look.who in still))


def sightings_along(
    encounter: Encounter, who: Combatant, path: tuple[Point, ...]
) -> Iterator[tuple[tuple[Point, ...], list[InView]]]:
    """Each point of a walk at which a guard would newly see the walker, as the path so far and those sightings."""
    watchers = [guard for guard in on_watch(encounter) if guards.watches_for(encounter, guard, who)]
    if not (watchers and guards.is_able(encounter, who)):
        return
    ways = _strides(path)
    places = [_walked(who, way) for way in ways]
    found = [each for guard in watchers for each in sightings(encounter, guard, places)]
    for way, place in zip(ways, places, strict=True):
        if here := [each for each in found if each.sneak is place]:
            yield way, here


def first_to_see(encounter: Encounter, who: Combatant, path: tuple[Point, ...]) -> list[Combatant]:
    """The guards into whose view a walk would first come, for a warning before it is made."""
    if not on_watch(encounter):
        return []
    # A drag asks again at each frame, with a path that is equal but not the same.
    known = _first_to_see(encounter, who)
    if path not in known:
        known[path] = [each.guard for each in next(sightings_along(encounter, who, path), ((), []))[1]]
    return known[path]


@by_identity(2)
def _first_to_see(encounter: Encounter, who: Combatant) -> dict[tuple[Point, ...], list[Combatant]]:
    return {}


def walk(step: Step, who: Combatant, path: tuple[Point, ...]) -> tuple[Point, ...]:
    """Makes the rolls that a walk asks for, be the walker a sneak or a guard. Gives the path as far as it gets."""
    if not on_watch(step.encounter):
        return path
    halts = {way for way, _ in sightings_along(step.encounter, who, path)}
    people = guards.intruders(step.encounter) if who.watch and guards.is_able(step.encounter, who) else []
    people = [other for other in people if guards.watches_for(step.encounter, who, other)]
    if step.encounter.fight is not None and watch_of(who).state == "alert":
        people = [other for other in people if other.hiding]
    stopped = None
    for way in _strides(path) if halts or people else ():
        if not (people or way in halts):
            continue
        here = _walked(step[who.id], way)
        step.encounter = step.encounter.with_combatants(here)
        if way in halts and look_round(step, on_watch(step.encounter), [here]):
            stopped = way
            break
        # A guard who has noticed nothing has no cause to stop.
        before = watch_of(here)
        look_round(step, [here], people)
        if any(look.verdict != "missed" and look not in before.looks for look in watch_of(step[who.id]).looks):
            stopped = way
            break
    step.update_combatant(who.id, at=who.at, facing=who.facing)
    if stopped and bodies.stood_on(step.encounter, who, stopped[-1]):
        return bodies.stopped(step.encounter, who, stopped, math.inf)
    return stopped or path


def _strides(path: tuple[Point, ...]) -> list[tuple[Point, ...]]:
    """The path as far as each stride, and then the whole of it."""
    length = paths.length_of(path)
    stride = max(_STRIDE, length / _MOST_STRIDES)
    ways = (paths.short_of(path, length - stride * number) for number in range(1, math.ceil(length / stride - 1e-6)))
    return [*ways, path] if length else []


def _walked(who: Combatant, way: tuple[Point, ...]) -> Combatant:
    return who.but(at=way[-1], facing=bearing(*way[-2:]) if way[-2] != way[-1] else who.facing)
