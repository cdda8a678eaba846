"""The GM's side of the table display."""

from desktop.desk import Desk
from desktop.feature import Feature
from desktop.projection.commands import commands
from desktop.projection.control import Control
from desktop.projection.fog_tool import FogTool
from desktop.projection.frame_tool import FrameTool
from desktop.projection.pen_tool import PenTool
from desktop.projection.projector import Projector
from desktop.projection.switchboard import Switchboard


def feature(desk: Desk) -> Feature:
    projector = Projector(desk)
    switchboard = Switchboard(projector)
    menu = commands(switchboard)
    return Feature(
        commands=menu,
        tools=(FrameTool(switchboard), FogTool(desk), PenTool(projector)),
        figures=projector.figures,
        top_bar=Control(projector, menu),
        close=switchboard.close,
    )
