"""The small parts from which panels and dialogs are built. Their look is in assets/theme.qss, by role."""

from desktop.widgets.controls import Picker, Segments, button, by_id, tick
from desktop.widgets.dialogs import Dialog, ask, dialog, explaining
from desktop.widgets.layout import Holder, Item, column, frame, grown, row, scrolling
from desktop.widgets.line_edit import LineEdit
from desktop.widgets.loading import loading_strip
from desktop.widgets.menus import MENU_ROWS, add_item, drop_down, popup_menu
from desktop.widgets.numbers import Number, take_numbers
from desktop.widgets.text import Elided, TextRole, label, literal, plain_tip, styled, tip
from desktop.widgets.timing import soon, watch

__all__ = [
    "MENU_ROWS",
    "Dialog",
    "Elided",
    "Holder",
    "Item",
    "LineEdit",
    "Number",
    "Picker",
    "Segments",
    "TextRole",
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
    "plain_tip",
    "popup_menu",
    "row",
    "scrolling",
    "soon",
    "styled",
    "take_numbers",
    "tick",
    "tip",
    "watch",
]
