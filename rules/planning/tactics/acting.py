"""What a combatant does from where it stands: ready a weapon, attack, aim, suppress, give aid or defend."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.actions.movement import Face
from rules.battlefield import distances, perception
from rules.engine.apply import preview
from rules.engine.orders import Order, Preview
from rules.engine.protocols.options import Estimate
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.planning.tactics.beliefs import Beliefs
from rules.planning.tactics.ground.routes import Manoeuvre
from rules.planning.tactics.matchups import Matchup, Weapon, hurt, profile_of, rate, weapons_of
from rules.planning.tactics.weapons import caught_with, priority

_CONSIDERED = 4
_GOOD_ENOUGH = 0.75
"""A target is taken once it proves to be worth this share of what the next might be."""
_RISK_TO_FRIENDS = 0.25
"""The most chance of hitting a friend in the way that is taken, as a share of the chance to hit the foe."""
_LONG_SHOT = 0.35
"""With a better chance than this, only someone hidden stops to aim."""
_SUPPRESSING = 0.6
"""What a hit from suppressive fire is worth, as a share of an attack in the open."""
_LIKELY = 0.75
"""The chance that suppression is hoped to have, before its card is drawn up."""
_BUNCHED = 2.5
"""Foes within this many metres of one another can be suppressed together."""
_DEFENDING = 0.3
"""What harm that it is spared is worth, as a share of harm that it does."""
_FAIR_AID = 0.2


@dataclass(frozen=True)
class ChosenOrder:
    """The order that the tactics have picked."""

    label: str
    order: Order
    why: str = ""
    turning: tuple[Face, ...] = ()
    """It turns to its target first."""
    attack: Estimate | None = None
    chance: float | None = None
    free: bool = False
    """It does not end the go."""
    lets_move: bool = False
    """It is the last action of the go, and a move afterwards would not spoil it."""
    moves_later: bool = False
    """It is only declared, and the move afterwards must wait until it has landed."""
    retreat: Manoeuvre | None = None


def choose_order(
    beliefs: Beliefs, weapon: Weapon, why_weapon: str = "", first: int | None = None
) -> ChosenOrder | None:
    """The best thing to do that breaks no rule. It tries `first`, the foe that it moved against, before the others."""
    encounter, who = beliefs.encounter, beliefs.who
    drawing, drawn = weapon.armament.drawing, f"Draw the {weapon.armament.name.lower()}"
    if drawing and (chosen := _allowed(encounter, drawing, why_weapon, drawn)):
        return replace(chosen, lets_move=not drawing.then_move)
    if (order := system_of(encounter).tactics.upkeep(encounter, who)) and (chosen := _allowed(encounter, order)):
        return replace(chosen, lets_move=not order.then_move)
    attack = best_attack(beliefs, first)
    return (
        _suppression(beliefs, attack)
        or (attack and (_aim(beliefs, attack) or _defence(beliefs, attack) or attack))
        or _aid(beliefs)
        or _defence(beliefs, None)
    )


def best_attack(beliefs: Beliefs, first: int | None = None) -> ChosenOrder | None:
    """The attack that is worth most, of those that break no rule and are no great risk to a friend."""
    encounter, who = beliefs.encounter, beliefs.who
    blast = weapons_of(encounter, who)[0].armament.blast
    weights = {
        foe.id: priority(beliefs, foe) * (caught_with(beliefs, foe, blast) if blast else 1) for foe in beliefs.foes
    }
    hopes = [
        (weights[foe.id] * max(_ours(beliefs, foe).at(distances.apart(who, foe.at)), 1e-6), foe)
        for foe in _in_range(beliefs)
    ]
    hopes.sort(key=lambda pair: (pair[1].id != first, -pair[0]))

    found: list[tuple[float, Estimate, Encounter]] = []
    for hope, foe in hopes:
        if len({estimate.order.target for _, estimate, _ in found}) >= _CONSIDERED:
            break
        if hope > 0 and not (found and max(worth for worth, _, _ in found) >= _GOOD_ENOUGH * hope):
            found += [(weights[foe.id] * rate(way), way, state) for way, state in _ways(beliefs, foe)]

    for worth, way, state in sorted(found, key=lambda choice: -choice[0]):
        # Only a battle can be worth less than nothing, as it may go against whoever starts it.
        if way.chance and (worth >= 0 or beliefs.bold) and _is_safe(shown := preview(state, way.order)):
            turning = () if state is encounter else (Face(who.id, state.combatant(who.id).facing),)
            rivals = [other for _, other, _ in found if other.order.target == way.order.target and other is not way]
            # An attack that is only declared would be lost by stepping out of sight before it lands.
            waits = shown.button == "Declare"
            chosen = ChosenOrder(way.label, way.order, _why_this_way(way, rivals), turning, way, shown.chance)
            return replace(chosen, lets_move=way.last and not waits, moves_later=waits and way.moves_after_landing)
    return None


def answer_to(encounter: Encounter, attack: Estimate) -> Order:
    """The attack's order, with the defence out of turn that its target chooses, if one is worth the go it costs."""
    if not attack.answers:
        return attack.order
    target = encounter.combatant(attack.order.target)
    best, ours = min(attack.answers, key=lambda answer: answer.harm), profile_of(encounter, target)
    foe = encounter.combatant(attack.order.actor)
    others = (other for other in encounter.combatants if other.id != foe.id and not encounter.allied(target, other))

    # The defence stands against everyone else who is in reach.
    system = system_of(encounter)
    more = sum(
        distances.adjacent(encounter, target, other) and not system.condition(encounter, other).out for other in others
    )
    saved = (attack.harm - best.harm) * (1 + more)
    return best.order if saved > ours.against(profile_of(encounter, foe)).best else attack.order


