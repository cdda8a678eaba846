"""Files of every released version keep opening, and keep their meaning."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from maps.model.map import Thing, Wall, Window
from maps.queries import fog
from rules.dice.notation import Rolled
from rules.engine.apply import turn_of
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.model.events import Event
from rules.model.framing import Framing
from rules.roster import store
from rules.saving import saves
from rules.saving.recovery import Recovery
from tests.released.rewrite import rewrite
from tests.support.ready.fights import PICTURE, next_go

FOLDER = Path(__file__).parents[2] / "released"
RELEASED = sorted(FOLDER.glob("*.enfilade"))
each_file = pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)

SINCE = {"fnff": 1, "fudge": 1, "fnff2020": 2}
"""The first format that had each rule system."""
LEFT_OUT = {
    "Wall": {"id": 0, "bottom": 0, "top": None, "material": "brick", "door": None, "secret": False, "window": None}
    | {"one_way": 0, "limited": False, "damage": 0},
    "Window": {"sill": 0.9, "head": 2.1, "broken": False},
    "Prop": {"id": 0, "kind": "crate", "facing": 0, "height": 1, "material": "wood", "damage": 0}
    | {"colour": None, "picture": None, "name": "", "burnt_out": False},
    "Area": {"id": 0, "height": 3, "terrain": "rubble", "texture": "concrete", "light": "dark", "until": None}
    | {"flow": None},
    "Stairs": {"id": 0, "kind": "stairs"},
    "Label": {"id": 0, "secret": True},
    "Stroke": {"id": 0, "colour": "#ffd166"},
    "Lamp": {"id": 0, "height": 2.5, "bright": 4, "dim": 8, "colour": "#ffd9a0", "cone": 360, "facing": 0}
    | {"flicker": False, "circuit": "", "on": True, "broken": False, "painted": False, "until": None},
    "Switch": {"id": 0, "circuit": ""},
    "Event": {"detail": "", "actor": None, "target": None, "act": "", "effect": "", "path": (), "rolls": ()}
    | {"action": 0, "floor": None, "strike": None, "pose": None},
    "Rolled": {"tints": (), "who": None, "purpose": "other", "wanted": "", "made": None}
    | {"modifier": 0, "divisor": 1, "in_words": ""},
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
    "fnff2020": (
        "Round 1",
        (3,),
        [
            ("REF 3", "Shotgun 10/10", "dead"),
            ("REF 5", "Medium pistol 10/10", "unhurt"),
            ("REF 6", "Heavy pistol 8/8", "unhurt"),
            ("REF 8", "Submachine gun 0/30", "unhurt"),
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
    "fnff2020": "Rex is killed.",
    "fudge": "Kit shoots at Rex: Legendary beats Good by 3. Damage 7: Incapacitated.",
}


def written(file):
    return json.loads(saves.Archive(file).text(saves.JSON))


def test_each_version_has_a_file_for_each_system():
    found = {(data["format"], data["encounter"]["system"]) for data in map(written, RELEASED)}
    assert found == {(version, system) for system in NAMES for version in range(SINCE[system], saves.VERSION + 1)}


def test_the_defaults_that_files_leave_out_have_not_changed():
    assert {
        model.__name__: {name: field.default for name, field in model.model_fields.items() if not field.is_required()}
        for model in (*get_args(Thing), Window, Event, Rolled)
    } == LEFT_OUT


@pytest.mark.parametrize("system", NAMES)
def test_a_file_of_this_version_is_written_back_as_it_was(system):
    """So no saved field changes unnoticed. After adding one, run `python -m tests.released.rewrite`."""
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
    encounter, turn = saved.encounter, turn_of(saved.encounter)
    people = [(who.name, who.side, who.at) for who in encounter.combatants]
    assert people == [("Rex", 1, (1, 3)), ("Ivy", 1, (1, 5)), ("Moss", 2, (9, 3)), ("Kit", 2, (9, 5))]
    statuses = [system_of(encounter).describe(encounter, who) for who in encounter.combatants]
    assert (
        turn.clock,
        turn.acting,
        [(status.headline, status.weapon, status.condition.harm) for status in statuses],
    ) == FIGHTS[encounter.system]
    assert [*encounter.log.events()][-1].text == LAST_EVENT[encounter.system]
    assert not saved.notices
    assert next_go(encounter).log != encounter.log


def test_an_autosave_of_format_1_is_recovered_whole():
    recovery = Recovery(FOLDER / "format-1-autosave")
    state, saved = recovery.read(recovery.states())
    assert saved == saves.load(FOLDER / "format-1-fudge.enfilade")
    assert (state.about.clock, state.about.change) == ("Round 1", "Kit shoots at Rex")


def test_a_roster_of_format_1_opens_whole(tmp_path):
    roster, notice = store.load(Path(shutil.copy(FOLDER / "format-1-roster.json", tmp_path)))
    assert not notice
    for system in (system for system in NAMES if SINCE[system] == 1):
        people = saves.load(FOLDER / f"format-1-{system}.enfilade").encounter.combatants
        assert {member.name: member.combatant().character for member in roster.under(system)} == {
            who.name: who.character for who in people
        }


def test_rewriting_makes_the_files_of_this_version_and_touches_no_others(tmp_path):
    old = {shutil.copy(file, tmp_path): file.read_bytes() for file in FOLDER.glob("format-1-*.enfilade")}
    for system in (system for system in NAMES if SINCE[system] > 1):
        shutil.copy(FOLDER / f"format-{saves.VERSION}-{system}.enfilade", tmp_path)
    made = rewrite(tmp_path, released=1)
    assert [written(file) for file in made] == [
        written(FOLDER / f"format-{saves.VERSION}-{system}.enfilade") for system in sorted(NAMES) if SINCE[system] == 1
    ]
    assert rewrite(tmp_path, released=1) == []
    assert {file: Path(file).read_bytes() for file in old} == old
