"""Files of every released version keep opening, and keep their meaning."""

import json
from pathlib import Path
from typing import get_args

import pytest

from maps import fog
from maps.model import Thing, Wall, Window
from rules.dice import Rolled
from rules.engine import turn_of
from rules.events import Event
from rules.framing import Framing
from rules.saving import saves
from rules.systems import NAMES, system_of
from tests.rules.fights import PICTURE, next_go

FOLDER = Path(__file__).parents[2] / "released"
RELEASED = sorted(FOLDER.glob("*.enfilade"))
each_file = pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)

LEFT_OUT = {
    "Wall": {"id": 0, "bottom": 0, "top": None, "material": "brick", "door": None, "secret": False, "window": None}
    | {"one_way": 0, "limited": False, "damage": 0},
    "Window": {"sill": 0.9, "head": 2.1},
    "Prop": {"id": 0, "kind": "crate", "facing": 0, "height": 1, "material": "wood", "damage": 0},
    "Area": {"id": 0, "height": 3, "terrain": "rubble", "texture": "concrete"},
    "Stairs": {"id": 0},
    "Label": {"id": 0, "secret": True},
    "Stroke": {"id": 0, "colour": "#ffd166"},
    "Event": {"detail": "", "actor": None, "target": None, "act": "", "effect": "", "path": (), "rolls": ()},
    "Rolled": {"tints": ()},
}
"""What a file means by each value that it leaves out. Changing one takes a migration."""
FIGHTS = {
    "fnff": (
        "Turn 1, phase 1",
        (4,),
        [
            ("REF 9", "Shotgun 10/10", "unhurt"),
            ("REF 10", "Medium pistol 10/10", "unhurt"),
            ("REF 5", "Heavy pistol 8/8", "unhurt"),
            ("REF 10", "Submachine gun 30/30", "unhurt"),
        ],
    ),
    "fudge": (
        "Round 1",
        (3,),
        [
            ("Guns Great", "Large handgun", "out"),
            ("Guns Great", "Large handgun", "unhurt"),
            ("Guns Great", "Large handgun", "unhurt"),
            ("Guns Great", "Large handgun", "unhurt"),
        ],
    ),
}
LAST_EVENT = {
    "fnff": "Ivy declares an attack on Moss.",
    "fudge": "Kit shoots at Rex: Legendary beats Good by 3. Damage 7: Incapacitated.",
}


def written(file):
    return json.loads(saves.Archive(file).text(saves.JSON))


def test_each_version_has_a_file_for_each_system():
    found = {(data["format"], data["encounter"]["system"]) for data in map(written, RELEASED)}
    assert found == {(version, system) for version in range(1, saves.VERSION + 1) for system in NAMES}


def test_the_defaults_that_files_leave_out_have_not_changed():
    assert {
        model.__name__: {name: field.default for name, field in model.model_fields.items() if not field.is_required()}
        for model in (*get_args(Thing), Window, Event, Rolled)
    } == LEFT_OUT


@pytest.mark.parametrize("system", NAMES)
def test_a_file_of_this_version_is_written_back_as_it_was(system):
    """So no saved field is added, dropped or renamed without a new version."""
    file = FOLDER / f"format-{saves.VERSION}-{system}.enfilade"
    assert json.loads(saves.to_json(saves.load(file), file)) == written(file)


@each_file
def test_the_map_is_as_it_was_saved(file):
    saved = saves.load(file)
    ground, roof = saved.encounter.map.floors
    assert ground.walls[0] == Wall(
        id=1, a=(1, 6), b=(5, 6), bottom=0, top=None, material="brick", door=None, limited=False
    )
    assert (ground.walls[1].door, ground.walls[2].window.sill) == ("closed", 0.9)
    assert (ground.props[0].kind, ground.areas[0].kind, ground.stairs[0].to_floor) == ("crate", "smoke", roof.id)
    assert (ground.labels[0].text, ground.labels[0].secret) == ("Zoë's <b>stash</b>", True)
    assert saved.pictures == {ground.picture.name: PICTURE}
    assert saved.framing == Framing(floor=1, centre=(4, 4))
    remembered = saved.encounter.knowledge.memory(ground.id).remembered
    assert fog.contains(remembered, (5, 3))
    assert not fog.contains(remembered, (3, 8))


@each_file
def test_the_fight_is_as_it_was_saved_and_plays_on(file):
    saved = saves.load(file)
    now, turn = saved.encounter, turn_of(saved.encounter)
    cast = [(each.name, each.side, each.at) for each in now.combatants]
    assert cast == [("Rex", 1, (1, 3)), ("Ivy", 1, (1, 5)), ("Moss", 2, (9, 3)), ("Kit", 2, (9, 5))]
    statuses = [system_of(now).status(now, each) for each in now.combatants]
    assert (turn.clock, turn.acting, [(each.headline, each.weapon, each.harm) for each in statuses]) == FIGHTS[
        now.system
    ]
    assert [*now.log.events()][-1].text == LAST_EVENT[now.system]
    assert not saved.notices
    assert next_go(now).log != now.log
