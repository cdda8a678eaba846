"""Panes, blasts and scatter, under every rule system."""

import pytest

from maps.geometry.floor import floor_geometry
from maps.model.map import Window
from maps.queries import paths
from rules.actions.fight import Act, Begin
from rules.actions.movement import Place
from rules.dice.asking import Scripted
from rules.engine.apply import apply, preview
from rules.party.memory import update_party_knowledge
from tests.rules.battlefield.gunfire.test_what_is_hit import in_fudge, ruled
from tests.support import fnff, fudge
from tests.support.floors.floor_plans import area, prop, wall
from tests.support.fnff import luger, scar, shot
from tests.support.play import as_gm, do, values

WINDOW = wall(10, 8, 10, 12, window=Window())
PLASTERBOARD = wall(14, 0, 14, 20, material="plasterboard")
THROW = fnff.order("throw_grenade", point=(13, 10))
BLAST = fudge.order("blast", target=None).but(point=(13, 10))


def walls(encounter):
    return encounter.map.floor(1).walls


def grenadier(*things, **target):
    return fnff.fight(scar("Grenade", athletics=9), luger(**target), things=things)


def test_round_breaks_the_pane():
    encounter = fnff.fight(scar(), luger(), things=[WINDOW])
    assert "Hit or miss, it breaks the window (house rule)." in preview(encounter, shot()).notes
    first = do(encounter, shot(), 10, 1, 3, 4)
    assert "4 damage less 2 stopped" in fnff.log(first)
    assert "Torso: 4 damage, Flesh" in fnff.log(do(first, shot(), 10, 1, 3, 4))
    assert walls(do(ruled(encounter, panes_break=False), shot(), *fnff.MISS)) == walls(encounter)

    encounter = in_fudge(things=[WINDOW])
    assert "through window" in fudge.card(encounter).targets[0].note
    after = do(encounter, fudge.order(), fudge.WORST, fudge.BEST)
    assert "window" not in fudge.card(after).targets[0].note
    assert walls(after) == walls(first) == (walls(encounter)[0].but(window=Window(broken=True)),)


def test_a_pattern_breaks_only_the_panes_that_it_reaches():
    things = [WINDOW, wall(10, 13, 10, 15, window=Window()), wall(20, 0, 20, 20), wall(22, 8, 22, 12, window=Window())]
    after = do(fnff.fight(scar("Shotgun"), luger(), things=things), shot(), *fnff.MISS)
    assert [piece.window.broken for piece in walls(after) if piece.window] == [True, False, False]


def test_a_shot_at_a_thing_breaks_the_pane_before_it():
    encounter = fnff.fight(scar(), luger(at=(15, 20)), things=[WINDOW, prop(14, 9, 15, 11)])
    assert walls(do(encounter, fnff.order("break_something", thing=2, fire="one"), 10, 3))[0].window.broken


def test_a_glass_wall_loses_the_metre_that_a_round_passes():
    after = do(fnff.fight(scar(), luger(), things=[wall(10, 0, 10, 20, material="glass")]), shot(), *fnff.MISS)
    assert [(piece.a[1], piece.b[1]) for piece in walls(after)] == [(0, 9.5), (10.5, 20)]


@pytest.mark.parametrize(
    ("window", "cost"), [(Window(), None), (Window(broken=True), 6), (Window(sill=2, head=3, broken=True), None)]
)
def test_a_broken_window_can_be_climbed_for_two_metres_more(window, cost):
    encounter = fnff.staged(scar(), things=[wall(10, 0, 10, 20, window=window)], side=20)
    route = paths.route(floor_geometry(encounter.map, 1), (8, 10), (12, 10), {})
    assert (route and route.cost) == (cost and pytest.approx(cost))


def test_the_party_remembers_a_pane_as_last_seen():
    things = [WINDOW, wall(0, 14, 30, 14)]
    encounter = as_gm(fnff.staged(scar(), luger("Heavy pistol"), luger(at=(7, 10)), things=things), Begin())
    away = encounter.with_combatants(encounter.combatant(1).but(at=(5, 18)))
    for setting, known in ((encounter, True), (away, False)):
        after = as_gm(setting, Act(shot(3, actor=2)))
        assert walls(after)[0].window.broken
        assert after.knowledge.memory(1).things.walls[0].window.broken == known
        assert ("The window shatters" in after.knowledge.heard) == known


