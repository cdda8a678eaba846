from random import Random

import pytest

from rules.actions.fight import Act, Begin
from rules.model.knowledge import News
from rules.party.player_view import player_view
from rules.party.sight import seen
from rules.samples import SAMPLES
from rules.scenes.table import table_scene
from tests.support.play import as_gm
from tests.support.random_play import is_over, random_action


@pytest.mark.parametrize("name", SAMPLES)
def test_the_table_never_names_one_whom_the_party_has_not_seen(name):
    encounter, random = SAMPLES[name].build(), Random(name)
    encounter = encounter if encounter.fight else as_gm(encounter, Begin())
    # Each has a name that the table must never give, and a name for the table that is nobody else's.
    enemies = (who for who in encounter.combatants if not encounter.side_of(who).players)
    disguised = (who.but(name=f"Secret {who.id} x", public_name=f"Stranger {who.id} x") for who in enemies)
    encounter = encounter.with_combatants(*disguised).but(knowledge=encounter.knowledge.but(news=News(), heard=()))
    met = set(seen(encounter))
    for _ in range(25):
        action = random_action(encounter, random)
        draft = action.order if isinstance(action, Act) else None
        scene = table_scene(encounter, None, draft)
        assert {token.id for token in scene.tokens} <= seen(encounter)
        labels = (figure.label for figure in scene.figures)
        words = " ".join([scene.up, scene.following, *labels, player_view(encounter).model_dump_json()])
        assert "Secret" not in words
        assert not [who.name for who in encounter.combatants if who.id not in met and who.public_name in words]
        encounter = as_gm(encounter, action)
        met |= seen(encounter)
        if is_over(encounter):
            break
