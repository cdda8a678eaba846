"""Opens whatever a GM names: a saved encounter, a map that imports, or a sample."""

from pathlib import Path

from maps.formats import Imported, read_map
from rules.engine import new_encounter
from rules.samples import SAMPLES
from rules.saving import saves
from rules.saving.saves import Saved
from rules.systems import NAMES

FIRST_SYSTEM = next(iter(NAMES))


def is_sample(name: str) -> bool:
    """A file of that name comes first."""
    return name in SAMPLES and not Path(name).is_file()


def is_saved(path: Path) -> bool:
    return path.suffix.lower() == saves.SUFFIX


def from_map(imported: Imported, system: str = FIRST_SYSTEM) -> Saved:
    return Saved(new_encounter(system, imported.map, imported.name), imported.pictures, notices=imported.notices)


def open_file(name: str | Path, cell: float | None = None, system: str = FIRST_SYSTEM) -> Saved:
    """`cell` is a square's size and `system` the rules, for a map that does not say."""
    if is_sample(str(name)):
        return Saved(SAMPLES[str(name)].build())
    path = Path(name)
    return saves.load(path) if is_saved(path) else from_map(read_map(path, cell), system)
