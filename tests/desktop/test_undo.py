from random import Random

import pytest

from desktop.document import Document
from desktop.performer import Attempt, Performer
from rules.samples import SAMPLES
from rules.saving.saves import Saved
from tests.rules.random_play import is_over, random_action


@pytest.mark.parametrize("sample", SAMPLES)
def test_undoing_a_random_fight_passes_through_every_state_back_to_the_start(qapp, sample):
    document, random = Document(Saved(SAMPLES[sample].build())), Random(sample)
    performer, states = Performer(document), []
    while len(states) < 25 and not is_over(document.encounter):
        before, saved = document.encounter, document.encounter.model_dump_json()
        performer.attempt(Attempt(random_action(document.encounter, random), anyway=True))
        while performer.waiting:
            performer.answer(dict.fromkeys(performer.waiting.questions, ""))
        if document.encounter is not before:
            states.append(saved)
    assert document.undo_stack.count() == len(states)
    for state in reversed(states):
        document.undo_stack.undo()
        assert document.encounter.model_dump_json() == state
    assert not document.unsaved
