"""How a part of the app joins the GM's window: it hands over its commands, tools and panels as data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from PySide6.QtWidgets import QWidget

from desktop.tools.tool import Tool
from rules.view import Figure

Menu: TypeAlias = Literal["File", "Edit", "View", "Map", "People", "Fight", "Plan", "Table", "Help"]


@dataclass(frozen=True)
class Command:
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


@dataclass(frozen=True)
class Feature:
    commands: Sequence[Command] = ()
    tools: Sequence[Tool] = ()
    figures: Callable[[], Iterable[Figure]] | None = None
    """Drawn on the GM's map whatever the tool."""
    top_bar: QWidget | None = None
    prep_tabs: Sequence[tuple[str, QWidget]] = ()
    """Pages of the side panel in Prep, for when the tool has no options."""
    play_panels: Sequence[QWidget] = ()
    """Shown under the combatant in Play while there is no card. Each hides itself when it has nothing to say."""
    card_extras: Sequence[QWidget] = ()
    """They scroll with the card, under its modifiers."""
    card_summaries: Sequence[QWidget] = ()
    """They stay in view above the card's button."""
    close: Callable[[], None] | None = None
