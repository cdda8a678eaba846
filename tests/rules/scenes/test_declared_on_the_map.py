"""Attacks that wait to land are drawn for the GM, and for nobody else."""

import pytest
import shapely

from rules.actions.combatants import Remove
from rules.actions.fight import Act, Pass
from rules.actions.movement import Move
from rules.engine.apply import play
from rules.fudge.model.character import person
from rules.model.view import Line, ShapeFigure
from rules.scenes.gm import gm_scene
from rules.scenes.table import table_scene
from tests.support import fnff, fudge

TARGET = (15, 10)


def firefight(weapon, asked):
    return play(fnff.fight(fnff.scar(weapon), fnff.luger(ref=9)), Act(asked))


def fray(weapon, **choices):
    people = fudge.ann(person(weapons=[weapon])), fudge.foe(person(), 5)
    return play(fudge.fight(*people, rules="Firefight!", pacing="simultaneous"), Act(fudge.order(**choices)))


def drawn(scene):
    return [each for each in scene.figures if each.role == "declared"]


@pytest.mark.parametrize(
    ("declare", "kinds"),
    [
        (lambda: firefight("Hunting rifle", fnff.shot()), {Line}),
        (lambda: firefight("Submachine gun", fnff.order("suppress", point=TARGET)), {ShapeFigure}),
        (lambda: firefight("Shotgun", fnff.order("shoot", point=TARGET)), {ShapeFigure}),
        (lambda: firefight("Grenade", fnff.order("throw_grenade", point=TARGET)), {Line, ShapeFigure}),
        (lambda: fray("Rifle"), {Line}),
        (lambda: fray("Assault rifle", mode="burst", spread="spray"), {Line, ShapeFigure}),
        (lambda: fray("Grenade"), {Line, ShapeFigure}),
    ],
)
def test_an_attack_is_on_the_gms_map_until_it_lands(declare, kinds):
    now = declare()
    figures = drawn(gm_scene(now, 1))
    assert {type(each) for each in figures} == kinds
    for each in figures:
        assert each.points[-1] == TARGET if isinstance(each, Line) else each.shape.intersects(shapely.Point(TARGET))
    assert not drawn(table_scene(now, 1))
    assert not drawn(gm_scene(play(now, Pass((2,))), 1))


def test_the_line_goes_where_the_attack_will_find_its_target():
    step_aside = Move(2, ((15, 12),))
    (stood,) = drawn(gm_scene(play(firefight("Hunting rifle", fnff.shot()), step_aside), 1))
    (stands,) = drawn(gm_scene(play(fray("Rifle"), step_aside), 1))
    assert (stood.points[-1], stands.points[-1]) == (TARGET, (15, 12))


def test_no_line_is_left_to_a_target_who_is_gone():
    people = fnff.scar("Hunting rifle"), fnff.luger(), fnff.luger(at=(15, 14), ref=9)
    assert not drawn(gm_scene(play(fnff.fight(*people), Act(fnff.shot()), Remove((2,))), 1))
