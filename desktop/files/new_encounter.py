"""An encounter that starts today: under the GM's house rules, and with dice of its own."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from desktop.forms.house_rules import house_rules
from maps.formats import Imported
from maps.model.map import Map
from rules.engine.apply import new_encounter
from rules.model.encounter import Encounter
from rules.saving.opening import from_map
from rules.saving.saves import Saved


def reseeded(encounter: Encounter) -> Encounter:
    return encounter.but(seed=secrets.randbits(48))


def start_imported(system: str, imported: Imported) -> Saved:
    """A new encounter on an imported map, with its tokens. The import's page has shown the notices."""
    saved = from_map(imported, system)
    return replace(saved, encounter=reseeded(saved.encounter.but(rules=house_rules(system))), notices=())


def start_encounter(system: str, on: Map, name: str, pictures: Mapping[str, bytes]) -> Saved:
    """A new encounter on this map, under the GM's house rules and with a seed of its own."""
    return Saved(reseeded(new_encounter(system, on, name).but(rules=house_rules(system))), pictures)
