"""The commands of editing, viewing and fighting."""

from collections.abc import Callable

from desktop import widgets
from desktop.base.scrolling import ScrollAction, scroll_action, set_scroll_action
from desktop.canvas.layers.captions import shortened
from desktop.context.feature import Command
from desktop.context.gm_context import GmContext
from desktop.context.players_switch import PlayersSwitch
from desktop.forms.rules_page import open_rules
from desktop.forms.sides import open_sides
from desktop.gm.menus.looks_menu import looks_commands
from desktop.tools import several
from rules.actions.fight import Begin, Finish, KeepAsSetup, Pass, Restart
from rules.actions.marks import ClearMarks

_TURN = 45
_LONGEST_STEP = 60
_TAKE_BACK = "Take back the selected one's move"


def begin(context: GmContext) -> None:
    """Switches to Play and begins the fight."""
    context.set_mode("play")
    context.perform(Begin())


def pass_go(context: GmContext) -> None:
    """Ends the go of whoever is up."""
    context.perform(Pass(context.passing))


def editing(context: GmContext) -> list[Command]:
    """Undo, Redo, and taking back one move."""
    game = context.document.game

    def undo() -> None:
        text = game.history.undo_label
        context.tool.cancel()
        game.undo()
        context.say(f"Undid: {text}.")

    def redo() -> None:
        text = game.history.redo_label
        context.tool.cancel()
        game.redo()
        context.say(f"Redid: {text}.")

    def take_back() -> str:
        move = several.move_to_take_back(context, context.selected)
        return f"Take back {context.encounter.combatant(move.who).name}'s move" if move else _TAKE_BACK

    return [
        Command(
            "Edit",
            "Undo",
            undo,
            ("Ctrl+Z",),
            "undo",
            lambda: game.history.can_undo,
            group="undo",
            reworded=lambda: _saying("Undo", game.history.undo_label),
        ),
        Command(
            "Edit",
            "Redo",
            redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            "redo",
            lambda: game.history.can_redo,
            group="undo",
            reworded=lambda: _saying("Redo", game.history.redo_label),
        ),
        Command(
            "Edit",
            _TAKE_BACK,
            lambda: several.take_back(context, context.selected),
            ("Alt+Z",),
            "undo-variant",
            lambda: several.move_to_take_back(context, context.selected) is not None,
            group="undo",
            reworded=take_back,
        ),
    ]


def _saying(verb: str, step: str) -> str:
    return f"{verb}: {shortened(step, _LONGEST_STEP)}" if step else verb


def viewing(context: GmContext) -> list[Command]:
    """The commands that switch the mode and zoom the map."""

    def scrolling(label: str, action: ScrollAction) -> Command:
        return Command(
            "View", label, lambda: set_scroll_action(action), checked=lambda: scroll_action() == action, group="scroll"
        )

    view = context.view
    return [
        Command("View", "Prep", lambda: context.set_mode("prep"), ("Ctrl+1",), checked=lambda: context.mode == "prep"),
        Command("View", "Play", lambda: context.set_mode("play"), ("Ctrl+2",), checked=lambda: context.mode == "play"),
        Command("View", "Zoom in", lambda: view.zoom(1.3), ("+", "=", "Ctrl+="), "magnify-plus-outline", group="zoom"),
        Command("View", "Zoom out", lambda: view.zoom(1 / 1.3), ("-", "Ctrl+-"), "magnify-minus-outline", group="zoom"),
        Command("View", "Whole map", view.fit, ("0", "Ctrl+0"), "fit-to-screen-outline", group="zoom"),
        scrolling("Wheel zooms, two fingers pan", "automatic"),
        scrolling("Scrolling always zooms", "zoom"),
        scrolling("Scrolling always pans", "pan"),
        *looks_commands(context),
    ]


def people(context: GmContext) -> list[Command]:
    """The commands for the sides and for the selected combatants."""

    def of_selected(label: str, keys: tuple[str, ...], icon: str, run: Callable[[], object]) -> Command:
        return Command("People", label, run, keys, icon, lambda: context.selected is not None, group="selected")

    def sheet() -> None:
        if context.selected:
            context.sheet_wanted.emit(context.selected.id)

    return [
        Command("People", "Sides and who rolls…", lambda: open_sides(context), icon="flag-variant-outline"),
        Command(
            "People",
            "Sheet…",
            sheet,
            ("Ctrl+I",),
            "card-account-details-outline",
            lambda: context.selected is not None,
            group="selected",
        ),
        of_selected("Turn left", ("Q",), "rotate-left", lambda: several.turn(context, -_TURN)),
        of_selected("Turn right", ("E",), "rotate-right", lambda: several.turn(context, _TURN)),
        of_selected("Stand, crouch or lie", ("C",), "human-male-height-variant", lambda: several.next_stance(context)),
        of_selected(
            "Hide or come out", ("H",), "eye-off-outline", lambda: several.toggle_hiding(context, context.chosen)
        ),
        of_selected(
            "Remove from the map",
            ("Del", "Backspace"),
            "delete-outline",
            lambda: several.remove(context, context.chosen),
        ),
    ]


def fighting(context: GmContext) -> list[Command]:
    """The commands that begin, pass, end and restart a fight."""

    def fight() -> bool:
        return context.encounter.fight is not None

    def played() -> bool:
        return context.encounter.setup is not None

    def pass_all() -> None:
        context.perform(Pass(context.acting))

    real_dice = PlayersSwitch(context, "throws_dice")

    def restart() -> None:
        text = "Everyone and everything goes back to the prepared set-up. Undo brings this fight back."
        widgets.ask(context.window, "Restart?", text, ("Cancel", None), ("Restart", lambda: context.perform(Restart())))

    return [
        Command("Fight", "Begin the fight", lambda: begin(context), ("Ctrl+B",), "sword-cross", lambda: not fight()),
        Command("Fight", "Pass", lambda: pass_go(context), ("N",), "skip-next", fight, modes=("play",)),
        Command("Fight", "Pass all who are up", pass_all, ("Shift+N",), "skip-forward", fight, modes=("play",)),
        Command("Fight", "End the fight", lambda: context.perform(Finish()), icon="flag-checkered", enabled=fight),
        Command("Fight", "Restart…", restart, icon="restart", enabled=played, group="set-up"),
        Command(
            "Fight", "Keep this as the set-up", lambda: context.perform(KeepAsSetup()), enabled=played, group="set-up"
        ),
        Command(
            "Fight",
            "Clear the fight's marks",
            lambda: context.perform(ClearMarks()),
            enabled=lambda: bool(context.encounter.marks),
            group="set-up",
            modes=("play",),
        ),
        Command("Fight", "Rules…", lambda: open_rules(context), ("Ctrl+R",), "book-open-variant", group="rules"),
        Command(
            "Fight",
            "The players throw real dice",
            real_dice.toggle,
            icon="dice-6",
            checked=real_dice.is_on,
            group="rules",
        ),
    ]
