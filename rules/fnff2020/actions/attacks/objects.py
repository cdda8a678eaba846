"""An attack on something that does not defend. It is immobile, and its size counts."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from maps.model.facts import LineOfFire
from maps.model.map import Point
from rules.battlefield.destruction.breakage import (
    StruckThing,
    break_panes,
    notes_on_panes,
)
from rules.dice.modifiers import Modifier
from rules.engine.orders import Choice, Preview, TargetPreview
from rules.firefight.combat.hits import Damage
from rules.firefight.combat.plan import offered
from rules.firefight.combat.range_bands import band_of, out_of_range, range_in_words
from rules.firefight.model.fight import vehicle_gait
from rules.fnff2020.actions.attacks.gun_choices import damage_in_words, gun_problem, mode_choices
from rules.fnff2020.actions.attacks.hand_to_hand import style_choice
from rules.fnff2020.combat import exchange, fumbles, modifiers
from rules.fnff2020.combat.attack import Attack, Shot
from rules.fnff2020.combat.damage import damage_of
from rules.fnff2020.combat.melee import Swing, Technique, swing_check, techniques
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Step
from rules.fnff2020.model.gear import Carried
from rules.model.events import Strike
from rules.model.view import Line


@dataclass(frozen=True)
class TargetObject:
    """A thing as the target of an attack."""

    name: str
    at: Point
    floor: int
    line: LineOfFire
    size: str
    suffer: Callable[[Fnff2020Step, int, Damage], None]
    """Does to it what so many hits of this damage do."""
    panes: tuple[StruckThing, ...]
    """The glass that a shot at it breaks on the way."""

    def modifiers(self, situation: Situation) -> list[Modifier]:
        table, thing = situation.rules.targets, situation.order.thing
        driven = thing is not None and vehicle_gait(situation.encounter, self.floor, thing) != "still"
        found = [] if driven else [Modifier("immobile", table.immobile, "Target immobile")]
        if self.size != "person":
            found.append(Modifier("size", getattr(table, self.size), f"{self.size.capitalize()} target"))
        return [*found, *modifiers.for_the_light(situation, self.line)]

    def log(self, step: Fnff2020Step, situation: Situation, verb: str, score: str, detail: str, strike: Strike) -> None:
        who = situation.who
        text, act, path = (
            f"{who.name} {verb} {self.name}: {score}.",
            f"{who.name} {verb.removesuffix(' at')}",
            (who.at, self.at),
        )
        step.log("attack", text, detail=detail, actor=who.id, act=act, path=path, floor=self.floor, strike=strike)

    def card(self, situation: Situation, title: str, shot: Shot, chance: float, band: int) -> Preview:
        row = TargetPreview(None, self.name.capitalize(), chance, None, (shot.needs,), range_in_words(self.line, band))
        flight = Line("fire", (situation.who.at, self.at))
        return Preview(title, checks=(shot.check,), targets=(row,), chance=chance, figures=(flight,))


def shoot_object(situation: Situation, title: str, gun: Carried, thing: TargetObject, *choices: Choice | None) -> Plan:
    who, rules = situation.who, situation.rules
    mode, how = mode_choices(situation, gun)
    if (band := band_of(thing.line, gun.range, rules)) is None or gun_problem(gun):
        return refused(title, gun_problem(gun) or out_of_range(situation, "That", gun.range), *choices, *how)
    more = (mode.modifier(band, rules), *modifiers.for_the_gun(situation, gun, band), *thing.modifiers(situation))
    check = modifiers.attack_check(situation, gun.skill, gun.accuracy, thing.line.in_front, *more)
    shot, harm = Shot(check, modifiers.number_to_meet(situation, band)), damage_of(gun, band, rules)
    attack, panes = Attack(who, gun, mode, (shot,)), thing.panes

    def run(step: Fnff2020Step) -> None:
        fired = exchange.roll_to_hit(step, attack, thing.at)
        working, strike = "\n".join(roll.working for roll in fired), exchange.strike_of(attack, fired)
        thing.log(step, situation, mode.verb, exchange.score_in_words(fired), working, strike)
        break_panes(step, who, panes)
        if strike.hits:
            thing.suffer(step, strike.hits, harm)
        exchange.suffer_mishaps(step, who, [roll.mishap for roll in fired], damage_of(gun, 1, rules))

    preview = replace(
        thing.card(situation, title, shot, shot.chance(rules), band),
        choices=offered(*choices, *how),
        risks=(fumbles.risk(gun, rules),),
        notes=(f"{damage_in_words(harm)}.", *notes_on_panes(panes)),
        breaches=exchange.hindrances(situation, gun),
    )
    return Plan(preview, run, hostile=True, rolls=mode.repeats)


def smash_object(
    situation: Situation, title: str, technique: Technique, thing: TargetObject, *choices: Choice | None
) -> Plan:
    who, harm = situation.who, technique.damage
    check = swing_check(situation, technique, thing.line, *thing.modifiers(situation))
    swing = Swing(who, technique, check, modifiers.number_to_meet(situation, 0))

    def run(step: Fnff2020Step) -> None:
        exchange.face_and_reveal(step, who, check, thing.at)
        lands, score, working, mishap = swing.roll(step)
        result = f"{'a hit' if lands else 'a miss'} ({score})"
        thing.log(step, situation, technique.verb, result, working, Strike(form="blow", hits=int(lands)))
        if lands and harm:
            thing.suffer(step, 1, harm)
        exchange.suffer_mishaps(step, who, [mishap], harm)

    preview = thing.card(situation, title, Shot(check, swing.against), swing.chance(situation.rules.die), 0)
    return Plan(replace(preview, choices=offered(*choices), notes=(f"{harm} damage.",)), run, hostile=True)


def blows_at_objects(situation: Situation) -> dict[str, Technique]:
    ways = techniques(situation, style_choice(situation).value)
    return {key: way for key, way in ways.items() if key in ("weapon", "kick", "strike")}
