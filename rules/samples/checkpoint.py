"""A checkpoint on a ring road at night. The guards have the armour, and the crew the smartgun and the dark."""

from typing import Any

from maps.model.map import Switch
from rules.fnff2020.model.gear import Cyberware
from rules.fnff2020.model.house_rules import BOOK
from rules.fnff2020.pages.templates import character, issue
from rules.model.briefing import Briefing, Spot
from rules.model.encounter import Combatant, Encounter, Throwables
from rules.samples.plan import EAST, NORTH, OPPOSITION, PLAYERS, SOUTH, WEST, FloorPlan, blob, box, figure, staged

_WIDTH, _HEIGHT = 36, 22
_GENERATOR = "Generator"
_FENCE, _TOWER = 2.4, 2.5
_SEED = 1


def _road(plan: FloorPlan) -> None:
    plan.ground("paving", box(0, 6, 36, 7), box(0, 15, 36, 16))
    plan.ground("asphalt", box(0, 7, 36, 15))
    plan.ground("grass", blob((5, 19.5), 4.5, 2.2), blob((14, 2.4), 3.5, 2))
    plan.terrain("rubble", blob((15, 19), 2.2, 1.6))
    plan.props("van", (4.4, 12.9), facing=2)
    plan.props("car", (11.2, 13.1), facing=355)
    plan.props("lorry", (6.5, 8.6), facing=WEST)
    plan.props("barrier", (14.5, 8.2), (17.5, 13.8), facing=SOUTH)
    plan.props("barrier", (14.6, 10.2), facing=80)
    plan.props("dumpster", (11.5, 17.2), facing=8)
    plan.props("tree", (3, 19.4), (7.2, 20), (13.6, 2))
    plan.props("container", (5, 3.2), facing=4)
    plan.props("crate", (10.2, 4.8), (17.6, 4.4), facing=12)
    plan.lamps("street", (10, 5.8), bright=2.0, dim=4.5, flicker=True)
    plan.lamps("neon", (2, 16.6), bright=1.5, dim=4.5)


def _gate(plan: FloorPlan) -> None:
    plan.ground("concrete", box(21, 0, 36, 6), box(21, 16, 36, 22))
    plan.wall("railing", (21, 0), (21, 2), top=_FENCE)
    plan.wall("railing", (21, 16), (21, 19), top=_FENCE)
    plan.wall("railing", (21, 20.5), (21, 22), top=_FENCE)
    plan.wall("steel", (21, 9.4), (21, 12.6), top=1.0)
    plan.props("pillar", (21, 9.2), (21, 12.8), size=(0.5, 0.5), height=1.3)
    plan.props("sandbags", (22.4, 14.6), facing=SOUTH)
    plan.props("sandbags", (24.5, 7.9), facing=SOUTH)
    plan.props("van", (31.5, 9), facing=WEST)
    plan.props("motorcycle", (33.5, 14), facing=200)
    plan.lamps("flood", (21.4, 11), facing=WEST, cone=80.0, bright=7.0, dim=10.0, circuit=_GENERATOR)
    plan.lamps("street", (25, 12), colour="#cfe0ff", bright=4.5, dim=8.0, circuit=_GENERATOR)
    plan.lamps("neon", (21, 9.2), (21, 12.8), colour="#ff3b30", height=1.4, bright=0.5, dim=2.0, circuit=_GENERATOR)
    plan.sign((18.6, 11), "HALT")


def _guardhouse(plan: FloorPlan) -> None:
    plan.room("block", "tiles", box(21, 2, 28, 6))
    plan.window((21, 3), (21, 5))
    plan.window((22, 6), (24.5, 6))
    plan.wall("block", (25.8, 2), (25.8, 4.4))
    plan.door((26, 6), (27, 6), "open")
    plan.props("desk", (23.2, 2.6))
    plan.props("terminal", (25.1, 2.5))
    plan.props("lockers", (27.6, 3.5), facing=SOUTH)
    plan.props("container", (32.5, 2.4))
    plan.lamps("bulb", (24.5, 4), colour="#d6ffe4", bright=3.0, dim=5.0, circuit=_GENERATOR)


