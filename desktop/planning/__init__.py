"""Seeing the fight before it happens: the threat map, damage odds, suggestions and rehearsals."""

from desktop.desk import Desk
from desktop.feature import Command, Feature
from desktop.planning.damage_odds import DamageOdds
from desktop.planning.rehearsal import open_rehearsal, stop_rehearsals
from desktop.planning.suggestions import Suggestions
from desktop.planning.threat_panel import ThreatPanel


def feature(desk: Desk) -> Feature:
    threat, suggestions, odds = ThreatPanel(desk), Suggestions(desk), DamageOdds(desk)
    return Feature(
        commands=[
            Command(
                "Plan", "Threat map", threat.toggle, ("Ctrl+H",), "shield-alert-outline", checked=lambda: threat.on
            ),
            Command("Plan", "Rehearse the fight…", lambda: open_rehearsal(desk), ("F5",), "chart-box-outline"),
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
        ],
        figures=lambda: (*threat.figures, *suggestions.figures()),
        play_panels=[suggestions, threat],
        card_extras=[odds],
        card_summaries=[odds.outcomes],
        close=lambda: stop_rehearsals(desk),
    )
