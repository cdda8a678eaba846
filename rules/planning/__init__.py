"""Seeing a fight before it happens. It knows no rule system by name, only `System` and `Tactics`.

- alliances, tactics: who is against whom, and what each does with its go
- suggestion, patrols: a suggested go, and what guards do before the fight
- forecast, threat: the odds of an attack, and the threat map
- rehearsal, workers, report: whole fights, played many times
- variants, what_if: changes to try, rehearsed side by side
"""

from rules.planning.report import Report
from rules.planning.workers import rehearse

__all__ = ["Report", "rehearse"]
