"""Seeing the fight before it happens: the threat map, damage odds, suggestions and rehearsals.

- threat_panel, heat_scale, damage_odds, bars: the threat map and the odds on the card
- suggestions, play_through, briefing_marks: the tactics in real play
- rehearsal, rehearser, results, replay, what_if: the rehearsal dialog
"""

from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext
from desktop.planning.briefing_marks import briefing_figures
from desktop.planning.damage_odds import DamageOdds
from desktop.planning.play_through import PlayThrough
from desktop.planning.rehearsal import open_rehearsal, stop_rehearsals
from desktop.planning.rehearser import SharedWorkers
from desktop.planning.suggestions import Suggestions
from desktop.planning.threat_panel import ThreatPanel


def feature(context: GmContext) -> Feature:
    """Builds the planning panels and the Plan menu."""
    through, workers = PlayThrough(context), SharedWorkers(context.window)
    threat, suggestions, odds = ThreatPanel(context), Suggestions(context, through.toggle), DamageOdds(context)
    return Feature(
        commands=[
            Command(
                "Plan", "Threat map", threat.toggle, ("Ctrl+H",), "shield-alert-outline", checked=lambda: threat.on
            ),
            Command(
                "Plan", "Rehearse the fight…", lambda: open_rehearsal(context, workers), ("F5",), "chart-box-outline"
            ),
            Command(
                "Plan",
                "Suggest goes for the GM's characters",
                suggestions.toggle,
                checked=lambda: suggestions.on,
                group="suggestions",
            ),
            Command(
                "Plan",
                "Accept the suggestion",
                suggestions.accept,
                ("G",),
                "lightbulb-on-outline",
                lambda: suggestions.wanted_for() is not None,
                group="suggestions",
                modes=("play",),
            ),
            Command(
                "Plan",
                "Play all the GM's goes",
                through.toggle,
                ("Shift+G",),
                "fast-forward",
                lambda: through.next_up is not None,
                group="suggestions",
                modes=("play",),
            ),
        ],
        figures=lambda: (*threat.figures, *suggestions.figures(), *briefing_figures(context)),
        play_panels=[suggestions, threat],
        card_extras=[odds],
        card_summaries=[odds.outcomes, odds.legend],
        close=lambda: stop_rehearsals(context, workers),
    )
