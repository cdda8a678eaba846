"""Grenades: the throw, the scatter and the blast."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from maps.base.caching import by_identity
from maps.base.words import metres
from maps.model.facts import LineOfFire
from maps.model.map import Point
from rules.battlefield import distances, perception
from rules.battlefield.destruction import blasts, breakage, lamps
from rules.battlefield.targets import target_problem
from rules.dice.asking import Roll
from rules.dice.modifiers import Check
from rules.dice.notation import D10, parse
from rules.dice.odds import totals
from rules.engine.orders import Offer, Order, Preview, TargetPreview
from rules.engine.step import Step
from rules.firefight.actions.handler import ATTACK, SharedAction
from rules.firefight.combat.ammunition import spend_rounds
from rules.firefight.combat.hits import Damage, Hit, Landed, roll_hits, seen_as
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.range_bands import out_of_range, range_in_words
from rules.firefight.combat.situation import Situation
from rules.firefight.model.gear import Carried
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Strike
from rules.model.view import Line, Ring, ShapeFigure

_TITLE = "Throw a grenade"


@dataclass(frozen=True)
class Toss:
    """An edition's roll to put a grenade on a spot."""

    checks: tuple[Check, ...]
    chance: float
    band: int
    breaches: tuple[str, ...]
    roll: Callable[[Step], tuple[bool, str, str]]
    """Faces the spot and rolls. It gives whether the grenade lands there, the score, and the working for the log."""


@dataclass(frozen=True)
class GrenadeSteps:
    """The steps of a grenade attack in which the editions differ."""

    toss: Callable[[Any, Any, LineOfFire, Point], Toss | None]
    """Given the situation, the grenade, the line and the spot. None if that is too far."""
    inflict: Callable[[Step, Sequence[Landed]], None]


def grenade_of(situation: Situation) -> tuple[int, Carried] | None:
    """The grenade to throw, with its place among the weapons: the one in hand, or else any that is left."""
    left = [
        (place, weapon)
        for place, weapon in situation.character.arsenal(situation.rules).items()
        if weapon.kind == "grenade" and weapon.loaded
    ]
    return min(left, key=lambda carried: carried[0] != situation.character.in_hand, default=None)


def throwing_range(situation: Situation) -> int:
    """The range of a thrown grenade: BODY × 10 m [2020]."""
    return int(situation.character.level("body") * situation.rules.grenades.throw)


def _damage_at(situation: Situation, grenade: Carried, distance: float) -> Damage:
    """A grenade's damage, which is halved beyond a distance: 3 m in the first edition [house]."""
    return replace(Damage.of(grenade), halved=distance > situation.rules.grenades.full_within)


def _most(harm: Damage) -> int:
    return harm.points(max(totals(harm.dice)))


def floor_at(situation: Situation, rest: Point) -> int:
    """The floor on which the grenade goes off if it comes to rest at this point."""
    return blasts.comes_down_on(situation.encounter, situation.spot_floor, rest)


def hits_of_blast(
    situation: Situation, grenade: Carried, at: Point, people: list[Combatant]
) -> list[tuple[Combatant, LineOfFire, Hit]]:
    """Those of these people whom a blast there can hurt, nearest first."""
    rules, found = situation.rules, []
    near = blasts.within_reach(
        situation.encounter, situation.who, at, rules.grenades.radius, people, rules.toughness, floor_at(situation, at)
    )
    for person, reached in near:
        # Cover counts as armour [house], and a location behind it is not rolled again: a wall would draw the blast to
        # the head. Where damage is doubled on the head before it meets armour, the cover is doubled with it.
        harm = _damage_at(situation, grenade, reached.line.distance)
        cover = {
            location: stops * (rules.head_before_armour if location == "head" else 1)
            for location, stops in reached.cover.items()
            if stops < _most(harm)
        }
        if cover:
            found.append((person, reached.line, Hit(person.id, harm, tuple(cover), cover, rerolled=False)))
    return found


def _living(situation: Situation) -> list[Combatant]:
    return [person for person in perception.candidates(situation.encounter, situation.who) if not person.character.dead]


