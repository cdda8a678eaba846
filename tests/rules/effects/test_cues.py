"""What the GM and the party are shown of an action."""

from random import Random

import pytest
import shapely
from hypothesis import given, settings

from maps.model.grid import towards
from rules.actions.combatants import Add, ReplaceCombatant
from rules.actions.movement import Move, Place, UseDoor
from rules.effects.cues import LONGEST
from rules.engine.system_names import NAMES
from rules.model.cues import Blast, Blow, Fire, Hit, SightOnTheWay, Swing, Torch, Walk
from rules.model.events import Strike
from rules.party.sight import seen
from rules.party.witness import GmWitness
from tests.support.floors.floor_plans import at_night, map_of, seeds, spot, tangle, wall
from tests.support.play import as_gm
from tests.support.ready.effects import Staged, felling, watched
from tests.support.ready.house import ATTIC, DOOR, STORE, house
from tests.support.stage import encounter_on, ready_made

ADA, BO, THUG, SNIPER = 1, 2, 3, 4
OPEN = UseDoor(1, DOOR, "open")


def cues(before, action, **options):
    return watched(before, action, **options)[1]


def kinds(shown):
    return [type(cue) for cue in shown]


def test_one_of_the_party_walks_the_whole_way_and_looks_round():
    walk, look = cues(house(), Move(ADA, ((7, 5.5), (7, 9))))
    assert (walk.path, walk.enters, walk.leaves) == (((5.5, 5.5), (7, 5.5), (7, 9)), False, False)
    assert (type(look), look.start, look.end) == (SightOnTheWay, walk.start, walk.end)


def test_an_enemy_is_shown_as_far_as_he_is_seen_and_the_gm_sees_the_rest():
    start, away = as_gm(house(), OPEN, Place(THUG, (8, 5))), Move(THUG, ((12, 5), (12, 9.5)))
    (walk,) = cues(start, away)
    assert (walk.path[:2], walk.leaves) == (((8, 5), (12, 5)), True)
    assert walk.path[-1][1] < 7
    assert cues(start, away, witness=GmWitness)[0].path[-1] == (12, 9.5)


def test_nothing_tells_where_an_enemy_came_from_or_went():
    start = as_gm(house(), OPEN, Place(THUG, (12, 5)))
    assert cues(start, Move(THUG, ((12, 9),))) == cues(start, Move(THUG, ((12, 8), (18, 9.3))))
    near, far = as_gm(start, Place(THUG, (12, 9))), as_gm(start, Place(THUG, (18.1, 9.3)))
    assert cues(near, Move(THUG, ((12, 5),))) == cues(far, Move(THUG, ((12, 8), (12, 5)))) != ()


def test_one_who_slips_past_a_doorway_or_hides_is_not_shown():
    start = as_gm(house(), OPEN, Place(THUG, (12, 9)))
    assert cues(start, Move(THUG, ((12, 0.5),))) == ()
    hiding = as_gm(house(), ReplaceCombatant(house().combatant(THUG).but(hiding=True)))
    assert cues(hiding, Move(THUG, ((7, 15),))) == ()


@settings(max_examples=25)
@given(seed=seeds)
def test_an_enemy_is_shown_walking_only_where_he_would_be_seen_standing(seed):
    rng = Random(seed)
    cast = [ready_made("fnff", "Ada", spot(rng)), ready_made("fnff", "Thug", spot(rng), 2)]
    start = encounter_on(map_of(*tangle(rng, 6)), "fnff", cast)
    for walk in cues(start, Move(2, (spot(rng), spot(rng)))):
        for at in walk.path[0], walk.path[-1]:
            assert 2 in seen(as_gm(start, Place(2, at)))


def test_a_door_swings_only_if_it_is_seen():
    assert kinds(cues(house(), OPEN)) == [Swing]
    elsewhere = as_gm(house(), OPEN, UseDoor(1, DOOR, "closed"), Place(ADA, ATTIC), Place(BO, (16, 16)))
    assert cues(elsewhere, OPEN) == ()
    assert kinds(cues(elsewhere, OPEN, witness=GmWitness)) == [Swing]


def test_a_torch_is_carried_along_at_night_only():
    cast = [ready_made("fnff", "Ada", (5, 5), light="torch")]
    walk = Move(1, ((9, 5),))
    assert Torch in kinds(cues(encounter_on(at_night(), "fnff", cast), walk))
    assert Torch not in kinds(cues(encounter_on(map_of(), "fnff", cast), walk))


@pytest.mark.parametrize(
    "form", ["shot", "burst", "suppression", "shotgun", "arrow", "thrown", "blade", "blow", "blast"]
)
def test_an_unseen_attacker_is_nowhere_in_what_is_shown_or_left(form):
    shown, sheet = [], felling(house(), BO)
    for at in STORE, ATTIC:
        start = as_gm(house(), Add((ready_made("fnff", "Sniper", at, 2),)))
        after, seen_of_it = watched(start, Staged(SNIPER, BO, Strike(form=form, rounds=3, hits=1, radius=2), sheet))
        shown.append((seen_of_it, after.marks))
    assert shown[0] == shown[1]
    assert [(cue.who, cue.falls) for cue in shown[0][0] if isinstance(cue, Hit)] == [(BO, True)]


def test_fire_at_someone_unseen_tells_neither_how_far_nor_what_came_of_it():
    shown = []
    for far, hits in (9, 0), (12, 1):
        start = as_gm(house(), Place(THUG, towards((5.5, 5.5), 0, far)))
        shown.append(
            cues(start, Staged(ADA, THUG, Strike(form="shot", hits=hits), felling(start, THUG) if hits else None))
        )
    assert shown[0] == shown[1]
    assert kinds(shown[0]) == [Fire]


def test_a_blast_shows_across_dark_ground_but_not_behind_a_wall():
    cast = [ready_made("fnff", "Ada", (2, 5)), ready_made("fnff", "Thug", (18, 18), 2)]
    start, grenade = encounter_on(at_night(wall(0, 10, 20, 10)), "fnff", cast), Strike(form="blast", radius=3)
    (blast,) = cues(start, Staged(2, (14, 5), grenade))
    assert (type(blast), blast.at) == (Blast, (14, 5))
    assert cues(start, Staged(2, (14, 14), grenade)) == ()


def test_a_flash_is_stopped_by_a_known_wall():
    (fire, *_) = cues(house(), Staged(ADA, THUG, Strike(form="shot")))
    assert shapely.contains_xy(fire.lit, 9.5, 5.5)
    assert not shapely.contains_xy(fire.lit, 10.5, 5.5)


@pytest.mark.parametrize("system", NAMES)
def test_a_system_that_only_logs_a_path_gets_an_effect(system):
    start = house(system)
    attack, hit = cues(start, Staged(ADA, THUG, None, felling(start, THUG)))
    assert isinstance(attack, Fire | Blow)
    assert (hit.who, hit.struck, hit.falls) == (THUG, True, True)
    assert attack.start < hit.start <= attack.end


def test_a_long_action_is_shown_within_a_second():
    class Charge:
        def run(self, step):
            for action in OPEN, Move(ADA, (STORE,)), Staged(ADA, (5, 5), Strike(form="blast", radius=3)):
                action.run(step)

    shown = cues(house(), Charge())
    assert kinds(shown) == [Swing, Walk, SightOnTheWay, Fire, Blast]
    assert max(cue.end for cue in shown) == pytest.approx(LONGEST)
