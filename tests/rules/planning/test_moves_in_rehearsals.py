"""How the tactics move over whole fights: never up to a foe for nothing, and no more often than a GM can bear."""

from typing import NamedTuple

import pytest

from rules.battlefield import distances
from rules.engine.system_names import NAMES
from rules.fudge.model.character import army, person
from rules.planning.rehearsal import Commander, Rehearsal
from rules.planning.tactics.beliefs import beliefs_of
from rules.planning.tactics.matchups import profile_of
from rules.samples import SAMPLES
from tests.support.floors.floor_plans import wall
from tests.support.ready.planning import duel, fight, gunman


class Played(NamedTuple):
    name: str
    moved: bool
    ran_up: bool
    """It has a gun, and has come to arm's length of a foe whom it knew to be there."""
    attacked: bool
    goes_on: bool
    """It has another action to come, as after reloading."""


class Watcher(Commander):
    """The usual tactics, with a note of each go."""

    def __init__(self):
        self.goes, self._before = [], {}

    def intent(self, encounter, who, pressing):
        self._before[who.id] = beliefs_of(encounter, who, pressing)
        return super().intent(encounter, who, pressing)

    def act(self, encounter, who, intent, pressing):
        go, chosen = super().act(encounter, who, intent, pressing)
        before = self._before[who.id]
        ran_up = any(
            distances.adjacent(encounter, who, foe)
            and not distances.adjacent(encounter, before.who, foe)
            and not profile_of(encounter, who).against(profile_of(encounter, foe)).melee
            for foe in before.foes
            if foe.id not in before.misplaced and encounter.combatant(foe.id).at == foe.at
        )
        moved = who.at != before.who.at or bool(chosen and chosen.retreat and len(chosen.retreat.path) > 1)
        attacked, goes_on = bool(chosen and chosen.attack), bool(chosen and chosen.order.then_move)
        self.goes.append(Played(who.name, moved, ran_up and not intent.running_away, attacked, goes_on))
        return go, chosen


def goes_in(encounter, runs):
    watcher = Watcher()
    rehearsal = Rehearsal(encounter, 1, {side.id: watcher for side in encounter.sides})
    for number in range(runs):
        rehearsal.run(number)
    return watcher.goes


def test_no_gunman_in_the_samples_runs_to_arms_length_without_firing():
    goes = [go for name in ("warehouse", "checkpoint", "nightclub") for go in goes_in(SAMPLES[name].build(), 2)]
    ran_up = [go for go in goes if go.ran_up]
    assert ran_up
    assert [go for go in ran_up if not (go.attacked or go.goes_on)] == []


@pytest.mark.parametrize("metres", [9, 11, 13])
def test_a_gunman_whose_run_would_take_his_action_stops_short(metres):
    thug = person("Mediocre", {"Guns": "Fair"}, ["Small handgun"], minor=True)
    people = ("West", 1, (3.0, 10.0), thug), ("East", 2, (3.0 + metres, 10.0), thug)
    goes = goes_in(fight("fudge", *people), 4)
    assert any(go.attacked for go in goes)
    assert [go for go in goes if go.ran_up and not go.attacked] == []


@pytest.mark.parametrize("system", NAMES)
def test_two_who_face_each_other_at_close_quarters_shoot_and_do_not_circle(system):
    people = ("West", 1, (9.4, 10.0), gunman(system)), ("East", 2, (10.6, 10.0), gunman(system))
    shots = [go for go in goes_in(fight(system, *people), 4) if go.attacked]
    assert sum(go.moved for go in shots) < len(shots) / 3


def test_armies_stand_and_fight_and_do_not_chase_each_other_round_the_map():
    battles = [go for go in goes_in(SAMPLES["castle"].build(), 2) if go.attacked]
    assert sum(go.moved for go in battles) < len(battles) / 2


def test_armies_in_contact_give_battle_though_a_wall_hides_them():
    encounter = duel("fudge", army("Good"), army("Good"), things=[wall(10, 0, 10, 20)])
    hosts = (who.but(size=9.5) for who in encounter.combatants)
    assert Rehearsal(encounter.with_combatants(*hosts), 1).run(0).winner


def test_a_long_blade_is_not_taken_for_a_gun():
    encounter = duel("fudge", person("Good", {}, ["Great axe"]), person("Good", {}, ["Spear"]))
    west, east = (profile_of(encounter, who.but(size=0.6)) for who in encounter.combatants)
    assert west.against(east).melee
    assert east.against(west).melee
