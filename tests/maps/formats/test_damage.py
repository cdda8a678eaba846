"""Whatever is done to a good file, the result is a sound map, or cells, or a plain refusal."""

import copy
import json
import random

import pytest

from maps.base.errors import FileProblem
from maps.formats import read_map
from maps.formats.uvtt import write_uvtt
from maps.model.map import Floor, Map, Wall
from tests.maps.formats.builders import band, new_scene, old_scene, picture, read_cells, uvtt, wall, workbook

ODD = [None, True, "", "x", "\ud800", "../\0", [], {}, [[]], [None], 0, -1, 1e-320, 1e15, 1e308, -1e308, 10**400]
ODD += [float("nan"), float("inf")]
LEVEL = {"_id": "a", "name": "Roof", "elevation": {"bottom": 0, "top": 9}, "background": {"src": "a.png"}}
DOCUMENTS = {
    "uvtt": lambda: uvtt(software="Arkenforge"),
    "export": lambda: json.loads(write_uvtt(Map(floors=(Floor(walls=(Wall(a=(1, 1), b=(2, 2)),)),)), 1, picture(), 9)),
    "old scene": lambda: old_scene(img="a.png", padding=0.25, shiftX=3, walls=[band(0, 3), band(4, 7)]),
    "levels": lambda: new_scene(
        {"type": 3}, levels=[LEVEL], walls=[wall(levels=["a"], door=1, ds=1, dir=1), band(1, 2)]
    ),
}
FILES = {
    **{name: lambda make=make: json.dumps(make()).encode() for name, make in DOCUMENTS.items()},
    **{kind: lambda kind=kind: picture(kind=kind) for kind in ("png", "jpg", "webp")},
    "database": lambda: "\n".join(json.dumps(old_scene(_id=name)) for name in "ab").encode(),
    "csv": lambda: 'sep=;\nName;REF\n"Zoë";9\n'.encode(),
    "xlsx": lambda: workbook(Gang=[["Name", "REF"], ["Rex", 9]]),
}


def sound_map(path):
    imported = read_map(path)
    assert Map.model_validate_json(imported.map.model_dump_json()) == imported.map
    assert {floor.picture.name for floor in imported.map.floors if floor.picture} == imported.pictures.keys()
    assert "".join([imported.name, *imported.notices]).encode()


def outcome(reader, path, data):
    path.write_bytes(data)
    try:
        reader(path)
    except FileProblem as problem:
        assert problem.file == path and "\n" not in str(problem)
        return "refused"
    return "read"


def places(value, trail=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*trail, key)
        yield from places(child, (*trail, key))


def changed(document, place, value):
    parent = document = copy.deepcopy(document)
    for key in place[:-1]:
        parent = parent[key]
    parent[place[-1]] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize("name", DOCUMENTS)
def test_any_value_in_any_place(tmp_path, name):
    document = DOCUMENTS[name]()
    damaged = (changed(document, place, value) for place in places(document) for value in ODD)
    assert {outcome(sound_map, tmp_path / "map", data) for data in damaged} == {"read", "refused"}


@pytest.mark.parametrize("name", FILES)
def test_bytes_changed_lost_or_cut_off(tmp_path, name):
    good, chance, outcomes = FILES[name](), random.Random(name), set()
    for _ in range(100):
        at = chance.randrange(len(good))
        rest = good[at + chance.choice([0, 1, 1, 8, len(good)]) :]
        data = good[:at] + chance.choice([b"", b"\0", b'"', chance.randbytes(1)]) + rest
        outcomes.add(outcome(read_cells if name in ("csv", "xlsx") else sound_map, tmp_path / "file", data))
    assert outcomes == {"read", "refused"}
