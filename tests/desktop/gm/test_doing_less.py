"""What an action does not change is not built or drawn again."""

from PySide6.QtWidgets import QPushButton

from desktop.canvas.layers import backdrop
from desktop.gm.bars import log_drawer
from rules.samples import SAMPLES


def test_a_pass_keeps_the_buttons_of_the_turn_strip(gm):
    gm.load(SAMPLES["warehouse"].build())
    strip = gm.window.workspace.strip
    buttons, up = set(strip.findChildren(QPushButton)), gm.acting
    gm.key("N")
    assert gm.acting != up and set(strip.findChildren(QPushButton)) == buttons
    assert strip.chips[gm.acting[0]].property("role") == "slot-now"


def test_undo_trims_the_log_and_writes_nothing(gm, monkeypatch):
    gm.load(SAMPLES["nightclub"].build())
    gm.key("L")
    text = gm.window.workspace.log.text
    before = text.toPlainText()
    gm.key("C")
    assert text.toPlainText() != before
    written = []
    monkeypatch.setattr(log_drawer, "_format", lambda *look: written.append(look))
    gm.key("Ctrl+Z")
    assert text.toPlainText() == before and not written


def test_undoing_a_door_draws_no_floor_tile(gm, monkeypatch):
    gm.load(SAMPLES["nightclub"].build())
    drawn, draw = [], backdrop.floor_tile
    monkeypatch.setattr(backdrop, "floor_tile", lambda *tile: drawn.append(tile) or draw(*tile))
    gm.click_door(next(wall.id for wall in gm.floor.walls if wall.door == "closed"))
    assert drawn
    drawn.clear()
    gm.key("Ctrl+Z")
    assert not drawn and not gm.context.document.game.history.can_undo
