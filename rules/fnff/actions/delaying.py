"""Delaying: anyone who has an action in this phase may wait, and take it later in the same phase."""

from rules.firefight.actions.waiting import delaying
from rules.fnff.turn import clock

DELAY = delaying("Delay", "phase", lambda situation: clock.acts_now(situation.encounter, situation.who))
