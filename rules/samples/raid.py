"""A night raid on a guarded house, before the shooting. The sniper needs the floodlight, and that its fuse box."""

from typing import Any

from maps.editing.floors import with_way_between
from maps.editing.heights import with_slab
from maps.model.map import Map, Switch
from maps.model.shapes import ground, polygon
from rules.actions.fight import StartPlaying
from rules.actions.stealth.triggers import SetTrigger
from rules.engine.apply import play
from rules.fnff.model.house_rules import BOOK
from rules.fnff.pages.templates import character
from rules.model.briefing import Briefing
from rules.model.encounter import Combatant, Encounter, Throwables
from rules.model.triggers import Trigger
from rules.model.watch import Watch
from rules.samples.plan import (
    EAST,
    NORTH,
    OPPOSITION,
    PLAYERS,
    SOUTH,
    WEST,
    FloorPlan,
    box,
    figure,
    opening_with,
    prepared,
    ribbon,
)

_WIDTH, _HEIGHT = 36, 25
_DOWNSTAIRS, _UPSTAIRS = 1, 2
_MAINS, _GARAGE = "Mains", "Garage"
_HOUSE, _BALCONY = box(12, 1, 32, 11), box(26, 11, 32, 13)
_STAIRS, _LADDER = box(21, 4, 23, 7), box(31, 12, 32, 13)
_OVER_THE_HALL = ((20, 4), (21, 4), (21, 7), (23, 7), (23, 4), (24, 4), (24, 11), (20, 11))
_LOW_WALL = 1.1


def _lane(plan: FloorPlan) -> None:
    plan.ground("paving", box(0, 20, 36, 21))
    plan.ground("asphalt", box(0, 21, 36, 25))
    plan.wall("stone", (0, 20), (3, 20))
    plan.wall("stone", (4, 20), (10, 20))
    plan.wall("stone", (10, 20), (16, 20), top=_LOW_WALL)
    plan.wall("stone", (20, 20), (36, 20), top=_LOW_WALL)
    plan.props("pillar", (16, 20), (20, 20), height=2.0)
    plan.props("van", (5.2, 23.4), facing=3)
    plan.props("car", (27.5, 22.1), facing=WEST)
    plan.props("dumpster", (33.6, 20.9))
    plan.lamps("street", (23.5, 24.4), bright=4.0, dim=7.0)


def _yard(plan: FloorPlan) -> None:
    plan.ground("dirt", ribbon(3.6, (18, 20), (18, 15.5), (9, 15), (5, 13), (5, 9)))
    plan.ground("flagstones", box(9, 1, 12, 11), box(12, 11, 24, 13), box(24, 11, 34, 19))
    plan.terrain("water", box(26, 14.5, 32, 18))
    plan.props("car", (12.6, 15.2), facing=188)
    plan.props("tree", (1.8, 16.8), (7.8, 18), (34.3, 3), (34.4, 8.2), (1, 11.5))
    plan.props("barrel", (21.6, 17.4))
    plan.props("crate", (22.9, 18.7), (10.9, 1.9), facing=14)
    plan.wall("stone", (12, 13), (16, 13), top=_LOW_WALL)
    plan.wall("stone", (24, 14), (24, 18), top=_LOW_WALL)
    plan.props("pillar", (20.5, 12.7), (23.5, 12.7), size=(0.6, 0.6), height=3.0)
    plan.props("round_table", (28, 12.4))
    plan.props("dumpster", (9.8, 8), facing=SOUTH)
    plan.lamps("fire", (21.6, 17.4), bright=2.0, dim=4.0)
    plan.lamps("flood", (18.6, 11.3), colour="#c4d6ff", facing=105, cone=80.0, bright=9.0, dim=13.0, circuit=_MAINS)
    plan.lamps("neon", (27.5, 16.2), (30.5, 16.2), colour="#3fd8ff", height=0.3, dim=4.0, circuit=_MAINS)
    plan.add(Switch(at=(11.8, 5.5), circuit=_MAINS))
    plan.sign((10.5, 4.6), "Fuse box")


def _garage(plan: FloorPlan) -> None:
    plan.room("block", "concrete", box(2, 2, 9, 9))
    plan.archway((3.5, 9), (6.5, 9))
    plan.door((9, 3), (9, 4), "open")
    plan.window((2, 4), (2, 6))
    plan.props("car", (4.6, 5.6), facing=NORTH)
    plan.props("shelves", (8.5, 6.8), facing=SOUTH, size=(3, 0.7))
    plan.props("barrel", (6.6, 2.6), (7.4, 2.6))
    plan.lamps("bulb", (6.5, 5.5), colour="#c8ffd9", bright=2.5, dim=6.0, flicker=True, circuit=_GARAGE)
    plan.add(Switch(at=(7.2, 8.8), circuit=_GARAGE))


