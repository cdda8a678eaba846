import pytest
from PySide6.QtWidgets import QLabel
from shapely import Point

from desktop.gm.panel.result import Result
from maps.model.map import Lamp, Picture, Switch
from rules.actions.movement import Move
from rules.engine.system_names import NAMES
from rules.model.view import ShapeFigure
from tests.support.floors.floor_plans import wall
from tests.support.ready.guards import ADA, GUARD, OTHER, guard, guarded, states, with_luck


def on_the_map(gm, role):
    gm.finish_idle_work()
    return [figure for figure in gm.window.context.view.scene.figures if getattr(figure, "role", "") == role]


def nobody_on_guard(system="fnff", *things):
    cast = [guard(system, at=(20.5, 10.5)), guard(system, "Backup", (40.5, 40.5))]
    return guarded(system, *things, ada=(25.5, 5.5), guards=[who.but(watch=None) for who in cast])


def test_a_patrol_is_drawn_with_clicks_and_walked_with_a_key(gm):
    gm.load(nobody_on_guard())
    gm.key("Shift+P")
    for at in ((20.5, 10.5), (20.5, 20.5), (10.5, 20.5), (20.5, 10.5)):
        gm.click(at)
    assert gm.encounter.combatant(GUARD).watch.patrol == ((20.5, 10.5), (20.5, 20.5), (10.5, 20.5), (20.5, 10.5))
    assert "round and round" in gm.reads()
    gm.key("Ctrl+2")
    gm.key("W")
    assert gm.encounter.combatant(GUARD).at == pytest.approx((20.5, 14.5))
    (view,) = on_the_map(gm, "unaware")
    assert isinstance(view, ShapeFigure)
    assert view.shape.bounds[1] == pytest.approx(14.5)
    gm.key("Ctrl+Z")
    assert gm.encounter.combatant(GUARD).at == (20.5, 10.5)


@pytest.mark.parametrize("system", NAMES)
def test_a_trigger_is_set_by_pointing_and_waits_for_the_gm(gm, system):
    things = (
        wall(30, 2, 30, 8, door="closed"),
        Lamp(at=(5, 5), circuit="Yard", on=False),
        Switch(at=(9, 30), circuit="Yard"),
    )
    gm.load(nobody_on_guard(system, *things))
    gm.key("Shift+T")
    for at in ((30, 5), (40.5, 40.5), (9, 30)):
        gm.click(at)
    (trigger,) = gm.encounter.triggers
    assert (trigger.cause, trigger.brings, trigger.circuit) == ("door", (OTHER,), "Yard")
    assert [mark.label for mark in on_the_map(gm, "trigger")] == ["Trigger 1", "Backup waits"]

    gm.key("Ctrl+2")
    gm.key("V")
    gm.click((30, 5))
    assert "Backup arrives. Yard is switched on." in gm.reads()
    assert gm.encounter.find(OTHER) is None
    gm.key("Y")
    assert gm.encounter.find(OTHER)
    assert gm.encounter.map.floors[0].lamps[0].on
    assert "Confirm (Y)" not in gm.reads()


def test_a_drag_warns_of_a_guards_view_and_stops_there(gm):
    gm.load(guarded("fudge", ada=(25.5, 5.5)))
    gm.key("Ctrl+2")
    gm.drag((25.5, 5.5), (15.5, 5.5), (5.5, 5.5), release=False)
    assert "comes into Guard's view" in on_the_map(gm, "warning")[0].label
    gm.release((5.5, 5.5))
    assert gm.named("Ada").at == pytest.approx((20, 5.5), abs=0.51)


def test_a_noise_is_made_with_a_click_and_the_gm_is_told_who_heard(gm):
    gm.load(guarded("fudge", ambient="dark"))
    gm.key("Ctrl+2")
    gm.key("Shift+S")
    gm.click((20, 16))
    assert states(gm.encounter) == ["suspicious"]
    assert "Guard hears a faint noise, and is suspicious." in gm.reads()
    assert "Suspicious: Guard" in gm.reads()


def test_the_unaware_have_no_place_in_the_turn_strip(gm):
    gm.load(nobody_on_guard("fudge"))
    gm.key("Shift+P")
    gm.push("Put all the GM's people on guard")
    assert states(gm.encounter) == ["unaware", "unaware"]
    gm.key("Ctrl+B")
    assert list(gm.window.workspace.strip.chips) == [gm.named("Ada").id]


