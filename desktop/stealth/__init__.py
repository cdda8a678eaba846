"""Before the shooting: guards and what they see, noises, triggers, and letting time pass."""

from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext
from desktop.stealth.guard_tool import GuardTool, post_everyone
from desktop.stealth.noise_tool import NoiseTool
from desktop.stealth.overlay import GuardOverlay
from desktop.stealth.panels import DueTriggers, GuardList, let_time_pass
from desktop.stealth.trigger_tool import TriggerTool


def feature(context: GmContext) -> Feature:
    """Their tools, commands and panels, for the window."""
    overlay, due = GuardOverlay(context), DueTriggers(context)
    return Feature(
        commands=[
            Command(
                "Fight",
                "Let a few seconds pass",
                lambda: let_time_pass(context),
                ("W",),
                "timer-sand",
                lambda: context.encounter.fight is None,
                group="sneaking",
                modes=("play",),
            ),
            Command(
                "Fight",
                "Confirm the trigger",
                due.confirm_first,
                ("Y",),
                "bell-ring-outline",
                due.any,
                group="sneaking",
                modes=("play",),
            ),
            Command(
                "People", "Put all the GM's people on guard", lambda: post_everyone(context), icon="shield-account"
            ),
            Command("View", "What guards see", overlay.toggle, icon="cctv", checked=lambda: overlay.on, group="log"),
        ],
        tools=[GuardTool(context), TriggerTool(context), NoiseTool(context)],
        figures=overlay.figures,
        play_panels=[due, GuardList(context)],
    )
