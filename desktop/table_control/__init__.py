"""The GM's side of the table display.

- controller, effects, shifting: what the table shows
- hardware, setup: finding a display and bringing it to true scale
- commands, menu, button, preview: the GM's controls
- frame_tool, tools: moving the table's rectangle, lifting fog and drawing
- handouts, seating: pictures to show, and where the players sit
"""

from collections.abc import Sequence

from desktop.context.feature import Command, Feature
from desktop.table_control.button import TableButton
from desktop.table_control.commands import TableCommands
from desktop.table_control.controller import TableController
from desktop.table_control.effects import TableEffects
from desktop.table_control.frame_tool import FrameTool
from desktop.table_control.handouts import HandoutSign
from desktop.table_control.menu import commands
from desktop.table_control.tools.fog_tool import FogTool
from desktop.table_control.tools.pen_tool import PenTool


def feature(controller: TableController, others: Sequence[Command]) -> Feature:
    """Builds the Table menu, the table's tools and its button in the top bar, which lists `others` as well."""
    context = controller.context
    TableEffects(controller)
    table_commands = TableCommands(controller)
    HandoutSign(controller)
    menu = commands(table_commands)
    return Feature(
        commands=menu,
        tools=(FrameTool(table_commands), FogTool(context), PenTool(controller)),
        figures=controller.figures,
        top_bar=TableButton(controller, [*menu, *others]),
        close=table_commands.close,
    )
