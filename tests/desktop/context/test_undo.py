from random import Random

import pytest

from desktop.context.action_runner import ActionRunner
from desktop.context.document import Document
from rules.controller.game import PendingAction
from rules.samples import SAMPLES
from rules.saving.saves import Saved
from tests.support.random_play import is_over, random_action


@pytest.mark.parametrize("sample", SAMPLES)
def test_undoing_a_random_fight_passes_through_every_state_back_to_the_start(qapp, sample):
    document, random = Document(Saved(SAMPLES[sample].build())), Random(sample)
    runner, states = ActionRunner(document), []
    while len(states) < 25 and not is_over(document.encounter):
        before = document.game.caught_up()
        saved = before.model_dump_json()
        runner.attempt(PendingAction(random_action(document.encounter, random), anyway=True))
        while runner.waiting:
            runner.answer(dict.fromkeys(runner.waiting.questions, ""))
        if document.encounter is not before:
            states.append(saved)
    assert document.game.history.steps == len(states)
    for state in reversed(states):
        document.game.undo()
        assert document.encounter.model_dump_json() == state
    assert not document.unsaved
