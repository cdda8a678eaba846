"""Between fights: time passes and heals, and the party reloads and resupplies."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from maps.base.errors import Refusal
from maps.base.words import listed, plural
from rules.actions.fight import Finish
from rules.engine.protocols.downtime import MONTH, MOST_DAYS, WEEK
from rules.engine.step import Step
from rules.engine.supplies import restocked
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter


def span(days: int) -> str:
    """A stretch of time in words.

    >>> [span(days) for days in (0, 1, 14, 60, 45)]
    ['a few hours', '1 day', '2 weeks', '2 months', '45 days']
    """
    unit, length = next(each for each in (("month", MONTH), ("week", WEEK), ("day", 1)) if days % each[1] == 0)
    return plural(days // length, unit) if days else "a few hours"


def person_of(who: Combatant) -> str:
    """What tells one of the party from the others, whether or not they are on this map."""
    return who.member or f"#{who.id}"


@dataclass(frozen=True)
class BetweenFights:
    """Rests, reloads and resupplies everyone on the players' sides. It ends the fight, if one is going on."""

    days: int | None = None
    """How long they rest. 0 is a few hours, and None is no time at all."""
    reload: bool = False
    resupply: bool = False
    """Where spares are not counted, reloading does this too."""
    counts: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """Of supplies by their names, for each `person_of` who is to take another number than their full load."""

    @property
    def label(self) -> str:
        rest = "" if self.days is None else f"rest for {span(self.days)}"
        return listed([text for text in (rest, "reload" * self.reload, "resupply" * self.resupply) if text])

    def run(self, step: Step) -> None:
        if self.days is None and not (self.reload or self.resupply):
            raise Refusal("Choose some time to pass, or to reload.")
        if not 0 <= (self.days or 0) <= MOST_DAYS:
            raise Refusal(f"At most {MOST_DAYS} days can pass at once.")
        if step.encounter.fight is not None:
            Finish().run(step)
        encounter = step.encounter
        party = (who for who in encounter.combatants if encounter.side_of(who).players)
        step.encounter = encounter.with_combatants(*(self.applied_to(encounter, who) for who in party))
        step.log("gm", f"Between fights: {self.label}.")

    def applied_to(self, encounter: Encounter, who: Combatant) -> Combatant:
        """One of the party afterwards. It need not be on the map. The dead stay as they are."""
        system, rules = system_of(encounter), encounter.rules
        downtime = system.downtime
        if system.condition(encounter, who).harm == "dead":
            return who
        if self.days is not None:
            who = who.but(character=downtime.rested(who.character, rules, self.days))

        # With supplies to hand every gun is filled, and no spare is the worse for it.
        if self.resupply or (self.reload and not downtime.counts_spares(rules)):
            mended = downtime.repaired(who.character, rules) if self.resupply else who.character
            who = who.but(character=downtime.reloaded(mended, downtime.counting_spares(rules, False)))
            return restocked(encounter, who, self.counts.get(person_of(who), {}))
        return who.but(character=downtime.reloaded(who.character, rules)) if self.reload else who
