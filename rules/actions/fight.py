"""Beginning, playing and ending a fight."""

from dataclasses import dataclass
from typing import ClassVar

from maps.errors import Refusal
from rules.asking import Roll
from rules.dice import parse_sum
from rules.engine import preview
from rules.events import Log
from rules.orders import Order
from rules.step import Step
from rules.systems import system_of


def _need_fight(step: Step) -> None:
    if step.encounter.fight is None:
        raise Refusal("No fight is going on.")


@dataclass(frozen=True)
class Begin:
    label: ClassVar[str] = "begin the fight"

    def run(self, step: Step) -> None:
        if step.encounter.fight is not None:
            raise Refusal("The fight has already begun.")
        if not step.encounter.combatants:
            raise Refusal("Add some combatants first.")
        step.start_playing()
        system_of(step.encounter).begin(step)


@dataclass(frozen=True)
class Finish:
    label: ClassVar[str] = "end the fight"

    def run(self, step: Step) -> None:
        _need_fight(step)
        system_of(step.encounter).finish(step)
        step.change(fight=None, zones=())
        step.tell("clock", "The fight is over.")


@dataclass(frozen=True)
class Restart:
    label: ClassVar[str] = "restart"

    def run(self, step: Step) -> None:
        if (setup := step.encounter.setup) is None:
            raise Refusal("Nothing has been played yet.")
        step.change(**dict(setup), setup=None, fight=None, zones=(), log=Log())


@dataclass(frozen=True)
class KeepAsSetup:
    """Makes things as they stand now what Restart returns to."""

    label: ClassVar[str] = "keep as the set-up"

    def run(self, step: Step) -> None:
        step.change(setup=None)
        if step.encounter.fight is not None:
            step.start_playing()
        step.tell("gm", "Restart now returns to this point.")


@dataclass(frozen=True)
class Act:
    order: Order

    @property
    def label(self) -> str:
        return self.order.action.replace("_", " ")

    def run(self, step: Step) -> None:
        shown = preview(step.encounter, self.order)
        if shown.refusal:
            raise Refusal(shown.refusal)
        step.breach(shown.breaches)
        checks = [*shown.checks, *(check for prospect in shown.prospects for check in prospect.checks)]
        rulings = [
            f"{modifier.label} {f'{modifier.value:+}' if modifier.on else 'switched off'} ({check.label})"
            for check in checks
            for modifier in check.modifiers
            if modifier.on == modifier.key.startswith("gm:")
        ]
        if rulings:
            step.tell("gm", f"GM's ruling: {', '.join(rulings)}.")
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
    expression: str
    label: ClassVar[str] = "roll dice"

    def run(self, step: Step) -> None:
        terms, constant = parse_sum(self.expression)
        rolls = step.roll_together(*(Roll(str(dice), dice) for _, dice in terms))
        total = constant + sum(sign * rolled.total for (sign, _), rolled in zip(terms, rolls, strict=True))
        step.tell("roll", f"{self.expression.strip()} gives {total}.")
