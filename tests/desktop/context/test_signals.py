"""Each of the context's signals is sent for its own subject, whatever brought the change about."""

import pytest

from maps.model.map import Floor
from rules.actions.movement import Face, Place
from rules.controller.change import Part
from tests.support.fnff import fight, luger, scar

SUBJECTS = ("encounter", "selection", "tool", "floor", "mode")


@pytest.fixture
def two_floors():
    encounter = fight(scar(), luger())
    return encounter.but(map=encounter.map.but(floors=(*encounter.map.floors, Floor(id=2, name="Roof"))))


@pytest.fixture
def sent_by(gm, two_floors):
    gm.load(two_floors)
    sent = set()
    for subject in SUBJECTS:
        getattr(gm.context, f"{subject}_changed").connect(lambda subject=subject: sent.add(subject))

    def run(do, *arguments):
        sent.clear()
        do(*arguments)
        return set(sent)

    return run


def test_the_gm_changes_one_thing_at_a_time(gm, sent_by):
    assert sent_by(gm.context.select, 2) == {"selection"}
    assert sent_by(gm.key, "M") == {"tool"}
    assert sent_by(gm.context.show_floor, 2) == {"floor"}
    assert sent_by(gm.context.select, 2) == {"floor"}
    assert sent_by(gm.key, "Ctrl+1") == {"mode", "tool"}


def test_an_action_or_its_undoing_also_tells_of_what_follows_from_it(gm, sent_by):
    assert sent_by(gm.key, "E") == {"encounter"}
    assert sent_by(gm.context.perform, Place(1, (3.0, 3.0), 2)) == {"encounter", "floor"}
    assert sent_by(gm.key, "Ctrl+Z") == {"encounter", "floor"}
    assert sent_by(gm.key, "Del") == {"encounter", "selection"}


def test_opening_a_file_tells_of_everything(gm, sent_by, two_floors):
    assert sent_by(gm.load, two_floors) == set(SUBJECTS)


def test_a_listener_hears_only_of_what_it_asked_for(gm, two_floors):
    gm.load(two_floors)
    calls = []
    gm.context.any_of(Part.MAP, gm.context.floor_changed).connect(lambda: calls.append(gm.context.floor.name))
    gm.context.perform(Face(1, 45))
    gm.context.show_floor(2)
    gm.context.edit_floor(gm.context.floor.but(name="Attic"), "rename a floor")
    assert calls == ["Roof", "Attic"]
