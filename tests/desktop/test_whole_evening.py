"""All the parts at once, worked at random: light, floors, guards, tactics, a campaign, the table and a phone.

ENFILADE_MONKEY=SEEDS,STEPS plays longer, as in `ENFILADE_MONKEY=10,400`.
"""

import os
from random import Random

import pytest

from maps.model.map import Label
from rules.actions.combatants import Add, GiveSheets
from rules.actions.prep import SwitchSystem
from rules.engine.systems import NAMES
from rules.party.player_view import player_view
from rules.samples import SAMPLES
from rules.saving import saves
from tests.desktop.files.conftest import qts_own_file_dialogs  # noqa: F401
from tests.desktop.phones.conftest import allow_phones, nothing_swallowed, pages  # noqa: F401
from tests.support.monkey import Monkey
from tests.support.play import as_gm
from tests.support.stage import ready_made

_SEEDS, _STEPS = map(int, os.environ.get("ENFILADE_MONKEY", "1,60").split(","))
_UNSEEN, _NOTE = "Zebedee", "Xanadu"


def raid_under(system):
    """With a secret note, and an enemy who is never to be shown."""
    raid = SAMPLES["raid"].build()
    if system != raid.system:
        raid = as_gm(raid, SwitchSystem(system))
        raid = as_gm(
            raid, GiveSheets({who.id: ready_made(system, who.name, who.at).character for who in raid.combatants})
        )
    first, ground = raid.combatants[0], raid.map.floors[0]
    note = Label(id=9000, at=first.at, text=_NOTE)
    raid = raid.but(map=raid.map.with_floor(ground.but(labels=(*ground.labels, note))))
    return as_gm(raid, Add((ready_made(system, _UNSEEN, (first.at[0] + 2, first.at[1]), 2, shown="never"),)))


def still_secret(encounter):
    """The words that the monkey has not chosen to show."""
    known = (who for who in encounter.combatants if who.shown != "never" or encounter.side_of(who).players)
    labels = (label for floor in encounter.map.floors for label in floor.labels if not label.secret)
    shown = " ".join((*(who.name for who in known), *(label.text for label in labels)))
    return {word for word in (_UNSEEN, _NOTE) if word not in shown}


@pytest.mark.parametrize("seed", range(_SEEDS))
@pytest.mark.parametrize("system", NAMES)
def test_nothing_fails_leaks_or_is_lost(gm, pages, tmp_path, held_clock, monkeypatch, system, seed):  # noqa: F811
    # Templates and copies roll their own dice.
    monkeypatch.setattr(Random, "seed", lambda self, given=None, seed=Random.seed: seed(self, given or 0))
    raid, document = raid_under(system), gm.context.document
    allow_phones(gm, raid)
    document.campaign_control.copy(document.snapshot(), document.campaign.current)
    phone = pages.join(gm, raid.combatants[0].name)
    monkey, secrets = Monkey(gm, f"{system} {seed}"), {_UNSEEN, _NOTE}
    try:
        for _ in range(_STEPS):
            monkey.act()
            encounter = document.game.caught_up()
            secrets &= still_secret(encounter)
            view = player_view(encounter).model_dump_json()
            assert view == player_view(encounter.but(seed=encounter.seed + 1, triggers=())).model_dump_json()
            assert not [word for word in secrets if word in view or word in "".join(phone.texts)]
        monkey.close_all()
    finally:
        print(*monkey.done, sep="\n")
    assert len(phone.texts) > 3
    saved = document.snapshot()
    saves.save(saved, path := tmp_path / "evening.enfilade")
    again = saves.load(path)
    assert saves.to_json(again, path) == saves.to_json(saved, path) and not again.notices
