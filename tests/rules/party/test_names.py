"""What the table calls people: numbers in order of first sighting, and public names."""

import pytest

from rules.actions.combatants import Add, ReplaceCombatant
from rules.actions.fight import Act, Begin, Pass
from rules.actions.movement import Place, UseDoor
from rules.actions.showing.table import RevealName
from rules.engine.apply import turn_of
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.party.player_view import player_view
from rules.samples import SAMPLES
from rules.saving.saves import Saved, load, save
from rules.scenes.gm import gm_scene
from rules.scenes.table import table_scene
from tests.support.play import as_gm
from tests.support.ready.house import ATTIC, DOOR, STORE, house
from tests.support.stage import ready_made

ADA, THUG = 1, 3


def on_the_table(encounter):
    return {token.id: token.name for token in table_scene(encounter, 1).tokens if token.id >= THUG}


def gang():
    """Their ids are 4, 5 and 6. Only the last is in the party's room."""
    places = (ATTIC, STORE, (7.5, 2.5))
    cast = tuple(ready_made("fnff", f"Gunman {number}", at, 2) for number, at in enumerate(places, 1))
    return as_gm(house(), Add(cast), Begin())


def test_midnight_cargo_opens_with_no_gap_in_its_numbers():
    names = sorted(name for name in on_the_table(SAMPLES["warehouse"].build()).values() if "Gunman" in name)
    assert names == ["Gunman 1", "Gunman 2", "Gunman 3", "Gunman 4"]


def test_a_gang_is_numbered_as_it_is_met_and_the_gm_reads_both_numbers():
    assert on_the_table(gang()) == {3: "Thug", 6: "Gunman 1"}
    opened = as_gm(gang(), UseDoor(1, DOOR, "open"))
    assert on_the_table(opened) == {3: "Thug", 5: "Gunman 2", 6: "Gunman 1"}
    all_met = as_gm(opened, Place(4, (2.5, 2.5)))
    read = [(token.name, token.table_name) for token in gm_scene(all_met, 1).tokens if token.id > THUG]
    assert read == [("Gunman 1", "Gunman 3"), ("Gunman 2", ""), ("Gunman 3", "Gunman 1")]


def test_a_number_is_kept_out_of_sight_and_in_the_file(tmp_path):
    gone = as_gm(gang(), Place(6, (17, 17)), Place(4, (2.5, 2.5)))
    save(Saved(gone), tmp_path / "gang.enfilade")
    back = as_gm(load(tmp_path / "gang.enfilade").encounter, Place(6, (7.5, 2.5)))
    assert on_the_table(back) == {3: "Thug", 4: "Gunman 2", 6: "Gunman 1"}


@pytest.mark.parametrize("system", NAMES)
def test_a_real_name_is_nowhere_in_the_players_view_until_it_is_revealed(system):
    start = house(system)
    disguised = start.combatant(THUG).but(name="Sable", public_name="Woman in black", at=(6.5, 5.5))
    now = as_gm(start, ReplaceCombatant(disguised), Begin())
    for one, other in ((ADA, THUG), (THUG, ADA)):
        _, attack = system_of(now).tactics.attacks(now, now.combatant(one), now.combatant(other))[0]
        now = as_gm(now, Act(attack))
    now = as_gm(now, *(Pass((who,)) for slot in turn_of(now).slots if slot.state != "done" for who in slot.who))
    assert any("Woman in black" in line for line in player_view(now).log)
    assert "Sable" not in player_view(now).model_dump_json()

    revealed = as_gm(now, RevealName(THUG))
    assert on_the_table(revealed) == {3: "Sable"}
    assert player_view(revealed).news == ("Woman in black is Sable",)


def test_the_mark_of_one_who_is_out_of_sight_takes_the_name_that_is_revealed():
    start = house()
    now = as_gm(start, ReplaceCombatant(start.combatant(THUG).but(public_name="Stranger")), Begin(), Place(THUG, ATTIC))
    assert [mark.name for mark in table_scene(now, 1).last_seen] == ["Stranger"]
    assert [mark.name for mark in table_scene(as_gm(now, RevealName(THUG)), 1).last_seen] == ["Thug"]
