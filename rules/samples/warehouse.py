"""Two detectives and a driver walk in on a smuggler, her bodyguard and a shift of nameless gunmen."""

from maps.model.map import Lamp, Switch
from rules.fudge.model.character import carry, person
from rules.fudge.model.house_rules import preset
from rules.model.encounter import Encounter
from rules.samples.plan import EAST, NORTH, OPPOSITION, PLAYERS, SOUTH, WEST, FloorPlan, blob, box, figure, staged

_GANTRY = 2.5
_SODIUM, _TUBE, _BULB, _HEADLAMPS, _EXIT = "#ffa53d", "#a8f0e4", "#ffc878", "#cfe0ff", "#ff4a3a"


def _building(plan: FloorPlan) -> None:
    plan.terrain("water", box(0, 20, 32, 22))
    plan.ground("planks", box(0, 18, 32, 20))
    plan.room("brick", "concrete", box(6, 1, 31, 18))
    plan.room("plasterboard", "carpet", box(25, 12, 31, 18))
    plan.room("block", "tiles", box(6, 1, 11, 5))
    plan.archway((6, 8), (6, 12))
    plan.door((6, 15), (6, 16), "open", "steel")
    plan.door((18, 18), (21, 18), "open", "steel")
    plan.door((11, 3), (11, 4), "open")
    plan.window((7, 5), (10, 5))
    plan.window((6, 2), (6, 4))
    plan.window((25, 12.5), (25, 15))
    plan.window((27.5, 12), (30.5, 12))
    plan.door((26, 12), (27, 12), "open")
    plan.secret_door((29, 18), (30, 18))
    plan.raised(_GANTRY, "metal", ((19, 1), (31, 1), (31, 8), (28, 8), (28, 4), (19, 4)))
    plan.wall("railing", (19, 3), (19, 4), (28, 4), (28, 8), (29, 8), top=_GANTRY + 1)
    plan.steps(box(17, 1.3, 19.2, 2.8))
    plan.steps(box(29.2, 7.8, 30.7, 10))


def _goods(plan: FloorPlan) -> None:
    plan.ground("metal", box(6, 8, 8, 12))
    plan.props("shelves", (14.5, 6.5), (13.5, 13.5), (13.5, 16.5), size=(5, 1))
    plan.props("crate", (10.5, 8.5), (10.5, 7.5), (15.5, 10.5), (20.5, 6.5), (21.5, 6.5), (22.5, 13.5), (9.5, 10.9))
    plan.props("crate", (12.2, 11.6), (19.3, 13.6), (23.4, 16.8), (9, 17), facing=17)
    plan.props("crate", (16.8, 10.1), (22.8, 14.9), (13, 2.2), size=(1.5, 1.5), height=2.0)
    plan.props("crate", (19.2, 11.3), (23.6, 12.1), (15.9, 4.4), size=(1.3, 1.3), height=2.0, facing=-6)
    plan.props("shelves", (24.5, 1.5), (28.5, 1.5), size=(3.6, 0.8))
    plan.props("barrier", (0.9, 11.5), facing=100)
    plan.props("van", (23.6, 9.3), facing=188)
    plan.props("barrel", (26.6, 4.7), (27.4, 4.7), (27.3, 5.5), (14.6, 1.7), (7, 6), (16.6, 19.2), (15.8, 19.3))
    plan.props("pillar", (18.5, 7.5), (18.5, 15.5), (9.5, 13.5), material="steel", size=(0.6, 0.6))
    plan.props("round_table", (8.4, 2.9))
    plan.props("table", (28.6, 15), facing=SOUTH, size=(1.9, 0.9))
    plan.props("sofa", (27.6, 17.45), facing=WEST, size=(1.6, 0.7))
    plan.props("shelves", (30.5, 14), facing=NORTH, size=(2.6, 0.6), height=2.0)
    plan.props("car", (2.6, 6.2), facing=58)
    plan.props("dumpster", (5.1, 13.6), facing=SOUTH)
    plan.props("crate", (24.4, 19), (25.6, 19.1), (3, 18.8), facing=8)
    plan.terrain("rubble", blob((1.8, 15.5), 1.4, 1.6))


def _lamps(plan: FloorPlan) -> None:
    """The middle of the floor is lit and its edges are not, and one switch by the side door puts the middle out."""
    plan.ambient("dark")
    hall = Lamp(at=(0, 0), height=4, bright=2.5, dim=5, colour=_BULB, circuit="Hall")
    plan.add(*(hall.but(at=at) for at in ((13.5, 8.5), (20.5, 8), (19.5, 14.6))))
    plan.add(Switch(at=(6.3, 16.7), circuit="Hall"))
    plan.add(Lamp(at=(27, 14), bright=3, dim=7, colour=_TUBE, circuit="Office"))
    plan.add(Switch(at=(27.3, 12.3), circuit="Office"))
    plan.add(Lamp(at=(9.6, 2.4), bright=2.5, dim=6.5, colour=_TUBE))
    plan.add(Lamp(at=(30.6, 7), height=2, bright=1.5, dim=4.5, colour=_EXIT))
    plan.add(Lamp(at=(2.6, 14), height=5, bright=3, dim=6.5, colour=_SODIUM))
    plan.add(Lamp(at=(22.5, 19.6), height=4, bright=2.5, dim=6, colour=_SODIUM))
    plan.add(Lamp(at=(3.85, 8.25), height=1.3, bright=4, dim=8, colour=_HEADLAMPS, cone=50, facing=25))


def build() -> Encounter:
    plan = FloorPlan(32, 22, "asphalt")
    _building(plan)
    _goods(plan)
    _lamps(plan)
    plan.note((6, 20.9), "No warrant and no backup:\nthe guns sail at midnight.")
    plan.note((26.5, 20.9), "Once hurt, Madame Sable runs for\nthe hidden door and her boat.")
    plan.note((25, 0.6), "The blue barrels are full of fuel.")
    vest = ["Bulletproof vest"]
    lau = person("Good", {"Guns": "Superb", "Reflexes": "Superb", "Dodge": "Great"}, ["Large handgun"], vest)
    reyes = person("Good", {"Guns": "Great", "Grit": "Great"}, ["Shotgun", "Medium handgun"], vest)
    pike = person("Good", {"Throwing": "Great"}, ["Small submachine gun", carry("Grenade")], vest)
    sable = person("Good", {"Guns": "Great", "Grit": "Superb"}, ["Medium handgun"])
    deacon = person("Fair", {"Guns": "Good", "Damage Capacity": "Great"}, ["Assault rifle", "Large knife"], vest)
    places = [(14.5, 9.5), (20.5, 11.5), (17.5, 14.5), (21.5, 5.5), (19.5, 19.5), (29.5, 5.5)]
    guns = ["Small handgun", "Small submachine gun", "Medium handgun"] * 2
    cast = [
        figure("Lau", PLAYERS, (7.5, 9.5), EAST, lau),
        figure("Reyes", PLAYERS, (6.5, 11.5), EAST, reyes),
        figure("Pike", PLAYERS, (4.5, 15.5), EAST, pike, light="torch"),
        figure("Madame Sable", OPPOSITION, (26.5, 16.5), 200, sable),
        figure("Deacon", OPPOSITION, (22.5, 2.5), 160, deacon),
        *(
            figure(f"Gunman {number}", OPPOSITION, at, WEST, person("Mediocre", {"Guns": "Fair"}, [gun], minor=True))
            for number, (at, gun) in enumerate(zip(places, guns, strict=True), 1)
        ),
    ]
    return staged("fudge", preset("Firefight!"), plan, ("The raid", "The smugglers"), cast)
