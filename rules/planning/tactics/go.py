"""A whole go as one action, and the two halves in which the tactics decide it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from typing import ClassVar

from maps.base.errors import Refusal
from rules.actions.briefings import GiveUp
from rules.actions.fight import Act, Pass
from rules.actions.movement import Face, Move, TakeStance
from rules.battlefield import leads
from rules.engine.apply import Action, out_of_turn, own_dice, turn_of
from rules.engine.orders import Order
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.model.briefing import SideMemory
from rules.model.encounter import Combatant, Encounter
from rules.planning.tactics.acting import ChosenOrder, best_attack, choose_order
from rules.planning.tactics.beliefs import Beliefs, beliefs_of
from rules.planning.tactics.ground.routes import actions_for
from rules.planning.tactics.manoeuvre import Intent, take_cover
from rules.planning.tactics.matchups import weapons_of
from rules.planning.tactics.weapons import caught_with, weapon_for


@dataclass(frozen=True)
class Go:
    """A whole go as one action. Whoever is stopped on the way does nothing more, and the GM takes over."""

    who: int
    moves: tuple[Action, ...]
    order: Order | None = None
    ends: bool = True
    """Without an order, it passes."""
    memory: SideMemory | None = None
    """What its side has learned from its looking round."""
    afterwards: tuple[Action, ...] = ()
    """What it does once the order is carried out, if it is still its go."""
    previewed: bool = False
    """The tactics have just seen the order's card, and it allowed the order, so it need not be drawn up again."""
    label: ClassVar[str] = "the suggested go"

    def run(self, step: Step) -> None:
        if self.memory and self.memory is not step.encounter.memory_of(self.memory.side):
            step.encounter = step.encounter.with_memory(self.memory)
        if not self._gets_through(step, self.moves):
            return
        if self.order:
            if self.previewed:
                system_of(step.encounter).perform(step, self.order)
            else:
                Act(self.order).run(step)
            if not self.order.then_move:
                return
            if out_of_turn(step.encounter, self.who):
                # The attacks that land with its own may leave it unable to do as it meant.
                if self.afterwards and self._goes_on_after_landing(step):
                    with suppress(Refusal):
                        self._finish(step)
                return
        self._finish(step)

    def _finish(self, step: Step) -> None:
        if self._gets_through(step, self.afterwards) and self.ends:
            Pass((self.who,)).run(step)

    def _goes_on_after_landing(self, step: Step) -> bool:
        """Lets the declared attacks land, if its own was the last, and gives whether the same go is still its own."""
        system, before = system_of(step.encounter), turn_of(step.encounter)
        if before is None or not system.declared(step.encounter, step[self.who]):
            return False
        system.settle(step)
        after = turn_of(step.encounter)
        return after is not None and after.clock == before.clock and self.who in after.acting

    def _gets_through(self, step: Step, moves: tuple[Action, ...]) -> bool:
        for move in moves:
            move.run(step)
            if isinstance(move, Move) and step[self.who].at != move.through[-1]:
                return False
            # Turning or a change of stance cannot cost a go, unless there is suppressive fire to rise into.
            if (step.encounter.zones or not isinstance(move, TakeStance | Face)) and out_of_turn(
                step.encounter, self.who
            ):
                return False
        return True


def moving(encounter: Encounter, who: Combatant, intent: Intent) -> Go:
    """The first half of a go: a change of weapon that takes no action, the move, and giving up at the end of it."""
    moves, armament = actions_for(encounter, who, intent.plan), intent.weapon.armament
    if armament.drawing and not (armament.delay or intent.running_away):
        moves.insert(0, Act(armament.drawing))
    if intent.gives_up:
        moves.append(GiveUp(who.id, intent.gives_up))
    return Go(who.id, tuple(moves), ends=False, memory=intent.memory)


def acting(
    encounter: Encounter, who: Combatant, intent: Intent, pressing: bool = False
) -> tuple[Go, ChosenOrder | None]:
    """The second half, decided once it has moved and looked round again."""
    if intent.running_away or who.gave_up or not system_of(encounter).tactics.has_action(encounter, who):
        return Go(who.id, ()), None
    beliefs, first = beliefs_of(encounter, who, pressing), intent.plan.facing.id if intent.plan.facing else None
    go = Go(who.id, (), memory=beliefs.memory)
    weapon = intent.weapon if intent.weapon.armament.delay else weapons_of(encounter, who)[0]
    drawn, chosen = _explosive(beliefs) or ((), choose_order(beliefs, weapon, intent.why_weapon, first))
    if chosen is None:
        return go, None
    if chosen.free:
        return replace(go, moves=(Act(chosen.order),)), chosen
    go = replace(go, moves=(*drawn, *chosen.turning), order=chosen.order, ends=not chosen.order.then_move)

    # What is left of the move may take it back into cover. It cannot while it has more to do, or keeps an aim.
    if chosen.lets_move and (back := take_cover(beliefs, fires=bool(chosen.attack))):
        turned = who.but(facing=chosen.turning[-1].facing) if chosen.turning else who
        afterwards = tuple(actions_for(encounter, turned, back))
        return replace(go, order=chosen.order.but(then_move=True), afterwards=afterwards), replace(chosen, retreat=back)
    if chosen.moves_later and take_cover(beliefs, fires=True):
        return replace(go, order=chosen.order.but(then_move=True), ends=False), chosen
    return go, chosen


def _explosive(beliefs: Beliefs) -> tuple[tuple[Action, ...], ChosenOrder] | None:
    """Taking up an explosive, when a throw is there and beats the weapon in hand. If that is free, the throw too."""
    encounter, who = beliefs.encounter, beliefs.who
    radius = max((weapon.armament.blast for weapon in weapons_of(encounter, who)[1:]), default=0)
    safe = [
        foe for foe in beliefs.foes if radius and foe.id not in beliefs.misplaced and caught_with(beliefs, foe, radius)
    ]
    if not (seen := list(compress(safe, leads.makes_out(encounter, who, safe)))):
        return None
    weapon, why = weapon_for(beliefs, seen)
    if not (weapon.armament.blast and (drawing := weapon.armament.drawing)):
        return None
    if weapon.armament.delay:
        return ((), chosen) if (chosen := choose_order(beliefs, weapon, why)) else None
    step = Step(encounter, own_dice(encounter))
    Act(drawing).run(step)
    throw = best_attack(replace(beliefs, encounter=step.encounter, who=step[who.id]))
    return ((Act(drawing),), replace(throw, why=why)) if throw else None
