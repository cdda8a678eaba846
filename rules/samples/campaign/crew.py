"""The three who go through every encounter of the sample campaign."""

from typing import Any

from maps.model.map import Point
from rules.fnff.pages.templates import character
from rules.model.encounter import Combatant, Throwables
from rules.samples.plan import PLAYERS, figure

CREW = "The crew"


def crew(places: tuple[Point, Point, Point], facing: float) -> list[Combatant]:
    """Ines, Brick and Wren, at these places. Their `member` makes each the same person on every map."""
    seasoned: dict[str, Any] = {"cool": 8, "ma": 7, "athletics": 3, "awareness": 6, "stealth": 4, "firefights": 10}
    jacket, flak = ["Light jacket", "Helmet"], ["Flak vest", "Helmet"]
    sheets = {
        "Ines": character("Heavy pistol", "Knife", armour=jacket, ref=10, body=8, pistol=5, **seasoned),
        "Brick": character("Assault rifle", "Grenade", "Club", armour=flak, ref=7, body=10, rifle=5, **seasoned),
        "Wren": character(
            "Submachine gun", armour=jacket, ref=8, body=7, intelligence=9, rifle=4, first_aid=7, **seasoned
        ),
    }
    carried = {"Ines": Throwables(flash=1), "Brick": Throwables(), "Wren": Throwables(smoke=2)}
    return [
        figure(name, PLAYERS, at, facing, sheet, member=f"cold-chain-{name.lower()}", throwables=carried[name])
        for (name, sheet), at in zip(sheets.items(), places, strict=True)
    ]
