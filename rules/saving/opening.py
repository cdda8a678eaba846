"""Opens whatever a GM names: a saved encounter, a map that imports, or a sample."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from maps.base.errors import Refusal
from maps.formats import Choices, Imported, read_map
from maps.formats.stacking import with_storeys
from maps.height.levels import levels
from maps.model.map import LightLevel, Map
from rules.actions.combatants import Add
from rules.campaign.model import Campaign
from rules.campaign.sharing import shared_by
from rules.engine.apply import new_encounter, play
from rules.engine.system_names import FIRST_SYSTEM
from rules.model.encounter import Encounter
from rules.model.framing import Framing
from rules.samples import SAMPLES
from rules.saving import saves
from rules.saving.encounters import with_encounter
from rules.saving.placeholders import with_placeholders
from rules.saving.saves import Saved


def is_sample(name: str) -> bool:
    """Whether this names a sample. A file of the same name comes first."""
    return name in SAMPLES and not Path(name).is_file()


def is_saved(path: Path) -> bool:
    """Whether this is a saved encounter, going by its suffix."""
    return path.suffix.lower() == saves.SUFFIX


def from_map(imported: Imported, system: str = FIRST_SYSTEM) -> Saved:
    """A new encounter on an imported map."""
    encounter = with_placeholders(new_encounter(system, imported.map, imported.name), imported.tokens)
    framing = Framing(floor=imported.first_floor) if imported.first_floor != imported.map.floors[0].id else Framing()
    guessed = tuple(guess.notice for guess in imported.guesses if guess.notice)
    return Saved(encounter, imported.pictures, framing, (*guessed, *imported.notices))


def open_sample(name: str, prepare: Callable[[Encounter], Encounter] = lambda encounter: encounter) -> Saved:
    """A sample, with `prepare` applied to each of its encounters."""
    first, *later = map(prepare, SAMPLES[name].encounters())
    if not later:
        return Saved(first)
    saved = Saved(first, campaign=Campaign(name=SAMPLES[name].title, shared=shared_by(first)))
    for encounter in later:
        saved = replace(saved, campaign=with_encounter(saved, Saved(encounter)))
    return saved


def open_file(
    name: str | Path,
    cell: float | None = None,
    system: str = FIRST_SYSTEM,
    scene: str | None = None,
    choices: Choices | None = None,
) -> Saved:
    """Opens a file or a sample. `cell` is a square's size and `system` the rules, for a map that does not say.

    `scene` and `choices` are for a map that imports.
    """
    path = Path(name)
    if not (is_sample(str(name)) or is_saved(path)):
        return from_map(read_map(path, cell, scene, choices=choices), system)
    return open_sample(str(name)) if is_sample(str(name)) else saves.load(path)


def in_light(saved: Saved, ambient: LightLevel) -> Saved:
    """Puts this light on every floor, and in the set-up too, or Restart would bring the old light back."""

    def lit(on: Map) -> Map:
        return on.but(floors=tuple(floor.but(ambient=ambient) for floor in on.floors))

    encounter = saved.encounter
    setup = encounter.setup and encounter.setup.but(map=lit(encounter.setup.map))
    return replace(saved, encounter=encounter.but(map=lit(encounter.map), setup=setup))


def stacked(saved: Saved, more: Saved, *, below: bool = False, shaped: bool = True) -> Saved:
    """The first with the floors of the second on top of it or under it, and with whoever stands on those."""
    old, new = saved.encounter, more.encounter
    if new.combatants and new.system != old.system:
        raise Refusal(f"The people in {new.name} are under other rules than {old.name}.")
    on = with_storeys(old.map, new.map, new.name, more.pictures, below=below, shaped=shaped)
    floors = {
        level.id: floor.id for level, floor in zip(levels(new.map), on.floors[len(old.map.floors) :], strict=True)
    }
    known = {side.id for side in old.sides}
    encounter = old.but(map=on, sides=(*old.sides, *(side for side in new.sides if side.id not in known)))
    if new.combatants:
        encounter = play(encounter, Add(tuple(who.but(floor=floors[who.floor]) for who in new.combatants)))
    return replace(saved, encounter=encounter, pictures={**saved.pictures, **more.pictures})