def test_an_unaware_guard_at_the_head_of_a_tie_does_not_tie_the_rest_to_those_before(gm):
    guards = [guard("fnff", "Dozy", (60, 60), facing=0), guard("fnff", "Keen", state="alert")]
    slow = [who.but(character=who.character.but(ref=5)) for who in guards]
    gm.load(guarded("fnff", guards=slow, ada=(15, 10)))
    gm.key("Ctrl+B")
    signs = [label.text() for label in gm.window.workspace.strip.findChildren(QLabel) if label.isVisible()]
    assert "=" not in signs
    assert {"›", "only move:"} <= set(signs)


def test_the_hint_stops_speaking_of_sneaking_once_the_alarm_is_raised(gm):
    for state, hint in (("unaware", "Drag the party past"), ("alert", "The alarm is raised")):
        gm.load(guarded("fnff", guards=[guard("fnff", state=state)]))
        gm.key("Ctrl+2")
        assert gm.context.tool.hint().startswith(hint)


@pytest.mark.parametrize(("ambient", "marked"), [("dark", 1), ("bright", 0)])
def test_a_door_is_marked_for_the_gm_in_the_dark(gm, ambient, marked):
    gm.load(guarded("fnff", wall(30, 2, 30, 4, door="closed"), ambient=ambient))
    assert len(on_the_map(gm, "door")) == marked
    gm.key("Ctrl+2")
    assert [figure.shape.centroid.coords[0] for figure in on_the_map(gm, "door")] == [pytest.approx((30, 3))] * marked
    gm.click((30, 3))
    assert [len(figure.shape.geoms) for figure in on_the_map(gm, "door")] == [2] * marked
    assert not any(figure.shape.dwithin(Point(30, 3), 0.5) for figure in on_the_map(gm, "door"))


@pytest.mark.parametrize(("ambient", "pictured", "metres"), [("dark", True, 2), ("dark", False, 0), ("dim", True, 0)])
def test_the_walls_of_a_picture_are_marked_for_the_gm_in_the_dark(gm, ambient, pictured, metres):
    things = wall(30, 0, 30, 2), wall(30, 2, 30, 4, door="open"), wall(30, 4, 30, 6, material="glass")
    encounter = guarded("fnff", *things, ambient=ambient)
    floor = encounter.map.floors[0].but(picture=Picture(name="plan.png", width=70, height=70) if pictured else None)
    gm.load(encounter.but(map=encounter.map.with_floor(floor)))
    for role in ("wall", "window"):
        assert sum(figure.shape.length for figure in on_the_map(gm, role)) == metres


@pytest.mark.parametrize(("leaving", "kept"), [("Shift+T", True), ("Ctrl+2", True), ("Ctrl+B", True), ("Esc", False)])
def test_a_patrol_that_is_still_being_drawn_is_dropped_only_by_escape(gm, leaving, kept):
    gm.load(nobody_on_guard())
    gm.key("Shift+P")
    for at in (route := ((20.5, 10.5), (20.5, 20.5))):
        gm.click(at)
    gm.key(leaving)
    watch = gm.encounter.combatant(GUARD).watch
    assert (watch and watch.patrol) == (route if kept else None)


def test_a_click_on_the_next_guard_ends_one_patrol_and_begins_another(gm):
    gm.load(nobody_on_guard())
    gm.key("Shift+P")
    routes = ((20.5, 10.5), (20.5, 20.5)), ((40.5, 40.5), (30.5, 40.5))
    for at in (*routes[0], *routes[1]):
        gm.click(at)
    gm.key("Return")
    assert tuple(gm.encounter.combatant(who).watch.patrol for who in (GUARD, OTHER)) == routes


def test_the_hints_are_about_sneaking_only_while_there_are_guards_to_pass(gm):
    gm.load(nobody_on_guard())
    gm.key("Ctrl+2")
    assert "How a go works" in gm.reads()
    gm.choose("People", "Put all the GM's people on guard")
    assert "How sneaking works" in gm.reads()
    gm.key("Ctrl+Z")
    assert "How a go works" in gm.reads()


def test_being_spotted_without_a_roll_takes_the_place_of_going_unnoticed(gm):
    unnoticed = with_luck(guarded("fnff", ada=(25.5, 10.5)), Move(ADA, ((25.5, 2.5), (10.5, 2.5))))
    gm.load(unnoticed)
    gm.context.perform(Move(ADA, ((18.5, 9.5),)))
    gm.settle()
    assert "Guard spots Ada in plain view." in gm.reads(gm.window.findChild(Result))
