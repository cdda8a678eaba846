"""Explosives: landing one on a spot, scatter, and the blast. Firefight! has no such rules: these are house defaults."""

import math
from dataclasses import dataclass

from maps.model.body import LOCATIONS, Location
from maps.model.facts import LineOfFire, share_of_body
from maps.model.map import Point
from maps.model.shapes import Shape
from rules.battlefield import perception
from rules.battlefield.destruction import blasts, breakage, lamps
from rules.battlefield.destruction.blasts import BlastLine
from rules.battlefield.destruction.breakage import StruckThing
from rules.battlefield.gunfire.locations import laid_open
from rules.dice.asking import Roll
from rules.dice.modifiers import Check, Modifier
from rules.dice.notation import Dice
from rules.dice.odds import chance
from rules.engine.handlers import floor_aimed_at
from rules.engine.orders import Order, Preview, TargetPreview
from rules.fudge.combat import awareness, mishaps
from rules.fudge.combat.attack_odds import hits_against
from rules.fudge.combat.attack_plan import cannot_use, out_of_range
from rules.fudge.combat.attack_roll import seen_doing, when
from rules.fudge.combat.blanks import Risk, risk_of, risks_shown
from rules.fudge.combat.damage import damage_check
from rules.fudge.combat.defence import ATTACK, Bar
from rules.fudge.combat.hit_location import roll_uncalled, unrolled
from rules.fudge.combat.offence import own_reasons
from rules.fudge.combat.wielding import Use, use_for
from rules.fudge.model.distance import band_of, cover_against, harder_to_hit, shot_difficulty
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import rated, rung, shift, verdict, word
from rules.fudge.model.traits import hopeless
from rules.fudge.model.wounds import grade_for, inflict, is_out, name_of, one_shot
from rules.model import view
from rules.model.events import Strike

_CLOCK = Dice(1, 12)


def falloff(rules: Rules, distance: float, radius: float) -> int:
    """A blast weakens with each full third of its radius."""
    return min(3, math.floor(3 * distance / radius + 1e-6)) * rules.gunplay.blast_falloff


@dataclass(frozen=True)
class Lob:
    """An explosive aimed at a spot, with everything settled but the dice."""

    encounter: FudgeEncounter
    order: Order
    who: FudgeCombatant
    use: Use
    spot: Point
    floor: int
    check: Check
    difficulty: Check
    risk: Risk
    obstacle: str
    note: str
    panes: tuple[StruckThing, ...]
    """The glass that it breaks on the way."""

    @property
    def chance(self) -> float:
        """The chance that it lands on the spot."""
        if hopeless(self.check):
            return 0.0
        return chance(hits_against(self.check.total, Bar(self.difficulty.total, False), self.risk), bool)

    @property
    def note_with_scatter(self) -> str:
        astray = self.encounter.rules.gunplay.scatter * blasts.scatter_factor(self.encounter, self.who, self.spot)
        return f"{self.note} A miss scatters {round(astray, 1):g} m for each level."

    def floor_at(self, rest: Point) -> int:
        """The floor on which it goes off if it comes to rest at this point."""
        return blasts.comes_down_on(self.encounter, self.floor, rest)

    def force_at(self, distance: float) -> int:
        """The blast's own damage factor, this far from it."""
        return self.encounter.rules.factors.blunt(self.use.weapon) + self._falloff(distance)

    def _falloff(self, distance: float) -> int:
        return falloff(self.encounter.rules, distance, self.use.weapon.blast)

    def caught(self, at: Point) -> list[tuple[FudgeCombatant, BlastLine]]:
        """The people whom a blast at this point catches, nearest first."""
        encounter, radius = self.encounter, self.use.weapon.blast
        people = (other for other in perception.candidates(encounter, self.who) if not other.character.army)
        near = blasts.within_reach(
            encounter, self.who, at, radius, people, encounter.rules.toughness, self.floor_at(at)
        )
        return [(person, reached) for person, reached in near if self.open_to_it(person, reached)]

    def is_uncovered(self, target: FudgeCombatant) -> bool:
        """Whether the GM has switched someone's cover off, which opens every location."""
        return (f"damage:{target.id}", "cover") in self.order.overrides.off

    def open_to_it(self, target: FudgeCombatant, reached: BlastLine) -> tuple[Location, ...]:
        """What the blast can strike: what shows, or with nothing showing, what is behind cover that it can pierce."""
        if self.is_uncovered(target):
            return LOCATIONS
        force = self.force_at(reached.line.distance)
        return reached.in_the_open or tuple(location for location, stops in reached.cover.items() if stops < force)

    def damage(self, target: FudgeCombatant, reached: BlastLine, location: Location) -> Check:
        """The damage of the blast to one who is caught in it."""
        line = reached.line
        weaker = shift("falloff", f"{line.distance:.1f} m from the blast", self._falloff(line.distance))

        # Cover counts from the blast, not from the thrower. Where it hides the whole body, it is armour.
        if reached.in_the_open:
            cover = shift("cover", "Cover", cover_against(self.encounter.rules, 1 - share_of_body(line.unshielded)))
        else:
            cover = shift("cover", "Cover as armour", -reached.cover.get(location, 0))
        return damage_check(self.encounter, self.who, target, self.use, location, self.order.overrides, weaker, cover)