def _yard(plan: FloorPlan) -> None:
    plan.raised(_TOWER, "metal", box(28, 16, 31, 19))
    plan.steps(box(31, 17, 33, 18))
    plan.props("generator", (24, 20.8))
    plan.props("fuel_barrel", (26.2, 20.9), (26.9, 20.3))
    plan.props("crate", (24.6, 17.2), facing=6)
    plan.add(Switch(at=(22.6, 20.8), circuit=_GENERATOR))
    plan.sign((23.8, 19.4), "Generator")


def _map() -> FloorPlan:
    plan = FloorPlan(_WIDTH, _HEIGHT, "dirt")
    plan.ambient("dark")
    for draw in (_road, _gate, _guardhouse, _yard):
        draw(plan)
    plan.note((8, 0.9), "The crew's papers have just failed the scan.")
    plan.note((16, 21.2), "A gap in the fence leads to the switch.\nOnly Sable and Kovac see in the dark.")
    plan.note((31, 12.4), "Stahl wears three layers. Try Sable's\nfull auto on him, and Brick's AP rounds.")
    return plan


def _cast() -> list[Combatant]:
    crew: dict[str, Any] = {"cool": 8, "ma": 7, "athletics": 5, "awareness": 6, "stealth": 5, "dodge": 4}
    guard: dict[str, Any] = {"athletics": 3, "awareness": 4, "brawling": 3, "melee": 3, "luck": 3}
    sable = character(
        issue("heavy_submachine_gun", smart=True),
        "Medium pistol",
        armour=["Vest", "Light jacket", "Flak trousers", "Helmet"],
        cyberware=["Smartgun link", "Reflex booster", "Low-light eyes"],
        **{"ref": 10, "body": 7, "submachinegun": 7, "handgun": 5, "combat_sense": 6, **crew},
    )
    arm = Cyberware(name="Right cyberarm", limb="right_arm", right_arm=10, hard=True)
    brick = character(
        issue("very_heavy_pistol", piercing_rounds=True, sight="laser"),
        "Grenade",
        armour=["Medium jacket", "Padded trousers", "Helmet"],
        cyberware=[arm],
        **{"ref": 8, "body": 10, "handgun": 6, "brawling": 6, "combat_sense": 2, **crew},
    )
    wren = character(
        "Shotgun",
        "Knife",
        armour=["Vest", "Light jacket", "Padded trousers", "Helmet"],
        **{"ref": 8, "body": 6, "tech": 8, "luck": 8, "rifle": 6, "first_aid": 6, **crew},
    )
    layers = ["Vest", "Leather", "Flak vest", "Padded trousers", "Helmet"]
    stahl = character("Heavy submachine gun", armour=layers, ref=8, body=9, cool=8, submachinegun=5, **guard)
    kovac = character(
        "Hunting rifle", "Light pistol", armour=["Vest"], cyberware=["Thermal eyes"], ref=8, rifle=5, **guard
    )
    uniform = ["Light jacket", "Padded trousers", "Helmet"]
    ruiz = character("Assault rifle", "Club", armour=uniform, ref=7, body=7, rifle=4, **guard)
    pike = character("Very heavy pistol", "Club", armour=uniform, ref=6, body=6, handgun=4, **guard)
    lund = character("Heavy pistol", armour=["Vest"], ref=6, handgun=3, first_aid=3, **guard)
    return [
        figure("Sable", PLAYERS, (8.5, 11.5), EAST, sable),
        figure("Brick", PLAYERS, (9.5, 14.5), 350, brick),
        figure("Wren", PLAYERS, (10.5, 18.5), EAST, wren, throwables=Throwables(smoke=1, flash=1)),
        figure("Stahl", OPPOSITION, (19.5, 12.5), WEST, stahl),
        figure(
            "Ruiz",
            OPPOSITION,
            (23.5, 14.5),
            WEST,
            ruiz,
            briefing=Briefing(task="guard", spot=Spot(floor=1, at=(23.5, 14.5))),
        ),
        figure("Pike", OPPOSITION, (18.5, 7.5), 170, pike, light="torch"),
        figure("Lund", OPPOSITION, (26.5, 2.5), SOUTH, lund, throwables=Throwables(flare=2)),
        figure("Kovac", OPPOSITION, (28.5, 17.5), NORTH - 70, kovac, briefing=Briefing(task="hold")),
    ]


def build() -> Encounter:
    return staged("fnff2020", BOOK.defaults, _map(), ("The crew", "The guards"), _cast(), _SEED)
