import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from desktop.campaign.button import EncountersButton
from desktop.table_control.commands import TableCommands
from rules.actions.combatants import ReplaceCombatant, SetSides
from rules.actions.fight import Restart
from rules.saving import saves
from rules.saving.saves import Saved
from tests.desktop.files.test_safety import die, start
from tests.desktop.files.windows import choose_file, drop, enter, settle
from tests.desktop.table_control.looking import back_to_the_map, pixels
from tests.support.ready.campaigns import evening
from tests.support.ready.fights import mid_fight
from tests.support.ready.house import DOOR, house


@pytest.fixture
def file(gm, tmp_path):
    """Dock, Dock 2 and Dock 3, open in the window."""
    saves.save(evening().saved, path := tmp_path / "friday.enfilade")
    drop(gm, path)
    return path


def listed(gm):
    return [row.entry.name for row in gm.dialog().rows]


def go(gm, name):
    back_to_the_map(gm)
    gm.key("Ctrl+E")
    gm.push(name, gm.dialog())
    back_to_the_map(gm)


def more(gm, place, item):
    gm.push("More", gm.dialog().rows[place])
    gm.choose(item)


def tag(gm, name, *conditions):
    gm.context.perform(ReplaceCombatant(gm.named(name).but(conditions=conditions)))


def test_one_encounter_shows_nothing_of_campaigns_until_a_second_is_added(gm):
    gm.load(house().but(name="Dock"))
    button = gm.window.findChild(EncountersButton)
    assert not button.isVisible()
    gm.key("Ctrl+E")
    gm.push("Add a copy, as it was prepared")
    assert listed(gm) == ["Dock", "Dock 2"] and gm.find("Ada", within=gm.dialog()).isChecked()
    gm.push("Close")
    gm.push("1/2")
    gm.choose("Dock 2")
    assert (gm.encounter.name, button.button.text()) == ("Dock 2", "2/2")


def test_going_back_finds_the_map_and_undo_as_they_were_left(gm, file):
    gm.key("Ctrl+2")
    gm.click_door(DOOR)
    left = gm.context.document.game.caught_up()
    go(gm, "Dock 2")
    assert gm.floor.walls[DOOR - 1].door == "closed"
    go(gm, "Dock")
    assert (gm.encounter.map, gm.encounter.knowledge) == (left.map, left.knowledge)
    gm.key("Ctrl+Z")
    assert gm.floor.walls[DOOR - 1].door == "closed"


def test_a_new_map_takes_the_party_in_one_click(gm, file):
    tag(gm, "Ada", "soaked")
    gm.key("Ctrl+E")
    gm.push("Add a new map…")
    enter(gm)
    back_to_the_map(gm)
    assert not gm.encounter.combatants and "press X" in gm.reads()
    gm.key("X")
    gm.click((5.0, 5.0))
    assert [(who.name, who.side, who.conditions) for who in gm.encounter.combatants] == [
        ("Ada", 1, ("soaked",)),
        ("Bo", 1, ()),
    ]
    tag(gm, "Bo", "limping")
    go(gm, "Dock 3")
    assert gm.named("Bo").conditions == ("limping",)


def test_a_new_map_starts_under_the_same_rules_with_the_same_dice_thrown(gm):
    gm.load(house("fudge"))
    players, others = gm.encounter.sides
    gm.context.perform(SetSides((players.but(name="The Watch", throws_dice=True), others)))
    gm.key("Ctrl+E")
    gm.push("Add a new map…")
    enter(gm)
    assert not gm.encounter.combatants
    assert (gm.encounter.system, gm.encounter.sides[0].name, gm.encounter.sides[0].throws_dice) == (
        "fudge",
        "The Watch",
        True,
    )


def test_real_dice_and_miniatures_go_along_to_the_next_encounter_and_outlast_a_restart(gm, file):
    gm.choose("Fight", "The players throw real dice")
    gm.choose("Table", "The party has miniatures")
    go(gm, "Dock 2")
    gm.begin_fight()
    gm.context.perform(Restart())
    assert [(side.throws_dice, side.miniatures) for side in gm.encounter.sides] == [(True, True), (False, False)]
    gm.choose("Fight", "The players throw real dice")
    go(gm, "Dock")
    assert not gm.encounter.sides[0].throws_dice


