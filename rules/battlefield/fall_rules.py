"""The house rules about climbing and falling, which a rule system holds under the name `falls`."""

from maps.base.frozen import Frozen
from rules.model.encounter import Encounter
from rules.pages.fields import titled


class FallRules(Frozen):
    """The heights and distances of climbs and falls, in metres. All of these are house defaults."""

    step: float = titled("A fall hurts for each full, in metres", default=3.0, ge=0.5, le=100)
    good_leap: float = titled("A good leap takes off a fall, in metres", default=3.0, ge=0, le=100)
    climb_across: float = titled("A climb may carry sideways, in metres", default=2.5, ge=0.5, le=100)
    ladder_cost: float = titled("Metres of movement for a metre of ladder", default=2.0, ge=0, le=100)


def fall_rules(encounter: Encounter) -> FallRules:
    """The rules about climbs and falls that are in force. A system that holds none has the defaults."""
    rules: FallRules = getattr(encounter.rules, "falls", None) or FallRules()
    return rules
