"""What the tactics choose, in fights small enough for a GM to say what is right."""

import math

import pytest

from maps.model.body import LOCATIONS
from maps.model.map import Grid
from rules.actions.briefings import GiveUp
from rules.actions.fight import Act, Pass
from rules.actions.movement import Move, TakeStance
from rules.battlefield.leads import memory_for
from rules.controller.game import GameController, PendingAction
from rules.engine.apply import play, turn_of
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of, winners
from rules.fnff.model.character import Wound
from rules.fnff.model.gear import Plate, Suit
from rules.fudge.model.character import person
from rules.model.briefing import Briefing, Goal, Lead, Spot
from rules.model.encounter import SIDES
from rules.planning.alliances import after_looking_round
from rules.planning.suggestion import suggest
from rules.samples import SAMPLES
from tests.support.floors.floor_plans import map_of, wall
from tests.support.play import as_gm
from tests.support.ready.planning import EAST, WEST, duel, fight, gunman, rehearsed, story

each_system = pytest.mark.parametrize("system", NAMES)


def carrying(*weapons):
    """A quick Friday Night Firefight character, with the first of these in hand."""
    sheet = gunman("fnff", ref=10, rifle=5)
    return sheet.but(weapons=tuple(gunman("fnff", weapon).weapons[0] for weapon in weapons))


def east_is_up(encounter):
    while 2 not in (acting := turn_of(encounter).acting):
        encounter = play(encounter, Pass(acting))
    return encounter


def for_east(encounter, **briefing):
    encounter = east_is_up(encounter.with_combatants(encounter.combatant(2).but(briefing=Briefing(**briefing))))
    suggestion = suggest(encounter, encounter.combatant(2))
    return suggestion, play(encounter, suggestion.go)


def test_a_pistol_is_put_away_for_a_rifle_against_armour_that_it_cannot_pierce():
    tank = gunman("fnff").but(armour=Suit(**dict.fromkeys(LOCATIONS, Plate(stops=14))))
    suggestion, _ = for_east(duel("fnff", tank, carrying("Light pistol", "Assault rifle"), begun=True))
    assert "draw the assault rifle" in suggestion.text.lower()
    assert "light pistol would do less" in suggestion.why


def test_a_knife_does_not_charge_a_distant_gunman_with_a_rifle_on_its_back():
    people = ("West", 1, (1.0, 1.0), gunman("fnff")), ("East", 2, (19.0, 19.0), carrying("Knife", "Assault rifle"))
    suggestion, _ = for_east(fight("fnff", *people, begun=True))
    assert "draw the assault rifle" in suggestion.text.lower()
    assert "too far off for the knife" in suggestion.why


def test_a_burst_is_fired_where_full_auto_would_waste_the_magazine():
    suggestion, _ = for_east(duel("fnff", east=carrying("Assault rifle"), begun=True), task="hold")
    assert "(burst)" in suggestion.text


def test_a_grenade_is_taken_up_against_a_huddle():
    huddle = [(f"West {n}", 1, (4.0, 9.0 + n), gunman("fnff")) for n in range(3)]
    encounter = fight(
        "fnff", huddle[0], ("East", 2, EAST, carrying("Light pistol", "Grenade")), *huddle[1:], begun=True
    )
    suggestion, _ = for_east(encounter)
    assert "grenade" in suggestion.text
    assert "bunched together" in suggestion.why


def test_death_munchkin_attacks_are_sometimes_dodged():
    texts = [event.text for number in range(3) for event in story(SAMPLES["crypt"].build(), number)]
    assert any("dodges" in text or "parries" in text for text in texts)


def test_nobody_steps_out_of_sight_of_an_attack_that_has_yet_to_land():
    rifleman = person("Fair", {"Guns": "Good"}, ["Rifle"])
    encounter = duel("fudge", rifleman, rifleman, things=[wall(14, 11, 14, 15), wall(6, 5, 6, 9)])
    assert not [event for number in range(4) for event in story(encounter, number) if "cannot see" in event.text]


@each_system
def test_a_foe_who_was_never_seen_or_heard_is_not_hunted(system):
    encounter = duel(system, things=[wall(10, 0, 10, 17)], begun=True)
    suggestion, after = for_east(encounter)
    assert after.combatant(2).at == EAST
    assert "no foe has been seen or heard" in suggestion.why.lower()
    assert for_east(encounter, task="advance")[1].combatant(2).at != EAST


