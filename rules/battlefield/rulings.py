"""The GM's standing rulings, as modifiers that each rule system adds to its checks."""

import shapely

from maps.model.shapes import polygon
from rules.dice.modifiers import Modifier
from rules.model.encounter import Combatant, Encounter
from rules.model.rulings import RollKind, Ruling


def standing_rulings(encounter: Encounter, who: Combatant, kind: RollKind) -> list[Modifier]:
    """A modifier for each ruling that bears on this kind of roll by this combatant, where it stands now."""
    return [
        Modifier(f"ruling:{number}", ruling.value, ruling.reason)
        for number, ruling in enumerate(encounter.rulings)
        if _covers(ruling, kind) and _bears_on(ruling, who)
    ]


def _covers(ruling: Ruling, kind: RollKind) -> bool:
    return ruling.on in (kind, "rolls") or (ruling.on == "attacks" and kind in ("shots", "blows"))


def _bears_on(ruling: Ruling, who: Combatant) -> bool:
    if ruling.who and who.id not in ruling.who:
        return False
    return not ruling.area or (who.floor == ruling.floor and bool(shapely.intersects_xy(polygon(ruling.area), *who.at)))
