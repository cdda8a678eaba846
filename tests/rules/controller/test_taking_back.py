import pytest

from maps.base.errors import Refusal
from rules.actions.fight import Act, Pass, Restart
from rules.actions.movement import Move, Place
from rules.controller.game import GameController, PendingAction
from rules.controller.taking_back import last_move
from rules.engine.apply import turn_of
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from tests.support.stage import staged


@pytest.fixture(params=NAMES)
def game(request):
    return GameController(staged(request.param, ours=((5.5, 5.5), (5.5, 9.5)), theirs=((9.5, 7.5),), begun=True))


def up(game):
    return turn_of(game.encounter).acting[0]


def walk(game, who, metres=1):
    x, y = game.encounter.combatant(who).at
    game.perform(Move(who, ((x, y + metres),)))


def take_back(game, who):
    game.perform(last_move(game.history.past, who))


def allowance(encounter, who):
    return system_of(encounter).allowance(encounter, encounter.combatant(who))


def test_she_has_her_place_her_movement_and_her_go_back_and_he_keeps_his_move(game):
    start, her = game.encounter, up(game)
    walk(game, her)
    game.perform(Pass((her,)))
    walk(game, him := up(game))
    moved = game.encounter

    take_back(game, her)

    assert game.encounter.combatant(her) == start.combatant(her)
    assert allowance(game.encounter, her) == allowance(start, her)
    assert her in turn_of(game.encounter).acting
    assert game.encounter.combatant(him) == moved.combatant(him)
    assert allowance(game.encounter, him) == allowance(moved, him)
    game.undo()
    assert game.encounter == moved


def test_once_the_clock_has_moved_on_it_is_as_if_she_had_stood_still(game):
    still, her, clock = GameController(game.encounter), up(game), turn_of(game.encounter).clock
    walk(game, her, allowance(game.encounter, her).left - 0.1)
    for each in (game, still):
        while turn_of(each.encounter).clock == clock:
            each.perform(Pass((up(each),)))
    take_back(game, her)
    assert (game.encounter.combatants, game.encounter.fight) == (still.encounter.combatants, still.encounter.fight)


def test_two_moves_are_taken_back_one_after_the_other(game):
    her = up(game)
    start = game.encounter.combatant(her).at
    walk(game, her, 0.5)
    walk(game, her, 0.5)
    take_back(game, her)
    take_back(game, her)
    assert game.encounter.combatant(her).at == start
    assert last_move(game.history.past, her) is None


def test_a_move_after_which_she_attacked_is_refused(game):
    her = up(game)
    walk(game, her)
    who = game.encounter.combatant(her)
    foe = next(other for other in game.encounter.combatants if other.side != who.side)
    game.perform(Place(foe.id, (who.at[0] + 1, who.at[1])))
    (_, order), *_ = system_of(game.encounter).tactics.attacks(game.encounter, who, game.encounter.combatant(foe.id))
    game.attempt(PendingAction(Act(order), anyway=True))
    game.perform(Pass(turn_of(game.encounter).acting))
    with pytest.raises(Refusal, match="because of what followed"):
        take_back(game, her)


def test_someone_on_her_old_place_is_a_breach_and_a_restart_leaves_no_move(game):
    her = up(game)
    start = game.encounter.combatant(her).at
    walk(game, her)
    game.perform(Place(her % 3 + 1, start))
    with pytest.raises(Refusal, match="stands there now"):
        take_back(game, her)
    game.perform(Restart())
    assert last_move(game.history.past, her) is None
