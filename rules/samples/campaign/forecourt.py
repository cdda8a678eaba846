"""A handover at a filling station has gone wrong, and the guns are already out."""

from typing import Any

from rules.fnff.model.house_rules import BOOK
from rules.fnff.pages.templates import character
from rules.model.encounter import Encounter
from rules.samples.campaign.crew import CREW, crew
from rules.samples.plan import EAST, NORTH, OPPOSITION, SOUTH, WEST, FloorPlan, blob, box, figure, staged


def _street(plan: FloorPlan) -> None:
    plan.ground("grass", box(0, 0, 9, 2), box(25, 0, 27, 9))
    plan.ground("paving", box(0, 13, 27, 14))
    plan.ground("asphalt", box(0, 14, 27, 18), box(3, 13, 8, 14), box(19, 13, 24, 14))
    plan.ground("dirt", blob((1.6, 0.9), 1.4, 0.7))
    plan.props("tree", (1.5, 0.9), (7.2, 0.8))
    plan.props("car", (12.6, 15.3), facing=WEST, colour="#d9b23a")
    plan.props("bench", (10.5, 13.4))
    plan.props("bin", (12.1, 13.4))
    plan.props("hydrant", (17.4, 13.5))
    plan.props("market_stall", (1.2, 5), facing=NORTH)
    plan.props("stool", (2.4, 4.3), (2.4, 5.5))
    plan.lamps("neon", (1.4, 5), colour="#ff5fa8", bright=2.0, dim=5.0)
    plan.lamps("street", (8.6, 13.6), (25, 13.6), bright=5.0, dim=9.0)


def _pumps(plan: FloorPlan) -> None:
    for x in (11, 17):
        plan.ground("paving", box(x - 0.6, 7.4, x + 0.6, 11.6))
        plan.props("fuel_pump", (x, 9.5), facing=SOUTH)
        plan.props("pillar", (x, 7.9), (x, 11.1), size=(0.5, 0.5))
        plan.lamps("bulb", (x, 9.5), colour="#e6f2ff", height=4.0, bright=7.0, dim=10.0)
    plan.props("car", (7.4, 9.2), facing=283, colour="#2f7fb5")
    plan.props("car", (19.2, 9.8), facing=96, colour="#a8262c")
    plan.props("motorcycle", (22.6, 11.6), (23.9, 10.9), facing=235)
    plan.props("fuel_barrel", (23.2, 6.7), (24, 6.8))
    plan.props("dumpster", (8.2, 3.4), facing=SOUTH)
    plan.props("barrier", (4.6, 6.9), facing=20)


def _shop(plan: FloorPlan) -> None:
    plan.room("brick", "tiles", box(9, 1, 19, 6))
    plan.room("block", "concrete", box(19, 1, 25, 6))
    plan.window((9.5, 6), (13, 6))
    plan.window((15, 6), (18.5, 6))
    plan.door((13.5, 6), (14.5, 6), "open", "glass")
    plan.door((19, 2), (19, 3), "open")
    plan.door((21, 6), (22, 6), "open", "steel")
    plan.props("desk", (16.2, 3.9), facing=WEST, height=1.0)
    plan.props("terminal", (17.6, 3.9), facing=WEST)
    plan.props("shelves", (11.5, 3.7), size=(3, 0.7), height=1.4)
    plan.props("fridge", (9.6, 1.5), (10.35, 1.5), (11.1, 1.5))
    plan.props("vending_machine", (12.6, 1.55), (13.7, 1.55))
    plan.props("safe", (18.4, 1.5))
    plan.props("plant", (9.6, 5.4))
    plan.props("shelves", (22.5, 1.5), size=(4, 0.7))
    plan.props("generator", (24.3, 3.9), facing=SOUTH)
    plan.props("crate", (19.8, 5.2))
    plan.lamps("bulb", (14, 3), colour="#fff3d6", bright=5.0, dim=8.0)
    plan.lamps("bulb", (22, 3), colour="#c8ffd9", bright=2.0, dim=5.0, flicker=True)


def build() -> Encounter:
    plan = FloorPlan(27, 18, "concrete")
    for draw in (_street, _pumps, _shop):
        draw(plan)
    plan.ambient("dim")
    plan.note((4, 16.5), "The crew came to buy back a stolen cold box. It is empty, and Rook has kept the money.")
    plan.note((20, 16.5), "Rook's phone leads to Halden Freight.\nFile › Encounters goes there.")
    street: dict[str, Any] = {"athletics": 2, "awareness": 3, "brawling": 3, "armour": ["Leather"]}
    cast = [
        *crew(((9.5, 11.5), (5.5, 8.5), (5.5, 11.5)), EAST),
        figure(
            "Rook",
            OPPOSITION,
            (15.5, 12.5),
            WEST,
            character("Medium pistol", "Knife", ref=9, body=7, pistol=5, **street),
        ),
        figure("Jackal 1", OPPOSITION, (21.5, 8.5), WEST, character("Medium pistol", ref=7, pistol=5, **street)),
        figure("Jackal 2", OPPOSITION, (14.5, 7.5), 160, character("Light pistol", "Club", ref=6, pistol=5, **street)),
        figure("Jackal 3", OPPOSITION, (22.5, 3.5), SOUTH, character("Shotgun", ref=6, body=7, rifle=5, **street)),
    ]
    return staged("fnff", BOOK.defaults, plan, (CREW, "The Jackals"), cast).but(name="The Forecourt")
