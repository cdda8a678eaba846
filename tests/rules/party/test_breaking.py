"""The table tells of a thing that breaks where the party can see it, whoever broke it."""

from rules.actions.fight import Act
from rules.dice.asking import Scripted
from rules.engine.apply import apply
from rules.party.memory import update_party_knowledge
from tests.support.floors.floor_plans import prop, wall
from tests.support.fnff import fight, luger, order, scar

CRATE = prop(12, 4, 13, 5)


def news(*things):
    now = fight(scar(), luger("Hunting rifle", ref=10, rifle=9), things=[CRATE, *things])
    done = apply(now, Act(order("break_something", actor=2, thing=1)), Scripted(10, 30))
    assert not done.encounter.map.floor(1).props
    return update_party_knowledge(now, done.encounter, done.events).knowledge.news.lines


def test_it_is_told_with_its_cause_only_when_that_is_seen():
    assert news() == ("Luger fires", "The crate is wrecked")
    assert news(wall(10, 8, 10, 12)) == ("The crate is wrecked",)


def test_it_is_not_told_out_of_sight():
    assert news(wall(10, 0, 10, 8)) == ("Luger fires",)
