"""Maps from other programs. A file is known by what it holds, never by its suffix.

- uvtt, foundry: Universal VTT files and Foundry scenes
- bare_picture, pictures, grid_fitting: pictures and their grids
- finding, pixels: looking for a map's pictures, and joining them
- imported, choices, merging, stacking, near_misses: what every importer shares
"""

import math
from contextlib import suppress
from pathlib import Path

from maps.base.errors import FileProblem, Refusal
from maps.base.files import check_values, decode_text, parse_json, read_bytes
from maps.formats import bare_picture, foundry, near_misses, pictures, uvtt
from maps.formats.choices import Choices
from maps.formats.finding import ModuleZip, is_zip
from maps.formats.imported import Draft, Imported

__all__ = ["SUFFIXES", "Choices", "Imported", "read_map"]

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".json", ".db", ".zip", *pictures.SUFFIXES)


def read_map(
    path: Path | str,
    cell: float | None = None,
    scene: str | None = None,
    picture: Path | None = None,
    choices: Choices | None = None,
) -> Imported:
    """Imports a map, or raises a `Refusal`.

    `cell` is a square's length in metres and `picture` a picture's file; each is used only where the map lacks its
    own. `scene` names one of several scenes in the file, and `choices` answers what else the file leaves open.
    """
    if cell is not None and not 0 < cell < math.inf:
        raise Refusal("A square must be longer than 0 m.")
    draft = Draft(Path(path), cell, choices or Choices())
    if picture:
        draft.chosen_picture = read_bytes(picture)
        pictures.size_of(draft.chosen_picture, picture)
    if is_zip(draft.file):
        return foundry.read_scene(_scenes_in_module(draft), scene, draft)
    data = read_bytes(draft.file)
    if pictures.suffix_of(data):
        return bare_picture.read_picture(data, draft)
    text = decode_text(data).strip()
    if text and text[0] not in "{[":
        raise FileProblem(path, near_misses.of_file(draft.file, data))
    documents = _documents(text, draft)
    if uvtt.is_uvtt(documents[0]):
        return uvtt.read_uvtt(documents[0], draft)
    if scenes := foundry.scenes_in(documents):
        return foundry.read_scene(scenes, scene, draft)
    raise FileProblem(path, near_misses.of_document(draft.file, documents[0]))


def _scenes_in_module(draft: Draft) -> dict[str, foundry.Scene]:
    """The scenes in all the packs and JSON files of a module's zip."""
    archive, documents = ModuleZip(draft.file), []
    for name in archive.names:
        if name.lower().endswith((".db", ".json")) and '"width"' in (text := decode_text(archive.read(name) or b"")):
            with suppress(FileProblem):
                documents += _documents(text.strip(), draft)
    if scenes := foundry.scenes_in(documents):
        return scenes
    if any(name.endswith((".ldb", "/CURRENT")) for name in archive.names):
        raise FileProblem(draft.file, near_misses.LEVEL_DB + " Its pictures are found if this zip lies beside it.")
    cause = "it is a zip with no Foundry scene in it. Unpack it, and open one of its maps."
    raise FileProblem(draft.file, cause if archive.names else "it is a zip that is empty, damaged or cut off.")


def _documents(text: str, draft: Draft) -> list[object]:
    """The file's one JSON document, or one for each line of a database."""
    check_values(text, draft.file)
    first, _, rest = text.replace("\r", "\n").partition("\n")
    if not (first.rstrip().endswith("}") and rest.lstrip().startswith("{")):
        return [parse_json(text, draft.file)]
    documents = [parse_json(first, draft.file)]
    for line in filter(str.strip, rest.split("\n")):
        try:
            documents.append(parse_json(line, draft.file))
        except FileProblem:
            draft.leave_out("damaged line")
    return documents
