"""A freight office after hours. The manager lives over his books, in a flat at the back."""

from typing import Any

from rules.fnff.model.house_rules import BOOK
from rules.fnff.pages.templates import character
from rules.model.encounter import Encounter
from rules.samples.campaign.crew import CREW, crew
from rules.samples.plan import EAST, NORTH, OPPOSITION, SOUTH, WEST, FloorPlan, box, figure, prepared


def _rooms(plan: FloorPlan) -> None:
    plan.room("brick", "carpet", box(3, 1, 26, 16))
    plan.room("plasterboard", "planks", box(3, 1, 9, 7))
    plan.room("block", "tiles", box(3, 10, 9, 16))
    plan.room("block", "planks", box(19, 1, 26, 11))
    plan.room("plasterboard", "tiles", box(23, 1, 26, 4))
    plan.room("block", "metal", box(22, 11, 26, 16))
    plan.wall("plasterboard", (19, 6), (26, 6))
    plan.door((3, 12), (3, 14), "open", "glass")
    plan.archway((9, 12), (9, 15))
    plan.window((4, 7), (7, 7))
    plan.window((9, 2), (9, 6))
    plan.door((7.5, 7), (8.5, 7), "open", "glass")
    plan.door((19, 8), (19, 9), "open")
    plan.door((20, 6), (21, 6), "open")
    plan.door((23, 2.5), (23, 3.5))
    plan.door((22, 13), (22, 14), "open", "steel")
    for left in (10, 15):
        plan.window((left, 1), (left + 3, 1))
        plan.window((left, 16), (left + 3, 16))
    plan.window((26, 7), (26, 10))


def _offices(plan: FloorPlan) -> None:
    plan.props("desk", (6.6, 11.5), facing=WEST, size=(2.2, 0.8), height=1.0)
    plan.props("office_chair", (6.6, 10.7))
    plan.props("sofa", (6, 15.4), facing=WEST)
    plan.props("plant", (3.6, 10.6), (3.6, 15.4), (8.4, 1.6), (18.4, 15.4), (9.7, 1.6))
    plan.props("meeting_table", (6, 4))
    plan.props("office_chair", (5, 2.9), (6, 2.9), (7, 2.9))
    plan.props("office_chair", (5, 5.1), (6, 5.1), (7, 5.1), facing=WEST)
    plan.props("television", (3.4, 4), facing=NORTH)
    for x in (12.2, 16):
        for y in (4.5, 10):
            plan.props("partition", (x, y), size=(2.4, 0.1))
            plan.props("desk", (x, y + 0.5))
            plan.props("desk", (x, y - 0.5), facing=WEST)
            plan.props("office_chair", (x + 0.1, y + 1.3), facing=200)
            plan.props("office_chair", (x - 0.1, y - 1.3), facing=350)
    plan.props("pillar", (14.1, 7.3), (14.1, 13), size=(0.6, 0.6), height=3.0)
    plan.props("filing_cabinet", *((18.55, y) for y in (2, 2.55, 3.1, 3.65)), facing=SOUTH)
    plan.props("copier", (3.5, 8.5), facing=NORTH)
    plan.props("vending_machine", (20.4, 11.6))
    plan.props("round_table", (20.3, 14.7))
    plan.props("chair", (19.4, 14.7), facing=NORTH)
    plan.props("server_rack", (23, 11.7), (23.7, 11.7), (24.4, 11.7), (25.1, 11.7))
    plan.props("terminal", (24.4, 15.5), facing=WEST)


def _flat(plan: FloorPlan) -> None:
    plan.ground("carpet", box(22, 7.5, 25, 10.5))
    plan.props("double_bed", (21.2, 2.2), facing=SOUTH)
    plan.props("wardrobe", (19.45, 4.4), facing=NORTH)
    plan.props("safe", (25.5, 5.4), facing=SOUTH)
    plan.props("bath", (25, 1.55))
    plan.props("toilet", (25.5, 3.3), facing=SOUTH)
    plan.props("washbasin", (23.55, 1.4))
    plan.props("kitchen_counter", (23.2, 6.45))
    plan.props("cooker", (24.45, 6.45))
    plan.props("fridge", (25.4, 6.5))
    plan.props("sofa", (22.4, 9.2), facing=NORTH)
    plan.props("armchair", (23.9, 10.4), facing=WEST)
    plan.props("television", (25.6, 8.8), facing=SOUTH)
    plan.props("bookcase", (20.2, 10.65), facing=WEST)


def build() -> Encounter:
    plan = FloorPlan(27, 17, "paving")
    for draw in (_rooms, _offices, _flat):
        draw(plan)
    plan.props("motorcycle", (1.3, 8.6), facing=250)
    plan.props("bin", (2.4, 15.5))
    plan.note((12, 0.5), "An hour later, at Halden's.\nWounds and ammunition are as the forecourt left them.")
    plan.note((22, 16.5), "The terminal says where the serum went: to the Meridian clinic's basement.")
    paid: dict[str, Any] = {"athletics": 3, "awareness": 4, "armour": ["Vest"]}
    guard = character("Medium pistol", "Club", ref=7, body=6, pistol=5, **paid)
    cast = [
        *crew(((5.5, 13.5), (4.5, 12.5), (4.5, 14.5)), EAST),
        figure("Guard 1", OPPOSITION, (16.5, 13.5), WEST, guard),
        figure("Guard 2", OPPOSITION, (14.5, 2.5), SOUTH, guard),
        figure("Sable", OPPOSITION, (20.5, 8.5), WEST, character("Submachine gun", ref=8, rifle=4, **paid)),
        figure("Halden", OPPOSITION, (24.5, 14.5), SOUTH, character("Light pistol", ref=5, cool=4, pistol=2)),
    ]
    return prepared("fnff", BOOK.defaults, plan, (CREW, "Halden Freight"), cast).but(name="Halden Freight")
