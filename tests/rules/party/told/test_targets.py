"""The marks on those whom a player can attack."""

import pytest

from rules.actions.fight import Pass
from rules.actions.showing.table import SetTargetMarks
from rules.dice.odds import percent
from rules.engine.apply import preview, turn_of
from rules.engine.systems import system_of
from rules.samples import SAMPLES
from rules.scenes.table import table_scene
from tests.support import fnff
from tests.support.floors.floor_plans import wall
from tests.support.play import as_gm, in_open_fight


def marked(encounter):
    return {token.name: token.shot for token in table_scene(encounter, 1).tokens if token.shot}


def street():
    """Scar is up. Luger is in the open, Koch is behind a low wall, and only Ally sees Mauser."""
    cast = (
        fnff.scar(),
        fnff.luger(),
        fnff.person("Koch", (5, 45), side=2, ref=5),
        fnff.person("Ally", (2, 2), ref=5),
        fnff.person("Mauser", (12, 2), ref=5),
    )
    return fnff.fight(*cast, things=(wall(3, 44.5, 7, 44.5, top=1.0), wall(0, 5, 20, 5)))


def test_each_enemy_whom_the_player_can_shoot_has_a_band_and_cover_and_no_figure():
    assert marked(street()) == {"Luger": "close range · in the open", "Koch": "long range · half cover"}


def test_nobody_is_marked_on_an_enemys_go_or_when_the_gm_says_not():
    assert marked(as_gm(street(), SetTargetMarks("off"))) == {}
    now = fnff.fight(fnff.scar(), fnff.luger("Heavy pistol", ref=10))
    assert turn_of(now).acting == (2,)
    assert marked(now) == {}
    assert marked(as_gm(now, Pass((2,)))) != {}


@pytest.mark.parametrize("sample", ["nightclub", "raid", "warehouse", "crypt"])
def test_the_chance_is_the_one_on_the_gms_card(sample):
    now = as_gm(in_open_fight(SAMPLES[sample].build()), SetTargetMarks("chance"))
    tokens = [token for token in table_scene(now, 1, chosen=turn_of(now).acting[-1]).tokens if token.shot]
    assert tokens
    for token in tokens:
        shooter, target = now.combatant(turn_of(now).acting[-1]), now.combatant(token.id)
        rows = preview(now, system_of(now).tactics.attacks(now, shooter, target)[0][1]).targets
        assert token.shot.endswith(percent(next(row.chance for row in rows if row.target == token.id)))
