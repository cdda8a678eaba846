"""A laboratory under a clinic, where the serum is kept cold."""

from typing import Any

from rules.fnff.model.house_rules import BOOK
from rules.fnff.pages.templates import character
from rules.model.encounter import Encounter
from rules.samples.campaign.crew import CREW, crew
from rules.samples.plan import EAST, NORTH, OPPOSITION, SOUTH, WEST, FloorPlan, box, figure, prepared


def _rooms(plan: FloorPlan) -> None:
    plan.room("block", "concrete", box(1, 1, 26, 16))
    plan.room("block", "tiles", box(8, 1, 20, 12))
    plan.room("block", "metal", box(20, 1, 26, 9))
    plan.room("block", "tiles", box(20, 9, 26, 16))
    plan.ground("metal", box(8, 12, 20, 16))
    plan.door((1, 11), (1, 14), "open", "steel")
    plan.door((8, 8), (8, 10), "open", "steel")
    plan.window((9, 12), (13, 12))
    plan.window((15, 12), (19, 12))
    plan.door((13.5, 12), (14.5, 12), "open", "glass")
    plan.window((20, 1.5), (20, 4.5))
    plan.door((20, 6), (20, 7), "open", "steel")
    plan.door((20, 13), (20, 14), "open")
    plan.door((23, 9), (24, 9))


def _loading_bay(plan: FloorPlan) -> None:
    plan.props("van", (2.8, 4.2), facing=SOUTH, colour="#e8ecef")
    plan.props("crate", (7.2, 1.8), (6.1, 1.8), (7.2, 2.9), (5.6, 10.6))
    plan.props("generator", (7.3, 5.4), facing=SOUTH)
    plan.props("fuel_barrel", (7.4, 6.9))
    plan.props("lockers", (9.5, 15.6), (10.75, 15.6), (12, 15.6), facing=WEST)
    plan.props("bench", (16.5, 15.55), facing=WEST)
    plan.props("barrel", (1.7, 15.3), (2.5, 15.4))
    plan.lamps("bulb", (4.5, 9), colour="#ffc470", bright=5.0, dim=9.0)
    plan.lamps("bulb", (14, 14), colour="#ff6a55", bright=4.0, dim=8.0, flicker=True)


def _laboratory(plan: FloorPlan) -> None:
    plan.props("lab_bench", (11.4, 5), (16.6, 5), (11.4, 8.4), (16.6, 8.4))
    plan.props("stool", (10.8, 5.9), (12.1, 4.1), (17.2, 5.9), (16, 9.3))
    plan.props("specimen_tank", (10, 2), (12, 2), (14, 2), (16, 2))
    plan.props("gas_cylinders", (18.4, 1.4), (19.3, 1.4))
    plan.props("terminal", (19.5, 10.5), facing=SOUTH)
    plan.props("washbasin", (8.4, 11.2), facing=NORTH)
    plan.lamps("neon", (11, 2.9), (15, 2.9), colour="#4dffb0", bright=2.0, dim=5.0)
    plan.lamps("bulb", (11.4, 7), (16.6, 7), colour="#e6f2ff", bright=5.0, dim=8.0)
    plan.props("fridge", *((x, 1.5) for x in (22, 22.75, 23.5, 24.25)))
    plan.props("server_rack", (25.35, 4), (25.35, 4.7), (25.35, 5.4), facing=SOUTH)
    plan.props("table", (22.8, 4.8), material="steel", height=0.9)
    plan.props("chest", (21.2, 8.5), facing=WEST)
    plan.lamps("neon", (23, 4), colour="#5fb8ff", bright=4.0, dim=7.0)
    plan.props("medical_bed", (24.8, 11), (24.8, 13), (24.8, 15), facing=WEST)
    plan.props("partition", (24.9, 12), (24.9, 14), size=(2, 0.1))
    plan.props("desk", (21.2, 9.55))
    plan.props("office_chair", (21.2, 10.4), facing=WEST)
    plan.lamps("bulb", (22.5, 12.5), colour="#fff3d6", bright=4.0, dim=6.0)


def build() -> Encounter:
    plan = FloorPlan(27, 17, "asphalt")
    for draw in (_rooms, _loading_bay, _laboratory):
        draw(plan)
    plan.ambient("dim")
    plan.note((5, 0.5), "Before dawn, or after a rest.\nFile › Encounters lets time pass and reloads.")
    plan.note((22, 0.5), "The serum is in the cold room.\nDr Aune gives up when Kessler falls.")
    drilled: dict[str, Any] = {"cool": 7, "athletics": 4, "awareness": 5, "firefights": 6}
    guard = character("Submachine gun", armour=["Vest"], ref=7, body=6, rifle=4, **drilled)
    kessler = character("Heavy pistol", "Knife", armour=["Light jacket"], ref=9, body=8, pistol=6, **drilled)
    cast = [
        *crew(((3.5, 12.5), (4.5, 11.5), (2.5, 13.5)), EAST),
        figure("Orderly 1", OPPOSITION, (18.5, 13.5), WEST, guard),
        figure("Orderly 2", OPPOSITION, (14.5, 6.5), WEST, guard),
        figure("Kessler", OPPOSITION, (21.5, 6.5), WEST, kessler),
        figure("Dr Aune", OPPOSITION, (23.5, 2.5), NORTH, character("Light pistol", ref=5, intelligence=10, pistol=1)),
    ]
    return prepared("fnff", BOOK.defaults, plan, (CREW, "Meridian"), cast).but(name="The Cold Room")
