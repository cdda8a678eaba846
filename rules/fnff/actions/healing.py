"""First aid and healing."""

from maps.base.words import plural
from maps.model.body import spoken
from rules.engine.orders import Offer, Preview, count
from rules.firefight.actions.first_aid import aiding
from rules.firefight.actions.handler import GM
from rules.firefight.combat.tasks import Task, check_of
from rules.fnff.actions.handler import FnffAction
from rules.fnff.combat.plan import Plan, refused
from rules.fnff.combat.situation import Situation
from rules.fnff.model.character import LEVELS
from rules.fnff.model.fight import FnffCombatant, FnffStep
from rules.fnff.model.wounds import mended


def _stabilising(situation: Situation, patient: FnffCombatant) -> Task | None:
    """Aid is a task of INT and First Aid, at 20. Success stops the death saves [house]."""
    rules, who = situation.rules, situation.who
    check = check_of(rules, who, "task", "aid", situation.order.overrides, "intelligence", "first_aid")
    return Task(who.id, check, rules.tasks.aid) if patient.character.dying else None


AID = aiding(_stabilising)


def heal(situation: Situation) -> Plan:
    """Plans some months of rest."""
    if situation.character.dead:
        return refused("Heal", f"{situation.who.name} is dead.", free=True)

    choice = count(situation.order, "months", "Months", (1, len(LEVELS) - 1), 1)
    months = int(choice.value)
    left = mended(situation.character.wounds, months)
    result = ", ".join(f"{wound.level.capitalize()} to the {spoken(wound.location)}" for wound in left) or "no wounds"

    def run(step: FnffStep) -> None:
        step.update_character(situation.who.id, wounds=left, state="awake", stabilised=False)
        step.log("gm", f"{situation.who.name} heals for {plural(months, 'month')}, leaving {result}.")

    note = f"Each wound mends one level a month, leaving {result}."
    return Plan(Preview("Heal", (choice,), notes=(note,), free=True, button="Heal"), run)


HEAL = FnffAction(
    Offer("heal", "Heal", "calendar-heart", "Let months pass.", group=GM),
    heal,
    available=lambda situation: bool(situation.character.wounds) and not situation.character.dead,
)
