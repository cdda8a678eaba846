"""Maps from other programs. A file is known by what it holds, never by its suffix."""

import math
from pathlib import Path

from maps.errors import FileProblem, Refusal
from maps.formats import bare_picture, foundry, pictures, uvtt
from maps.formats.files import check_values, decode_text, parse_json, read_bytes
from maps.formats.imported import Draft, Imported

__all__ = ["SUFFIXES", "Imported", "read_map"]

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".json", ".db", *pictures.SUFFIXES)

_NOT_A_MAP = "it is not a Universal VTT map, a Foundry scene, or a PNG, JPEG or WebP picture."


def read_map(
    path: Path | str, cell: float | None = None, scene: str | None = None, picture: Path | None = None
) -> Imported:
    """Imports a map, or raises a `Refusal`.

    `cell` is a square's length in metres and `picture` a picture's file; each is used only where the map lacks its
    own. `scene` names one of several scenes in the file.
    """
    if cell is not None and not 0 < cell < math.inf:
        raise Refusal("A square must be longer than 0 m.")
    draft = Draft(Path(path), cell)
    if picture:
        draft.chosen_picture = read_bytes(picture)
        pictures.size_of(draft.chosen_picture, picture)
    data = read_bytes(draft.file)
    if pictures.suffix_of(data):
        return bare_picture.read_picture(data, draft)
    documents = _documents(decode_text(data).strip(), draft)
    if uvtt.is_uvtt(documents[0]):
        return uvtt.read_uvtt(documents[0], draft)
    if scenes := foundry.scenes_in(documents):
        return foundry.read_scene(scenes, scene, draft)
    raise FileProblem(path, _NOT_A_MAP)


def _documents(text: str, draft: Draft) -> list[object]:
    """The file's one JSON document, or one for each line of a database."""
    if text and text[0] not in "{[":
        raise FileProblem(draft.file, _NOT_A_MAP)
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