def _scattered(situation: Situation, spot: Point, direction: int, distance: int) -> tuple[Point, float]:
    """Where a miss comes to rest, and how far it strayed [house]. A 1 carries straight on; the rest go clockwise."""
    angle = distances.heading(situation.who, spot) + (direction - 1) * 360 / len(D10.faces)
    return blasts.scatter(situation.encounter, situation.who, spot, angle, max(distance, 0), situation.spot_floor)


@by_identity(2)
def _blasts(encounter: Encounter, order: Order) -> list[tuple[list[Hit], float]]:
    """What the blast on the spot does, and then each that a miss may give, with its share of the misses."""
    situation = Situation.of(encounter, order)
    carried, spot = grenade_of(situation), situation.spot
    if carried is None or spot is None:
        return []
    aimed_at = hits_of_blast(situation, carried[1], spot, _living(situation))
    people, found = [person for person, _, _ in aimed_at], [([hit for _, _, hit in aimed_at], 0.0)]
    for distance, share in totals(parse(situation.rules.grenades.scatter)).items():
        for direction in D10.faces:
            caught = hits_of_blast(situation, carried[1], _scattered(situation, spot, direction, distance)[0], people)
            found.append(([hit for _, _, hit in caught], share / len(D10.faces)))
    return found


def possible_hits(situation: Situation, who: int, on_the_spot: float) -> list[tuple[Hit | None, float]]:
    """For someone near the spot, the hit from each place where the grenade may come to rest, with its chance."""
    (aimed, _), *misses = _blasts(situation.encounter, situation.order)
    landings = [(aimed, on_the_spot), *((hits, share * (1 - on_the_spot)) for hits, share in misses)]
    return [(next((hit for hit in hits if hit.target == who), None), share) for hits, share in landings]


def roll_throw(
    step: Step, situation: Situation, toss: Toss, spot: Point, name: str = "grenade", blast: float = 0.0
) -> Point:
    """Rolls the throw, and returns where the grenade comes to rest. `blast` is the radius of its explosion."""
    who = situation.who
    on_the_spot, score, working = toss.roll(step)

    # A miss scatters d10 m for every 20 m thrown, in one of ten directions, and stops at a wall [house].
    result = "on the spot"
    if not on_the_spot:
        direction, distance = step.roll_together(
            Roll(f"{who.name}'s scatter direction", D10, who.id, goal="for which way it scatters"),
            Roll(
                f"{who.name}'s scatter distance",
                parse(situation.rules.grenades.scatter),
                who.id,
                goal="for how far it scatters",
            ),
        )
        spot, astray = _scattered(situation, spot, direction.total, distance.total)
        result = f"it scatters {metres(astray)}"
        if floor_at(situation, spot) != situation.spot_floor:
            result += " and falls over the edge"

    act = f"{who.name} throws a {name}"
    text = f"{act}: {result} ({score})."
    step.log(
        "attack",
        text,
        detail=working,
        actor=who.id,
        act=act,
        path=(who.at, spot),
        floor=floor_at(situation, spot),
        strike=Strike(form="blast", radius=blast),
    )
    return spot


def _explode(step: Step, situation: Situation, grenade: Carried, at: Point, steps: GrenadeSteps) -> None:
    caught = hits_of_blast(situation, grenade, at, _living(situation))
    if not caught:
        step.log("attack", "The blast catches nobody.")
    landed = roll_hits(step, situation.who.id, [hit for _, _, hit in caught])
    for (person, line, _), struck in zip(caught, landed, strict=True):
        text = f"The blast catches {person.name} at {metres(line.distance)}."
        step.log("attack", text, target=person.id, effect=seen_as(person.name, [struck]))
    steps.inflict(step, landed)
    _damage_things(step, situation, grenade, at)
    lamps.put_out_by_blast(step, situation.who, at, situation.rules.grenades.radius, floor_at(situation, at))


def _damage_things(step: Step, situation: Situation, grenade: Carried, at: Point) -> None:
    """Rolls the damage once for all the panes, doors, props and walls, if any of them could be harmed [house]."""
    rules, who = situation.rules, situation.who
    things = breakage.things_in_blast(
        step.encounter, who, at, rules.grenades.radius, rules.toughness, floor_at(situation, at)
    )
    if any(_most(_damage_at(situation, grenade, thing.distance)) > thing.stopped for thing in things):
        rolled = step.roll(
            Roll("Damage to things in the blast", Damage.of(grenade).dice, who.id, purpose="damage")
        ).total

        def points_at(distance: float) -> int:
            return _damage_at(situation, grenade, distance).points(rolled)

        breakage.damage_by_blast(step, who, things, points_at, rules.toughness)