def template(encounter: FudgeEncounter, who: FudgeCombatant, use: Use, at: Point, floor: int) -> Shape:
    """The ground that an explosive covers, as it is drawn."""
    rules = encounter.rules
    return blasts.template(
        encounter, who, at, use.weapon.blast, rules.toughness, rules.factors.blunt(use.weapon), floor
    )


def spot_of(encounter: FudgeEncounter, order: Order) -> Point | None:
    """The spot that an order aims at: where its target stands, or else its point."""
    target = encounter.find(order.target)
    return target.at if target else order.point


def distance_modifier(rules: Rules, use: Use, band: int, line: LineOfFire) -> Modifier | None:
    """Distance adds to a spot's difficulty as it does to a shot's, or to the Difficulty To Be Hit (Death Munchkin)."""
    by_range = shot_difficulty(rules, use.span[1], band) - rules.combat.floor
    harder = by_range if rules.options.opposed else harder_to_hit(rules, line.distance)
    return shift("far", f"{line.distance:.0f} m away", harder)


def plan(
    encounter: FudgeEncounter, order: Order, spot: Point, supposed: LineOfFire | None = None, use: Use | None = None
) -> Lob:
    """Works out the throw or shot of an explosive.

    `supposed` takes the place of the map's line to the spot, and `use` that of the order's weapon.
    """
    rules, who = encounter.rules, encounter.combatant(order.actor)
    floor = floor_aimed_at(encounter, order)
    line = supposed or blasts.line_of_throw(encounter, who, spot, floor)
    band = band_of(rules, line)
    use = use or use_for(encounter, who, order, line)
    spot_level, far = rung("spot", "A spot", rules.gunplay.blast_difficulty), distance_modifier(rules, use, band, line)

    return Lob(
        encounter,
        order,
        who,
        use,
        spot,
        floor,
        check=rated(ATTACK, "Attack", order.overrides, *own_reasons(encounter, who, use, band)),
        difficulty=rated("difficulty", "Difficulty", order.overrides, spot_level, far, rolled=False),
        risk=risk_of(encounter, who, use),
        obstacle=out_of_range(rules, use, band, line) if line.seen else f"{who.name} cannot see that spot.",
        note=f"{line.distance:.1f} m, {word(band)} distance.",
        panes=tuple(breakage.panes_before(encounter, who, spot, line, ("torso",))),
    )


def _target_preview(lob: Lob, target: FudgeCombatant, reached: BlastLine) -> TargetPreview:
    rules, among = lob.encounter.rules, lob.open_to_it(target, reached)
    damage = lob.damage(target, reached, unrolled(among))
    level = grade_for(rules.wounds, damage.total)
    wound = "no wound" if not level else "Out" if one_shot(target.character, rules) else name_of(rules, level)
    wound = "already out" if is_out(target.character, rules) else wound
    where = ", ".join(
        filter(None, (f"{reached.line.distance:.1f} m from the blast", perception.behind_what(reached.line)))
    )
    line = laid_open(reached.line) if lob.is_uncovered(target) else reached.line
    friend, through = lob.encounter.allied(lob.who, target), () if reached.in_the_open else among
    return TargetPreview(
        target.id, target.name, lob.chance, line, (damage,), f"{where}: {wound}", friend, through, outcome=wound
    )


