"""The GM's own hand in a fight: damage, blasts, fires and standing rulings."""

from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext
from desktop.interventions.blast_tool import BlastTool
from desktop.interventions.ruling_list import RulingList, ruling_figures
from desktop.interventions.ruling_tool import RulingTool
from desktop.tools.damage import ask_for_damage


def feature(context: GmContext) -> Feature:
    """Their tools and commands, for the window."""
    damage = Command(
        "People",
        "Deal damage…",
        lambda: ask_for_damage(context, context.chosen),
        ("D",),
        "heart-broken",
        lambda: context.selected is not None,
        group="selected",
        modes=("play",),
    )
    return Feature(
        commands=[damage],
        tools=[BlastTool(context), RulingTool(context)],
        figures=lambda: ruling_figures(context),
        play_panels=[RulingList(context)],
    )
