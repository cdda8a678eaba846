"""Finding the scenes in a file, and making a map of one."""

from collections import defaultdict
from dataclasses import replace

import shapely

from maps.base import limits, loose
from maps.base.errors import FileProblem
from maps.base.words import listed, plural
from maps.editing import edits
from maps.formats.foundry.canvas import Scene, read_canvas
from maps.formats.foundry.ground import read_ground
from maps.formats.foundry.lights import read_ambient, read_lights
from maps.formats.foundry.stairs import with_stairs
from maps.formats.foundry.storeys import Storey, first_floor, read_storeys, walls_on
from maps.formats.foundry.tokens import read_notes, read_tokens
from maps.formats.foundry.walls import read_walls
from maps.formats.imported import Draft, Imported, ImportedToken
from maps.formats.stacking import with_imported_slab
from maps.geometry.floor import floor_geometry
from maps.geometry.movement import no_footing
from maps.model.map import Floor, Lamp, Map, Thing

_SCENE_KEYS = {"grid", "gridType", "gridDistance", "padding", "img", "background"}
_LEFT_OUT = ("sound", "template")
_NAMED_AT_MOST = 12


def scenes_in(documents: list[object]) -> dict[str, Scene]:
    """Scenes by name. A database appends each change, so the last line with an id is the one that holds."""
    by_id: dict[str | int, Scene] = {}
    entries = (entry for document in documents for entry in _entries(document))
    for place, entry in enumerate(map(loose.mapping, entries)):
        key = loose.text(entry.get("_id")) or place
        if entry.get("$$deleted"):
            by_id.pop(key, None)
        elif _SCENE_KEYS & entry.keys() and ({"grid", "walls"} & entry.keys()) and "width" in entry:
            by_id[key] = entry
    scenes: dict[str, Scene] = {}
    for place, scene in enumerate(by_id.values(), 1):
        name = loose.text(scene.get("name"))
        scenes[f"{name} ({place})".strip() if name in scenes else name] = scene
    return scenes


def _entries(document: object) -> list[object]:
    """A scene, a list of scenes, or the scenes of an adventure."""
    return loose.items(document) or loose.items(loose.mapping(document).get("scenes")) or [document]


def read_scene(scenes: dict[str, Scene], wanted: str | None, draft: Draft) -> Imported:
    name = _named(scenes, wanted, draft)
    scene, others = scenes[name], tuple(other for other in scenes if other != name)
    canvas = read_canvas(scene, draft)
    walls = read_walls(scene, canvas, draft)
    storeys = read_storeys(scene, walls, canvas, draft)
    ambient = read_ambient(scene, draft)
    things: dict[int, list[Thing]] = defaultdict(list)
    for floor, thing in (
        *read_lights(scene, ambient, storeys, canvas, draft),
        *read_notes(scene, storeys, canvas, draft),
    ):
        things[floor].append(thing)

    floors = []
    grounds = read_ground(scene, storeys, canvas, draft, by_stem=not others)
    for number, (storey, picture, on_it) in enumerate(
        zip(storeys, grounds, walls_on(storeys, walls, draft), strict=True), 1
    ):
        lamps = sum(isinstance(thing, Lamp) for thing in things[number])
        limits.check(draft.file, lamps, limits.LAMPS, "lights on a floor")
        elevation = round(storey.base, 6) if storey.base or storeys[1:] else None
        bare = Floor(id=number, name=storey.name, picture=picture, walls=on_it, ambient=ambient, elevation=elevation)
        floors.append(edits.add(bare, things[number]))
    map_ = Map(width=canvas.size[0], height=canvas.size[1], grid=canvas.grid, floors=tuple(floors))
    map_ = _with_slabs(with_stairs(map_, scene, storeys, canvas, draft), storeys, draft)

    if tokens := tuple(_on_footing(map_, token) for token in read_tokens(scene, storeys, canvas, draft)):
        draft.notices.append(
            f"A scene holds no statistics. People › Give a sheet… gives them to its {plural(len(tokens), 'token')}."
        )
    for noun in _LEFT_OUT:
        draft.leave_out(noun, len(loose.items(scene.get(noun + "s"))))
    draft.leave_out("foreground picture", bool(loose.text(scene.get("foreground"))))
    draft.leave_out("other scene", len(others))
    if walls and canvas.grid.kind.startswith("hex"):
        draft.notices.append("On a hex scene the walls may lie a cell off the picture. If they do, nudge them.")
    imported = draft.finish(map_, "foundry", name, others)
    return replace(imported, tokens=tokens, first_floor=first_floor(scene, storeys))


def _named(scenes: dict[str, Scene], wanted: str | None, draft: Draft) -> str:
    if wanted is None or wanted in scenes:
        return next(iter(scenes)) if wanted is None else wanted
    if alike := [name for name in scenes if name.casefold() == wanted.strip().casefold()]:
        return alike[0]
    names = [f"“{name}”" for name in scenes]
    more = [f"{len(names) - _NAMED_AT_MOST:,} more"] if names[_NAMED_AT_MOST:] else []
    raise FileProblem(draft.file, f"it has no scene called “{wanted}”, only {listed(names[:_NAMED_AT_MOST] + more)}.")


def _with_slabs(on: Map, storeys: list[Storey], draft: Draft) -> Map:
    """The ground over a cellar stays whole. Only the floors above it have open air round them."""
    upper = [number for number, storey in enumerate(storeys, 1) if number > 1 and storey.base > 0]
    if upper and draft.slabs_are_shaped():
        for number in upper:
            on = with_imported_slab(on, number, draft.pictures)
    return on


def _on_footing(on: Map, token: ImportedToken) -> ImportedToken:
    """A token in the open air stands on the floor below."""
    while token.floor > 1 and shapely.intersects_xy(no_footing(floor_geometry(on, token.floor)), *token.at):
        token = replace(token, floor=token.floor - 1)
    return token
