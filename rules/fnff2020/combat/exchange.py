"""Playing an attack out, from the roll to the wounds, and showing it on the card beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from maps.base.words import listed, plural
from maps.model.body import ARMS, LOCATIONS, spoken
from maps.model.map import Point
from rules.battlefield import perception
from rules.battlefield.destruction.breakage import break_panes
from rules.battlefield.gunfire.in_the_way import bystander_row
from rules.battlefield.gunfire.locations import location_odds
from rules.dice.asking import Roll
from rules.dice.modifiers import Check
from rules.dice.notation import D10, parse
from rules.engine.orders import TargetPreview
from rules.firefight.actions.hiding import opponents_of
from rules.firefight.combat.ammunition import spend_rounds
from rules.firefight.combat.hits import Damage, Hit, Landed, roll_hits, seen_as
from rules.firefight.combat.range_bands import band_in_words, range_in_words
from rules.firefight.model.fight import holder_of
from rules.firefight.turn import aim
from rules.fnff2020.combat import damage, fumbles
from rules.fnff2020.combat.attack import Attack, Exposed, Shot
from rules.fnff2020.combat.cover import cover_on
from rules.fnff2020.combat.fumbles import Mishap
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Step, update_combat_state
from rules.fnff2020.model.gear import Carried
from rules.model.events import Form, Strike


@dataclass(frozen=True)
class Fired:
    """How one roll to hit went."""

    shot: Shot
    score: str
    working: str
    hits: int
    mishap: Mishap | None = None


def hindrances(situation: Situation, weapon: Carried) -> tuple[str, ...]:
    """The rules that using this weapon would break."""
    name, character, rules = situation.who.name, situation.character, situation.rules
    found = {
        f"{name} has {'only one' if character.sound(ARMS, rules) else 'no'} sound arm.": not character.can_wield(
            weapon, rules
        ),
        f"{name} is held, and must escape first.": holder_of(situation.encounter, situation.who.id) is not None,
    }
    return tuple(breach for breach, applies in found.items() if applies)


def target_preview(situation: Situation, exposed: Exposed, chance: float, *checks: Check) -> TargetPreview:
    """The card's row for someone who would be hit."""
    target, cover = exposed.target, exposed.cover
    note = range_in_words(cover.line, exposed.band)
    if stops := max(cover.stops.values(), default=0):
        note += f" (a layer of {stops})"
    friend, through = situation.encounter.allied(situation.who, target), () if exposed.called else cover.through
    band = band_in_words(exposed.band)
    return TargetPreview(target.id, target.name, chance, cover.line, checks, note, friend, through, band)


def bystander_previews(situation: Situation, shot: Shot) -> tuple[TargetPreview, ...]:
    """The card's warning for each who hides a part of the target, with the chance that one round hits them."""
    (exposed,), rules, shares = shot.exposed, situation.rules, dict[int, float]()
    places = location_odds(rules.locations, (exposed.called,) if exposed.called else LOCATIONS)
    for location, person in exposed.cover.people.items():
        shares[person.id] = shares.get(person.id, 0.0) + places.get(location, 0.0)
    encounter, chance = situation.encounter, shot.chance(rules)
    return tuple(
        bystander_row(encounter, situation.who, encounter.combatant(who), chance * share, False, True)
        for who, share in shares.items()
        if share
    )


def face_and_reveal(step: Fnff2020Step, who: Fnff2020Combatant, check: Check | None, towards: Point) -> None:
    """Turns the attacker to the target, and ends any hiding and any aim. An ambush lasts for the rest of the round."""
    if who.hiding:
        update_combat_state(step, who.id, surprises=tuple(foe.id for foe in opponents_of(step.encounter, who)))
    step.face(who.id, towards)
    step.update_combatant(who.id, hiding=False)
    aim.lose(step, who.id)
    if check and check.has("turning"):
        update_combat_state(step, who.id, turned=True)


def throw_check(step: Fnff2020Step, who: Fnff2020Combatant, check: Check, suffix: str = "") -> tuple[int, str]:
    """Rolls the die of an attack, and gives it with the working for the log."""
    die = step.encounter.rules.die
    (number,) = die.throw(step, [Roll(check.label + suffix, D10, who.id, purpose="attack", modifier=check.total)])
    return number, f"{check.label}: {die.spelled(number)}, {check.reasons()}"


def _fire(step: Fnff2020Step, attack: Attack, shot: Shot, suffix: str) -> Fired:
    """Rolls to hit once. The total must meet the number, and a 1 fails whatever is added to it."""
    rules, who = step.encounter.rules, attack.who
    number, working = throw_check(step, who, shot.check, suffix)
    if rules.die.fails(number):
        mishap = fumbles.fumble(step, who, attack.gun)
        return Fired(shot, "a 1 on the die", f"{working}\n{mishap.detail}", 0, mishap)

    total, needs = shot.check.total + number, shot.needs.total
    score, hits = f"{total} against {needs}", 0
    step.aside(f"{who.name} rolls {score}.")
    if total >= needs and attack.mode.kind == "burst":
        dice = parse(rules.automatic.burst_die)
        rolled = step.roll(Roll(f"Hits of {who.name}'s burst", dice, who.id, goal="for how many hit")).total
        hits = attack.mode.hits_of_burst(rolled, rules)
    elif total >= needs:
        hits = attack.mode.hits_by_margin(total - needs, rules)
    return Fired(shot, score, working, hits)


