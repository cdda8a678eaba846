"""A picture with no walls, as a map."""

from maps.formats import pictures
from maps.formats.grid_fitting.alignment import Alignment, guess_from_name, map_from
from maps.formats.imported import Draft, Imported

USUAL_PITCH = 100


def read_picture(data: bytes, draft: Draft) -> Imported:
    size = pictures.size_of(data, draft.file)
    cell = draft.given_cell()
    if pitch := draft.choices.pixels:
        alignment = Alignment(pitch, pitch)
    elif named := guess_from_name(draft.file.stem, size):
        alignment = named
        across, down = alignment.squares(size)
        draft.assume(f"Going by its name, the picture is {across:.4g} × {down:.4g} squares.")
    else:
        alignment = Alignment(USUAL_PITCH, USUAL_PITCH)
        draft.assume(f"A square is taken as {USUAL_PITCH} pixels until the grid is aligned.")
    across, down = alignment.squares(size)
    draft.check_extent(cell, across * cell, down * cell)
    picture = draft.picture(data, "", (across * cell, down * cell))
    map_ = map_from(alignment, size, cell, picture.name if picture else "")
    return draft.finish(map_.with_floor(map_.floors[0].but(ambient=draft.ambient("bright", ""))), "picture")
