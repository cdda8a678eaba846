import json
import multiprocessing
from dataclasses import replace

import pytest

from maps.base.errors import Refusal
from maps.model.body import LOCATIONS
from maps.model.map import Floor, Stairs, Window
from rules.engine.apply import turn_of
from rules.engine.system_names import NAMES
from rules.engine.systems import standing
from rules.fnff.model.gear import Plate, Suit
from rules.model.encounter import SIDES
from rules.planning import rehearse
from rules.planning.rehearsal import TURN_LIMIT, Rehearsal
from rules.samples import SAMPLES
from tests.support.floors.floor_plans import map_of, prop, rectangle, wall, walls_round
from tests.support.ready.planning import EAST, WEST, duel, fight, gunman, rehearsed, story


def fought_out(report):
    """Equals often drop each other, so there need be no winner."""
    return all(run.falls for run in report.runs)


def plated(sheet, stops):
    return sheet.but(armour=Suit(**dict.fromkeys(LOCATIONS, Plate(stops=stops))))


def lead(report):
    """How far the players' chance is above the opposition's, in margins of error of one of them."""
    ours, theirs = report.wins.values()
    return (ours - theirs) / 2 / len(report.runs) / report.margin(ours)


@pytest.mark.parametrize("system", NAMES)
def test_a_mirrored_fight_comes_out_even_within_its_margin(system):
    report = rehearsed(duel(system, things=[prop(7, 9, 8, 11), prop(12, 9, 13, 11)]), 60)
    assert abs(lead(report)) < 1
    assert fought_out(report)


def test_better_armour_raises_a_sides_wins():
    assert lead(rehearsed(duel("fnff", west=plated(gunman("fnff"), 6)), 40)) > 1


@pytest.mark.parametrize("system", NAMES)
def test_better_cover_raises_a_sides_wins(system):
    # The railing keeps East from sharing West's wall, and both from changing places.
    things = [wall(5.6, 0, 5.6, 20, top=1.45), wall(12, 0, 12, 20, material="railing", top=1)]
    assert lead(rehearsed(duel(system, things=things), 100)) > 1


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_reaches_a_winner_by_legal_actions(name):
    rehearsal = Rehearsal(SAMPLES[name].build(), 1)
    moments = list(rehearsal.moments(0))
    up = {each.id for each in standing(moments[-1].encounter)}
    assert sum(not up.isdisjoint(alliance.members) for alliance in rehearsal.alliances) == 1
    events = [event for moment in moments for event in moment.events]
    assert {event.kind for event in events} >= {"move", "attack"}
    assert not [event for event in events if event.kind in ("breach", "gm")]


def test_a_seed_repeats_on_any_number_of_processes():
    club = SAMPLES["nightclub"].build()
    here = rehearsed(club, 4, seed=7)
    assert rehearse(club, 4, 7, workers=1).runs == rehearse(club, 4, 7, workers=2).runs == here.runs
    assert here.runs[0] not in (here.runs[1], Rehearsal(club, 8).run(0))


def test_cancelling_leaves_no_process_behind():
    def cancel(done, runs):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rehearse(duel("fnff"), 5000, 1, workers=2, progress=cancel)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("system", NAMES)
def test_closed_doors_are_opened_on_the_way(system):
    things = [wall(10, 0, 10, 2), wall(10, 2, 10, 3, door="closed"), wall(10, 3, 10, 20)]
    assert [event.text for event in story(duel(system, things=things))].count("A door is now open.") == 1
    assert fought_out(rehearsed(duel(system, things=things), 3))


def test_foes_behind_a_locked_door_leave_it_undecided_long_before_the_limit():
    report = rehearsed(duel("fnff", things=[wall(10, 0, 10, 19), wall(10, 19, 10, 20, door="locked")]), 1)
    assert report.undecided == 1
    assert report.runs[0].turns < TURN_LIMIT / 4


def test_a_foe_who_cannot_be_reached_is_shot_through_the_window():
    *solid, south = walls_round(13, 8, 17, 12)
    assert fought_out(rehearsed(duel("fnff", things=[*solid, south.but(window=Window())]), 3))


def test_a_hiding_foe_is_still_fought():
    encounter = duel("fnff")
    assert fought_out(rehearsed(encounter.with_combatants(encounter.combatant(2).but(hiding=True)), 3))


def test_foes_on_another_floor_are_reached_by_the_stairs():
    steps = rectangle(1, 1, 3, 3)
    floors = tuple(Floor(id=id, stairs=(Stairs(id=1, outline=steps, to_floor=3 - id),)) for id in (1, 2))
    encounter = duel("fnff", on=map_of().but(floors=floors))
    report = rehearsed(encounter.with_combatants(encounter.combatant(2).but(floor=2)), 3)
    assert fought_out(report)


def test_those_who_cannot_hurt_each_other_stop_at_the_turn_limit():
    tank = plated(gunman("fnff", "Light pistol", ref=4), 30)
    run = rehearsed(duel("fnff", tank, tank), 1).runs[0]
    assert (run.winner, run.turns) == (None, TURN_LIMIT)


def test_mutual_destruction_is_undecided():
    killer = gunman("fnff", "Assault rifle", rifle=10, athletics=0, body=2)
    both = [run for run in rehearsed(duel("fnff", killer, killer), 10).runs if len(run.falls) == 2]
    assert both
    assert all(run.winner is None for run in both)


def test_the_players_sides_win_together():
    sheet = gunman("fnff")
    people = ("A", 1, WEST, sheet), ("B", 3, (5.0, 13.0), sheet), ("C", 2, EAST, sheet)
    report = rehearsed(fight("fnff", *people, sides=(*SIDES, SIDES[0].but(id=3, name="Friends"))), 10)
    assert list(report.wins) == ["Players and Friends", "Opposition"]
    assert report.wins["Players and Friends"] > report.wins["Opposition"]


def test_one_side_alone_is_refused():
    with pytest.raises(Refusal, match="two opposed sides"):
        rehearse(fight("fnff", ("A", 1, WEST, gunman("fnff"))), 10, 1)
    with pytest.raises(Refusal, match="1 to"):
        rehearse(duel("fnff"), 0, 1)


def test_the_report_adds_up():
    report = rehearsed(duel("fnff"), 20)
    told = json.loads(json.dumps(report.as_json()))
    assert told["runs"] == 20 == sum(told["wins"].values()) + told["undecided"]
    west = told["combatants"][0]
    assert west["dead"] <= west["out"] <= west["hurt"]
    assert west["out"] == sum(fall.who == 1 for run in report.runs for fall in run.falls) / 20
    assert f"{told['wins']['Players'] / 20:.0%}" in report.as_text().splitlines()[2]
    falls = report.falls(1, side=1)
    assert falls.values[round(WEST[1] / falls.step), round(WEST[0] / falls.step)] > 0.9
    assert not falls.values[round(EAST[1] / falls.step), round(EAST[0] / falls.step)] > 0


def test_margins_are_wilsons():
    report = rehearsed(duel("fnff"), 1)
    hundred = replace(report, runs=report.runs * 100)
    assert hundred.margin(50) == pytest.approx(0.0962, abs=1e-4)
    assert hundred.margin(0) == pytest.approx(0.0370, abs=1e-4)


@pytest.mark.parametrize("system", NAMES)
def test_a_rehearsal_counts_time_in_the_word_of_the_clock(system):
    encounter = duel(system, begun=True)
    word, report = turn_of(encounter).title.split()[0].lower(), rehearsed(encounter, 1)
    assert word in report.length
    assert word in report.ending(report.runs[0])
