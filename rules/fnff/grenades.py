"""Grenades: the throw, the scatter and the blast."""

from dataclasses import replace

from maps.caching import by_identity
from maps.facts import LineOfFire
from maps.model import Point
from maps.words import metres
from rules import fire_areas, ground
from rules.asking import Roll
from rules.dice import D10, parse
from rules.fnff import damage, defence, structures
from rules.fnff.attack import Attack, contest, effort
from rules.fnff.damage import Damage, Hit
from rules.fnff.defence import Approach, band_of
from rules.fnff.exchange import hindrances, open_up, spend, where
from rules.fnff.fight import Firefight, Person, Play
from rules.fnff.gear import Carried
from rules.fnff.shooting import out_of_range
from rules.fnff.situation import Plan, Situation, refused
from rules.locations import as_for_blind_fire, showing
from rules.odds import totals
from rules.orders import Order, Preview, Prospect
from rules.view import Line, Ring, Shape

_TITLE = "Throw a grenade"


def grenade_of(now: Situation) -> tuple[int, Carried] | None:
    """The one in hand, or else any that is left, with its place."""
    left = [each for each in now.character.arsenal(now.rules).items() if each[1].kind == "grenade" and each[1].loaded]
    return min(left, key=lambda each: each[0] != now.character.in_hand, default=None)


def throwing_range(now: Situation) -> int:
    return now.character.body * now.rules.grenades.throw


def lob(now: Situation, grenade: Carried, line: LineOfFire) -> Attack | None:
    """The throw, at a spot that counts as a small target. None if it is too far."""
    band = band_of(line, throwing_range(now), now.rules)
    if band is None:
        return None
    against = defence.of_object(now, "the spot", "small", Approach(line, band))
    return Attack(now.who, effort(now, grenade.skill, grenade.accuracy, line.in_front), (against,), None)


def blasted(now: Situation, grenade: Carried, at: Point, people: list[Person]) -> list[tuple[Person, LineOfFire, Hit]]:
    """Those of these people whom a blast there reaches, nearest first."""
    table, found = now.rules.grenades, []
    for each, line in fire_areas.caught_in_blast(now.encounter, now.who, at, table.radius, people):
        if line.distance <= table.radius:
            harm = replace(Damage.of(grenade), halved=line.distance > table.full_within)
            cover = defence.stopping(Approach(line, 0), now.rules)
            found.append((each, line, Hit(each.id, harm, showing(line.unshielded), cover)))
    return found


def _living(now: Situation) -> list[Person]:
    return [each for each in now.encounter.on_floor(now.who.floor) if not each.character.dead]


def _scattered(now: Situation, spot: Point, direction: int, distance: int) -> tuple[Point, float]:
    """A 1 carries straight on, and the other faces go round clockwise."""
    angle = ground.heading(now.who, spot) + (direction - 1) * 360 / len(D10.faces)
    return fire_areas.scatter(now.encounter, now.who, spot, angle, max(distance, 0))


@by_identity(2)
def _blasts(encounter: Firefight, order: Order) -> list[tuple[list[Hit], float]]:
    """What the blast on the spot does, and then each that a miss may give, with its share of the misses."""
    now = Situation.of(encounter, order)
    carried, spot = grenade_of(now), now.spot
    if carried is None or spot is None:
        return []
    aimed_at = blasted(now, carried[1], spot, _living(now))
    people, found = [each for each, _, _ in aimed_at], [([hit for _, _, hit in aimed_at], 0.0)]
    for distance, share in totals(parse(now.rules.grenades.scatter)).items():
        for direction in D10.faces:
            caught = blasted(now, carried[1], _scattered(now, spot, direction, distance)[0], people)
            found.append(([hit for _, _, hit in caught], share / len(D10.faces)))
    return found


def fates(now: Situation, who: int, on_the_spot: float) -> list[tuple[Hit | None, float]]:
    """For someone near the spot, the hit from each place where the grenade may come to rest, with its chance."""
    (aimed, _), *misses = _blasts(now.encounter, now.order)
    blasts = [(aimed, on_the_spot), *((hits, share * (1 - on_the_spot)) for hits, share in misses)]
    return [(next((hit for hit in hits if hit.target == who), None), share) for hits, share in blasts]