def preview(encounter: FudgeEncounter, who: FudgeCombatant, order: Order) -> Preview:
    """The card for an explosive: its roll, its template and what it would do to each who is caught."""
    use, spot = use_for(encounter, who, order), spot_of(encounter, order)
    if spot is None or not use.weapon.blast:
        refusal = "Click a spot." if use.weapon.blast else "Choose an explosive."
        return Preview(use.weapon.name, use.choices, refusal=refusal)

    lob, radius = plan(encounter, order, spot), use.weapon.blast
    shape = template(encounter, who, use, spot, lob.floor)
    thirds = (view.Ring("range", spot, radius * third / 3) for third in (1, 2))
    return Preview(
        use.weapon.name,
        use.choices,
        (lob.check, lob.difficulty),
        tuple(_target_preview(lob, target, reached) for target, reached in lob.caught(spot)),
        None if lob.obstacle else lob.chance,
        "to land there",
        risks_shown(lob.risk),
        (lob.note_with_scatter, *breakage.notes_on_panes(lob.panes)),
        (view.ShapeFigure("template", shape), *thirds, view.Line("fire", (who.at, spot))),
        (lob.obstacle,) if lob.obstacle else (),
        cannot_use(encounter.rules, use),
    )


def _go_off(step: FudgeStep, lob: Lob, at: Point) -> None:
    """Wounds everyone whom the blast catches. No margin adds to its damage."""
    for target, reached in lob.caught(at):
        location = roll_uncalled(step, lob.who, target, lob.open_to_it(target, reached))
        damage = lob.damage(target, reached, location)
        level = grade_for(step.encounter.rules.wounds, damage.total)
        told, seen = inflict(step, target.id, [level], location) if level else ("no wound", f"{target.name} is unhurt")
        text = f"The blast catches {target.name}. Damage {damage.total}: {told}."
        step.log("wound", text, detail=damage.reasons(), target=target.id, effect=seen)
        awareness.notice(step, target.id, lob.who.id)

    # Panes, doors, props and walls take its damage too.
    toughness = step.encounter.rules.toughness
    things = breakage.things_in_blast(step.encounter, lob.who, at, lob.use.weapon.blast, toughness, lob.floor_at(at))
    breakage.damage_by_blast(step, lob.who, things, lob.force_at, toughness)
    lamps.put_out_by_blast(step, lob.who, at, lob.use.weapon.blast, lob.floor_at(at))


def come_to_rest(step: FudgeStep, lob: Lob, result: int, name: str) -> tuple[Point, str]:
    """Where a throw with this result ends up, and that in words."""
    # A miss scatters so many metres for each level missed and every 20 m thrown, towards an hour of the clock.
    who, at, where = lob.who, lob.spot, "It lands on the spot."
    if (short := lob.difficulty.total - result) > 0:
        hour = step.roll(
            Roll(f"Scatter of {who.name}'s {name}", _CLOCK, who.id, goal="for which way it scatters")
        ).total
        metres = short * step.encounter.rules.gunplay.scatter
        at, astray = blasts.scatter(step.encounter, who, at, hour * 30 - 90, metres, lob.floor)
        where = f"It scatters {astray:.0f} m towards {hour} o'clock."
        if lob.floor_at(at) != lob.floor:
            where += " It falls over the edge."
    return at, where


def log_throw(step: FudgeStep, lob: Lob, at: Point, act: str, text: str, strike: Strike) -> None:
    """Logs a throw that has come to rest on a spot. Onlookers are told the `act`, and the GM the `text`."""
    who, detail, floor = lob.who, lob.check.reasons(), lob.floor_at(at)
    step.log(
        "attack",
        when(step, who) + text,
        detail=detail,
        actor=who.id,
        act=act,
        path=(who.at, at),
        floor=floor,
        strike=strike,
    )


def explode(step: FudgeStep, lob: Lob) -> None:
    """Rolls for an explosive, scatters it on a miss, and sets it off."""
    who, use = lob.who, lob.use
    if hopeless(lob.check):
        step.log("action", f"{who.name} has taken on too many actions, and this one fails.", actor=who.id)
        return

    four = step.roll(lob.risk.rolls(who, lob.check.total)[0])
    if mishaps.suffer(step, who, use, lob.risk, lob.risk.read(four, None)):
        return

    result = lob.check.total + four.total
    at, where = come_to_rest(step, lob, result, use.weapon.name.lower())
    mishaps.expend(step, who.id, use, at)
    step.update_combatant(who.id, hiding=False)
    act = seen_doing(who, use)
    text = f"{act} the {use.weapon.name.lower()}: {verdict(result, lob.difficulty.total)}. {where}"
    log_throw(step, lob, at, act, text, Strike(form="blast", radius=use.weapon.blast))
    breakage.break_panes(step, who, lob.panes)
    _go_off(step, lob, at)
