from rules.engine.apply import new_encounter
from rules.engine.systems import system_named
from rules.model.encounter import Combatant
from rules.roster import store
from rules.roster.store import Roster


def with_rex(home):
    character = system_named("fnff").character_type()
    roster = Roster().keeping("fnff", [Combatant(name="Rex", character=character)], {})
    store.save(roster, home / "roster.json")
    return roster.members[0].to_place().but(id=1)


def update(gm, *combatants):
    gm.load(new_encounter("fnff").but(combatants=combatants))
    gm.choose("People", "Update the roster")


def conditions(home):
    return store.load(home / "roster.json")[0].members[0].combatant().conditions


def test_an_older_copy_replaces_the_rosters_only_when_the_gm_says_so(gm, home):
    rex = with_rex(home)
    update(gm, rex.but(conditions=("bleeding",)))
    update(gm, gm.named("Rex").but(conditions=("bleeding", "blind")))
    assert gm.dialog() is None
    update(gm, rex)
    assert "Skipped: Rex." in gm.reads(gm.dialog())
    gm.push("Keep the roster's", gm.dialog())
    assert conditions(home) == ("bleeding", "blind")
    update(gm, rex)
    gm.push("Replace with this encounter's", gm.dialog())
    assert conditions(home) == ()


def test_two_of_one_name_are_not_taken_for_one_person(gm, home):
    rex = with_rex(home)
    update(gm, rex, rex.but(id=2, at=(3, 3), conditions=("dead drunk",)))
    assert "More than one combatant here is called Rex" in gm.reads(gm.dialog())
    assert conditions(home) == ()
