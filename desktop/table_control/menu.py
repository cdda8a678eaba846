"""The Table menu."""

from collections.abc import Callable
from functools import partial

from desktop.context.feature import Command
from desktop.context.gm_context import GmContext
from desktop.context.players_switch import PlayersSwitch
from desktop.table_control.commands import TableCommands
from desktop.table_control.handouts import HandoutsDialog
from desktop.table_control.seating import open_seating
from desktop.table_control.tools.fog_tool import set_fog, toggle_facing
from maps.base.errors import Refusal
from rules.actions.showing.fog import ResetFog
from rules.actions.showing.table import SetTargetMarks
from rules.model.knowledge import FogMode, TargetMarks
from rules.party.sight import party

_command = partial(Command, "Table")


def commands(table_commands: TableCommands) -> list[Command]:
    """Returns the commands of the Table menu. The first is the next step."""
    table, context = table_commands.controller, table_commands.controller.context
    state, view, display = (partial(_command, group=group) for group in ("state", "view", "display"))
    return [
        state("Open the table, or go live", table_commands.next_step, ("T",), "television-play"),
        state("Blank", table_commands.toggle_blank, ("B",), "eye-off", checked=lambda: table.state == "blank"),
        state("Freeze", table_commands.toggle_frozen, ("F",), "snowflake", checked=lambda: table.frozen),
        view("Overview", table_commands.toggle_overview, ("O",), "fit-to-screen", checked=lambda: table.overview),
        view("Ping at the pointer", table_commands.ping, ("P",), "access-point"),
        view(
            "Ring the miniatures' places",
            table_commands.toggle_rings,
            (),
            "chess-pawn",
            checked=lambda: table.setting_out,
        ),
        view("Show this floor on the table", table_commands.show_this_floor, (), "layers"),
        view(
            "Inset the party's other floor",
            table_commands.toggle_inset,
            (),
            "picture-in-picture-top-right",
            checked=lambda: table.display.profile.inset,
        ),
        *_for_the_players(table_commands),
        *_fog(context),
        display(
            "Preview",
            table_commands.toggle_preview,
            ("Ctrl+Shift+P",),
            "picture-in-picture-bottom-right",
            checked=lambda: table_commands.preview is not None,
        ),
        display("Set up the display…", table_commands.set_up, ("Ctrl+T",), "ruler-square"),
        display("Close the table", table_commands.close, (), "television-off"),
    ]


def _for_the_players(table_commands: TableCommands) -> list[Command]:
    context, command = table_commands.controller.context, partial(_command, group="players")

    miniatures = PlayersSwitch(context, "miniatures")

    def marks() -> TargetMarks:
        return context.encounter.knowledge.target_marks

    return [
        command("Seats…", partial(open_seating, table_commands.controller), icon="seat"),
        command("Handouts…", lambda: HandoutsDialog(table_commands.controller).open(), icon="image-frame"),
        command("The party has miniatures", miniatures.toggle, icon="circle-double", checked=miniatures.is_on),
        command(
            "Mark targets with range and cover",
            lambda: context.perform(SetTargetMarks("cover" if marks() == "off" else "off")),
            icon="crosshairs",
            checked=lambda: marks() != "off",
        ),
        command(
            "Show the chance to hit",
            lambda: context.perform(SetTargetMarks("cover" if marks() == "chance" else "chance")),
            icon="percent",
            checked=lambda: marks() == "chance",
        ),
    ]


def _fog(context: GmContext) -> list[Command]:
    def mode(text: str, icon: str, key: FogMode, run: Callable[[], object] | None = None) -> Command:
        choose = run or partial(set_fog, context, key)
        return _command(text, choose, (), icon, checked=lambda: context.encounter.knowledge.mode == key, group="fog")

    return [
        mode("Fog: the party's sight", "account-group", "party"),
        mode("Fog: the selected character's sight", "account", "one", partial(_through_selected, context)),
        mode("Fog: by hand", "brush", "by_hand"),
        mode("Fog: off", "white-balance-sunny", "off"),
        _command(
            "Only what they face",
            partial(toggle_facing, context),
            icon="angle-acute",
            checked=lambda: context.encounter.knowledge.by_facing,
            group="fog",
        ),
        _command("Reset the fog", lambda: context.perform(ResetFog()), icon="restore", group="fog"),
    ]


def _through_selected(context: GmContext) -> None:
    if not context.selected or context.selected not in party(context.encounter):
        raise Refusal("Select one of the players' combatants first.")
    set_fog(context, "one", context.selected.id)