@each_system
def test_the_search_is_where_the_foe_was_last_seen_and_not_where_it_is(system):
    suggestions = []
    for hideout in ((3.0, 2.0), (8.0, 2.0)):
        game = GameController(duel(system, things=[wall(0, 8, 3, 8), wall(6, 8, 20, 8)], begun=True))
        game.attempt(PendingAction(Move(1, ((4.5, 9.0), (3.2, 7.5), (1.0, 7.0), hideout)), anyway=True))
        (lead,) = memory_for(game.encounter, game.encounter.combatant(2)).leads
        assert lead.spot.at[1] > 6
        suggestions.append(for_east(game.encounter)[1].combatant(2).at)
    assert all(at[0] < EAST[0] and at[1] > 8 for at in suggestions)


@each_system
def test_one_told_to_hold_stays_and_still_shoots(system):
    suggestion, after = for_east(duel(system, things=[wall(14, 11, 14, 14, top=1.2)], begun=True), task="hold")
    assert after.combatant(2).at == EAST
    assert "attack west" in suggestion.text.lower()


@each_system
def test_a_guard_goes_back_to_what_it_guards(system):
    _, after = for_east(duel(system, begun=True), task="guard", spot=Spot(floor=1, at=(18, 1)))
    assert math.dist(after.combatant(2).at, (18, 1)) < math.dist(EAST, (18, 1)) - 2


@each_system
def test_one_told_to_flee_gets_away(system):
    encounter = duel(system, things=[wall(10, 0, 10, 20, top=0.1)])
    encounter = encounter.with_combatants(encounter.combatant(2).but(briefing=Briefing(task="flee")))
    assert any("East gets away" in event.text for number in range(4) for event in story(encounter, number))


@each_system
def test_the_shaky_surrender_when_cornered_with_their_friend_down(system):
    people = ("West", 1, (13.0, 10.0)), ("East", 2, EAST), ("Friend", 2, (18.0, 3.0))
    encounter = as_gm(fight(system, *((*one, gunman(system)) for one in people), begun=True), GiveUp(3, "fled"))
    suggestion, after = for_east(encounter, nerve="shaky")
    assert suggestion.text == "Surrender"
    assert [side.name for side in winners(after)] == ["Players"]
    assert "urrender" not in for_east(encounter, nerve="fearless")[0].text


@each_system
@pytest.mark.parametrize("goal", [Goal(kind="reach", spot=Spot(floor=1, at=(18, 2))), Goal(kind="hold_out", turns=2)])
def test_a_side_wins_a_rehearsal_by_its_goal(system, goal):
    encounter = duel(system, things=[wall(10, 0, 10, 20)], sides=(SIDES[0], SIDES[1].but(goal=goal)))
    assert rehearsed(encounter, 1).wins == {"Players": 0, "Opposition": 1}


def test_a_dying_friend_is_given_aid_when_no_foe_is_about():
    dying = gunman("fnff").but(wounds=(Wound(location="torso", level="mortal"),))
    people = ("West", 1, WEST, gunman("fnff")), ("East", 2, EAST, gunman("fnff", ref=10, first_aid=8))
    encounter = fight("fnff", *people, ("Friend", 2, (15.0, 13.0), dying), things=[wall(10, 0, 10, 20)], begun=True)
    assert "Friend needs aid" in for_east(encounter)[0].why


def test_a_foe_whom_only_a_friend_can_see_is_known():
    people = ("West", 1, WEST, gunman("fnff")), ("East", 2, EAST, gunman("fnff", ref=10))
    encounter = fight(
        "fnff", *people, ("Friend", 2, (8.0, 18.0), gunman("fnff")), things=[wall(12, 7, 12, 13)], begun=True
    )
    assert for_east(encounter)[1].combatant(2).at != EAST


