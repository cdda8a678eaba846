"""The small parts from which panels and dialogs are built. Their look is in assets/theme.qss, by role."""

from desktop.widgets.controls import Picker, Segments, button, by_id, tick
from desktop.widgets.dialogs import Dialog, ask, dialog, explaining
from desktop.widgets.layout import Holder, Item, column, frame, grown, row, scrolling
from desktop.widgets.loading import loading_strip
from desktop.widgets.menus import MENU_ROWS, add_item, drop_down, popup_menu
from desktop.widgets.numbers import Number, plain_number
from desktop.widgets.text import Elided, TextRole, label, literal, plain_tip, styled, tip
from desktop.widgets.timing import SpareTime, soon, timer, watch
from desktop.widgets.typed import Typed

__all__ = [
    "MENU_ROWS",
    "Dialog",
    "Elided",
    "Holder",
    "Item",
    "Number",
    "Picker",
    "Segments",
    "SpareTime",
    "TextRole",
    "Typed",
    "add_item",
    "ask",
    "button",
    "by_id",
    "column",
    "dialog",
    "drop_down",
    "explaining",
    "frame",
    "grown",
    "label",
    "literal",
    "loading_strip",
    "plain_number",
    "plain_tip",
    "popup_menu",
    "row",
    "scrolling",
    "soon",
    "styled",
    "tick",
    "timer",
    "tip",
    "watch",
]
