import pytest
import shapely

from maps.base.errors import Refusal
from maps.editing import edits
from maps.model.map import Floor, Stairs
from rules.actions.combatants import Add, Remove, ReplaceCombatant, SetSides
from rules.actions.fight import Act, Begin, Finish, KeepAsSetup, Pass, Restart, RollDice
from rules.actions.movement import Move, Place, TakeStairs, UseDoor
from rules.actions.prep import EditMap, SwitchSystem
from rules.battlefield.gunfire import zones
from rules.dice.asking import Scripted, Seeded
from rules.dice.modifiers import Extra, Overrides
from rules.engine.apply import Asking, apply, play, preview, turn_of
from rules.engine.step import Breach, Step
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from tests.support.floors.floor_plans import prop, rectangle, wall
from tests.support.stage import staged

either_system = pytest.mark.parametrize("system", NAMES)


def up(encounter):
    return encounter.combatant(turn_of(encounter).acting[0])


def last(encounter):
    return list(encounter.log.events())[-1]


@either_system
def test_a_move_spends_the_allowance_and_turns_the_mover(system):
    before = staged(system, begun=True)
    who = up(before)
    after = play(before, Move(who.id, ((who.at[0], who.at[1] + 3),)))
    left = [system_of(each).allowance(each, each.combatant(who.id)).left for each in (before, after)]
    assert left[0] - left[1] == pytest.approx(3)
    assert after.combatant(who.id).facing == 90
    assert before.combatant(who.id) is who


@either_system
def test_a_breach_stops_the_action_until_the_gm_overrules_it_and_the_log_says_so(system):
    before = staged(system, wall(0, 7, 20, 7), begun=True)
    who = up(before)
    through_the_wall = Move(who.id, ((who.at[0], 8.5),))
    with pytest.raises(Breach, match="no way through"):
        apply(before, through_the_wall)
    after = play(before, through_the_wall, anyway=True)
    assert after.combatant(who.id).at[1] == 8.5
    assert any(event.kind == "breach" for event in after.log.events())


@either_system
def test_moving_too_far_is_a_breach(system):
    before = staged(system, ours=[(1, 1)], theirs=[(1, 3)], begun=True)
    with pytest.raises(Breach, match="m left"):
        apply(before, Move(up(before).id, ((19, 19),)))


@either_system
def test_restart_returns_to_the_set_up_whatever_was_played_since(system):
    prepared = staged(system, wall(8, 8, 9, 8, door="closed"))
    played = play(prepared, Move(1, ((6, 6),)), UseDoor(1, 1, "open"), Begin(), Finish(), Begin(), Remove((2,)))
    again = play(played, Restart())
    assert (again.map, again.combatants, again.fight) == (prepared.map, prepared.combatants, None)
    assert play(played, KeepAsSetup(), Restart()).combatants == played.combatants


def test_a_locked_door_needs_the_gm_to_insist():
    encounter = staged("fnff", wall(8, 8, 9, 8, door="locked"))
    with pytest.raises(Breach, match="locked"):
        apply(encounter, UseDoor(1, 1, "open"))
    assert play(encounter, UseDoor(1, 1, "open"), anyway=True).map.floors[0].walls[0].door == "open"


@either_system
def test_a_newcomer_gets_a_go_a_name_of_its_own_and_an_id_never_used_before(system):
    encounter = staged(system, theirs=[(15, 5), (15, 7)], begun=True)
    encounter = play(encounter, Remove((3,)), Add((encounter.combatant(2).but(at=(12, 12)),)))
    assert [(each.id, each.name) for each in encounter.combatants[1:]] == [(2, "Theirs 1"), (4, "Theirs 2")]
    goes = set()
    for _ in range(12):
        goes.update(acting := turn_of(encounter).acting)
        encounter = play(encounter, Pass(acting))
    assert goes == {1, 2, 4}


@either_system
def test_a_fight_survives_everyone_leaving(system):
    assert turn_of(play(staged(system, begun=True), Remove((1, 2)))).acting == ()