def roll_to_hit(step: Fnff2020Step, attack: Attack, towards: Point) -> list[Fired]:
    """Makes each roll of an attack until the gun is dropped or jams, and spends the rounds."""
    face_and_reveal(step, attack.who, attack.shots[0].check, towards)
    fired: list[Fired] = []
    spent = 0
    for shot in attack.shots * attack.mode.repeats:
        fired.append(_fire(step, attack, shot, f", roll {len(fired) + 1}" if fired else ""))
        stopped = (mishap := fired[-1].mishap) is not None and mishap.stops
        spent += 1 if stopped else attack.mode.rounds
        if stopped:
            break
    spend_rounds(step, attack.who.id, attack.who.character.in_hand, spent)
    return fired


def score_in_words(fired: Sequence[Fired]) -> str:
    """How the rolls at one target went, for the log: "6 hits (21 against 15)"."""
    hits = sum(roll.hits for roll in fired)
    result = "a miss" if not hits else "a hit" if hits == 1 else plural(hits, "hit")
    return f"{result} ({', then '.join(roll.score for roll in fired)})"


def strike_of(attack: Attack, fired: Sequence[Fired], radius: float = 0.0) -> Strike:
    """What the shots at one target looked like."""
    form: Form = "arrow" if attack.gun.skill == "archery" else "shot" if attack.mode.kind == "single" else "burst"
    rounds, hits = attack.mode.rounds * len(fired), sum(roll.hits for roll in fired)
    return Strike(form="shotgun" if attack.gun.scatters else form, rounds=rounds, hits=hits, radius=radius)


def suffer_mishaps(
    step: Fnff2020Step, who: Fnff2020Combatant, mishaps: Sequence[Mishap | None], harm: Damage | None
) -> None:
    """Logs what came of any fumbles, and wounds whomever they hit."""
    for mishap in filter(None, mishaps):
        fumbles.tell(step, who, mishap)
        if mishap.struck and harm:
            damage.inflict(step, roll_hits(step, who.id, [Hit(mishap.struck.id, harm, LOCATIONS)]))


def _on_the_way(step: Fnff2020Step, who: Fnff2020Combatant, exposed: Exposed, landed: Sequence[Landed]) -> list[Landed]:
    """A round that lands on a location which someone hides has hit them first, in the same place [house]."""
    found = []
    for landing in landed:
        if landing.hit.target == exposed.target.id and (person := exposed.cover.people.get(landing.spot[0])):
            cover = cover_on(step.encounter, perception.line_to(step.encounter, who, person))
            found.append(replace(landing, hit=Hit(person.id, exposed.damage, cover.among, cover.stops)))
    return found


def _effect(name: str, landed: Sequence[Landed]) -> str:
    return seen_as(name, landed) if landed else f"The attack misses {name}"


def play_out(step: Fnff2020Step, attack: Attack, towards: Point, pattern: float = 0.0) -> None:
    """Rolls an attack from start to finish, and logs it. A shotgun gives the width of its `pattern`."""
    who, verb = attack.who, attack.mode.verb
    act = f"{who.name} {verb.removesuffix(' at')}"
    step.aside(f"{act}.")
    fired = roll_to_hit(step, attack, towards)

    # Each hit rolls its location and its damage.
    landed = roll_hits(step, who.id, [one.hit for roll in fired for one in roll.shot.exposed for _ in range(roll.hits)])

    # The log tells of the attack before the wounds that it causes.
    strays: list[Landed] = []
    for shot in attack.shots:
        if not (own := [roll for roll in fired if roll.shot is shot]):
            continue
        score, detail = score_in_words(own), "\n".join(roll.working for roll in own)
        strike = strike_of(attack, own, pattern / 2)
        if pattern:
            text = f"{act}: {score}{'' if shot.exposed else ', with nobody in the way'}."
            step.log("attack", text, detail=detail, actor=who.id, act=act, path=(who.at, towards), strike=strike)
        for exposed in shot.exposed:
            target = exposed.target
            struck = [landing for landing in landed if landing.hit.target == target.id]
            effect = _effect(target.name, struck)
            if not pattern:
                strays += _on_the_way(step, who, exposed, struck)
                step.log(
                    "attack",
                    f"{who.name} {verb} {target.name}: {score}.",
                    detail=detail,
                    actor=who.id,
                    target=target.id,
                    act=act,
                    effect=effect,
                    path=(who.at, target.at),
                    strike=strike,
                )
            elif struck:
                text = f"{target.name} is in the pattern."
                step.log("attack", text, target=target.id, effect=effect, strike=strike.but(hits=len(struck)))

    for person in map(step.encounter.combatant, dict.fromkeys(stray.hit.target for stray in strays)):
        struck = [stray for stray in strays if stray.hit.target == person.id]
        places = listed(list(dict.fromkeys(spoken(stray.spot[0]) for stray in struck)))
        text = f"{person.name} is in the way, and takes {plural(len(struck), 'round')} in the {places}."
        step.log("attack", text, target=person.id, effect=seen_as(person.name, struck))

    break_panes(step, who, attack.panes)
    damage.inflict(step, [*strays, *landed])
    suffer_mishaps(step, who, [roll.mishap for roll in fired], damage.damage_of(attack.gun, 1, step.encounter.rules))
