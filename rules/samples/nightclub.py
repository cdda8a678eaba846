"""Two runners come to collect from a club owner, who has one guard in the storeroom and one in the office."""

from typing import Any

from rules.fnff.model.house_rules import BOOK
from rules.fnff.pages.templates import character
from rules.model.encounter import Encounter
from rules.samples.plan import EAST, NORTH, OPPOSITION, PLAYERS, SOUTH, WEST, FloorPlan, box, figure, staged


def _rooms(plan: FloorPlan) -> None:
    plan.room("brick", "carpet", box(2, 1, 25, 16))
    plan.room("block", "tiles", box(2, 1, 6, 5))
    plan.room("plasterboard", "planks", box(2, 5, 6, 11))
    plan.room("block", "tiles", box(2, 11, 6, 16))
    plan.room("block", "planks", box(21, 1, 25, 6))
    plan.room("block", "concrete", box(21, 6, 25, 12))
    plan.room("block", "tiles", box(21, 12, 25, 16))
    plan.door((2, 13), (2, 15), material="glass")
    plan.archway((6, 12), (6, 15))
    plan.door((6, 3), (6, 4))
    plan.wall("plasterboard", (3.3, 1), (3.3, 2.6))
    plan.wall("plasterboard", (4.6, 1), (4.6, 2.6))
    plan.window((6, 5.5), (6, 8.5))
    plan.door((6, 9), (6, 10), "open")
    plan.window((21, 1.5), (21, 3.5))
    plan.door((21, 4), (21, 5), "open")
    plan.door((21, 10), (21, 11), "open")
    plan.door((23, 6), (24, 6), "open")
    plan.door((21, 14), (21, 15))
    plan.door((22, 12), (23, 12))
    plan.door((25, 14), (25, 15), "locked", "steel")
    plan.secret_door((25, 4), (25, 5))


def _hall(plan: FloorPlan) -> None:
    plan.ground("dance_floor", box(9, 5, 16, 10))
    plan.raised(0.6, "planks", ((8, 1), (17, 1), (17, 3), (16, 4), (9, 4), (8, 3)))
    plan.props("speaker", (8.8, 1.7), (16.2, 1.7), (9.6, 3.2), (15.4, 3.2), facing=SOUTH)
    plan.props("table", (12.5, 2.4), size=(2.2, 0.8), material="steel", height=1.0)
    plan.props("pillar", (8.5, 5.5), (16.5, 5.5), (8.5, 10.5), (16.5, 10.5))
    plan.ground("planks", box(18, 6, 21, 13))
    plan.props("bar", (18.5, 9.5), facing=SOUTH, size=(6, 0.8))
    plan.props("shelves", (20.65, 8), facing=SOUTH, size=(3, 0.5), height=2.0, material="wood")
    plan.props("round_table", (10.5, 11.6), (13.5, 11.4), (16.4, 12.9), (18.9, 2.4), (7.4, 7.5))
    for x in (10, 14):
        plan.props("sofa", (x - 1.2, 14.9), facing=NORTH, size=(1.8, 0.8))
        plan.props("table", (x, 15), facing=SOUTH, size=(1.5, 0.9))
        plan.props("sofa", (x + 1.2, 14.9), facing=SOUTH, size=(1.8, 0.8))
    plan.props("sofa", (18, 15.45), size=(2.6, 0.8), facing=WEST)


def _back_rooms(plan: FloorPlan) -> None:
    plan.props("bar", (3.6, 11.9), size=(2.6, 0.6))
    plan.props("sofa", (2.6, 7.8), facing=NORTH, size=(2.8, 0.8))
    plan.props("sofa", (4.2, 5.6))
    plan.props("round_table", (4.1, 7.4))
    plan.props("table", (23.4, 2.7), size=(1.9, 0.9), material="heavy_wood")
    plan.props("shelves", (23.4, 1.4), size=(2.6, 0.5), height=2.0, material="wood")
    plan.props("shelves", (24.5, 9.5), facing=SOUTH, size=(4, 0.7))
    plan.props("crate", (21.7, 6.7), (21.7, 7.8))
    plan.props("barrel", (22.7, 7.9), (23.6, 11.4))
    plan.props("table", (23.9, 12.6), (22.8, 15.45), size=(1.8, 0.8), material="steel", height=0.9)
    plan.props("dumpster", (1.2, 2.6), facing=SOUTH)
    plan.props("barrel", (1.4, 4.3))
    plan.wall("railing", (0.7, 7), (0.7, 12.5), top=1.0)


def build() -> Encounter:
    plan = FloorPlan(26, 17, "paving")
    _rooms(plan)
    _hall(plan)
    _back_rooms(plan)
    plan.note((12.5, 0.6), "Dace owes the crew for a job,\nand bullets are cheaper.")
    plan.note((22.5, 16.3), "The money is in the kitchen.")
    alert: dict[str, Any] = {"athletics": 4, "awareness": 5, "brawling": 3}
    vesper = character("Heavy pistol", "Knife", armour=["Vest"], ref=10, cool=8, ma=7, body=6, pistol=6, **alert)
    anvil = character("Shotgun", "Club", armour=["Vest"], ref=8, cool=7, body=9, rifle=5, melee=5, **alert)
    dace = character("Heavy pistol", armour=["Vest"], ref=9, cool=8, body=7, pistol=5, **alert)
    moth = character("Submachine gun", "Knife", armour=["Leather"], ref=8, body=6, rifle=2, **alert)
    tiny = character("Very heavy pistol", "Club", armour=["Vest"], ref=6, body=10, pistol=5, melee=6, **alert)
    cast = [
        figure("Vesper", PLAYERS, (8.5, 12.5), 325, vesper),
        figure("Anvil", PLAYERS, (6.5, 13.5), EAST, anvil),
        figure("Dace", OPPOSITION, (14.5, 6.5), 135, dace),
        figure("Moth", OPPOSITION, (23.5, 4.5), WEST, moth),
        figure("Tiny", OPPOSITION, (22.5, 11.5), 150, tiny),
    ]
    return staged("fnff", BOOK.defaults, plan, ("The crew", "The house"), cast)
