"""The floor that the table shows small in a corner, when the party is on two."""

from dataclasses import replace

import shapely

from maps.height.drops import floor_under
from maps.height.levels import level_of
from rules.model.encounter import Combatant, Encounter
from rules.model.inset import Inset
from rules.model.view import Scene
from rules.party import sight
from rules.scenes.table import table_scene


def inset_for(encounter: Encounter, shown: Scene) -> Inset | None:
    """The inset for the table's scene, or None if the whole party is on that floor or in the open under it.

    Of several floors, it is that of whoever is up, or else that of the first of the party.
    """
    on, here = encounter.map, shown.floor.id
    members = [who for who in sight.party(encounter) if who.floor != here and who.id in sight.seen(encounter)]

    def in_the_open_below(who: Combatant) -> bool:
        under_air = shown.open_air is not None and shapely.intersects_xy(shown.open_air, *who.at)
        return bool(under_air) and floor_under(on, here, who.at) == who.floor

    if not (away := [who for who in members if not in_the_open_below(who)]):
        return None
    floor = next((who for who in away if who.name in shown.up.split(", ")), away[0]).floor
    places = tuple(who.at for who in away if who.floor == floor)
    scene = table_scene(encounter, floor)
    # No miniature stands on the inset.
    scene = replace(scene, tokens=tuple(replace(token, miniature=False) for token in scene.tokens))
    return Inset(scene, places, level_of(on, floor).elevation - level_of(on, here).elevation)
