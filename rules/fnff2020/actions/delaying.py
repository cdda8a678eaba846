"""Waiting: anyone who has yet to finish a go may put it off, and take it later in the same round."""

from rules.firefight.actions import waiting

WAIT = waiting.delaying("Wait", "round", lambda situation: not situation.state.done)
