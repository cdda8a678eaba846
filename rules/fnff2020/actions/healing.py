"""First aid for the dying, and rest."""

from maps.base.words import plural
from rules.engine.orders import Offer, Preview, count
from rules.firefight.actions import first_aid
from rules.firefight.actions.handler import GM
from rules.firefight.combat.tasks import Task, check_of
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model import wound_track
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Step
from rules.fnff2020.model.house_rules import Rules


def _stabilising(situation: Situation, patient: Fnff2020Combatant) -> Task | None:
    """The death saves stop when TECH + First Aid + d10 meets the total damage."""
    rules, who = situation.rules, situation.who
    check = check_of(rules, who, "task", "aid", situation.order.overrides, "tech", "first_aid")
    return Task(who.id, check, patient.character.damage, rules.die) if patient.character.is_dying(rules) else None


AID = first_aid.aiding(_stabilising)


def rested(character: Character, days: int, rules: Rules) -> Character:
    """A living character after some days of care: a point heals each day [house]. Lost limbs stay lost."""
    damage = max(character.damage - days * rules.wounds.heals, 0)
    struck = {place: left for place, points in character.struck.items() if (left := min(points, damage))}
    return character.but(damage=damage, struck=struck, state="awake", stabilised=bool(damage))


def heal(situation: Situation) -> Plan:
    """Plans some days of rest."""
    who, rules = situation.who, situation.rules
    if who.character.dead:
        return refused("Heal", f"{who.name} is dead.", free=True)
    choice = count(situation.order, "days", "Days", (1, 365), 7)
    after = rested(who.character, int(choice.value), rules)
    result = f"{after.damage} damage ({wound_track.named(after.damage, rules)})" if after.damage else "no wounds"

    def run(step: Fnff2020Step) -> None:
        step.update_combatant(who.id, character=after)
        step.log("gm", f"{who.name} heals for {plural(int(choice.value), 'day')}, leaving {result}.")

    note = f"Each day heals {plural(rules.wounds.heals, 'point')}, leaving {result}."
    return Plan(Preview("Heal", (choice,), notes=(note,), free=True, button="Heal"), run)


HEAL = Fnff2020Action(
    Offer("heal", "Heal", "calendar-heart", "Let days pass.", group=GM),
    heal,
    available=lambda situation: bool(situation.character.damage) and not situation.character.dead,
)
