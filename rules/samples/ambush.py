"""An escort is stopped at a roadblock, under a rooftop from which a sniper is watching."""

from typing import Any

from rules.fnff.model.house_rules import BOOK
from rules.fnff.pages.templates import character
from rules.model.encounter import Encounter
from rules.samples.plan import EAST, NORTH, OPPOSITION, PLAYERS, SOUTH, WEST, FloorPlan, blob, box, figure, staged

_ROOF = 5.0


def _street(plan: FloorPlan) -> None:
    plan.ground("asphalt", box(0, 9, 38, 17), box(22, 17, 28, 25))
    plan.ground("concrete", box(21, 0, 25, 7), box(10, 19, 13, 25))
    plan.props("car", (3, 10.1), (15.4, 10.1), (21, 10.2), facing=WEST)
    plan.props("car", (4.4, 15.9), (16.6, 15.9), (33.5, 15.9))
    plan.props("car", (26.9, 22), facing=NORTH)
    plan.props("van", (8.6, 12.9), facing=14)
    plan.props("car", (27.4, 12), facing=72)
    plan.props("barrier", (28.3, 15.6), facing=100)
    plan.props("barrier", (23.3, 18.2), facing=8)
    plan.props("barrel", (26.2, 8.6), (29.4, 17.4), (24.4, 0.8), (24.3, 1.7))
    plan.props("tree", (9.5, 8.3), (19.5, 17.8), (2.5, 17.8), (35.5, 8.3))
    plan.props("dumpster", (21.9, 5), (10.8, 22.4), facing=SOUTH)
    plan.props("crate", (12.3, 24.2), facing=12)


def _north_side(plan: FloorPlan) -> None:
    plan.raised(8, "metal", box(0, 0, 9, 7))
    plan.props("vent", (3, 4.5), (4.4, 4.5), (7, 2))
    plan.room("brick", "tiles", box(9, 0, 21, 7))
    plan.wall("plasterboard", (18, 0), (18, 7))
    plan.window((10, 7), (13, 7))
    plan.door((13.5, 7), (14.5, 7), "open", "glass")
    plan.window((15, 7), (17.5, 7))
    plan.door((18, 1), (18, 2), "open")
    plan.door((21, 2), (21, 3), "open", "steel")
    plan.props("bar", (13, 2.4), size=(6, 0.8))
    plan.props("round_table", (10.6, 5.2), (12.6, 4.9), (16.4, 5.1))
    plan.props("shelves", (19.5, 6.4), size=(2.6, 0.8))
    plan.props("crate", (20.2, 4.9))
    plan.raised(_ROOF, "metal", box(25, 0, 38, 7))
    plan.wall("brick", (25, 4), (25, 7), (38, 7), top=_ROOF + 0.5)
    plan.steps(box(24, 2.6, 26, 3.9))
    plan.props("vent", (29.5, 4), (30.9, 4), (33.6, 4.4))
    plan.props("water_tank", (36.4, 5), size=(1.6, 1.6))
    plan.sign((13.5, 0.9), "Noodle bar")


def _south_side(plan: FloorPlan) -> None:
    plan.raised(6, "planks", box(0, 19, 10, 25))
    plan.room("block", "planks", box(13, 19, 21, 25))
    plan.window((14, 19), (17, 19))
    plan.door((18, 19), (19, 19), "locked", "steel")
    plan.door((13, 23), (13, 24))
    plan.props("bar", (18.5, 22.4), size=(4, 0.8))
    plan.props("shelves", (17.5, 24.5), size=(6, 0.7))
    plan.props("table", (15, 21))
    plan.ground("dirt", box(29, 19, 38, 25))
    plan.terrain("rubble", blob((34, 22.2), 3.2, 2.1))
    plan.wall("brick", (29, 25), (29, 22.5))
    plan.wall("brick", (29, 21), (29, 19), (33, 19), top=1.1)
    plan.wall("brick", (35, 19), (38, 19))
    plan.sign((17.5, 20.6), "Pawnshop")


def build() -> Encounter:
    plan = FloorPlan(38, 25, "paving")
    _street(plan)
    _north_side(plan)
    _south_side(plan)
    plan.note((5, 23.3), "The van holds a witness\nwho is due in court at nine.")
    plan.note((32.5, 1.3), "Wren was paid for one kill, and\nleaves once the Jackals are losing.")
    trained: dict[str, Any] = {"cool": 8, "ma": 6, "athletics": 5, "awareness": 5, "firefights": 8}
    street: dict[str, Any] = {"athletics": 4, "awareness": 3, "stealth": 4}
    okoro = character("Assault rifle", "Grenade", armour=["Light jacket", "Helmet"], ref=9, body=7, rifle=5, **trained)
    juno = character("Heavy pistol", "Grenade", armour=["Light jacket"], ref=8, pistol=6, first_aid=5, **trained)
    bishop = character("Shotgun", "Club", armour=["Light jacket", "Helmet"], ref=7, body=9, rifle=5, melee=4, **trained)
    wren = character("Hunting rifle", "Light pistol", ref=7, intelligence=7, rifle=7, pistol=3, **street)
    rattle = character("Submachine gun", "Knife", armour=["Vest"], ref=8, body=7, rifle=5, **street)
    hob = character("Shotgun", "Club", armour=["Leather"], ref=6, body=8, rifle=5, melee=4, **street)
    fuse = character("Heavy pistol", "Grenade", armour=["Leather"], ref=7, body=6, pistol=5, **street)
    cast = [
        figure("Okoro", PLAYERS, (12.5, 12.5), EAST, okoro),
        figure("Juno", PLAYERS, (7.5, 10.5), EAST, juno),
        figure("Bishop", PLAYERS, (12.5, 15.5), EAST, bishop),
        figure("Rattle", OPPOSITION, (29.5, 12.5), WEST, rattle),
        figure("Hob", OPPOSITION, (22.5, 20.5), 240, hob),
        figure("Fuse", OPPOSITION, (23.5, 5.5), 120, fuse),
        figure("Wren", OPPOSITION, (26.5, 6.5), 160, wren, stance="crouching", hiding=True),
    ]
    return staged("fnff", BOOK.defaults, plan, ("The escort", "The Jackals"), cast)
