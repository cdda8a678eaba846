"""A castle holds the only bridge, and an invading host has come down the road to take it."""

from typing import Any

from maps.model.map import Grid, Point
from rules.fudge.model.character import army
from rules.fudge.model.house_rules import preset
from rules.model.encounter import Combatant, Encounter
from rules.model.knowledge import Knowledge
from rules.samples.plan import EAST, OPPOSITION, PLAYERS, WEST, FloorPlan, blob, box, figure, ribbon, staged

_CELL = 20
_NO_FOG = Knowledge(mode="off")
"""The defenders know their own country."""


def _country(plan: FloorPlan) -> None:
    plan.terrain("hills", blob((95, 330), 85, 50), blob((490, 60), 85, 48), blob((530, 335), 60, 45))
    plan.terrain("mountains", blob((550, 35), 38, 28))
    plan.terrain("forest", blob((95, 70), 85, 58), blob((195, 50), 58, 38), blob((420, 355), 55, 36))
    plan.terrain("marsh", blob((265, 335), 55, 45))
    course = (330, 0), (330, 30), (285, 110), (320, 200), (300, 290), (330, 370), (330, 400)
    plan.terrain("river", ribbon(34, *course), flow=90)
    plan.terrain("road", ribbon(14, (0, 190), (40, 190), (130, 225), (220, 210), (285, 210)))
    plan.terrain(
        "road", box(335, 203, 420, 217), ribbon(10, (380, 215), (380, 280), (480, 300), (580, 270), (600, 270))
    )
    plan.terrain("bridge", box(282, 198, 342, 222))
    plan.sign((95, 45), "Blackbriar Wood")


def _castle(plan: FloorPlan) -> None:
    """At this scale a wall would be a hair, so the ramparts are blocks of stone."""
    plan.ground("paving", box(420, 140, 540, 260))
    plan.ground("flagstones", box(412, 203, 500, 217))
    rampart: dict[str, Any] = {"material": "stone", "height": 10.0}
    plan.props("object", (480, 140), (480, 260), size=(120, 8), **rampart)
    plan.props("object", (540, 200), size=(8, 120), **rampart)
    plan.props("object", (420, 165), (420, 245), size=(8, 42), **rampart)
    towers = (420, 140), (480, 140), (540, 140), (540, 260), (420, 260), (420, 190), (420, 230)
    plan.props("pillar", *towers, size=(19, 19), height=16.0)
    plan.props("pillar", (510, 200), size=(40, 40), height=24.0)
    plan.props("house", (455, 156), (468, 244), size=(34, 13), material="heavy_wood", height=6.0)
    plan.sign((480, 118), "Castle Harrow")


def _village(plan: FloorPlan) -> None:
    plan.ground("dirt", box(150, 248, 196, 262), box(150, 266, 196, 280), box(200, 248, 226, 280))
    plan.ground("dirt", box(345, 96, 361, 146), box(365, 96, 381, 146))
    plan.props("house", (170, 190), (194, 186), (218, 184), facing=-8, size=(16, 11), material="wood", height=5.0)
    plan.props("house", (256, 240), (268, 170), facing=20, size=(14, 11), material="wood", height=5.0)
    plan.sign((195, 164), "Millwick")


def _host(name: str, side: int, at: Point, morale: str, **more: object) -> Combatant:
    return figure(name, side, at, WEST if side == PLAYERS else EAST, army(morale, **more), size=_CELL)


def build() -> Encounter:
    plan = FloorPlan(600, 400, "grass", Grid(cell=_CELL))
    _country(plan)
    _castle(plan)
    _village(plan)
    plan.note((110, 375), "Hold the bridge until dusk,\nand the queen's relief column arrives.")
    plan.note((490, 375), "The steward has been bought:\nhe will open the gate at dusk.")
    cast = [
        _host("Bridge guard", PLAYERS, (310, 210), "Good", veterans=70),
        _host("Knights", PLAYERS, (390, 170), "Great", veterans=90, ferocity="Good", arms=1),
        _host("Garrison", PLAYERS, (450, 210), "Fair", defences=2),
        _host("Vanguard", OPPOSITION, (270, 210), "Good", veterans=60, ferocity="Good"),
        _host("Iron Guard", OPPOSITION, (130, 230), "Great", veterans=80, arms=1),
        _host("Levies", OPPOSITION, (70, 190), "Fair", veterans=30),
        _host("Reavers", OPPOSITION, (210, 50), "Fair", ferocity="Great", boats=True).but(hiding=True),
    ]
    begun = staged("fudge", preset(detailed_battles=True), plan, ("Harrow", "The host"), cast, seed=2)
    return begun.but(knowledge=_NO_FOG, setup=begun.setup and begun.setup.but(knowledge=_NO_FOG))