def test_the_list_is_renamed_and_ordered_and_a_removal_outlives_a_save(gm, file):
    gm.key("Ctrl+E")
    name = gm.find("Name", QLineEdit, gm.dialog())
    name.selectAll()
    QTest.keyClicks(name, "<b>Quay & co")
    gm.push("Later in the list", gm.dialog().rows[0])
    assert listed(gm) == ["Dock 2", "<b>Quay & co", "Dock 3"]
    more(gm, 2, "Remove from the campaign")
    gm.window.files.save()
    settle(gm)
    assert len(saves.load(file).campaign.entries) == 2
    gm.push("Put back Dock 3")
    gm.push("Dock 3", gm.dialog())
    assert gm.encounter.name == "Dock 3" and gm.context.document.unsaved


def test_an_encounter_is_copied_out_but_never_over_its_own_campaign(gm, file, tmp_path):
    gm.key("Ctrl+E")
    more(gm, 1, "Save as a file of its own")
    choose_file(gm, out := tmp_path / "out.enfilade")
    assert saves.load(out).encounter.name == "Dock 2" and not saves.load(out).campaign.others
    more(gm, 1, "Save as a file of its own")
    choose_file(gm, file)
    assert "holds the whole campaign" in gm.reads(gm.dialog()) and saves.load(file).campaign.others


def test_an_old_file_is_copied_in_and_its_people_can_be_the_party(gm, file, tmp_path):
    saves.save(Saved(house().but(name="Cellar")), old := tmp_path / "old.enfilade")
    tag(gm, "Ada", "soaked")
    gm.key("Ctrl+E")
    gm.push("Add a file…")
    choose_file(gm, old)
    gm.push("The same people")
    assert (gm.encounter.name, gm.named("Ada").conditions) == ("Cellar", ("soaked",))


def test_only_the_pictures_in_use_are_held(gm, file, tmp_path):
    saves.save(mid_fight(), old := tmp_path / "old.enfilade")
    gm.key("Ctrl+E")
    gm.push("Add a file…")
    choose_file(gm, old)
    if gm.dialog():
        gm.push("Different people")
    document, name = gm.context.document, gm.floor.picture.name
    settle(gm)
    assert document.decoded.image(name) is not None
    gm.window.files.autosave.flush()
    go(gm, "Dock")
    gm.window.files.autosave.flush()
    assert (document.pictures, document.decoded.image(name)) == ({}, None)
    assert not [key for key in document.campaign_control.store.unwritten() if key.startswith("pictures/")]


def test_a_template_of_the_gms_own_is_offered_in_every_encounter(gm, file):
    tag(gm, "Thug", "masked")
    gm.context.select(gm.named("Thug").id)
    gm.choose("People", "Keep as a template")
    go(gm, "Dock 2")
    gm.key("X")
    gm.click((15.0, 5.0))
    assert (gm.named("Thug 2").conditions, gm.named("Thug 2").side) == (("masked",), 2)


def test_the_table_stays_on_its_encounter_while_the_gm_preps_another(gm, file):
    commands = gm.window.findChild(TableCommands)
    gm.key("T")
    enter(gm)
    back_to_the_map(gm)
    gm.key("T")
    back_to_the_map(gm)
    shown = pixels(gm, commands)
    go(gm, "Dock 2")
    assert "still shows the last encounter" in gm.reads()
    gm.drag(gm.named("Ada").at, (7.5, 2.5))
    go(gm, "Dock 3")
    assert commands.controller.state == "frozen" and (pixels(gm, commands) == shown).all()
    go(gm, "Dock")
    assert commands.controller.state == "live" and (pixels(gm, commands) == shown).all()
    go(gm, "Dock 2")
    gm.key("T")
    assert commands.controller.state == "live" and (pixels(gm, commands) != shown).any()


def test_after_a_kill_every_encounter_is_as_it_was_left(gm, file, other):
    tag(gm, "Thug", "masked")
    go(gm, "Dock 2")
    tag(gm, "Ada", "soaked")
    gm.window.files.autosave.flush()
    die(gm)
    start(other)
    enter(other)
    assert other.encounter.name == "Dock 2"
    other.context.document.go_to(1)
    assert (other.named("Thug").conditions, other.named("Ada").conditions) == (("masked",), ("soaked",))


def test_the_window_starts_on_the_encounter_that_is_named(gm, tmp_path):
    saves.save(evening().saved, path := tmp_path / "friday.enfilade")
    gm.window.files.start(str(path), None, "Dock 3")
    settle(gm)
    assert (gm.context.encounter.name, gm.context.document.path) == ("Dock 3", path)
    go(gm, "Dock")
    assert gm.context.encounter.name == "Dock"
