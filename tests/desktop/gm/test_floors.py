"""Playing between floors in the window."""

import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from desktop.gm.bars.tool_bar import ToolBar
from desktop.gm.panel.card import Card
from desktop.gm.panel.side_view import ShotFromTheSide
from maps.editing.floors import with_way_between
from maps.model.map import Floor, Map
from tests.rules.battlefield.test_falls import BELOW, EDGE, firefight, in_fudge
from tests.rules.battlefield.test_height import armed
from tests.support.floors.storeys import UPSTAIRS, YARD, box, gallery, two_storeys

GUNS = [("fnff", "Heavy pistol"), ("fudge", "Rifle")]


def side_views(gm):
    return [found.view for found in gm.window.findChildren(ShotFromTheSide) if found.isVisible()]


@pytest.mark.parametrize(("system", "gun"), GUNS)
def test_a_target_in_the_yard_is_shot_in_two_clicks_from_upstairs(gm, system, gun):
    gm.load(start := armed(system, gun, two_storeys(), (9.5, 10), (24, 10)))
    gm.click((24, 10))
    assert (gm.floor.id, gm.context.draft.target) == (UPSTAIRS, 2)
    (view,) = side_views(gm)
    assert (view.shooter_feet, view.showing) == (3, (0, 1.8))
    gm.push(gm.preview.button, gm.window.findChild(Card))
    assert gm.encounter.log.last_action > start.log.last_action


def test_from_the_yard_the_side_view_shows_only_what_is_over_the_sill(gm):
    start = armed("fnff", "Heavy pistol", two_storeys(), (9.5, 10), (29.5, 10))
    shooter, target = start.combatants
    gm.load(start.with_combatants(shooter.but(floor=YARD, at=target.at), target.but(floor=UPSTAIRS, at=shooter.at)))
    gm.click((9.5, 10))
    assert gm.floor.id == YARD and side_views(gm)[0].showing == pytest.approx((0.96, 1.8), abs=0.015)


def test_a_level_shot_has_no_side_view(gm):
    gm.load(firefight(gallery(), first=(YARD, BELOW)))
    gm.click((20, 10))
    assert gm.preview.targets and not side_views(gm)


@pytest.mark.parametrize("staged", [firefight, in_fudge])
def test_a_drag_over_the_edge_offers_the_jump_and_the_view_follows(gm, staged):
    gm.load(start := staged(gallery()))
    gm.drag(EDGE, (6, 10.5), (7.5, 10.5))
    assert gm.preview.title == "Jump down 3 m" and gm.encounter == start
    gm.push(gm.preview.button, gm.window.findChild(Card))
    assert (gm.encounter.combatant(1).floor, gm.floor.id) == (YARD, YARD)
    gm.key("Ctrl+Z")
    assert gm.encounter == start


def test_a_lift_asks_which_floor(gm):
    tower = Map(floors=tuple(Floor(id=number, name=f"Floor {number}") for number in range(1, 5)))
    gm.load(in_fudge(with_way_between(tower, "lift", box(4, 9, 7, 11), (1, 2, 3, 4))))
    gm.push("Lift")
    assert [item.text() for item in QApplication.activePopupWidget().actions()] == ["Floor 4", "Floor 3", "Floor 1"]
    gm.choose("Floor 4")
    assert gm.encounter.combatant(1).floor == gm.floor.id == 4


@pytest.mark.parametrize("keys", ["Ctrl+1", "Ctrl+2"])
def test_every_tool_fits_the_smallest_window(gm, keys):
    gm.load(firefight(gallery()))
    gm.key(keys)
    QApplication.processEvents()
    bar = gm.window.findChild(ToolBar)
    shown = {action.text(): bar.widgetForAction(action).isVisible() for action in bar.actions() if action.isVisible()}
    assert len(shown) > 4 and [name for name, fits in shown.items() if not fits] == []


def test_the_side_view_is_enlarged_under_the_pointer(gm):
    gm.load(armed(*GUNS[0], two_storeys(), (9.5, 10), (24, 10)))
    gm.click((24, 10))
    (small,) = (found for found in gm.window.findChildren(ShotFromTheSide) if found.isVisible())
    QApplication.sendEvent(small, QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert small.enlarged.isVisible()
    assert small.enlarged.height() > 3 * small.height()
    QApplication.sendEvent(small, QEvent(QEvent.Type.Leave))
    assert not small.enlarged.isVisible()