@either_system
def test_the_gms_own_modifier_changes_the_odds_and_is_logged(system):
    encounter = staged(system, theirs=[(9.5 if system == "fnff2020" else 6.5, 5.5)], begun=True)
    _, order = system_of(encounter).tactics.attacks(encounter, *encounter.combatants)[0]
    plain = preview(encounter, order)
    ruled = order.but(overrides=Overrides(extra=(Extra(check=plain.checks[0].key, value=2, label="Laser sight"),)))
    assert preview(encounter, ruled).chance > plain.chance
    assert "Laser sight +2" in " ".join(each.text for each in play(encounter, Act(ruled), anyway=True).log.events())


def test_nothing_happens_while_a_die_is_unanswered():
    encounter = staged("fnff")
    asked = apply(encounter, RollDice("2d6 - d4 + 1"), Scripted())
    assert isinstance(asked, Asking)
    assert [str(each.dice) for each in asked.questions.values()] == ["2d6", "1d4"]
    assert last(play(encounter, RollDice("2d6 - d4 + 1"), dice=Scripted(9, 3))).text == "2d6 - d4 + 1 gives 7."


def test_the_dice_move_on_with_each_roll_but_belong_to_the_state():
    encounter, roll = staged("fnff"), RollDice("20d6")
    once = play(encounter, roll)
    assert last(once) == last(play(encounter, roll))
    assert last(once) != last(play(once, roll))


def test_switching_system_and_back_loses_no_sheet():
    first = staged("fnff", begun=True)
    first = play(first, ReplaceCombatant(first.combatant(1).but(character=first.combatant(1).character.but(ref=10))))
    other = play(first, SwitchSystem("fudge"), Begin())
    assert isinstance(other.combatant(1).character, system_of(other).character_type)
    back = play(other, SwitchSystem("fnff"))
    assert [each.character for each in back.combatants] == [each.character for each in first.combatants]


def test_a_side_or_floor_that_somebody_is_on_cannot_go():
    encounter = staged("fnff")
    with pytest.raises(Refusal, match="Theirs 1"):
        apply(encounter, SetSides(encounter.sides[:1]))
    with pytest.raises(Refusal, match="Ours 1"):
        apply(encounter, EditMap(encounter.map.but(floors=(Floor(id=2),))))


def test_stairs_lead_to_their_floor():
    encounter = staged("fnff", Stairs(outline=rectangle(5, 5, 6, 6), to_floor=2))
    encounter = play(encounter, EditMap(encounter.map.but(floors=(*encounter.map.floors, Floor(id=2)))))
    assert play(encounter, TakeStairs(1)).combatant(1).floor == 2
    with pytest.raises(Refusal, match="not on any stairs"):
        apply(encounter, TakeStairs(2))


def test_a_vehicle_carries_its_riders_whether_driven_or_moved_by_the_gm():
    encounter = staged("fnff", prop(4, 5, 8, 7, kind="car"), ours=[(7, 6), (5, 6)])
    encounter = encounter.with_combatants(*(each.but(riding=1) for each in encounter.combatants[:2]))
    driven = play(encounter, Move(1, ((7, 12),)))
    assert driven.combatant(2).at == pytest.approx((7, 10))
    assert shapely.Polygon(driven.map.floors[0].props[0].outline).bounds == pytest.approx((6, 9, 8, 13))
    floor = encounter.map.floors[0]
    towed = edits.replace(floor, [floor.props[0].but(outline=rectangle(4, 15, 8, 17))])
    assert play(encounter, EditMap(encounter.map.with_floor(towed))).combatant(2).at == pytest.approx((5, 16))
    assert play(encounter, Place(2, (1, 1))).combatant(2).riding is None


def test_a_zone_keeps_its_holes_and_threatens_all_but_its_owner():
    step = Step(staged("fnff"), Seeded(1))
    ring = shapely.box(8, 2, 14, 9) - shapely.box(10, 4, 12, 7)
    zones.lay(step, 2, ring)
    assert zones.shape_of(step.encounter.zones[0]).equals(ring)
    across = ((5.5, 5.5), (15, 5.5))
    # The walker is stopped when a shoulder enters, a quarter of a metre before the edge.
    assert [so_far[-1] for _, so_far in zones.along(step.encounter, step[1], across)] == [pytest.approx((7.75, 5.5))]
    assert zones.along(step.encounter, step[2], across) == []
