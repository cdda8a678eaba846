"""The GM's map: everything, with what the party cannot see marked as such."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from maps.grid import towards
from rules.encounter import Combatant, Encounter
from rules.engine import turn_of
from rules.party.watching import seen, veil
from rules.scenes.parts import lasting_figures, reach_figures, token
from rules.systems import system_of
from rules.view import Figure, Line, Scene, Shape

_ARC = 3.0
"""The facing arc's radius, in bases."""


def gm_scene(encounter: Encounter, floor_id: int, selected: int | None = None, fog: bool = True) -> Scene:
    turn, shown = turn_of(encounter), seen(encounter)
    tokens = tuple(
        replace(
            token(encounter, each, acting=turn is not None and each.id in turn.acting),
            selected=each.id == selected,
            unseen=each.id not in shown if fog else each.hiding,
        )
        for each in encounter.on_floor(floor_id)
    )
    on = encounter.map
    figures = (*lasting_figures(encounter, floor_id), *_declared(encounter, floor_id))
    veiled = veil(encounter, floor_id) if fog else None
    return Scene(on.width, on.height, on.grid, on.floor(floor_id), tokens, figures, veiled, for_gm=True)


def _declared(encounter: Encounter, floor_id: int) -> Iterator[Figure]:
    """Never for the table: where an attack is aimed would tell of someone unseen."""
    for who in encounter.on_floor(floor_id):
        for figure in system_of(encounter).declared(encounter, who):
            if isinstance(figure, Shape) and figure.role == "template":
                yield Shape("declared", figure.shape, f"Declared by {who.name}")
            elif isinstance(figure, Line) and figure.role == "fire":
                yield Line("declared", figure.points)


def guides(encounter: Encounter, who: Combatant) -> Iterator[Figure]:
    """What a tape measure would be for: reach, the front half, and the range bands of the weapon in hand."""
    system = system_of(encounter)
    if system.status(encounter, who).out:
        return
    yield from reach_figures(encounter, who)
    arc = [towards(who.at, who.facing + angle, who.size * _ARC) for angle in range(-90, 91, 6)]
    yield Shape("facing", shapely.Polygon(arc))
    yield from system.rings(encounter, who)
