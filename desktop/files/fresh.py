"""An encounter that starts today: under the GM's house rules, and with dice of its own."""

import secrets
from collections.abc import Mapping

from desktop.forms.house_rules import house_rules
from maps.model import Map
from rules.encounter import Encounter
from rules.engine import new_encounter
from rules.saving.saves import Saved


def reseeded(encounter: Encounter) -> Encounter:
    return encounter.but(seed=secrets.randbits(48))


def fresh(system: str, on: Map, name: str, pictures: Mapping[str, bytes]) -> Saved:
    return Saved(reseeded(new_encounter(system, on, name).but(rules=house_rules(system))), pictures)
