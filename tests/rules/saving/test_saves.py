import json
import os
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from maps.base import limits
from maps.base.errors import FileProblem
from maps.base.files import write_safely
from maps.editing import edits
from maps.model.map import Floor, Wall
from rules.engine.system_names import NAMES
from rules.samples import SAMPLES
from rules.saving import archive, saves
from rules.saving.layout import JsonLayout
from tests.support.play import in_open_fight
from tests.support.ready.fights import PICTURE, mid_fight, next_go


@pytest.fixture
def path(tmp_path):
    return tmp_path / "dock.enfilade"


def as_json(saved):
    return json.loads(saves.to_json(saved, Path("dock")))


def write(path, data, pictures=None):
    path.write_bytes(archive.pack({saves.JSON: json.dumps(data).encode()}, pictures or {}))
    return path


def refusal(path):
    with pytest.raises(FileProblem) as caught:
        saves.load(path)
    assert caught.value.file == path
    return caught.value.cause


@pytest.mark.parametrize("system", NAMES)
def test_a_fight_saved_at_any_go_plays_on_the_same(path, system):
    saved = mid_fight(system)
    for _ in range(6):
        saves.save(saved, path)
        opened = saves.load(path)
        assert as_json(opened) == as_json(saved) and opened.pictures == saved.pictures
        saved = replace(saved, encounter=next_go(saved.encounter))
        assert as_json(replace(opened, encounter=next_go(opened.encounter))) == as_json(saved)
    assert any(event.kind == "attack" for event in saved.encounter.log.events())


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_comes_back_as_it_was(path, name):
    saves.save(saved := saves.Saved(next_go(in_open_fight(SAMPLES[name].build()))), path)
    assert saves.load(path).encounter.model_dump() == saved.encounter.model_dump()


def test_the_file_holds_a_line_for_a_wall_and_the_picture_as_it_came(path):
    saves.save(saved := mid_fight(), path)
    with zipfile.ZipFile(path) as archive:
        lines = [line.strip() for line in archive.read("encounter.json").decode().splitlines()]
        assert archive.read(f"pictures/{next(iter(saved.pictures))}") == PICTURE
    assert '{"id":2,"a":[5.0,6.0],"b":[6.0,6.0],"door":"closed"},' in lines
    assert any("Zoë's <b>stash</b>" in line for line in lines)


def test_a_layout_that_is_used_again_writes_what_a_new_one_would():
    layout, encounter = JsonLayout(), mid_fight().encounter
    for number in range(1, 5):
        floor = edits.add(edits.remove(encounter.map.floors[0], {number}), [Wall(a=(number, 0), b=(number, 1))])
        encounter = next_go(encounter.but(map=encounter.map.with_floor(floor)))
        assert layout.text(encounter) == JsonLayout().text(encounter)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda encounter: encounter.with_combatants(encounter.combatants[0].but(at=(float("nan"), 0))),
        lambda encounter: encounter.with_combatants(encounter.combatants[0].but(side=9)),
        lambda encounter: encounter.but(map=encounter.map.but(width=-1)),
        lambda encounter: encounter.but(map=encounter.map.with_floor(Floor(walls=(Wall(a=(0, 0), b=(1, 1)),) * 2))),
    ],
)
def test_what_would_not_open_again_never_replaces_a_file(path, spoil):
    saves.save(saved := mid_fight(), path)
    before = path.read_bytes()
    with pytest.raises(FileProblem, match="would not open again"):
        saves.save(replace(saved, encounter=spoil(saved.encounter)), path)
    assert path.read_bytes() == before


def test_a_newer_version_is_refused_by_name(path):
    newer = saves.VERSION + 1
    assert f"format {newer}, from a newer Enfilade" in refusal(write(path, {"format": newer, "fight": []}))


def test_an_older_version_is_brought_up_a_step_at_a_time(path, monkeypatch):
    old = as_json(mid_fight()) | {"format": 1}
    old["battle"] = old.pop("encounter")
    old["battle"]["title"] = old["battle"].pop("name")

    def rename_the_battle(data):
        return {"encounter": data["battle"]}

    def rename_the_title(data):
        return {"encounter": {"name": data["encounter"].pop("title"), **data["encounter"]}}

    monkeypatch.setattr(saves, "VERSION", 3)
    monkeypatch.setattr(saves, "MIGRATIONS", {1: rename_the_battle, 2: rename_the_title})
    before = write(path, old).read_bytes()
    assert saves.load(path).encounter.name == "Dock" and path.read_bytes() == before
    assert "what format 1 should" in refusal(write(path, {"format": 1}))