def _target_preview(
    situation: Situation, person: Combatant, line: LineOfFire, hit: Hit, on_the_spot: float
) -> TargetPreview:
    """One person's row on the card, with the chance of being caught on the spot or after a scatter."""
    chance = sum(share for struck, share in possible_hits(situation, person.id, on_the_spot) if struck)
    words = (
        f"{metres(line.distance)} from the spot",
        "half damage" if hit.damage.halved else "",
        perception.behind_what(line),
        f"which stops {stops} like armour" if (stops := hit.cover.get("torso")) else "",
    )
    friend = situation.encounter.allied(situation.who, person)
    note = ", ".join(filter(None, words))
    return TargetPreview(person.id, person.name, chance, line, note=note, friend=friend, through=hit.among)


def throw(situation: Situation, steps: GrenadeSteps) -> Plan:
    """Plans the throw of a grenade at a spot."""
    if (carried := grenade_of(situation)) is None:
        return refused(_TITLE, f"{situation.who.name} has no grenades left.")
    (place, grenade), spot, table = carried, situation.spot, situation.rules.grenades
    if spot is None or (
        situation.order.point is None and target_problem(situation.encounter, situation.who, situation.target)
    ):
        return refused(_TITLE, "Click where it should land.")
    if not situation.encounter.map.holds(spot):
        return refused(_TITLE, "That is off the map.")

    line = blasts.line_of_throw(situation.encounter, situation.who, spot, situation.spot_floor)
    if (toss := steps.toss(situation, grenade, line, spot)) is None:
        return refused(_TITLE, out_of_range(situation, "That", throwing_range(situation)))

    panes = breakage.panes_before(situation.encounter, situation.who, spot, line, ("torso",))

    def run(step: Step) -> None:
        spend_rounds(step, situation.who.id, place, 1)
        rest = roll_throw(step, situation, toss, spot, blast=situation.rules.grenades.radius)
        breakage.break_panes(step, situation.who, panes)
        _explode(step, situation, grenade, rest, steps)

    breaches = list(toss.breaches)
    if place != situation.character.in_hand:
        breaches.append("The grenade is not in hand, and drawing it takes an action.")
    if not any(line.unshielded.values()):
        breaches.append("There is no clear throw to that spot.")

    chance = toss.chance
    caught = hits_of_blast(situation, grenade, spot, _living(situation)) if situation.on_the_card else []
    distance = range_in_words(line, toss.band)
    factor, dice = blasts.scatter_factor(situation.encounter, situation.who, spot), Damage.of(grenade).dice
    further = f" × {factor:.1f} on so long a throw" if round(factor, 1) > 1 else ""
    halved = f", halved beyond {metres(table.full_within)}" if table.full_within < table.radius else ""
    usual = sum(total * share for total, share in totals(dice).items())
    shape = blasts.template(
        situation.encounter, situation.who, spot, table.radius, situation.rules.toughness, usual, situation.spot_floor
    )
    preview = Preview(
        _TITLE,
        checks=toss.checks,
        targets=tuple(
            _target_preview(situation, person, from_blast, hit, chance) for person, from_blast, hit in caught
        ),
        chance=chance,
        chance_of="to land on the spot",
        notes=(
            f"{distance}. Beside each name is the chance of being caught, scatter included.",
            f"{Damage.of(grenade)} damage{halved}. A miss scatters {table.scatter} m{further}.",
            *breakage.notes_on_panes(panes),
        ),
        figures=(
            ShapeFigure("template", shape),
            Ring("range", spot, factor * max(*totals(parse(table.scatter)), 0), "scatter"),
            Line("fire", (situation.who.at, spot)),
        ),
        breaches=tuple(breaches),
    )
    return Plan(preview, run, hostile=True)


def throwing(steps: GrenadeSteps) -> SharedAction:
    """The action of throwing a grenade, with an edition's own steps."""
    return SharedAction(
        Offer("throw_grenade", "Throw a grenade", "bomb", "Pick the spot where it lands.", "point", ATTACK),
        lambda situation: throw(situation, steps),
        available=lambda situation: grenade_of(situation) is not None,
        button_label="Throw",
    )
