"""Three adventurers come down the steps of a crypt that orcs are already looting."""

from maps.editing.outlines import circle
from rules.fudge.model.character import Character, person
from rules.fudge.model.house_rules import preset
from rules.model.encounter import Encounter
from rules.samples.plan import EAST, NORTH, OPPOSITION, PLAYERS, SOUTH, WEST, FloorPlan, blob, box, figure, staged

_NAVE = ((6, 5), (20, 5), (20, 6), (24, 6), (27, 8), (27, 11), (24, 13), (20, 13), (20, 14), (6, 14))
_CAVE = ((13, 14), (12.4, 16), (13.6, 18), (17, 18.4), (20.5, 17.8), (22.6, 16), (22, 13), (20, 13), (20, 14))


def _vaults(plan: FloorPlan) -> None:
    plan.room("stone", "flagstones", _NAVE)
    plan.room("stone", "flagstones", box(1, 7, 6, 12))
    plan.room("stone", "flagstones", box(7, 1, 13, 5))
    plan.room("stone", "flagstones", box(13, 1, 20, 5))
    plan.room("stone", "flagstones", box(6, 14, 11, 18))
    plan.room("stone", "carpet", box(20, 2, 24, 6))
    plan.room("stone", "dirt", _CAVE)
    plan.archway((6, 8), (6, 11))
    plan.archway((9, 5), (11, 5))
    plan.archway((13, 2), (13, 4))
    plan.door((16, 5), (17, 5), "open", "heavy_wood")
    plan.door((8, 14), (9, 14), "closed", "railing")
    plan.archway((15, 14), (17.5, 14))
    plan.secret_door((21.5, 6), (22.5, 6))
    plan.steps(box(1.2, 8.5, 3, 10.5))
    plan.ground("carpet", box(6, 8.7, 21, 10.3))
    plan.raised(0.4, "paving", circle((23.5, 9.5), 2.4, 1.2))


def _furniture(plan: FloorPlan) -> None:
    plan.props("pillar", *((x, y) for x in (8.5, 11.5, 14.5, 17.5) for y in (7.5, 11.5) if (x, y) != (14.5, 11.5)))
    plan.props("pillar", (14.5, 11.5), height=0.9)
    plan.terrain("rubble", blob((15.9, 13.4), 2, 1.2), blob((20.6, 16), 1.3, 1.2), blob((7.1, 6), 0.9, 0.8))
    plan.terrain("water", blob((8.5, 16.3), 2, 1.3))
    plan.props("tomb", (23.8, 9.5), size=(2.6, 1.3), facing=WEST)
    plan.props("tomb", (7.8, 2.4), (10, 2.4), (12, 2.4), facing=SOUTH, size=(2, 0.9))
    plan.props("tomb", (13, 5.8), (10, 13.2), (18.6, 5.8), size=(2, 0.9))
    plan.props("tomb", (8.6, 16.4), facing=14)
    plan.props("tomb", (14.6, 1.7), (17, 1.7), size=(2, 0.9))
    plan.props("tomb", (19.1, 3), facing=NORTH + 9, size=(2, 0.9))
    plan.props("crate", (20.8, 2.8), (23.1, 2.9), (14.2, 16.9), size=(1, 0.7), height=0.6)
    plan.props("pillar", (22, 3.4), (1.7, 7.7), (1.7, 11.3), (26, 8.2), (26, 10.8), size=(0.5, 0.5), height=1.2)
    plan.props("crate", (15.3, 17.3), facing=25, size=(0.8, 0.8), height=0.8)


def build() -> Encounter:
    plan = FloorPlan(28, 19, "asphalt")
    _vaults(plan)
    _furniture(plan)
    plan.note((3.5, 3.5), "The abbey pays well\nfor the saint's crown.\nOrcs got here first.")
    plan.note((24, 0.9), "The crown is in this room.\nThe great tomb is a decoy.")
    plan.note((3, 16), "What sleeps in the\nflooded tomb wakes\nat the third death.")
    brannoc = person("Fair", {"Sword": "Superb", "Strength": "Great"}, ["Medium sword"], ["Leather"], shield=1)
    ysolde = person(
        "Fair", {"Bow": "Great", "Agility": "Great", "Knife": "Good"}, ["Bow", "Large knife"], ["Leather"], turns=2
    )
    dagna = person("Fair", {"Axe": "Great", "Strength": "Great"}, ["Great axe", "Hatchet"], ["Chain mail"])
    chief = person("Fair", {"Sword": "Great", "Strength": "Superb"}, ["Great sword"], ["Leather"])

    def orc(weapon: str) -> Character:
        return person("Fair", {"Melee": "Great", "Strength": "Great"}, [weapon])

    cast = [
        figure("Brannoc", PLAYERS, (7.5, 9.5), EAST, brannoc),
        figure("Dagna", PLAYERS, (6.5, 10.5), EAST, dagna),
        figure("Ysolde", PLAYERS, (5.5, 8.5), EAST, ysolde),
        figure("Ghazrak", OPPOSITION, (21.5, 9.5), WEST, chief, size=1.0),
        figure("Orc 1", OPPOSITION, (13.5, 9.5), WEST, orc("Axe")),
        figure("Orc 2", OPPOSITION, (15.5, 3.5), WEST, orc("Large club")),
        figure("Orc 3", OPPOSITION, (17.5, 16.5), NORTH, orc("Spear")),
        figure("Orc 4", OPPOSITION, (15.5, 8.5), WEST, orc("Medium sword")),
        figure("Orc archer", OPPOSITION, (19.5, 12.5), WEST, person("Fair", {"Bow": "Good"}, ["Bow", "Dagger"])),
    ]
    return staged("fudge", preset("Death Munchkin", locational=True), plan, ("The company", "Orcs"), cast)
