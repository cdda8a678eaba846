"""Where a shooter stands: the place from which it does most harm for the least in return.

Every position is scored from its prospects. Only the best few are tried against the real line of fire.
"""

import math
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from maps.base.arrays import Bools, Floats
from maps.model.body import HEIGHT, Stance
from maps.model.grid import bearing, towards
from maps.model.map import Point
from rules.battlefield import distances, perception
from rules.model.encounter import Combatant
from rules.planning.tactics.beliefs import Beliefs
from rules.planning.tactics.ground.positions import PathCosts
from rules.planning.tactics.ground.routes import Manoeuvre, Routes
from rules.planning.tactics.matchups import ArmedSheet
from rules.planning.tactics.prospects import UNSEEN, Prospects
from rules.planning.tactics.weapons import LATER

_STANCES: tuple[Stance, ...] = ("standing", "crouching")
_WAITING = "there is no shot to take yet, and this spot will do"
_TRIED = 6
_GOOD_ENOUGH = 0.85
"""A position is taken once it proves to be worth this share of what the next might be."""
_SAME_LINE = math.cos(math.radians(10))
"""A foe has much the same cover from all positions within this angle of one another."""
_CAUTION = 0.17
"""The harm each go at which a position is worth half as much."""
_FOR_FRIENDS = 0.3
"""How much of the danger to its friends is added to that, so that it does not sit safe while they are shot."""
_SETTLED = 1.2
"""How many times better another position must be, for the GM to be asked to move a figure that has a shot."""
_WORTH_A_MOVE = 0.05
"""The harm each go that a move must also add to its attack, or spare it."""
_NEXT_GO = 0.35
"""What a position is worth if it gives no shot until the next go, when the foe may have moved."""
_RASH = 0.3
"""What a run is worth if it ends in more harm than it does. The foe had better do the running."""
_CROUCHING = 0.98
_PAST_A_FRIEND = 0.1
_IN_A_FRIENDS_FIRE = 0.4
_LIE_DOWN_BEYOND = 10.0
_OPEN = 0.8
_KEEPS_OFF = 2 * distances.ARMS_LENGTH
"""The metres that one who cannot fire in this go leaves between itself and any foe."""
_NEGLIGIBLE = 0.005
_DUCKED = 0.3
"""Ducking is enough if it leaves no more than this share of the danger."""
_SAFER = 0.6
"""Cover is worth going to if it leaves no more than this share of the danger."""
_SAFER_AFTER_A_SHOT = 0.2
"""The same for one who has just fired, and would have to step out again for the next shot."""
_WHOLE_WALK = 0.3
"""The share of the danger that it would rather keep than go a whole walk from where it has a shot."""


class _Shot(NamedTuple):
    """A position from which to attack a foe."""

    score: float
    position: int | None
    """None is where it stands."""
    stance: Stance
    foe: Combatant


def _is_in_line(start: Point, heading: float, metres: float, at: Point, width: float) -> bool:
    turn, apart = math.radians(bearing(start, at) - heading), math.dist(start, at)
    return 0 < apart * math.cos(turn) < metres and abs(apart * math.sin(turn)) < width


@lru_cache(1024)
def _left_after_the_way(ways: PathCosts, walk: float, run: float, after_a_run: float) -> tuple[Floats, Floats]:
    """The share of each position's worth that the way there leaves, and the same if a run there would be rash."""
    goes = np.minimum(ways.cost / min(max(run, 1e-6), 1e9), 200)
    running = np.where(goes <= 1, max(0.9 * after_a_run, _NEXT_GO), _NEXT_GO * LATER ** (goes - 1))
    left = np.where(ways.cost <= walk, 1 - 0.1 * goes, (running, _RASH * running)) * np.isfinite(ways.cost)
    return left[0].astype(np.float32), left[1].astype(np.float32)


