"""The box that asks for dice during a fight, with mouse and key events."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from desktop.gm.prompt import Prompt
from rules.actions.fight import Begin
from rules.engine.apply import play
from rules.fnff.pages.templates import character
from rules.fudge.model.character import person
from tests.support.ready.in_the_window import THEIRS, firefight, type_dice, with_characters
from tests.support.ready.planning import duel, gunman
from tests.support.stage import staged


def test_a_die_that_cannot_have_fallen_is_refused_and_escape_leaves_all_as_it_was(gm):
    gm.load(start := firefight())
    gm.click(THEIRS)
    gm.key("Shift+Return")
    type_dice(gm, "11 3", "")
    assert "1d10 gives 1 to 10" in gm.reads()
    gm.key("Esc")
    assert gm.context.runner.waiting is None
    assert gm.encounter is start


def test_dice_to_be_typed_for_a_declared_attack_are_asked_for_when_it_lands(gm):
    equals = [character("Light pistol", ref=9)] * 2
    gm.load(play(with_characters(staged("fnff"), *equals), Begin()))
    gm.click(THEIRS)
    gm.key("Shift+Return")
    gm.key("N")
    assert "What was rolled?" in gm.reads()


def test_the_dice_box_tells_what_has_happened_so_far(gm):
    gm.load(firefight())
    gm.click(THEIRS)
    gm.key("Shift+Return")
    type_dice(gm, "10 1", "1 10")
    assert "Ours 1 against Theirs 1: a hit (24 against 11, then 15 against 20)." in gm.reads()
    type_dice(gm, 3, 6)
    assert "Serious to the torso" in gm.reads()


@pytest.mark.parametrize(
    ("system", "quick", "told"),
    [
        ("fnff", gunman("fnff", ref=10), "West fires twice at East."),
        ("fudge", person("Superb", weapons=["Rifle"]), "West attacks East."),
    ],
)
def test_the_dice_box_says_what_the_first_dice_are_for(gm, system, quick, told):
    gm.load(duel(system, west=quick, begun=True))
    gm.click(gm.named("East").at)
    gm.key("Shift+Return")
    assert told in gm.reads(gm.window.findChild(Prompt))


def test_the_dice_box_goes_with_its_card_and_a_stray_enter_rolls_nothing(gm):
    gm.load(start := firefight())
    gm.click(THEIRS)
    gm.key("Shift+Return")
    gm.click((3, 15))
    gm.key("Return")
    gm.view.setFocus()
    gm.key("Shift+N")
    assert gm.context.runner.waiting.answers == {}
    gm.push("More")
    gm.choose("Throw a grenade")
    assert gm.context.runner.waiting is None
    assert gm.encounter is start


def test_a_refused_die_leaves_the_buttons_whole(gm):
    gm.load(firefight())
    gm.click(THEIRS)
    gm.key("Shift+Return")
    type_dice(gm, 11, "")
    done = gm.find("Done", QAbstractButton)
    assert done.height() >= done.sizeHint().height()