@pytest.mark.parametrize("system", ["fnff", "fnff2020"])
def test_an_aim_is_not_thrown_away_for_a_better_spot(system):
    encounter = east_is_up(duel(system, things=[wall(14, 11, 14, 14, top=1.2)], begun=True))
    assert for_east(encounter)[1].combatant(2).at != EAST
    aimed = play(encounter, Act(Order(actor=2, action="aim", target=1)))
    suggestion, after = for_east(aimed)
    assert after.combatant(2).at == EAST
    assert "lose the aim" in suggestion.why


def test_one_who_has_ducked_stays_down_in_a_phase_without_an_action():
    encounter = duel("fnff", east=gunman("fnff", ref=3), things=[wall(14.5, 5, 14.5, 15, top=1.2)], begun=True)
    encounter = east_is_up(encounter)
    while system_of(encounter).tactics.has_action(encounter, encounter.combatant(2)):
        encounter = east_is_up(play(encounter, Pass((2,))))
    encounter = play(after_looking_round(encounter, encounter.combatants), TakeStance(2, "crouching"))
    suggestion, after = for_east(encounter)
    assert after.combatant(2).stance == "crouching"
    assert "no shot to take yet" in suggestion.why


def test_the_last_to_declare_attacks_and_ducks_in_one_go_and_the_first_says_that_it_waits():
    tank = gunman("fnff", ref=10).but(armour=Suit(**dict.fromkeys(LOCATIONS, Plate(stops=6))))
    twins = [(name, 2, (15.0, y), gunman("fnff", ref=9)) for name, y in (("East", 9.0), ("Twin", 11.0))]
    cover = [wall(14.5, 5, 14.5, 15, top=1.2)]
    encounter = east_is_up(fight("fnff", ("West", 1, WEST, tank), *twins, things=cover, begun=True))
    first = suggest(encounter, encounter.combatant(2))
    assert first.text.endswith("keep the move until it lands")

    encounter = play(encounter, first.go)
    last = suggest(encounter, encounter.combatant(3))
    assert last.text.endswith("then duck")
    after = play(encounter, last.go)
    assert after.combatant(3).stance != "standing"
    assert turn_of(after).acting == (2,)


@each_system
def test_a_plain_attack_has_a_reason_too(system):
    encounter = east_is_up(duel(system, things=[wall(14.5, 5, 14.5, 15, top=1.2)], begun=True))
    suggestion, _ = for_east(encounter)
    assert "attack west" in suggestion.text.lower()
    assert suggestion.why


def in_a_shut_room(lead):
    """East is in a room with one door, and West is behind another, round the corner."""
    room = [wall(13, 0, 13, 10), wall(13, 10, 16, 10), wall(16, 10, 17, 10, door="closed"), wall(17, 10, 20, 10)]
    lobby = [wall(0, 12, 8.9, 12), wall(8.9, 12, 10, 12, door="closed"), wall(10, 12, 20, 12)]
    poor_shot = gunman("fnff2020", ma=5, ref=5, handgun=2)
    people = ("West", 1, (8.0, 13.5), gunman("fnff2020")), ("East", 2, (14.25, 6.75), poor_shot)
    encounter = fight("fnff2020", *people, on=map_of(*room, *lobby).but(grid=Grid(cell=1.5)), begun=True)
    memory = memory_for(encounter, encounter.combatant(2))
    return encounter.with_memory(memory.with_lead(Lead(spot=encounter.combatant(1).spot, who=lead, heard=True)))


@pytest.mark.parametrize("lead", [1, None])
def test_one_in_a_shut_room_comes_out_for_a_foe_or_a_noise(lead):
    suggestion, after = for_east(in_a_shut_room(lead))
    assert "open the door" in suggestion.text
    assert after.combatant(2).at[1] > 10


def test_an_army_passes_a_friend_for_the_free_square_beside_the_foe():
    castle = SAMPLES["castle"].build()
    places = {"Bridge guard": (310.0, 210.0), "Vanguard": (270.0, 210.0), "Iron Guard": (250.0, 210.0)}
    armies = {who.name: who.but(at=places[who.name]) for who in castle.combatants if who.name in places}
    encounter, iron_guard = castle.but(combatants=tuple(armies.values())), armies["Iron Guard"]
    while iron_guard.id not in (acting := turn_of(encounter).acting):
        encounter = play(encounter, Pass(acting))
    assert "attack Bridge guard" in suggest(encounter, encounter.combatant(iron_guard.id)).text
