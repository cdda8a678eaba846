"""The map editor: its tools, panels and commands."""

from desktop.desk import Desk
from desktop.editor.probe import ProbeTool
from desktop.feature import Feature


def feature(desk: Desk) -> Feature:
    return Feature(tools=[ProbeTool(desk)])
