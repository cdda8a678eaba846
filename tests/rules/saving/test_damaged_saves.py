"""Whatever is done to a saved encounter, it opens and plays on, or is plainly refused."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from maps.base.errors import Refusal
from rules.engine.apply import turn_of
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.saving import archive, saves
from rules.scenes.gm import gm_scene, guides
from rules.scenes.table import table_scene
from tests.maps.formats.test_damage import ODD, changed, outcome, places
from tests.support.ready.fights import mid_fight, next_go

PLAUSIBLE = [0, -1, 2, 3, 77, 10**6, -(10**6), 10**30, 0.5, "", "x", [], [77], {}, None]


def show_and_play_on(path):
    encounter = saves.load(path).encounter
    for _ in range(2):
        system = system_of(encounter)
        for floor in encounter.map.floors:
            gm_scene(encounter, floor.id)
        table_scene(encounter, encounter.map.floors[0].id)
        for who in encounter.combatants:
            system.offers(encounter, who)
            system.sheet(who.character, encounter.rules)
        system.rules_pages(encounter.rules)
        if turn := turn_of(encounter):
            for who in turn.acting[:1]:
                list(guides(encounter, encounter.combatant(who)))
            with suppress(Refusal):
                encounter = next_go(encounter)


def with_a_value_changed(system, count):
    document, chance = json.loads(saves.to_json(mid_fight(system), Path("dock"))), Random(system)
    by_part = {}
    for place in places(document):
        by_part.setdefault(place[:2], []).append(place)
    for _ in range(count):
        place, value = chance.choice(chance.choice([*by_part.values()])), chance.choice(ODD + PLAUSIBLE * 3)
        yield place, value, archive.pack({saves.JSON: changed(document, place, value)}, {})


@pytest.mark.parametrize("system", NAMES)
def test_any_value_in_any_place(tmp_path, system):
    files = (data for _, _, data in with_a_value_changed(system, 60))
    assert {outcome(show_and_play_on, tmp_path / "a.enfilade", data) for data in files} == {"read", "refused"}


def test_bytes_changed_lost_or_cut_off(tmp_path):
    saves.save(saved := mid_fight(), path := tmp_path / "a.enfilade")
    good, chance, outcomes = path.read_bytes(), Random(1), set()

    def the_very_same(path):
        assert saves.load(path).encounter == saved.encounter

    for _ in range(200):
        # Half of the damage falls on the archive's table of contents, at its end.
        at = chance.randrange(chance.choice([0, len(good) - 200]), len(good))
        rest = good[at + chance.choice([0, 1, 1, 1, 8, len(good)]) :]
        outcomes.add(outcome(the_very_same, path, good[:at] + chance.randbytes(1) + rest))
    assert outcomes == {"read", "refused"}
