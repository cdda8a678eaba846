import pytest

from rules.dice.asking import Scripted
from rules.engine.step import Step
from rules.firefight.model.saves import roll_until_one_fails
from tests.support.ready.house import house


@pytest.mark.parametrize(
    ("thrown", "of_ada"),
    [
        ((2, 9), [(2, 1)]),
        ((1, 9, 3, 4), [(1, 1), (3, 3), (4, 3)]),
        ((1, 9, 3, 2, 6), [(1, 1), (3, 3), (2, 3), (6, 5)]),
    ],
)
def test_the_hardest_save_comes_first_and_whoever_has_failed_throws_no_more(thrown, of_ada):
    step = Step(house(), Scripted(*thrown))
    dice = roll_until_one_fails(step, {1: [5, 3, 1, 3], 2: [7, 4], 3: []}, "save", "to stay conscious")
    assert dice == {1: of_ada, 2: [(9, 4)], 3: []}