@pytest.mark.parametrize(
    ("cause", "spoil"),
    [
        ("two floors", lambda data: data["map"]["floors"][1].update(id=1)),
        ("two things on “Ground floor”", lambda data: data["map"]["floors"][0]["props"][0].update(id=1)),
        ("two things on “Ground floor”", lambda data: data["setup"]["map"]["floors"][0]["walls"][1].update(id=1)),
        ("two sides", lambda data: data["sides"].append(data["sides"][0])),
        ("Two combatants", lambda data: data["combatants"][1].update(id=1)),
        ("a zone of fire", lambda data: data["zones"].append({"owner": 77, "floor": 1, "rings": []})),
        ("fight › ", lambda data: data.update(fight={"inning": 9})),
        ("no rule system called 'chess'", lambda data: data.update(system="chess")),
    ],
)
def test_parts_that_do_not_fit_together_are_refused(path, cause, spoil):
    data = as_json(mid_fight())
    spoil(data["encounter"])
    assert cause in refusal(write(path, data))


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [
        ("WALLS", 2, "more than 2 walls"),
        ("FLOORS", 1, "more than 1 floors"),
        ("COMBATANTS", 3, "more than 3 combatants"),
        ("NESTING", 4, "nested more than 4 deep"),
        ("FILE_BYTES", 1000, "is more than 0.001 MB"),
        ("UNPACKED_BYTES", 5000, "unpacks to more than 0.005 MB"),
        ("JSON_BYTES", 5000, "text of more than 0.005 MB"),
    ],
)
def test_each_limit_is_named(path, monkeypatch, limit, most, cause):
    saves.save(mid_fight(), path)
    monkeypatch.setattr(limits, limit, most)
    assert cause in refusal(path)


def test_a_cut_off_empty_or_foreign_file_is_told_apart(path):
    saves.save(mid_fight(), path)
    causes = {path.read_bytes()[:900]: "cut off", b"": "empty", b"Name,REF": "not an Enfilade encounter"}
    for content, cause in causes.items():
        path.write_bytes(content)
        assert cause in refusal(path)


def test_a_missing_picture_loses_nothing_else(path):
    saved = saves.load(write(path, as_json(mid_fight())))
    assert saved.notices == ("A picture is missing or damaged; the rest is whole.",)
    assert saved.encounter.map == mid_fight().encounter.map


def test_a_picture_name_that_is_a_path_is_never_followed(tmp_path):
    (inner := tmp_path / "inner").mkdir()
    (tmp_path / "outside.png").write_bytes(PICTURE)
    data = as_json(mid_fight())
    data["encounter"]["map"]["floors"][0]["picture"]["name"] = "../outside.png"
    saved = saves.load(write(inner / "a.enfilade", data, {"../outside.png": PICTURE}))
    assert not saved.pictures and saved.notices


def test_the_next_save_clears_away_what_a_killed_one_left(path):
    old, young, other = (path.with_name(f".{path.name}.{part}.tmp") for part in ("0badf00d", "12345678", "notes"))
    for file in (old, young, other):
        file.touch()
    for file in (old, other):
        os.utime(file, (0, 0))
    write_safely(path, b"new")
    assert set(path.parent.iterdir()) == {path, young, other}


@pytest.mark.parametrize(
    ("system", "place", "value"),
    [
        ("fnff", "map.floors.0.walls.0.id", 2**31),
        ("fnff", "map.floors.0.walls.0.damage", -1),
        ("fnff", "map.floors.0.stairs.0.to_floor", 2**31),
        ("fnff", "combatants.0.id", -1),
        ("fnff", "steps", -1),
        ("fnff", "fight.footings.1.moved", -0.5),
        ("fnff", "fight.footings.1.aim", -1),
        ("fudge", "fight.round", 0),
        ("fudge", "fight.footings.1.actions", 0),
        ("fudge", "fight.footings.1.moved", -0.5),
    ],
)
def test_a_number_that_play_cannot_reach_is_refused(path, system, place, value):
    data = as_json(mid_fight(system))
    *way, last = place.split(".")
    holder = data["encounter"]
    for key in way:
        holder = holder[int(key)] if isinstance(holder, list) else holder.setdefault(key, {})
    holder[last] = value
    assert f"{last} is wrong. It must be" in refusal(write(path, data))
