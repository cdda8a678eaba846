from random import Random

import pytest

from maps.base.errors import Refusal
from rules.actions.fight import Act, Begin, Pass, RollDice
from rules.actions.movement import Face, Move, UseDoor
from rules.controller.change import Change, Part
from rules.controller.game import GameController, PendingAction
from rules.engine.results import latest
from rules.samples import SAMPLES
from tests.support import fnff
from tests.support.play import as_gm
from tests.support.random_play import is_over, random_action
from tests.support.ready.house import DOOR, house

TO_THE_DOORWAY = Move(1, ((9.5, 5.5),))


@pytest.fixture
def duel():
    return GameController(fnff.fight(fnff.scar(), fnff.luger()))


@pytest.fixture
def exploring():
    return GameController(as_gm(house(), Begin(), UseDoor(1, DOOR, "open")).but(fight=None))


def heard(game):
    changes = []
    game.on_change.append(changes.append)
    return changes


def test_an_action_waits_for_typed_dice_and_then_is_one_change(duel):
    start, changes = duel.encounter, heard(duel)
    assert not duel.attempt(PendingAction(Act(fnff.shot()), type_dice=True))
    assert duel.waiting.questions and duel.encounter is start and not changes
    while duel.waiting:
        duel.answer(dict.fromkeys(duel.waiting.questions, ""))
    (change,) = changes
    assert change.before is start and change.after is duel.encounter
    assert change.events == latest(duel.encounter.log)
    assert {event.action for event in change.events} == {start.log.last_action + 1}
    assert duel.history.undo_label.startswith("Scar fires at Luger")


def test_a_broken_rule_waits_for_the_gm_but_refuses_a_script(duel):
    too_far = Move(2, ((1.0, 1.0),))
    with pytest.raises(Refusal):
        duel.perform(too_far)
    assert not duel.attempt(PendingAction(too_far)) and duel.waiting.breach
    duel.overrule()
    assert duel.waiting is None and duel.encounter.combatant(2).at == (1, 1)


def test_a_refusal_changes_nothing(duel):
    changes = heard(duel)
    with pytest.raises(Refusal, match="already begun"):
        duel.attempt(PendingAction(Begin()))
    assert not changes and not duel.history.can_undo


def test_undo_drops_the_waiting_action_and_a_new_step_drops_what_was_undone(duel):
    start = duel.encounter
    duel.perform(Face(1, 45))
    turned = duel.encounter
    duel.attempt(PendingAction(Act(fnff.shot()), type_dice=True))
    duel.undo()
    duel.undo()
    assert duel.waiting is None and duel.encounter is start
    duel.redo()
    duel.redo()
    assert duel.encounter is turned
    duel.undo()
    duel.perform(Pass((1,)))
    assert (duel.history.steps, duel.history.can_redo) == (1, False)


def test_opening_changes_every_part_and_leaves_nothing_to_undo(duel):
    duel.perform(Face(1, 45))
    changes = heard(duel)
    duel.load(duel.encounter)
    assert changes[0].opened and set(changes[0].parts) == set(Part) and not duel.history.steps


def test_a_change_names_only_the_parts_that_were_replaced(duel):
    start = duel.encounter
    who = start.combatant(1)
    for after, parts in [
        (start.but(), Part(0)),
        (start.with_combatants(who.but(at=(2.0, 2.0))), Part.POSITIONS),
        (start.with_combatants(who.but(name="Scarface")), Part.SHEETS),
        (start.without([2]), Part.POSITIONS | Part.SHEETS),
        (start.but(map=start.map.but(), fight=None), Part.MAP | Part.TURN),
        (start.but(rules=start.rules.but(), knowledge=start.knowledge.but()), Part.RULES | Part.KNOWLEDGE),
        (start.but(name="Docks"), Part.OTHER),
    ]:
        assert Change.between(start, after).parts == parts


def test_the_last_result_is_the_whole_of_the_last_action_that_rolled(duel):
    changes = heard(duel)
    for action in (RollDice("d6"), RollDice("2d6"), Pass((1,))):
        duel.perform(action)
    assert latest(duel.encounter.log) == changes[1].events != ()


@pytest.mark.parametrize("sample", ["nightclub", "castle"])
def test_a_part_that_a_change_leaves_out_is_the_same(sample):
    readings = {
        Part.MAP: lambda state: state.map,
        Part.POSITIONS: lambda state: [(who.floor, who.body) for who in state.combatants],
        Part.SHEETS: lambda state: [(who.character, who.hiding, who.conditions) for who in state.combatants],
        Part.TURN: lambda state: (state.fight, state.zones),
        Part.KNOWLEDGE: lambda state: state.knowledge,
        Part.LOG: lambda state: state.log,
    }
    game, random = GameController(SAMPLES[sample].build()), Random(sample)
    changes = heard(game)
    while len(changes) < 12 and not is_over(game.encounter):
        game.attempt(PendingAction(random_action(game.encounter, random), anyway=True))
        while game.waiting:
            game.answer(dict.fromkeys(game.waiting.questions, ""))
    assert changes
    for change in changes:
        assert all(part in change.parts or read(change.before) == read(change.after) for part, read in readings.items())


def test_a_precomputed_move_is_used_only_from_the_state_that_it_started_from(exploring):
    list(exploring.precompute(TO_THE_DOORWAY, 1))
    precomputed = exploring.precomputed
    exploring.perform(TO_THE_DOORWAY)
    assert exploring.encounter is precomputed

    exploring.undo()
    list(exploring.precompute(TO_THE_DOORWAY, 1))
    precomputed = exploring.precomputed
    exploring.load(exploring.encounter.but(setup=None))
    exploring.perform(TO_THE_DOORWAY)
    assert exploring.encounter is not precomputed


def test_precomputing_that_is_overtaken_by_a_change_is_dropped(exploring):
    work = exploring.precompute(TO_THE_DOORWAY, 1)
    next(work)
    exploring.perform(Face(1, 45))
    list(work)
    assert exploring.precomputed is None


def test_a_move_that_breaks_a_rule_is_not_precomputed(exploring):
    assert list(exploring.precompute(Move(1, ((15.0, 15.0),)), 1)) == []
