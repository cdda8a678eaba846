"""Beginning, playing and ending a fight."""

from dataclasses import dataclass
from typing import ClassVar

from maps.base.errors import Refusal
from rules.dice.asking import Roll
from rules.dice.notation import parse_sum
from rules.engine.apply import preview
from rules.engine.orders import Order
from rules.engine.step import Step
from rules.engine.supplies import with_kit_noted
from rules.engine.systems import system_of
from rules.model.events import FIGHT_ENDED, Log
from rules.stealth.ambush import hide_the_unnoticed


def _need_fight(step: Step) -> None:
    if step.encounter.fight is None:
        raise Refusal("No fight is going on.")


def _bring_in_the_party(step: Step) -> None:
    """Notes what each carries. Whoever an earlier fight has left unable to stand begins this one on the ground."""
    encounter = step.encounter
    for who in encounter.combatants:
        if encounter.side_of(who).players:
            stands = system_of(encounter).downtime.can_stand(who.character, encounter.rules)
            ready = with_kit_noted(encounter, who if stands else who.but(stance="prone"))
            step.encounter = step.encounter.with_combatants(ready)


@dataclass(frozen=True)
class Begin:
    """Begins a fight, with whatever rolls for ambush or initiative the rule system asks for."""

    label: ClassVar[str] = "begin the fight"

    def run(self, step: Step) -> None:
        if step.encounter.fight is not None:
            raise Refusal("The fight has already begun.")
        if not step.encounter.combatants:
            raise Refusal("Add some combatants first.")
        step.start_playing()
        hide_the_unnoticed(step)
        _bring_in_the_party(step)
        system_of(step.encounter).begin(step)


@dataclass(frozen=True)
class StartPlaying:
    """Keeps the set-up and starts play, with no fight as yet."""

    label: ClassVar[str] = "start playing"

    def run(self, step: Step) -> None:
        step.start_playing()


@dataclass(frozen=True)
class Finish:
    """Ends the fight. Wounds and spent ammunition stay."""

    label: ClassVar[str] = "end the fight"

    def run(self, step: Step) -> None:
        _need_fight(step)
        system_of(step.encounter).finish(step)
        step.update_encounter(fight=None, zones=(), side_memories=())
        step.log("clock", FIGHT_ENDED)


@dataclass(frozen=True)
class Restart:
    """Puts everything back as the GM prepared it, and clears the log."""

    label: ClassVar[str] = "restart"

    def run(self, step: Step) -> None:
        if (setup := step.encounter.setup) is None:
            raise Refusal("Nothing has been played yet.")
        step.update_encounter(**dict(setup), setup=None, fight=None, zones=(), side_memories=(), log=Log())
        step.update_encounter(knowledge=setup.knowledge.but(heard=(), story=()))


@dataclass(frozen=True)
class KeepAsSetup:
    """Makes things as they stand now what Restart returns to."""

    label: ClassVar[str] = "keep as the set-up"

    def run(self, step: Step) -> None:
        step.update_encounter(setup=None)
        if step.encounter.fight is not None:
            step.start_playing()
        step.log("gm", "Restart now returns to this point.")


@dataclass(frozen=True)
class Act:
    """Carries out a combatant's order under the rule system, if its preview allows it."""

    order: Order

    @property
    def label(self) -> str:
        return self.order.action.replace("_", " ")

    def run(self, step: Step) -> None:
        shown = preview(step.encounter, self.order)
        if shown.refusal:
            raise Refusal(shown.refusal)
        step.breach(shown.breaches)
        checks = [*shown.checks, *(check for target_preview in shown.targets for check in target_preview.checks)]

        # The log records each modifier that the GM added or switched off.
        rulings = [
            f"{modifier.label} {modifier.written if modifier.on else 'switched off'} ({check.label})"
            for check in checks
            for modifier in check.modifiers
            if modifier.on == modifier.key.startswith("gm:")
        ]
        if rulings:
            step.log("gm", f"GM's ruling: {', '.join(rulings)}.")

        system_of(step.encounter).perform(step, self.order)


@dataclass(frozen=True)
class Pass:
    """Ends the go of each of these combatants."""

    who: tuple[int, ...]
    label: ClassVar[str] = "pass"

    def run(self, step: Step) -> None:
        _need_fight(step)
        for who in self.who:
            system_of(step.encounter).end_go(step, step[who].id)


@dataclass(frozen=True)
class RollDice:
    """Rolls dice such as "2d6+1" for the GM, and logs the total."""

    expression: str
    label: ClassVar[str] = "roll dice"

    def run(self, step: Step) -> None:
        terms, constant = parse_sum(self.expression)
        rolls = step.roll_together(*(Roll(str(dice), dice) for _, dice in terms))
        total = constant + sum(sign * rolled.total for (sign, _), rolled in zip(terms, rolls, strict=True))
        step.log("roll", f"{self.expression.strip()} gives {total}.")