def _throw(step: Play, now: Situation, attack: Attack, spot: Point) -> Point:
    who = now.who
    (bout,) = contest(step, attack, attack.defences[0].checks)[1]
    result = "on the spot"
    if not bout.hits:
        direction, distance = step.roll_together(
            Roll(f"{who.name}'s scatter direction", D10, who.id),
            Roll(f"{who.name}'s scatter distance", parse(now.rules.grenades.scatter), who.id),
        )
        spot, astray = _scattered(now, spot, direction.total, distance.total)
        result = f"it scatters {metres(astray)}"
    act = f"{who.name} throws a grenade"
    text = f"{act}: {result} ({bout.attack} against {bout.against})."
    step.tell("attack", text, detail=bout.working, actor=who.id, act=act, path=(who.at, spot))
    return spot


def _explode(step: Play, now: Situation, grenade: Carried, at: Point) -> None:
    caught = blasted(now, grenade, at, _living(now))
    if not caught:
        step.tell("attack", "The blast catches nobody.")
    landed = damage.roll_hits(step, now.who.id, [hit for _, _, hit in caught])
    for (each, line, _), struck in zip(caught, landed, strict=True):
        text = f"The blast catches {each.name} at {metres(line.distance)}."
        step.tell("attack", text, target=each.id, effect=damage.seen_as(each.name, [struck]))
    damage.inflict(step, landed)
    structures.blast(step, now.who, at, Damage.of(grenade))


def _prospect(now: Situation, each: Person, line: LineOfFire, hit: Hit, on_the_spot: float) -> Prospect:
    """Its chance is that of being caught, on the spot or after a scatter."""
    chance = sum(share for struck, share in fates(now, each.id, on_the_spot) if struck)
    words = (f"{metres(line.distance)} from the spot", "half damage" * hit.damage.halved, ground.behind_what(line))
    friend = now.encounter.allied(now.who, each)
    return Prospect(
        each.id, each.name, chance, as_for_blind_fire(line), note=", ".join(filter(None, words)), friend=friend
    )


def throw(now: Situation) -> Plan:
    if (carried := grenade_of(now)) is None:
        return refused(_TITLE, f"{now.who.name} has no grenades left.")
    (place, grenade), spot, table = carried, now.spot, now.rules.grenades
    if spot is None or (now.order.point is None and now.target_problem()):
        return refused(_TITLE, "Click where it should land.")
    if not now.encounter.map.holds(spot):
        return refused(_TITLE, "That is off the map.")
    line = ground.line_to_spot(now.encounter, now.who, spot)
    if (attack := lob(now, grenade, line)) is None:
        return refused(_TITLE, out_of_range(now, "That", throwing_range(now)))

    def run(step: Play) -> None:
        open_up(step, attack, spot)
        spend(step, now.who.id, place, 1)
        _explode(step, now, grenade, _throw(step, now, attack, spot))

    breaches = list(hindrances(now, grenade))
    if place != now.character.in_hand:
        breaches.append("The grenade is not in hand, and drawing it takes an action.")
    if not any(line.unshielded.values()):
        breaches.append("There is no clear throw to that spot.")
    (chance,), (against,) = attack.chances(), attack.defences
    caught = blasted(now, grenade, spot, _living(now)) if now.on_the_card else []
    preview = Preview(
        _TITLE,
        checks=(attack.effort.check, *against.checks),
        prospects=tuple(_prospect(now, *each, chance) for each in caught),
        chance=chance,
        chance_of="to land on the spot",
        notes=(
            f"{where(line, against.approach.band)}. Beside each name is the chance of being caught, scatter included.",
            f"{grenade.damage} damage, halved beyond {metres(table.full_within)}. A miss scatters {table.scatter} m.",
        ),
        figures=(
            Shape("template", fire_areas.blast(now.encounter, now.who, spot, table.radius)),
            Ring("range", spot, max(*totals(parse(table.scatter)), 0), "scatter"),
            Line("fire", (now.who.at, spot)),
        ),
        breaches=tuple(breaches),
    )
    return Plan(preview, run, hostile=True)
