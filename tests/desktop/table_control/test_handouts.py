"""A picture shown to the players in place of the map."""

import pytest
from PySide6.QtGui import QColor, QImage

from rules.saving import saves
from tests.desktop.files.windows import choose_file
from tests.desktop.table_control.looking import back_to_the_map, pixels

GREY = 200


@pytest.fixture
def shown(gm, commands, tmp_path):
    """A plain grey letter, on a table that was blank."""
    letter = QImage(300, 400, QImage.Format.Format_RGB32)
    letter.fill(QColor(GREY, GREY, GREY))
    letter.save(str(tmp_path / "The letter.png"))
    gm.key("T")
    gm.push("OK", gm.dialog())
    back_to_the_map(gm)
    gm.choose("Table", "Handouts")
    gm.push("Add a picture…", gm.dialog())
    choose_file(gm, tmp_path / "The letter.png")
    assert not pixels(gm, commands).any()
    gm.push("Show to the players", gm.dialog())
    back_to_the_map(gm)
    gm.context.document.decoded.wait()
    return commands


def test_a_handout_shows_alone_and_leaves_the_table_as_it_was(gm, shown):
    assert set(pixels(gm, shown).ravel().tolist()) >= {0, GREY}
    assert (pixels(gm, shown) == GREY).mean() == pytest.approx(0.94 * 0.94 * 0.75 * 450 / 800, abs=0.02)
    assert "The table shows the handout “The letter”." in gm.reads()
    gm.push("Take it away")
    assert not pixels(gm, shown).any()
    assert "handout" not in gm.reads()


@pytest.mark.parametrize(("key", "state"), [("B", "blank"), ("T", "live")])
def test_blanking_or_going_live_takes_it_away(gm, shown, key, state):
    gm.key(key)
    assert (shown.controller.state, shown.controller.handout) == (state, None)
    assert (pixels(gm, shown) == GREY).mean() < 0.05


def test_it_is_saved_with_its_picture(gm, shown, tmp_path):
    saves.save(gm.context.document.snapshot(), tmp_path / "fight.enfilade")
    saved = saves.load(tmp_path / "fight.enfilade")
    [handout] = saved.encounter.handouts
    assert handout.picture in saved.pictures
