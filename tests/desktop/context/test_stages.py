"""An action is answered in stages, and nothing that is kept or shown to the players depends on how far they got."""

import sys
from inspect import unwrap
from random import Random

import pytest
from PySide6.QtCore import QCoreApplication, QObject

from desktop.base.scheduler import scheduler
from desktop.context.stages import Stage, Stages
from desktop.table.window import TableWindow
from desktop.table_control.controller import TableController
from desktop.table_control.hardware.displays import WINDOW
from maps.model.grid import snap_centre, towards
from rules.actions.fight import Pass
from rules.actions.movement import Move
from rules.controller import game as game_module
from rules.controller.game import GameController, PendingAction
from rules.engine.apply import turn_of
from rules.party.memory import update_party_knowledge
from rules.party.player_view import player_view
from rules.party.sight import party
from rules.planning.suggestion import suggest_in_steps
from rules.samples import SAMPLES
from rules.scenes.gm import gm_scene, guides
from rules.scenes.table import table_scene
from rules.stealth.watched_ground import ground_watched


@pytest.fixture
def hasty(gm):
    """A GM in the nightclub with the table live, who does not wait for the window between inputs."""
    encounter = SAMPLES["nightclub"].build()
    gm.load(encounter.but(sides=tuple(side.but(throws_dice=False) for side in encounter.sides)))
    gm.table = gm.window.findChild(TableController)
    gm.table.display.open(WINDOW)
    gm.table.go_live()
    gm.table.end_setting_out()
    gm.window.activateWindow()
    gm.settle()
    gm.settle = lambda: None
    with scheduler().clock_held():
        yield gm


def run_turns(count):
    for _ in range(count):
        scheduler().advance(1)
        QCoreApplication.processEvents()


def step_aside(gm, bearing):
    who = gm.selected
    gm.drag(who.at, snap_centre(gm.encounter.map.grid, towards(who.at, bearing, 2 * gm.encounter.map.grid.cell)))


def roles(scene):
    return {figure.role for figure in scene.figures}


def test_the_first_frame_has_the_token_and_the_rest_follows(hasty):
    start, before, game = hasty.selected.at, hasty.view.scene, hasty.context.document.game
    for bearing in range(0, 360, 45):
        hasty.key("Esc")
        if hasty.selected.at == start:
            step_aside(hasty, bearing)
    run_turns(1)
    first = hasty.view.scene
    assert hasty.selected.at != start and hasty.selected.at in [token.at for token in first.tokens]
    assert game.is_learning and first.fog_view is before.fog_view and "facing" not in roles(first)

    scheduler().drain()
    whole = gm_scene(hasty.encounter, hasty.floor.id, hasty.selected.id)
    assert not game.is_learning and "facing" in roles(hasty.view.scene)
    assert (hasty.view.scene.fog_view, hasty.view.scene.tokens) == (whole.fog_view, whole.tokens)


@pytest.mark.parametrize("sample", ["raid", "campaign"])
def test_no_slow_work_comes_before_the_first_frame(hasty, sample):
    hasty.load(SAMPLES[sample].build())
    scheduler().drain()
    hasty.table.go_live()
    who = next(who for who in party(hasty.encounter) if who.floor == hasty.floor.id)
    hasty.context.select(who.id)
    scheduler().drain()
    slow = {
        function.__code__: function.__name__
        for function in map(unwrap, (update_party_knowledge, player_view, ground_watched, suggest_in_steps, guides))
    }
    called = set()
    sys.setprofile(lambda frame, *_: called.add(slow.get(frame.f_code)))
    try:
        hasty.context.perform(Move(who.id, (towards(who.at, who.facing, 0.3),)), anyway=True)
        run_turns(1)
        before_it = set(called)
        scheduler().drain()
    finally:
        sys.setprofile(None)
    assert hasty.selected.at != who.at
    assert before_it == {None} and {"update_party_knowledge", "player_view", "guides"} <= called


@pytest.mark.parametrize("seed", range(3))
def test_a_burst_of_input_leaves_what_an_unstaged_game_would(hasty, monkeypatch, seed):
    random, document = Random(seed), hasty.context.document
    game, plain, shown, interrupted = document.game, GameController(hasty.encounter), [], 0
    states = [plain.encounter]

    def mirror(name):
        staged = getattr(game, name)

        def both(*arguments):
            result = staged(*arguments)
            getattr(plain, name)(*arguments)
            states.append(plain.encounter)
            return result

        monkeypatch.setattr(game, name, both)

    for name in ("attempt", "undo", "redo"):
        mirror(name)
    present = TableWindow.present
    monkeypatch.setattr(
        TableWindow, "present", lambda window, frame, profile: (shown.append(frame), present(window, frame, profile))
    )
    doors = [wall.id for wall in hasty.floor.walls if wall.door in ("open", "closed")]

    def shoot():
        hasty.click(random.choice(hasty.encounter.combatants).at)
        hasty.key("Return")

    inputs = [
        *[lambda: step_aside(hasty, random.uniform(0, 360))] * 3,
        lambda: hasty.click_door(random.choice(doors)),
        shoot,
        *(lambda keys=keys: hasty.key(keys) for keys in ("N", "C", "Ctrl+Z", "Ctrl+Y")),
    ]
    for _ in range(25):
        interrupted += game.is_learning
        random.choice(inputs)()
        hasty.key("Esc")
        run_turns(random.choice((0, 0, 1, 3, 6, 30)))
        if random.random() < 0.2:
            assert document.snapshot().encounter == plain.encounter

    scheduler().drain()
    assert interrupted and game.history.steps == plain.history.steps > 0
    assert hasty.encounter == plain.encounter
    whole = [table_scene(state, hasty.table.floor.id) for state in states]
    assert facts(shown[-1].scene) == facts(whole[-1])
    assert all(facts(frame.scene) in map(facts, whole) for frame in shown)
    while game.history.can_undo:
        game.undo()
        assert hasty.encounter == plain.encounter


def facts(scene):
    return scene.tokens, scene.floor, scene.fog_view, scene.news, scene.clock


def test_an_action_of_which_the_party_cannot_learn_is_taken_back(monkeypatch):
    start = SAMPLES["nightclub"].build()
    game = GameController(start, staged=True)
    game.attempt(PendingAction(Pass(turn_of(start).acting)))
    monkeypatch.setattr(game_module, "update_party_knowledge", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.caught_up()
    assert game.encounter is start and not game.history.steps


def test_stages_run_in_their_order_and_newer_work_replaces_older(qapp):
    owner, done = QObject(), []
    stages = Stages(owner)
    for stage, name in ((Stage.ADVICE, "advice"), (Stage.TABLE, "old"), (Stage.TABLE, "new")):
        stages.start(stage, map(done.append, [name]))
    scheduler().drain(idle_work=False)
    assert done == ["new", "advice"] and not stages.is_pending(Stage.TABLE)
