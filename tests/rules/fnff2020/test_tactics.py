from rules.engine.apply import play, turn_of
from rules.engine.systems import foes_who_may_recover
from rules.planning.rehearsal import PATIENCE, Rehearsal
from rules.planning.suggestion import suggest
from tests.support.fnff import log
from tests.support.fnff2020 import ash, fight, vogel
from tests.support.ready.planning import duel, gunman


def suggested_go(encounter):
    return play(encounter, suggest(encounter, encounter.combatant(1)).go)


def test_a_good_shot_takes_a_second_action_and_no_third():
    once = suggested_go(fight(ash(handgun=8), vogel("Light pistol", armour=["Heavy jacket", "Heavy helmet"], body=20)))
    assert turn_of(once).acting == (1,)
    twice = suggested_go(once.with_combatants(once.combatant(2).but(character=vogel("Light pistol").character)))
    assert log(twice).count("Ash fires") == 2
    assert turn_of(twice).acting != (1,) or turn_of(twice).number == 2


def test_a_poor_shot_ends_the_go_with_one_action():
    after = suggested_go(fight(ash(handgun=1), vogel("Light pistol", body=20)))
    assert "Ash fires" in log(after)
    assert turn_of(after).acting != (1,) or turn_of(after).number == 2


def test_nobody_runs_at_a_gun_for_the_damage_of_point_blank():
    after = suggested_go(fight(ash(), vogel("Heavy pistol", armour=["Light jacket", "Padded trousers", "Helmet"])))
    assert "Ash fires" in log(after)
    assert after.combatant(1).at[0] < 10


def test_a_rehearsal_goes_on_while_the_last_foe_is_only_stunned():
    pistols = gunman("fnff2020", "Light pistol")
    rehearsal, came_round = Rehearsal(duel("fnff2020", pistols, pistols), seed=1), 0
    for number in range(10):
        moments = list(rehearsal.moments(number))
        stunned = [moment for moment in moments if foes_who_may_recover(moment.encounter)]
        if stunned and stunned[-1] is moments[-1]:
            assert moments[-1].turns - stunned[0].turns > PATIENCE
        for moment in stunned[:1]:
            (down,) = foes_who_may_recover(moment.encounter)
            later = (event for after in moments if after.turns > moment.turns for event in after.events)
            came_round += any(event.kind == "attack" and event.actor == down.id for event in later)
    assert came_round
