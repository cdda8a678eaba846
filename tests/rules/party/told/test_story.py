"""What the party's story keeps of a fight, and the report that is made from it."""

from collections import Counter
from random import Random

import pytest

from maps.base.errors import Refusal
from rules.actions.combatants import Add
from rules.actions.fight import Act, Begin, Finish, Pass, Restart
from rules.actions.hazards import DealDamage
from rules.engine.apply import preview, turn_of
from rules.engine.systems import statuses, system_of
from rules.fnff.pages.templates import character
from rules.party.sight import party, seen
from rules.samples import SAMPLES
from rules.scenes.report import UNSEEN, report_of
from tests.support.play import as_gm
from tests.support.random_play import is_over
from tests.support.ready.house import house
from tests.support.stage import ready_made


def shootout(name, seed, goes=40):
    """Everyone attacks in any way that they can. Gives the end, and the rounds that each one's gun lost."""
    encounter, random, lost = SAMPLES[name].build().but(seed=seed), Random(seed), Counter()
    for _ in range(goes):
        if is_over(encounter):
            break
        who, tactics = encounter.combatant(turn_of(encounter).acting[0]), system_of(encounter).tactics
        foes = [other for other in encounter.combatants if not encounter.allied(who, other)]
        orders = [order for foe in foes for _, order in tactics.attacks(encounter, who, foe)]
        orders = [order for order in orders if not (shown := preview(encounter, order)).refusal and not shown.breaches]
        before, encounter = encounter, as_gm(encounter, Act(random.choice(orders)) if orders else Pass((who.id,)))
        for one in party(encounter):
            was, now = (statuses(state)[one.id].loaded for state in (before, encounter))
            lost[one.name] += was.left - now.left if was and now else 0
    return encounter, lost


@pytest.mark.parametrize("seed", range(3))
def test_the_report_counts_the_rounds_that_left_the_guns_and_the_wounds_on_the_sheets(seed):
    encounter, lost = shootout("campaign", seed)
    report = report_of(as_gm(encounter, Finish()))
    crew = [one for one in report.people if one.last_seen.in_party]
    assert lost.total()
    assert {one.last_seen.name: one.rounds for one in crew} == lost
    assert [one.last_seen.wounds for one in crew] == [statuses(encounter)[who.id].wounds for who in party(encounter)]
    assert all(one.hits_taken for one in report.people if one.last_seen.harm != "unhurt")
    assert not any(one.last_seen.wounds or one.rounds for one in report.people if one not in crew)
    assert [part.title for part in report.parts] == [f"Turn {n + 1}" for n in range(len(report.parts))]


@pytest.mark.parametrize("name", ["campaign", "crypt", "warehouse"])
def test_the_story_is_all_that_the_party_heard_until_a_restart(name):
    encounter, _ = shootout(name, 1, goes=14)
    told = {line for part in report_of(encounter).parts for lines in part.passages for line in lines}
    assert told == set(encounter.knowledge.heard)
    with pytest.raises(Refusal, match="nothing to report"):
        report_of(as_gm(encounter, Restart()))


@pytest.mark.parametrize(("shown", "by"), [("when_seen", "Shooter"), ("never", UNSEEN)])
@pytest.mark.parametrize("weapon", ["Heavy pistol", "Shotgun", "Grenade"])
def test_a_hit_is_put_down_to_its_attacker_only_if_the_party_saw_them(shown, by, weapon):
    sheet = character(weapon, ref=10, pistol=10, rifle=10, athletics=10)
    shooter = ready_made("fnff", "Shooter", (8, 11.5), 2).but(character=sheet, shown=shown)
    start = as_gm(house("fnff"), Add((shooter,)), Begin())
    ada, shooter = start.combatants[0], start.combatants[-1]
    order = system_of(start).tactics.attacks(start, shooter, ada)[0][1]
    after = as_gm(start, Act(order))
    while not after.combatant(ada.id).character.wounds:
        after = as_gm(after, Pass(turn_of(after).acting))
        assert turn_of(after).number < 3
    assert {who for who, whom, _ in report_of(after).hits if whom == ada.name} == {by}


def test_one_who_falls_behind_cover_is_known_to_have_fallen():
    start = SAMPLES["campaign"].build()
    behind_the_car = next(who for who in start.combatants if who.name == "Jackal 1")
    after = as_gm(start, DealDamage((behind_the_car.id,), "60"))
    assert behind_the_car.id in seen(start) - seen(after)
    [jackal] = (one for one in report_of(after).people if one.last_seen.who == behind_the_car.id)
    assert (jackal.last_seen.harm, jackal.hits_taken) == ("dead", 1)