def _downstairs(plan: FloorPlan) -> None:
    plan.room("brick", "planks", _HOUSE)
    plan.ground("tiles", box(12, 1, 18, 6), box(18, 1, 26, 11))
    plan.ground("carpet", box(26, 5, 32, 11))
    plan.wall("brick", (18, 1), (18, 11))
    plan.wall("brick", (26, 1), (26, 11))
    plan.wall("plasterboard", (12, 6), (18, 6))
    plan.wall("plasterboard", (26, 5), (32, 5))
    plan.door((21, 11), (23, 11), "open", "heavy_wood")
    plan.door((12, 3), (12, 4))
    plan.door((16, 6), (17, 6), "open")
    plan.door((18, 2), (18, 3), "open")
    plan.door((26, 2), (26, 3))
    plan.door((29.5, 11), (30.5, 11), "open", "glass")
    plan.archway((18, 8), (18, 10))
    plan.archway((26, 8), (26, 10))
    for a, b in (((13, 11), (17, 11)), ((26.5, 11), (29, 11)), ((12, 7.5), (12, 9.5)), ((32, 7), (32, 10))):
        plan.window(a, b)
    plan.props("bar", (15, 1.5), size=(5, 0.8))
    plan.props("table", (14.8, 3.9), size=(2, 1))
    plan.props("table", (14.8, 8.5), size=(3, 1.2))
    plan.props("pillar", (20, 7.5), (24, 7.5), size=(0.6, 0.6), height=3.0)
    plan.props("sofa", (19.6, 1.55), (24.4, 1.55))
    plan.props("bar", (29.8, 6.4), size=(3.6, 0.7))
    plan.props("sofa", (31.4, 8.8), facing=SOUTH)
    plan.props("round_table", (29.8, 8.8))
    plan.props("shelves", (29.5, 1.5), size=(4, 0.7))
    plan.props("crate", (31.2, 4.2), (30.1, 4.2))
    plan.lamps("bulb", (22, 9), bright=4.0, dim=7.0, circuit=_MAINS)
    plan.lamps("bulb", (15, 3), colour="#fff3d6", bright=3.0, dim=6.0, circuit=_MAINS)
    plan.lamps("neon", (29.5, 5.5), bright=3.0, dim=7.0, circuit=_MAINS)
    plan.lamps("candle", (14.8, 8.5))


def _upstairs(plan: FloorPlan) -> None:
    plan.ground("flagstones", _BALCONY)
    plan.ground("carpet", box(12, 5, 18, 11), box(26, 1, 32, 11))
    plan.wall("brick", *_HOUSE, _HOUSE[0])
    plan.wall("plasterboard", (18, 1), (18, 11))
    plan.wall("plasterboard", (26, 1), (26, 11))
    plan.wall("plasterboard", (12, 5), (18, 5))
    plan.wall("railing", (20, 11), (20, 4), (21, 4), (21, 7), (23, 7), (23, 4), (24, 4), (24, 11), top=1.0)
    plan.wall("railing", (26, 11), (26, 13), (32, 13), (32, 11), top=1.0)
    plan.door((18, 2), (18, 3))
    plan.door((18, 6), (18, 7), "open")
    plan.door((26, 2), (26, 3), "open")
    plan.door((30, 11), (31, 11), "open", "glass")
    for a, b in (((13, 11), (17, 11)), ((20.5, 11), (23.5, 11)), ((26.5, 11), (29.5, 11)), ((12, 7), (12, 9))):
        plan.window(a, b)
    plan.props("sofa", (13.6, 5.6), size=(2.4, 0.9))
    plan.props("round_table", (16.9, 8.6), size=(0.8, 0.8))
    plan.props("shelves", (14.5, 1.45), size=(4, 0.7), height=2.0)
    plan.props("crate", (12.8, 4.2), (13.9, 4.25))
    plan.props("table", (29.4, 4.5), facing=SOUTH, size=(2.2, 1))
    plan.props("shelves", (29.5, 1.45), size=(4, 0.7), height=2.0)
    plan.props("sofa", (26.6, 7.5), facing=NORTH)
    plan.lamps("bulb", (22, 1.6), bright=2.0, dim=5.0, circuit=_MAINS)
    plan.lamps("bulb", (29.4, 4), colour="#ffc470", height=1.3, bright=3.0, dim=6.0, circuit=_MAINS)
    plan.note((15, 2.9), "Heron has no night sight. He\nshoots whoever stands in the light.")
    plan.note((29, 8.6), "Voss paces between the ledger and\nthe balcony, which has a ladder.")


