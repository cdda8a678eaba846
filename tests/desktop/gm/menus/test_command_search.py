import pytest
from PySide6.QtTest import QTest

from desktop.gm.menus.command_search import SearchEntry, matching
from rules.samples import SAMPLES
from tests.desktop.table_control.looking import back_to_the_map


def search(gm, typed):
    back_to_the_map(gm)
    gm.key("Ctrl+F")
    QTest.keyClicks(gm.find("Name of a command", within=gm.dialog()), typed)
    return gm.dialog()


@pytest.fixture
def club(gm):
    gm.load(SAMPLES["nightclub"].encounters()[0])
    return gm


def test_words_are_matched_by_their_beginnings_in_any_order_and_names_come_first():
    entries = [
        SearchEntry("Undo", "Edit menu", print, about="Takes back a shot"),
        SearchEntry("Called shot", "Ada", print),
        SearchEntry("Shotgun spread", "Ada", print),
        SearchEntry("Shot", "Ada", print),
        SearchEntry("Shot again", "Ada", print, possible=False),
    ]
    found = [entry.name for entry in matching(entries, "SHOT")]
    assert found == ["Shot", "Shotgun spread", "Called shot", "Shot again", "Undo"]
    assert [entry.name for entry in matching(entries, " sh  cal")] == ["Called shot"]
    assert matching(entries, "hot") == []


def test_every_command_and_tool_is_found_by_its_name(club):
    entries = search(club, "").found
    labels = [command.label for command in club.window.commands if not command.reworded]
    for name in (*labels, *(tool.name for tool in club.window.tools)):
        assert name == "Find a command…" or any(entry.name.startswith(name) for entry in matching(entries, name)), name


def test_enter_puts_the_selected_combatants_action_on_the_card(club):
    search(club, "shoot")
    club.key("Return")
    assert (club.dialog(), club.context.draft.action, club.context.draft.actor) == (None, "shoot", club.selected.id)


def test_a_tool_of_prep_is_taken_up_from_play(club):
    assert search(club, "lamp tool").found[0].place == "Tool in Prep"
    club.key("Return")
    assert club.context.mode == "prep" and club.context.tool.name == "Lights"


def test_the_arrows_choose_and_what_cannot_be_done_says_so(club):
    box = search(club, "edit menu")
    for _ in range([entry.name for entry in box.found].index("Redo")):
        club.key("Down")
    club.key("Return")
    assert club.dialog() is box and "That cannot be done just now." in club.reads(box)