def patients(beliefs: Beliefs) -> Iterator[tuple[Combatant, Order]]:
    """The friends who need aid, the nearest first, each with the order to give it."""
    encounter, who, tactics = beliefs.encounter, beliefs.who, system_of(beliefs.encounter).tactics
    friends = (other for other in encounter.combatants if other.id != who.id and encounter.allied(who, other))
    for friend in distances.nearest_first(friends, who.at):
        if order := tactics.ploy(encounter, who, "aid", friend):
            yield friend, order


def _ours(beliefs: Beliefs, foe: Combatant) -> Matchup:
    return profile_of(beliefs.encounter, beliefs.who).against(profile_of(beliefs.encounter, foe))


def _in_range(beliefs: Beliefs) -> Iterator[Combatant]:
    encounter, who = beliefs.encounter, beliefs.who
    for foe in beliefs.foes:
        near = distances.apart(who, foe.at) <= _ours(beliefs, foe).reach or distances.adjacent(encounter, who, foe)
        if near and perception.may_perceive(encounter, who, foe):
            yield foe


def _ways(beliefs: Beliefs, foe: Combatant) -> list[tuple[Estimate, Encounter]]:
    """Each way to attack a foe that it sees, with things as they stand once it has turned to the foe."""
    encounter, who = beliefs.encounter, beliefs.who
    if foe.id in beliefs.misplaced:
        return []
    # Armies in contact can give battle round a house, or at night.
    army = system_of(encounter).condition(encounter, who).army
    if not (army or perception.share_made_out(encounter, who, foe)):
        return []
    turned = who if distances.in_front(who, foe.at) else who.but(facing=distances.heading(who, foe.at))
    state = encounter if turned is who else encounter.with_combatants(turned)
    line = perception.line_to(state, turned, foe)
    if not (army or line.made_out):
        return []
    return [(way, state) for way in system_of(encounter).tactics.estimates(state, turned, foe, line)]


def _why_this_way(way: Estimate, rivals: list[Estimate]) -> str:
    if any(rival.harm > way.harm and rival.spends > way.spends for rival in rivals):
        return "more rounds would add little and empty the gun"
    return "it is worth the extra rounds" if any(rival.spends < way.spends for rival in rivals) else ""


def _is_safe(shown: Preview) -> bool:
    risk = sum(bystander.chance or 0 for bystander in shown.bystanders if bystander.friend)
    reckless = risk > _RISK_TO_FRIENDS * (shown.chance or 0)
    return not (shown.refusal or shown.breaches or reckless or any(target.friend for target in shown.targets))


def _allowed(encounter: Encounter, order: Order, why: str = "", label: str = "") -> ChosenOrder | None:
    shown = preview(encounter, order)
    return None if shown.refusal or shown.breaches else ChosenOrder(label or shown.title, order, why, free=shown.free)


def _aim(beliefs: Beliefs, chosen: ChosenOrder) -> ChosenOrder | None:
    """Aiming costs an attack, so it must more than double the next, unless nobody can shoot back meanwhile.

    One who has just had to move for a shot takes it, and so does one whom a foe could reach in the meantime.
    """
    encounter, who, now = beliefs.encounter, beliefs.who, chosen.attack
    if now is None or (now.chance > _LONG_SHOT and not who.hiding):
        return None
    if not who.hiding and distances.apart(who, beliefs.foes[0].at) < 2 * profile_of(encounter, beliefs.foes[0]).walk:
        return None
    tactics, foe = system_of(encounter).tactics, encounter.combatant(chosen.order.target)
    if system_of(encounter).allowance(encounter, who).used or (aiming := tactics.aiming(encounter, who, foe)) is None:
        return None
    order, aimed = aiming
    steady = aimed.combatant(who.id)
    later = max(map(rate, tactics.estimates(aimed, steady, foe, perception.line_to(aimed, steady, foe))), default=0.0)
    if later > rate(now) * (1.4 if who.hiding else 2 / (1 + now.spends)):
        return _allowed(encounter, order, "nobody has noticed yet" if who.hiding else "the shot is too poor without")
    return None


