"""Explosives: landing one on a spot, scatter, and the blast."""

import math
from dataclasses import dataclass

from maps.body import Location
from maps.facts import LineOfFire, share_of_body
from maps.model import Point
from rules import fire_areas, ground, view
from rules.asking import Roll
from rules.dice import Dice
from rules.fudge import mishaps
from rules.fudge.attack_odds import hits_against
from rules.fudge.attack_plan import cannot_use, out_of_range
from rules.fudge.attack_roll import seen_doing
from rules.fudge.blanks import Risk, risk_of, risks_shown
from rules.fudge.damage import damage_check
from rules.fudge.defence import ATTACK, Bar
from rules.fudge.distance import band_of, cover_against, harder_to_hit
from rules.fudge.fight import Fighter, Fray, Play
from rules.fudge.hit_location import roll_uncalled
from rules.fudge.ladder import rated, rung, shift, verdict, word
from rules.fudge.offence import own_reasons
from rules.fudge.traits import hopeless
from rules.fudge.wielding import Use, use_for
from rules.fudge.wounds import grade_for, inflict, name_of, one_shot
from rules.locations import as_for_blind_fire, laid_open, showing
from rules.modifiers import Check
from rules.odds import chance
from rules.orders import Order, Preview, Prospect

_CLOCK = Dice(1, 12)


@dataclass(frozen=True)
class Lob:
    encounter: Fray
    order: Order
    who: Fighter
    use: Use
    spot: Point
    check: Check
    difficulty: Check
    risk: Risk
    obstacle: str
    note: str

    @property
    def chance(self) -> float:
        if hopeless(self.check):
            return 0.0
        return chance(hits_against(self.check.total, Bar(self.difficulty.total, False), self.risk), bool)

    def caught(self, at: Point) -> list[tuple[Fighter, LineOfFire]]:
        """Nearest first."""
        people = (each for each in self.encounter.on_floor(self.who.floor) if not each.character.army)
        return fire_areas.caught_in_blast(self.encounter, self.who, at, self.use.weapon.blast, people)

    def reaching(self, target: Fighter, line: LineOfFire) -> LineOfFire:
        """What the blast can strike. Switching cover off opens every location."""
        uncovered = (f"damage:{target.id}", "cover") in self.order.overrides.off
        return laid_open(line) if uncovered else as_for_blind_fire(line)

    def damage(self, target: Fighter, line: LineOfFire, location: Location) -> Check:
        rules = self.encounter.rules
        thirds = min(3, math.floor(3 * line.distance / self.use.weapon.blast + 1e-6))
        falloff = shift("falloff", f"{line.distance:.1f} m from the blast", thirds * rules.gunplay.blast_falloff)
        cover = shift("cover", "Cover", cover_against(rules, 1 - share_of_body(line.unshielded)))
        return damage_check(self.encounter, self.who, target, self.use, location, self.order.overrides, falloff, cover)


def spot_of(encounter: Fray, order: Order) -> Point | None:
    target = encounter.find(order.target)
    return target.at if target else order.point


def plan(encounter: Fray, order: Order, spot: Point, supposed: LineOfFire | None = None) -> Lob:
    rules, who = encounter.rules, encounter.combatant(order.actor)
    line = supposed or ground.line_to_spot(encounter, who, spot)
    band = band_of(rules, line)
    use = use_for(encounter, who, order, band)
    far = shift(
        "far", f"{line.distance:.0f} m away", 0 if rules.options.opposed else harder_to_hit(rules, line.distance)
    )
    spot_level = rung("spot", "A spot", rules.gunplay.blast_difficulty)
    return Lob(
        encounter,
        order,
        who,
        use,
        spot,
        rated(ATTACK, "Attack", order.overrides, *own_reasons(encounter, who, use, band)),
        rated("difficulty", "Difficulty", order.overrides, spot_level, far, rolled=False),
        risk_of(encounter, who, use),
        out_of_range(rules, use, band) if line.seen else f"{who.name} cannot see that spot.",
        f"{line.distance:.1f} m, {word(band)} distance.",
    )


def _prospect(lob: Lob, target: Fighter, line: LineOfFire) -> Prospect:
    rules, damage = lob.encounter.rules, lob.damage(target, line, "torso")
    level = grade_for(rules.wounds, damage.total)
    wound = "no wound" if not level else "Out" if one_shot(target.character, rules) else name_of(rules, level)
    note = f"{line.distance:.1f} m from the blast: {wound}"
    friend = lob.encounter.allied(lob.who, target)
    return Prospect(target.id, target.name, lob.chance, lob.reaching(target, line), (damage,), note, friend)


def preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    use, spot = use_for(encounter, who, order), spot_of(encounter, order)
    if spot is None or not use.weapon.blast:
        refusal = "Click a spot." if use.weapon.blast else "Choose an explosive."
        return Preview(use.weapon.name, use.choices, refusal=refusal)
    lob, radius = plan(encounter, order, spot), use.weapon.blast
    shape = fire_areas.blast(encounter, who, spot, radius)
    thirds = (view.Ring("range", spot, radius * third / 3) for third in (1, 2))
    return Preview(
        use.weapon.name,
        use.choices,
        (lob.check, lob.difficulty),
        tuple(_prospect(lob, *each) for each in lob.caught(spot)),
        None if lob.obstacle else lob.chance,
        "to land there",
        risks_shown(lob.risk),
        (f"{lob.note} A miss scatters {encounter.rules.gunplay.scatter:g} m for each level.",),
        (view.Shape("template", shape), *thirds, view.Line("fire", (who.at, spot))),
        (lob.obstacle,) if lob.obstacle else (),
        cannot_use(encounter.rules, use),
    )


def _go_off(step: Play, lob: Lob, at: Point) -> None:
    for target, line in lob.caught(at):
        location = roll_uncalled(step, lob.who, target, showing(lob.reaching(target, line).exposed))
        damage = lob.damage(target, line, location)
        level = grade_for(step.encounter.rules.wounds, damage.total)
        told, seen = inflict(step, target.id, [level], location) if level else ("no wound", f"{target.name} is unhurt")
        text = f"The blast catches {target.name}. Damage {damage.total}: {told}."
        step.tell("wound", text, detail=damage.reasons(), target=target.id, effect=seen)


def explode(step: Play, lob: Lob) -> None:
    who, use, at = lob.who, lob.use, lob.spot
    if hopeless(lob.check):
        step.tell("action", f"{who.name} has taken on too many actions, and this one fails.", actor=who.id)
        return
    four = step.roll(lob.risk.rolls(who)[0])
    if mishaps.suffer(step, who, use, lob.risk, lob.risk.read(four, None)):
        return
    result, where = lob.check.total + four.total, "It lands on the spot."
    if (short := lob.difficulty.total - result) > 0:
        hour = step.roll(Roll(f"Scatter of {who.name}'s {use.weapon.name.lower()}", _CLOCK, who.id)).total
        metres = short * step.encounter.rules.gunplay.scatter
        at, astray = fire_areas.scatter(step.encounter, who, at, hour * 30 - 90, metres)
        where = f"It scatters {astray:.0f} m towards {hour} o'clock."
    mishaps.expend(step, who.id, use, at)
    step.amend(who.id, hiding=False)
    act = seen_doing(who, use)
    text = f"{act} the {use.weapon.name.lower()}: {verdict(result, lob.difficulty.total)}. {where}"
    step.tell("attack", text, detail=lob.check.reasons(), actor=who.id, act=act, path=(who.at, at))
    _go_off(step, lob, at)
