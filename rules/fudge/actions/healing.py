"""Healing (SRD): a healer's roll, and weeks of rest."""

from collections.abc import Sequence

from maps.base.words import plural
from rules.battlefield.targets import touch_problem
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Preview, TargetPreview, count
from rules.fudge.actions.handler import FreeAction, FudgePlan, FudgeSituation, unless_refused
from rules.fudge.model.character import DEAD, HURT, Wound
from rules.fudge.model.fight import FudgeCombatant, FudgeStep
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import meets, rated, word
from rules.fudge.model.traits import rating, roll_for
from rules.fudge.model.wounds import described, is_out, poured, wound_state


def levels_healed(rules: Rules, result: int) -> int:
    """The wound levels that a healing roll takes off: one for Good, two for Great and three for Superb.

    >>> from rules.fudge.model.house_rules import preset
    >>> from rules.fudge.model.ladder import FAIR, GOOD, GREAT, SUPERB
    >>> [levels_healed(preset(), result) for result in (FAIR, GOOD, GREAT, SUPERB)]
    [0, 1, 2, 3]
    """
    return sum(result >= needed for needed in _results_needed(rules))


def _results_needed(rules: Rules) -> tuple[int, ...]:
    return rules.injury.heals_one, rules.injury.heals_two, rules.injury.heals_three


def healed(rules: Rules, wounds: Sequence[Wound], levels: Sequence[int]) -> tuple[Wound, ...]:
    """The wounds that are left once each has lost its number of levels.

    A Scratch is not a level (Fudge SRD), so a Hurt that heals is gone:

    >>> from rules.fudge.model.character import VERY_HURT
    >>> from rules.fudge.model.house_rules import preset
    >>> summary(preset(), healed(preset(), [Wound(level=HURT), Wound(level=VERY_HURT)], [1, 1]))
    'Hurt'
    """
    pairs = zip(wounds, levels, strict=True)
    return poured(
        rules, [wound.but(level=wound.level - by) for wound, by in pairs if not by or wound.level - by >= HURT]
    )


def summary(rules: Rules, wounds: Sequence[Wound]) -> str:
    """A list of wounds in words, or "unhurt"."""
    return ", ".join(described(rules, wound) for wound in wounds) or "unhurt"


def _mend(step: FudgeStep, patient: FudgeCombatant, levels: Sequence[int]) -> str:
    """Takes so many levels off each wound in turn, and says what is left. The dead stay dead."""
    rules = step.encounter.rules
    if (state := wound_state(patient.character, rules)).vital == DEAD:
        return summary(rules, state.wounds)
    wounds = healed(rules, patient.character.wounds, levels)
    step.update_character(patient.id, wounds=wounds)
    return summary(rules, wounds)


def _breaches(situation: FudgeSituation, patient: FudgeCombatant) -> tuple[str, ...]:
    """A healer must be on their feet and touch the patient, who gets one roll until a new wound (house defaults)."""
    who = situation.who
    found = (
        f"{who.name} is too badly wounded to treat anyone." if is_out(who.character, situation.rules) else "",
        touch_problem(situation.encounter, who, patient),
        f"{patient.name} has been treated. Only a new wound allows another roll." if patient.character.treated else "",
    )
    return tuple(filter(None, found))


def _plan_heal(situation: FudgeSituation) -> FudgePlan:
    who, rules, patient = situation.who, situation.rules, situation.target
    skill = rating(situation.encounter, who, rules.roles.healing)
    check = rated("healing", "Healing", situation.order.overrides, *skill)
    if patient is None or patient.character.army:
        return Plan(Preview("Heal", checks=(check,), refusal="Click the patient."))

    state, refusal = wound_state(patient.character, rules), ""
    if state.vital == DEAD:
        refusal = f"{patient.name} is dead."
    elif not state.wounds:
        refusal = f"{patient.name} is unhurt."

    # Two ways of healing (Wounds and Options): one roll treats every wound, or each wound has a roll of its own.
    wound_by_wound = rules.options.heal_each_wound
    labels = [f"healing: {described(rules, wound)}" for wound in state.wounds] if wound_by_wound else ["healing"]

    def run(step: FudgeStep) -> None:
        step.start_playing()
        results = [
            check.total + dice.total
            for dice in step.roll_together(*(roll_for(who, label, check.total, goal="to heal") for label in labels))
        ]
        levels = [levels_healed(rules, result) for result in results]
        left = _mend(step, patient, levels if wound_by_wound else levels * len(state.wounds))
        step.update_character(patient.id, treated=True)
        text = f"{who.name} treats {patient.name}: {', '.join(map(word, results))}. Now {left}."
        effect = f"{patient.name} is {'patched up' if any(levels) else 'no better'}"
        step.log("wound", text, detail=check.reasons(), actor=who.id, target=patient.id, effect=effect)

    one, two, three = (meets(check.total, needed) for needed in _results_needed(rules))
    a_level_better = summary(rules, healed(rules, patient.character.wounds, [1] * len(state.wounds)))
    notes = (
        "A roll for each wound." if wound_by_wound else "One roll treats every wound.",
        f"A {word(rules.injury.heals_one)} roll would leave {patient.name}: {a_level_better}.",
        "There is no second try until a new wound.",
    )
    shown = Preview(
        f"Heal {patient.name}",
        checks=(check,),
        targets=(TargetPreview(patient.id, patient.name, one, note=summary(rules, state.wounds)),),
        chance=one,
        chance_of="to heal",
        risks=(("Two levels or more", two), ("Three levels", three)),
        notes=() if refusal else notes,
        breaches=_breaches(situation, patient),
        refusal=refusal,
    )
    return unless_refused(shown, run)


def _plan_rest(situation: FudgeSituation) -> FudgePlan:
    """Rest heals every wound by one level a week, or as a house rule has it."""
    who, weeks_a_level = situation.who, situation.rules.injury.weeks
    choice = count(situation.order, "weeks", "Weeks", (1, 520), weeks_a_level)
    weeks = int(choice.value)

    def run(step: FudgeStep) -> None:
        step.start_playing()
        left = _mend(step, who, [weeks // weeks_a_level] * len(who.character.wounds))
        step.log("gm", f"{who.name} rests for {plural(weeks, 'week')}. Now {left}.")

    note = f"Every wound heals a level {'a week' if weeks_a_level == 1 else f'in {weeks_a_level} weeks'}."
    return Plan(Preview("Rest", (choice,), notes=(note, "A Hurt that heals is gone."), button="Rest"), run)


HEAL = FreeAction(
    Offer("heal", "Heal", "medical-bag", "A healing roll: click the patient.", "combatant", "Wounds"), _plan_heal
)
REST = FreeAction(Offer("rest", "Rest", "bed", "Weeks of rest heal wounds.", group="Wounds", gm_only=True), _plan_rest)