def test_the_party_remembers_a_long_wall_whole_until_it_sees_the_hole():
    """Scar sees the north end of the plasterboard, and the hole is made beyond a stone wall."""
    things = [wall(14, 0, 14, 40, material="plasterboard"), wall(0, 14, 14, 14, material="stone")]
    encounter = as_gm(fnff.staged(scar(), luger("Hunting rifle", at=(10, 30), ref=10), things=things), Begin())
    holed = do(encounter, fnff.order("break_something", actor=2, thing=1, point=(14, 30)), 10, 30, anyway=True)

    def remembered(at):
        after = as_gm(holed, Place(1, at))
        return sorted(
            (piece.a[1], piece.b[1]) for piece in after.knowledge.memory(1).things.walls if piece.material != "stone"
        )

    assert remembered((6, 10)) == [(0, 40)]
    assert remembered((6, 28)) == [(0, 29.5), (30.5, 40)]


def test_plasterboard_does_not_stop_a_grenade():
    after = do(grenadier(PLASTERBOARD), THROW, 10, 3, 20, 1, 5, anyway=True)
    assert "Torso: 20 damage less 5 stopped, Mortal" in fnff.log(after)
    assert not preview(ruled(grenadier(PLASTERBOARD), blasts_pierce=False), THROW).targets

    encounter = in_fudge(gun="Grenade", things=[PLASTERBOARD])
    (row,) = preview(encounter, BLAST).targets
    assert (values(row.checks[0])["cover"], row.checks[0].total) == (-2, 8 - 2 - 2)
    assert fudge.wounds(do(encounter, BLAST, fudge.BEST)) == ["Hurt"]


def test_a_table_shields_nobody_wholly_and_stone_or_a_roof_does():
    table = prop(13.3, 9, 14.2, 11, kind="table", height=0.75)
    for things, caught in (
        ([table], 1),
        ([PLASTERBOARD.but(material="stone")], 0),
        ([area("raised", 14, 0, 20, 20)], 0),
    ):
        assert len(preview(grenadier(*things, stance="crouching"), THROW).targets) == caught
    assert not preview(in_fudge(gun="Grenade", things=[PLASTERBOARD.but(material="brick")]), BLAST).targets


def test_two_walls_side_by_side_stop_a_blast_once_and_in_a_row_twice():
    halves = [PLASTERBOARD.but(b=(14, 10)), PLASTERBOARD.but(a=(14, 10))]
    in_a_row = [PLASTERBOARD, wall(14.4, 0, 14.4, 20, material="plasterboard")]
    for things, stops in ((halves, 5), (in_a_row, 10)):
        assert f"stops {stops} like armour" in preview(grenadier(*things), THROW).targets[0].note


def test_a_blast_breaks_what_is_in_its_radius_and_not_shielded():
    things = [
        PLASTERBOARD,
        wall(11, 12, 13, 12, window=Window()),
        wall(11, 8, 13.9, 8, material="stone"),
        wall(12, 7, 13, 7, window=Window()),
        prop(11, 10.5, 11.5, 11),
    ]
    firefight = do(grenadier(*things, at=(30, 10)), THROW, 10, 22)
    fray = do(in_fudge(gun="Grenade", things=things), BLAST, fudge.BEST)
    for after in (firefight, fray):
        assert [piece.window.broken for piece in walls(after) if piece.window] == [True, False]
        assert not after.map.floor(1).props
        boards = sorted((piece.a[1], piece.b[1]) for piece in walls(after) if piece.material == "plasterboard")
        assert (boards[0][0], boards[-1][1]) == (0, 20)
        assert not any(start < 10.5 < end for start, end in boards)
    untouched = ruled(grenadier(*things, at=(30, 10)), blasts_break=False)
    assert do(untouched, THROW, 10).map == untouched.map


def test_what_a_blast_breaks_does_not_crowd_its_victims_out_of_the_news():
    things = [PLASTERBOARD, wall(11, 12, 13, 12, window=Window()), prop(11, 10.5, 11.5, 11)]
    before = grenadier(*things)
    done = apply(before, Act(THROW), Scripted(10, 1, 25, 25))
    lines = update_party_knowledge(before, done.encounter, done.events).knowledge.news.lines
    assert (len(lines), lines[0], lines[-1]) == (4, "Scar throws a grenade", "Luger is killed")


def test_long_throw_scatters_further():
    for metres, astray in ((15, 4), (100, 20)):
        encounter = fnff.fight(scar("Grenade", body=10), luger(at=(15, 50)), side=200)
        after = do(encounter, fnff.order("throw_grenade", point=(5 + metres, 10)), 1, 1, 4)
        assert next(event for event in after.log.events() if event.act).path[-1] == pytest.approx(
            (5 + metres + astray, 10)
        )

    for metres, each_level in ((15, 2), (40, 4)):
        encounter, order = in_fudge(gun="Grenade"), BLAST.but(point=(5 + metres, 10))
        assert f"scatters {each_level} m for each level" in preview(encounter, order).notes[0]
        assert f"It scatters {2 * each_level} m" in fudge.log(do(encounter, order, fudge.MINUS, 3))
