"""The commands of editing, viewing and fighting."""

from collections.abc import Callable

from desktop import widgets
from desktop.desk import Desk
from desktop.feature import Command
from desktop.forms.rules_page import open_rules
from desktop.forms.sides import open_sides
from maps.body import STANCES
from rules.actions.cast import Amend, Remove
from rules.actions.fight import Begin, Finish, KeepAsSetup, Pass, Restart
from rules.actions.movement import Face, TakeStance
from rules.encounter import Combatant
from rules.engine import Action

_TURN = 45


def begin(desk: Desk) -> None:
    desk.set_mode("play")
    desk.perform(Begin())


def pass_go(desk: Desk) -> None:
    desk.perform(Pass(desk.passing))


def editing(desk: Desk) -> list[Command]:
    stack = desk.document.undo_stack

    def undo() -> None:
        text = stack.undoText()
        desk.tool.cancel()
        stack.undo()
        desk.say(f"Undid: {text}.")

    def redo() -> None:
        text = stack.redoText()
        desk.tool.cancel()
        stack.redo()
        desk.say(f"Redid: {text}.")

    return [
        Command("Edit", "Undo", undo, ("Ctrl+Z",), "undo", stack.canUndo, group="undo"),
        Command("Edit", "Redo", redo, ("Ctrl+Shift+Z", "Ctrl+Y"), "redo", stack.canRedo, group="undo"),
    ]


def viewing(desk: Desk) -> list[Command]:
    view = desk.view
    return [
        Command("View", "Prep", lambda: desk.set_mode("prep"), ("Ctrl+1",), checked=lambda: desk.mode == "prep"),
        Command("View", "Play", lambda: desk.set_mode("play"), ("Ctrl+2",), checked=lambda: desk.mode == "play"),
        Command("View", "Zoom in", lambda: view.zoom(1.3), ("+", "=", "Ctrl+="), "magnify-plus-outline", group="zoom"),
        Command("View", "Zoom out", lambda: view.zoom(1 / 1.3), ("-", "Ctrl+-"), "magnify-minus-outline", group="zoom"),
        Command("View", "Whole map", view.fit, ("0", "Ctrl+0"), "fit-to-screen-outline", group="zoom"),
    ]


def people(desk: Desk) -> list[Command]:
    def of_selected(label: str, keys: tuple[str, ...], icon: str, action: Callable[[Combatant], Action]) -> Command:
        def run() -> None:
            if desk.selected:
                desk.perform(action(desk.selected))

        return Command("People", label, run, keys, icon, lambda: desk.selected is not None, group="selected")

    def sheet() -> None:
        if desk.selected:
            desk.sheet_wanted.emit(desk.selected.id)

    def next_stance(who: Combatant) -> Action:
        return TakeStance(who.id, STANCES[(STANCES.index(who.stance) + 1) % len(STANCES)])

    return [
        Command("People", "Sides and who rolls…", lambda: open_sides(desk), icon="flag-variant-outline"),
        Command(
            "People",
            "Sheet…",
            sheet,
            ("Ctrl+I",),
            "card-account-details-outline",
            lambda: desk.selected is not None,
            group="selected",
        ),
        of_selected("Turn left", ("Q",), "rotate-left", lambda who: Face(who.id, who.facing - _TURN)),
        of_selected("Turn right", ("E",), "rotate-right", lambda who: Face(who.id, who.facing + _TURN)),
        of_selected("Stand, crouch or lie", ("C",), "human-male-height-variant", next_stance),
        of_selected("Hide or come out", ("H",), "eye-off-outline", lambda who: Amend(who.but(hiding=not who.hiding))),
        of_selected("Remove from the map", ("Del", "Backspace"), "delete-outline", lambda who: Remove((who.id,))),
    ]


def fighting(desk: Desk) -> list[Command]:
    def fight() -> bool:
        return desk.encounter.fight is not None

    def played() -> bool:
        return desk.encounter.setup is not None

    def pass_all() -> None:
        desk.perform(Pass(desk.acting))

    def restart() -> None:
        text = "Everyone and everything goes back to the prepared set-up. Undo brings this fight back."
        widgets.ask(desk.window, "Restart?", text, ("Cancel", None), ("Restart", lambda: desk.perform(Restart())))

    return [
        Command("Fight", "Begin the fight", lambda: begin(desk), ("Ctrl+B",), "sword-cross", lambda: not fight()),
        Command("Fight", "Pass", lambda: pass_go(desk), ("N",), "skip-next", fight, modes=("play",)),
        Command("Fight", "Pass all who are up", pass_all, ("Shift+N",), "skip-forward", fight, modes=("play",)),
        Command("Fight", "End the fight", lambda: desk.perform(Finish()), icon="flag-checkered", enabled=fight),
        Command("Fight", "Restart…", restart, icon="restart", enabled=played, group="set-up"),
        Command(
            "Fight", "Keep this as the set-up", lambda: desk.perform(KeepAsSetup()), enabled=played, group="set-up"
        ),
        Command("Fight", "Rules…", lambda: open_rules(desk), ("Ctrl+R",), "book-open-variant", group="rules"),
    ]
