"""Seeing a fight before it happens. It knows no rule system by name, only `System` and `Tactics`."""

from rules.planning.report import Report
from rules.planning.workers import rehearse

__all__ = ["Report", "rehearse"]
