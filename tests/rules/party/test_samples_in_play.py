from random import Random

import pytest

from rules.actions.fight import Act, Begin
from rules.party.watching import seen
from rules.samples import SAMPLES
from rules.scenes.table import table_scene
from tests.rules.party.house import do
from tests.rules.random_play import is_over, random_action


@pytest.mark.parametrize("name", SAMPLES)
def test_the_table_never_names_one_whom_the_party_has_not_seen(name):
    encounter, random = SAMPLES[name].build(), Random(name)
    encounter = encounter if encounter.fight else do(encounter, Begin())
    met = set(seen(encounter))
    for _ in range(25):
        action = random_action(encounter, random)
        draft = action.order if isinstance(action, Act) else None
        scene = table_scene(encounter, None, draft)
        assert {token.id for token in scene.tokens} <= seen(encounter)
        words = " ".join([scene.up, *scene.news, *(figure.label for figure in scene.figures)])
        assert not [each.name for each in encounter.combatants if each.id not in met and each.name in words]
        encounter = do(encounter, action)
        met |= seen(encounter)
        if is_over(encounter):
            break
