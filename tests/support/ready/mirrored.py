"""Mirrored fights, in which the tactics meet a side that only advances and makes the plain attack."""

import math
from dataclasses import replace

from rules.actions.movement import Face
from rules.battlefield import bodies, distances, perception
from rules.battlefield.leads import told_of
from rules.engine.apply import preview
from rules.engine.systems import system_of
from rules.model.briefing import Goal, SideMemory
from rules.model.encounter import SIDES, Combatant
from rules.planning.alliances import foes_of
from rules.planning.rehearsal import Commander, Rehearsal
from rules.planning.tactics.acting import ChosenOrder
from rules.planning.tactics.go import Go
from rules.planning.tactics.ground.routes import Manoeuvre, Routes
from rules.planning.tactics.manoeuvre import Intent
from rules.planning.tactics.matchups import weapons_of

_KEPT_OF_A_SHEET = ("character", "size", "light", "senses")


class Plain(Commander):
    """It knows where every foe is, advances on the nearest until it has a fair attack at a useful range, and makes it.

    It reloads when it must. It runs only when a walk would leave it with no attack.
    """

    def intent(self, encounter, who, pressing):
        plan = self._advance(encounter, who) or Manoeuvre((who.at,), who.stance)
        return Intent(plan, weapons_of(encounter, who)[0], "", encounter.memory_of(who.side))

    def act(self, encounter, who, intent, pressing):
        tactics = system_of(encounter).tactics
        if (order := tactics.upkeep(encounter, who)) and _allowed(preview(encounter, order)):
            return Go(who.id, (), order), None
        for foe in distances.nearest_first(foes_of(encounter, who), who.at):
            if _chance(encounter, who, foe):
                turned = who.but(facing=distances.heading(who, foe.at))
                state = encounter.with_combatants(turned)
                label, order = tactics.attacks(state, turned, foe)[0]
                if _allowed(preview(state, order)):
                    ways = tactics.estimates(state, turned, foe, perception.line_to(state, turned, foe))
                    attack = _as_estimated(ways[0], order) if ways else None
                    return Go(who.id, (Face(who.id, turned.facing),), order), ChosenOrder(label, order, attack=attack)
        return Go(who.id, ()), None

    def answer(self, encounter, attack):
        return attack.order

    def _advance(self, encounter, who):
        foes, routes = distances.nearest_first(foes_of(encounter, who), who.at), Routes(encounter, who)
        useful = system_of(encounter).tactics.useful_range(encounter, who)
        if any(distances.apart(who, foe.at) <= useful and _chance(encounter, who, foe) >= 0.1 for foe in foes):
            return None
        if routes.allowance.left <= 0:
            return None
        for foe in (foe for foe in foes if foe.floor == who.floor):
            for most in (routes.allowance.free, math.inf):
                path = _towards(encounter, who, foe, most)
                if path and (math.isinf(most) or _chance(encounter, who.but(at=path[-1]), foe)):
                    return Manoeuvre(path, "standing", foe)
        return routes.to_floors({foe.floor for foe in foes} - {who.floor}, "")


def _as_estimated(way, order):
    """The plain attack with the defences that its target may answer it with."""
    answers = (replace(each, order=order.choosing(reaction=each.order.choices["reaction"])) for each in way.answers)
    return replace(way, order=order, answers=tuple(answers))


def _towards(encounter, who, foe, most):
    for blockers in ((), bodies.blockers(encounter, who, [foe.id])):
        path = Routes(encounter.but(zones=()), who, blockers).to_point(foe.at, 0.6 * (who.size + foe.size), most)
        if not (path and (met := bodies.foes_met(encounter, who, path))):
            return path
    return bodies.stopped(encounter, who, path, met[0][0])


def _chance(encounter, who, foe):
    line = perception.line_to(encounter, who, foe)
    seen = line.seen and line.light != "dark"
    return system_of(encounter).tactics.hit_chance(encounter.with_combatants(who), who, foe, line) if seen else 0


def _allowed(shown):
    return not (shown.refusal or shown.breaches or any(target.friend for target in shown.targets))


def mirrored(sample, cast):
    """The sample with the same people at both ends: as many of the side `cast` as each end has places for."""
    ends = [[who for who in sample.combatants if who.side == side.id] for side in sample.sides[:2]]
    people = []
    for side, places in zip(SIDES, ends, strict=True):
        for model, place, _ in zip(ends[cast], places, min(ends, key=len), strict=False):
            where = {"floor": place.floor, "at": place.at, "facing": place.facing}
            sheet = {name: getattr(model, name) for name in _KEPT_OF_A_SHEET}
            people.append(Combatant(id=len(people) + 1, name=f"{model.name}/{side.id}", side=side.id, **where, **sheet))
    sides = tuple(side.but(players=False, goal=Goal()) for side in SIDES)

    # The plain side always knows where its foes are. The tactics are told only where they begin.
    known = tuple(told_of(SideMemory(side=side.id), [who for who in people if who.side != side.id]) for side in sides)
    return sample.but(
        combatants=tuple(people), sides=sides, fight=None, zones=(), side_memories=known, reserves=(), triggers=()
    )


def contests(sample):
    """Four rehearsals, each with the name of the side that has the tactics: either cast, and from either end."""
    return [
        (Rehearsal(mirrored(sample, cast), 1, {other.id: Plain()}), side.name)
        for cast in (0, 1)
        for side, other in (SIDES, SIDES[::-1])
    ]