def _map() -> Map:
    below, above = FloorPlan(_WIDTH, _HEIGHT, "grass"), FloorPlan(_WIDTH, _HEIGHT, "planks")
    for draw in (_lane, _yard, _garage, _downstairs):
        draw(below)
    below.note((15, 23.8), "The crew has come for Voss's ledger upstairs.\nDrag them in; W lets the guards walk.")
    below.note((5.5, 0.9), "The fuse box puts out all but the garage,\nthe street lamp and the flames.")
    _upstairs(above)
    floors = (
        below.map.floors[0].but(ambient="dark"),
        above.map.floors[0].but(id=_UPSTAIRS, name="Upstairs", ambient="dark"),
    )
    slab = ground((polygon(_HOUSE) | polygon(_BALCONY)) - polygon(_OVER_THE_HALL))
    on = with_slab(below.map.but(floors=floors), _UPSTAIRS, slab)
    on = with_way_between(on, "stairs", _STAIRS, (_DOWNSTAIRS, _UPSTAIRS))
    return with_way_between(on, "ladder", _LADDER, (_DOWNSTAIRS, _UPSTAIRS))


def _cast() -> list[Combatant]:
    trained: dict[str, Any] = {"cool": 8, "ma": 7, "athletics": 5, "awareness": 5, "stealth": 5, "firefights": 8}
    hired: dict[str, Any] = {"athletics": 3, "awareness": 3, "stealth": 3}
    jacket = ["Light jacket"]
    vega = character("Assault rifle", "Knife", armour=jacket, ref=9, body=6, rifle=6, **trained)
    marlow = character("Submachine gun", "Grenade", armour=[*jacket, "Helmet"], ref=8, body=8, rifle=5, **trained)
    dace = character("Heavy pistol", "Knife", armour=jacket, ref=8, body=7, pistol=6, first_aid=5, **trained)
    heron = character("Hunting rifle", "Light pistol", ref=8, intelligence=7, rifle=6, pistol=3, **hired)
    voss = character("Heavy pistol", armour=["Vest"], ref=7, cool=8, pistol=5, **hired)
    brandt = character("Submachine gun", armour=["Vest"], ref=7, body=8, rifle=4, **hired)
    tully = character("Shotgun", "Club", armour=["Leather"], ref=6, body=7, rifle=4, melee=3, **hired)
    moss = character("Medium pistol", "Club", armour=["Leather"], ref=6, pistol=4, melee=3, **hired)
    thug = character("Medium pistol", "Club", armour=["Leather"], ref=6, pistol=4, melee=3, **hired)
    yard = Watch(patrol=((20.5, 16.5), (18.5, 18.5), (15.5, 17.5), (17.5, 13.8), (22.5, 14.5), (20.5, 16.5)))
    side_door = Watch(patrol=((10.5, 6.5), (10.5, 10.5), (8.5, 12.5), (8.5, 15.5)))
    pacing = Watch(patrol_floor=_UPSTAIRS, patrol=((30.5, 4.5), (30.5, 12.5)))
    hall = Watch(patrol=((27.5, 7.5), (26.8, 9), (19, 9), (17.2, 9.8)))
    return [
        figure("Vega", PLAYERS, (8.5, 21.5), 330, vega, senses="low_light", throwables=Throwables(flash=1)),
        figure("Marlow", PLAYERS, (3.5, 21.5), 275, marlow),
        figure("Dace", PLAYERS, (6.5, 20.5), EAST, dace, throwables=Throwables(smoke=2, flash=1)),
        figure("Tully", OPPOSITION, (20.5, 16.5), 110, tully, watch=yard),
        figure("Moss", OPPOSITION, (10.5, 6.5), SOUTH, moss, light="torch", watch=side_door),
        figure("Brandt", OPPOSITION, (27.5, 7.5), WEST, brandt, throwables=Throwables(flare=2), watch=hall),
        figure(
            "Heron",
            OPPOSITION,
            (15.5, 10.5),
            SOUTH,
            heron,
            floor=_UPSTAIRS,
            watch=Watch(),
            briefing=Briefing(task="hold"),
        ),
        figure("Voss", OPPOSITION, (30.5, 4.5), WEST, voss, floor=_UPSTAIRS, watch=pacing),
        figure("Pike", OPPOSITION, (34.5, 22.5), WEST, thug, light="torch"),
        figure("Orrin", OPPOSITION, (31.5, 23.5), WEST, thug),
    ]


def _triggers(ready: Encounter) -> list[Trigger]:
    from_the_lane = tuple(who.id for who in ready.combatants if who.name in ("Pike", "Orrin"))
    store = next(wall for wall in ready.map.floor(_DOWNSTAIRS).walls if wall.door and wall.a[0] == wall.b[0] == 26)
    return [
        Trigger(cause="alarm", brings=from_the_lane, note="Two more run in from the lane."),
        Trigger(cause="turn", turn=4, circuit=_MAINS, note="The generator starts."),
        Trigger(cause="door", door=store.id, alerts=True, note="The store is wired to a bell."),
        Trigger(cause="area", floor=_UPSTAIRS, area=box(27.8, 2.8, 31, 6.2), note="The ledger is on this table."),
    ]


def build() -> Encounter:
    ready = prepared("fnff", BOOK.defaults, _map(), ("The crew", "The house"), _cast())
    return opening_with(StartPlaying(), play(ready, *map(SetTrigger, _triggers(ready))))