def _suppression(beliefs: Beliefs, attack: ChosenOrder | None) -> ChosenOrder | None:
    """It suppresses foes who are bunched together, or one who has ducked or could do more harm than it can itself."""
    encounter, who, tactics = beliefs.encounter, beliefs.who, system_of(beliefs.encounter).tactics
    if not beliefs.friends and len(beliefs.foes) < 2:
        return None
    if attack and distances.adjacent(encounter, who, beliefs.foes[0]):
        return None
    to_beat, pins = rate(attack.attack) if attack and attack.attack else 0.0, tactics.suppression_pins

    def worth(foe: Combatant, chance: float) -> float:
        ours = _ours(beliefs, foe).at(distances.apart(who, foe.at))
        if not pins:
            return _SUPPRESSING * chance * ours
        # Pinning a foe down gains nothing unless a friend makes use of the time.
        return chance * _threat(beliefs, foe) * bool(beliefs.friends) + (1 - chance) * ours

    def bunch(foe: Combatant) -> list[Combatant]:
        return [one for one in beliefs.foes if one.floor == foe.floor and distances.apart(one, foe.at) <= _BUNCHED]

    marks = [foe for foe in beliefs.foes[:_CONSIDERED] if perception.may_perceive(encounter, who, foe)]
    if not marks or tactics.ploy(encounter, who, "suppress", marks[0]) is None:
        return None
    hopes = [(sum(worth(other, _LIKELY) for other in bunch(foe)), foe) for foe in marks]
    for hope, foe in sorted(hopes, key=lambda pair: -pair[0])[:2]:
        if hope <= to_beat or (order := tactics.ploy(encounter, who, "suppress", foe)) is None:
            return None
        shown = preview(encounter, order)
        under = [(other, row.chance or 0) for row in shown.targets for other in beliefs.foes if other.id == row.target]
        if under and sum(worth(*each) for each in under) >= to_beat and _is_safe(shown):
            why = "they are bunched together" if len(under) > 1 else "to keep that head down"
            return ChosenOrder(f"Suppress the ground round {foe.name}", order, why)
    return None


def _threat(beliefs: Beliefs, foe: Combatant) -> float:
    """What a foe could do next to whoever is nearest, after half a walk. A declared attack is past stopping."""
    encounter, theirs = beliefs.encounter, profile_of(beliefs.encounter, foe)
    if system_of(encounter).declared(encounter, foe):
        return 0.0
    prey = distances.nearest_first((beliefs.who, *beliefs.friends), foe.at)[0]
    metres = max(distances.apart(prey, foe.at) - theirs.walk / 2, 0)
    return theirs.against(profile_of(encounter, prey)).at(metres) * (1 - hurt(encounter, foe))


def _aid(beliefs: Beliefs) -> ChosenOrder | None:
    for patient, order in patients(beliefs):
        if not distances.adjacent(beliefs.encounter, beliefs.who, patient):
            return None
        shown = preview(beliefs.encounter, order)
        if not (shown.refusal or shown.breaches) and (shown.chance or 0) >= _FAIR_AID:
            return ChosenOrder(shown.title, order, "there is nobody to attack", chance=shown.chance, free=shown.free)
    return None


def _defence(beliefs: Beliefs, attack: ChosenOrder | None) -> ChosenOrder | None:
    """It defends when it has nothing better to do, or when it draws the fire and leaves its friends free to attack."""
    encounter, who = beliefs.encounter, beliefs.who
    if not beliefs.foes or (attack and (beliefs.bold or not beliefs.friends)):
        return None
    if attack and system_of(encounter).allowance(encounter, who).used:
        return None
    ours, saved = profile_of(encounter, who), 0.0
    for foe in beliefs.foes[:_CONSIDERED]:
        theirs, metres = profile_of(encounter, foe), distances.apart(who, foe.at)
        # A foe is taken to go for whoever is nearest.
        if not attack or all(metres < distances.apart(friend, foe.at) for friend in beliefs.friends):
            matchup = theirs.against(ours)
            coming = matchup.at(metres if attack else max(metres - theirs.walk, 0)) * (1 - hurt(encounter, foe))
            saved += coming * (1 - matchup.against_a_defence)
    if saved * _DEFENDING <= (rate(attack.attack) if attack and attack.attack else 0.0):
        return None
    order = system_of(encounter).tactics.ploy(encounter, who, "defend", beliefs.foes[0])
    why = "to draw their fire, as an attack would do less" if attack else "there is no attack to make"
    chosen = _allowed(encounter, order, why) if order else None
    return replace(chosen, free=False) if chosen else None
