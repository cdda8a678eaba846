"""The Table menu."""

from collections.abc import Callable
from functools import partial

from desktop.desk import Desk
from desktop.feature import Command
from desktop.projection.fog_tool import set_fog, toggle_facing
from desktop.projection.switchboard import Switchboard
from maps.errors import Refusal
from rules.actions.fog import Forget
from rules.party.knowledge import FogMode
from rules.party.watching import party

_command = partial(Command, "Table")


def commands(board: Switchboard) -> list[Command]:
    """The first is the next step."""
    table, desk = board.projector, board.projector.desk
    state, view, display = (partial(_command, group=group) for group in ("state", "view", "display"))
    return [
        state("Open the table, or go live", board.next_step, ("T",), "television-play"),
        state("Blank", board.toggle_blank, ("B",), "eye-off", checked=lambda: table.state == "blank"),
        state("Freeze", board.toggle_frozen, ("F",), "snowflake", checked=lambda: table.frozen),
        view("Overview", board.toggle_overview, ("O",), "fit-to-screen", checked=lambda: table.overview),
        view("Ping at the pointer", board.ping, ("P",), "access-point"),
        view("Ring the miniatures' places", board.toggle_rings, (), "chess-pawn", checked=lambda: table.setting_out),
        view("Show this floor on the table", board.show_this_floor, (), "layers"),
        *_fog(desk),
        display(
            "Preview",
            board.toggle_preview,
            ("Ctrl+Shift+P",),
            "picture-in-picture-bottom-right",
            checked=lambda: board.preview is not None,
        ),
        display("Set up the display…", board.set_up, ("Ctrl+T",), "ruler-square"),
        display("Close the table", board.close, (), "television-off"),
    ]


def _fog(desk: Desk) -> list[Command]:
    def mode(text: str, icon: str, key: FogMode, run: Callable[[], object] | None = None) -> Command:
        choose = run or partial(set_fog, desk, key)
        return _command(text, choose, (), icon, checked=lambda: desk.encounter.knowledge.mode == key, group="fog")

    return [
        mode("Fog: the party's sight", "account-group", "party"),
        mode("Fog: the selected character's sight", "account", "one", partial(_through_selected, desk)),
        mode("Fog: by hand", "brush", "by_hand"),
        mode("Fog: off", "white-balance-sunny", "off"),
        _command(
            "Only what they face",
            partial(toggle_facing, desk),
            icon="angle-acute",
            checked=lambda: desk.encounter.knowledge.by_facing,
            group="fog",
        ),
        _command("Reset the fog", lambda: desk.perform(Forget()), icon="restore", group="fog"),
    ]


def _through_selected(desk: Desk) -> None:
    if not desk.selected or desk.selected not in party(desk.encounter):
        raise Refusal("Select one of the players' combatants first.")
    set_fog(desk, "one", desk.selected.id)