class ShootingPositions:
    """The choice of position for one shooter with one weapon."""

    def __init__(
        self, beliefs: Beliefs, routes: Routes, profile: ArmedSheet, allowed: Bools | None = None, fixed: bool = False
    ) -> None:
        """It keeps to the positions that are `allowed`, and if `fixed` to where it stands."""
        self._beliefs, self._routes, self._profile, self._allowed = beliefs, routes, profile, allowed
        self._fixed, self._positions = fixed, routes.positions
        self._here = self._positions.nearest(beliefs.who.at)
        self._prospects = Prospects(beliefs, routes, profile)
        self._foes = self._prospects.foes

    def best(self, attacks: bool = True) -> Manoeuvre | None:
        """The move to the best position that has a shot. None if no position that was tried has one.

        Unless it `attacks` in this go, it keeps out of sight on the way.
        """
        if not self._foes:
            return None
        offence, danger = self._prospects.offence(), self._prospects.danger_when_facing()
        scores = offence / (danger + _CAUTION + _FOR_FRIENDS * self._prospects.danger_to_friends())
        scores[:, 1] *= _CROUCHING
        stay, share = self._from_here(scores)
        if self._fixed:
            return stay and self._manoeuvre(stay, attacks)
        if stay:
            # Each move is a figure for the GM to pick up, so it must be clearly worth it.
            scores *= scores > _SETTLED * stay.score
            if not self._beliefs.bold:
                place = self._foes.index(stay.foe), _STANCES.index(stay.stance), self._here
                scores *= (offence > share * offence[place] + _WORTH_A_MOVE) | (danger < danger[place] - _WORTH_A_MOVE)
        found = (self._elsewhere(scores, _SETTLED * stay.score if stay else 0.0) if scores.any() else None) or stay
        return found and self._manoeuvre(found, attacks)

    def shelter(self, fires: bool = False) -> Manoeuvre | None:
        """A place or stance within a walk that is much safer, once it has acted. It may be that it `fires`."""
        who, routes, here = self._beliefs.who, self._routes, self._here
        if here is None or not self._foes or who.stance == "prone":
            return None
        danger, lit = self._prospects.danger, self._prospects.lit

        # The flash of its gun shows it in the dark until it moves.
        flash = 1 / UNSEEN if lit is not None and not lit[here] and (fires or who.muzzle_flash) else 1
        if (now := flash * danger[_STANCES.index(who.stance), here]) < _NEGLIGIBLE:
            return None
        if flash * danger[1, here] <= _DUCKED * now:
            return Manoeuvre((who.at,), "crouching", None, "to keep out of the line of fire")
        most = (_SAFER_AFTER_A_SHOT if fires else _SAFER) * now - _WORTH_A_MOVE
        if self._fixed or routes.allowance.free < who.size or most < 0:
            return None
        safer = routes.vacant & (routes.cost <= routes.allowance.free) & (danger[1] <= most)
        if not safer.any():
            return None

        # A foe may take a few steps too, so the edge of what hides it is worth less than the middle.
        around = self._positions.among_neighbours(danger[1]) / np.maximum(self._positions.neighbours, 1)
        costs = (danger[1] + around) / now + _WHOLE_WALK * routes.cost / routes.allowance.free
        index = int(np.where(safer, costs, np.inf).argmin())
        stance: Stance = "crouching" if danger[1, index] < danger[0, index] else "standing"
        return Manoeuvre(routes.to_position(index), stance, self._foes[0], "to keep out of the line of fire", True)

    def _from_here(self, scores: Floats) -> tuple[_Shot | None, float]:
        """The best shot from where it stands, and the share of its worth on open ground that it proves to have."""
        here, found, kept = self._here, None, 0.0
        if here is None or not (self._allowed is None or self._allowed[here]):
            return found, kept
        hopes = scores[:, :, here]
        for place in np.argsort(-hopes, axis=None, kind="stable").tolist():
            number, row = divmod(place, len(_STANCES))
            if (best := found.score if found else 0.0) >= _GOOD_ENOUGH * hopes[number, row]:
                break
            share = self._proves(self._beliefs.who.but(stance=_STANCES[row]), self._foes[number])
            if (real := share * float(hopes[number, row])) > best:
                found, kept = _Shot(real, None, _STANCES[row], self._foes[number]), share
        return found, kept

    def _elsewhere(self, scores: Floats, to_beat: float) -> _Shot | None:
        """The best shot from another position, if one of the few that are tried beats this score."""
        scores, found = scores * self._getting_there(), None
        hopes = scores.copy()
        for _ in range(_TRIED):
            place, index = divmod(int(hopes.argmax()), len(self._positions.points))
            number, row = divmod(place, len(_STANCES))
            if to_beat >= (_GOOD_ENOUGH if found else 1) * hopes[number, row, index]:
                break
            foe, there = self._foes[number], self._beliefs.who.but(at=self._positions.at(index), stance=_STANCES[row])
            share = self._proves(there, foe)
            if (real := share * float(scores[number, row, index])) > to_beat:
                to_beat, found = real, _Shot(real, index, _STANCES[row], foe)
            # What spoils a shot spoils those along the same line, but one who stands may see over it.
            scores[number, row:, index] = hopes[number, row:, index] = 0
            if share < _GOOD_ENOUGH:
                spoiled = self._in_line_with(foe, there.at)
                np.multiply(scores[number, row:], max(share, _NEXT_GO), hopes[number, row:], where=spoiled)
        return found

    def _in_line_with(self, foe: Combatant, at: Point) -> Bools:
        """The positions that lie the same way from a foe as a point does, and are not within reach of the foe."""
        offsets, apart = self._positions.bearings_from(foe.at)
        along = towards((0.0, 0.0), bearing(foe.at, at), 1.0) @ offsets
        return np.asarray((along >= _SAME_LINE * apart) & (apart > distances.ARMS_LENGTH))

    def _getting_there(self) -> Floats:
        """The share of each position's worth that is left after the time that it takes to get there."""
        routes, allowance, after_a_run = self._routes, self._routes.allowance, self._after_a_run
        with_caution, rashly = _left_after_the_way(routes.ways, allowance.free, allowance.left, after_a_run)
        harm = after_a_run * reduce(np.maximum, (facing.offence for facing in self._prospects.facings))
        usable = routes.vacant if self._allowed is None else routes.vacant & self._allowed
        return np.asarray(np.where(self._prospects.danger > harm, rashly, with_caution) * usable)

    @property
    def _after_a_run(self) -> float:
        """The share of its harm that a run leaves. One who has moved already may have no action to spare for it."""
        return 0.0 if self._routes.allowance.used else self._prospects.ours(self._foes[0]).after_a_run

    def _manoeuvre(self, shot: _Shot, attacks: bool) -> Manoeuvre:
        who, (_, index, stance, foe) = self._beliefs.who, shot
        if index is None:
            if self._lies_down(foe):
                return Manoeuvre((who.at,), "prone", foe, "there is no cover")
            if not attacks:
                lower = min(stance, who.stance, key=HEIGHT.__getitem__)
                return Manoeuvre((who.at,), lower, foe, _WAITING, for_cover=True)
            return Manoeuvre((who.at,), stance, foe, for_cover=True)
        cost, allowance, danger = self._routes.cost[index], self._routes.allowance, self._prospects.danger[1]
        safe_here = self._here is not None and danger[self._here] < danger[index] + _WORTH_A_MOVE
        if not attacks and safe_here and cost <= self._profile.walk and not self._beliefs.bold:
            return Manoeuvre((who.at,), who.stance, foe, _WAITING)
        fires = attacks and cost <= (allowance.left if self._after_a_run > _NEXT_GO else allowance.free)
        if not fires and (stop := self._by_bounds(index)) != index:
            if stop is None:
                return Manoeuvre((who.at,), who.stance, foe, "going nearer would leave no time to fire")
            path, hidden = self._routes.to_position(stop), danger[stop] < _NEGLIGIBLE
            if hidden:
                return Manoeuvre(path, "crouching", foe, "to get nearer under cover", True)
            return Manoeuvre(path, "standing", foe, f"to get a shot at {foe.name} in the next go")
        path, at = self._routes.to_position(index), self._positions.at(index)
        arrives = path[-1] == at
        return Manoeuvre(path, stance if arrives else "standing", foe, self._why(index, stance, foe), arrives)

    def _by_bounds(self, index: int) -> int | None:
        """Where to stop on a way that gives no shot in this go: out of sight if it can, and never next to a foe."""
        routes, danger = self._routes, self._prospects.danger[1]
        way = [step for step in routes.way(index) if routes.cost[step] <= routes.allowance.left and routes.vacant[step]]
        foes = [foe.at for foe in self._beliefs.foes if foe.floor == self._beliefs.who.floor]
        clear = [step for step in way if all(math.dist(foe, self._positions.at(step)) > _KEEPS_OFF for foe in foes)]
        hidden = [step for step in clear if danger[step] < _NEGLIGIBLE]
        if hidden and hidden[-1] != way[-1] and not self._beliefs.bold:
            return hidden[-1]
        return index if clear[-1:] == way[-1:] else next(reversed(clear), None)

    def _why(self, index: int, stance: Stance, foe: Combatant) -> str:
        here, facings, lit = self._here, self._prospects.facings, self._prospects.lit
        if here is None or not any(facing.offence[:, here].any() for facing in facings):
            return f"to get a shot at {foe.name}"
        if any(self._positions.inside(shape)[here] for shape in self._routes.avoided):
            return "to get out of the suppressive fire"
        if lit is not None and lit[index] < lit[here]:
            return "it is darker there"
        danger = np.asarray(sum(facing.danger for facing in facings))
        if danger[_STANCES.index(stance), index] < 0.8 * danger[:, here].min():
            nearest = self._foes[0]
            return (
                f"to keep away from {nearest.name}"
                if self._prospects.theirs(nearest).melee
                else "the cover is better there"
            )
        return "the shot is better from there"

    def _lies_down(self, foe: Combatant) -> bool:
        """In the open and far from everyone, it goes prone if the rules reward that and it keeps its shot."""
        beliefs, who = self._beliefs, self._beliefs.who
        if self._here is None or distances.apart(who, beliefs.foes[0].at) < _LIE_DOWN_BEYOND or beliefs.bold:
            return False
        exposed = self._prospects.facings[self._foes.index(foe)].shown[1, self._here] > _OPEN
        if not (exposed and self._prospects.theirs(foe).prone_helps):
            return False
        return self._proves(who.but(stance="prone"), foe) >= 0.95 * self._proves(who.but(stance="standing"), foe) > 0

    def _proves(self, there: Combatant, foe: Combatant) -> float:
        """The share of its worth on open ground that a shot from there really has."""
        shown = perception.share_made_out(self._beliefs.encounter, there.but(facing=bearing(there.at, foe.at)), foe)
        if not shown:
            return 0.0
        share = float(self._prospects.ours(foe).through_cover(shown))
        if self._friend_in_the_way(there.at, foe):
            return _PAST_A_FRIEND * share
        return _IN_A_FRIENDS_FIRE * share if self._in_a_friends_fire(there.at) else share

    def _friend_in_the_way(self, at: Point, foe: Combatant) -> bool:
        """Whether a friend is so near the line to a foe that a pattern or a near miss could hit it."""
        heading, metres = bearing(at, foe.at), distances.apart(foe, at)
        friends = (friend for friend in self._beliefs.side if friend.floor == foe.floor)
        return any(_is_in_line(at, heading, metres, friend.at, friend.size) for friend in friends)

    def _in_a_friends_fire(self, at: Point) -> bool:
        """Whether a spot lies between a friend and the foe that it is facing."""
        who = self._beliefs.who
        for friend in self._beliefs.friends:
            nearest = min(distances.apart(friend, foe.at) for foe in self._foes)
            if friend.floor == who.floor and _is_in_line(friend.at, friend.facing, nearest, at, who.size):
                return True
        return False
