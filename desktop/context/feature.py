"""How a part of the app joins the GM's window: it hands over its commands, tools and panels as data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from PySide6.QtWidgets import QWidget

from desktop.context.tool import Tool
from desktop.widgets import Holder
from rules.model.view import Figure

Menu: TypeAlias = Literal["File", "Edit", "View", "Map", "People", "Fight", "Plan", "Table", "Help"]


@dataclass(frozen=True)
class Command:
    """An item of the menu bar, with its keys."""

    menu: Menu
    label: str
    run: Callable[[], object]
    """A `Refusal` that it raises is shown to the GM."""
    keys: tuple[str, ...] = ()
    icon: str = ""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    group: str = ""
    """A line parts the groups of a menu."""
    modes: tuple[str, ...] = ("prep", "play")
    """Where its keys are live. In the other mode a tool may have them."""
    at_start: bool = False
    """It works on the start page too."""
    reworded: Callable[[], str] | None = None
    """Its label as the open menu shows it, where that says more: "Undo: draw a wall"."""


@dataclass(frozen=True)
class Feature:
    """The commands, tools and panels that one part of the app adds to the window."""

    commands: Sequence[Command] = ()
    tools: Sequence[Tool] = ()
    figures: Callable[[], Iterable[Figure]] | None = None
    """Drawn on the GM's map whatever the tool."""
    top_bar: QWidget | None = None
    prep_tabs: Sequence[tuple[str, QWidget]] = ()
    """Pages of the side panel in Prep, for when the tool has no options."""
    play_panels: Sequence[QWidget] = ()
    """Shown under the combatant in Play while there is no card. Each hides itself when it has nothing to say."""
    card_extras: Sequence[Holder] = ()
    """Shown under the card's modifiers. Where there is no room, its Compare button shows them in their place."""
    card_summaries: Sequence[Holder] = ()
    """Shown above the card's button. Where there is no room, the last gives way first."""
    close: Callable[[], None] | None = None
