"""The GM's hand on wounds, healing rolls and rest."""

from collections.abc import Sequence

from maps.body import LOCATIONS
from maps.words import plural
from rules.asking import options
from rules.fudge.character import DEAD, HURT, INCAPACITATED, Wound
from rules.fudge.fight import Fighter, Fray, Play
from rules.fudge.ladder import meets, rated, word
from rules.fudge.morale import box_for, box_options
from rules.fudge.offer_handler import Handler, free
from rules.fudge.settings import Rules
from rules.fudge.traits import rating, roll_for
from rules.fudge.wielding import Card
from rules.fudge.wounds import condition, described, one_shot, poured, set_wounds, wound_options
from rules.locations import as_location, location_options
from rules.modifiers import Check
from rules.orders import SET_WOUND, Offer, Order, Preview, Prospect, count

_HOW = options(add="Add", only="Set to", clear="Clear")


def _summary(rules: Rules, wounds: Sequence[Wound]) -> str:
    return ", ".join(described(rules, wound) for wound in wounds) or "unhurt"


def _by_hand(encounter: Fray, who: Fighter, card: Card) -> tuple[Wound, ...]:
    """The wounds as the card would leave them."""
    rules, character = encounter.rules, who.character
    if one_shot(character, rules):
        out = card.pick("how", "Set to", options(only="Out", clear="Unhurt")) == "only"
        return (Wound(level=INCAPACITATED),) if out else ()
    how, location = card.pick("how", "Change", _HOW), None
    if rules.options.locational:
        location = as_location(card.pick("location", "Where", location_options(LOCATIONS), "torso"))
    kept = [wound for wound in character.wounds if how == "add" or (location and wound.location != location)]
    if how != "clear":
        level = int(card.pick("level", "Wound", wound_options(rules), str(HURT)))
        kept.append(Wound(level=level, location=location or "torso"))
    return poured(rules, kept)


def _marks_by_hand(encounter: Fray, who: Fighter, card: Card) -> tuple[int, ...]:
    how, army = card.pick("how", "Change", _HOW), who.character.army
    if how == "clear" or army is None:
        return ()
    level = int(card.pick("level", "Box", box_options(encounter.rules)))
    return (*army.marks, box_for(army, encounter.rules, level)) if how == "add" else (level,)


def _result(encounter: Fray, who: Fighter, card: Card) -> str:
    if who.character.army:
        marks = _marks_by_hand(encounter, who, card)
        return ", ".join(encounter.rules.morale[level - 1].name for level in marks) or "steady"
    return _summary(encounter.rules, _by_hand(encounter, who, card))


def _set_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    card = Card(order)
    note = f"Afterwards: {_result(encounter, who, card)}."
    title = "Set morale" if who.character.army else "Set a wound"
    return Preview(title, tuple(card.choices), notes=(note,), button="Apply")


def _set(step: Play, who: Fighter, order: Order) -> None:
    encounter = step.encounter
    if army := who.character.army:
        step.revise(who.id, army=army.but(marks=_marks_by_hand(encounter, who, Card(order))))
    else:
        set_wounds(step, who.id, _by_hand(encounter, who, Card(order)))
    step.tell("gm", f"The GM sets {who.name}: {_result(encounter, who, Card(order))}.")


def _mend(step: Play, patient: Fighter, levels: Sequence[int]) -> str:
    """Takes so many levels off each wound in turn. The dead stay dead."""
    rules, wounds = step.encounter.rules, condition(patient.character, step.encounter.rules).wounds
    if all(wound.level < DEAD for wound in wounds):
        pairs = zip(wounds, levels, strict=True)
        wounds = poured(rules, [wound.but(level=wound.level - by) for wound, by in pairs if wound.level > by])
        step.revise(patient.id, wounds=wounds)
    return _summary(rules, wounds)


def _healing(encounter: Fray, who: Fighter, order: Order) -> Check:
    return rated("healing", "Healing", order.overrides, *rating(encounter, who, encounter.rules.roles.healing))


def _steps(rules: Rules) -> tuple[int, ...]:
    return rules.injury.heals_one, rules.injury.heals_two, rules.injury.heals_three


def _heal_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    rules, patient, check = encounter.rules, encounter.find(order.target), _healing(encounter, who, order)
    if patient is None or patient.character.army:
        return Preview("Heal", checks=(check,), refusal="Click the patient.")
    state, (one, two, three) = condition(patient.character, rules), (meets(check.total, each) for each in _steps(rules))
    refusal = (
        f"{patient.name} is dead." if state.vital == DEAD else "" if state.wounds else f"{patient.name} is unhurt."
    )
    return Preview(
        f"Heal {patient.name}",
        checks=(check,),
        prospects=(Prospect(patient.id, patient.name, one, note=_summary(rules, state.wounds)),),
        chance=one,
        chance_of="to heal a level or more",
        risks=(("Two levels or more", two), ("Three levels", three)),
        notes=("A roll for each wound." if rules.options.heal_each_wound else "One roll treats every wound.",),
        refusal=refusal,
    )


def _heal(step: Play, who: Fighter, order: Order) -> None:
    step.start_playing()
    rules, patient = step.encounter.rules, step.encounter.combatant(order.target)
    wounds, check = condition(patient.character, rules).wounds, _healing(step.encounter, who, order)
    each = rules.options.heal_each_wound
    labels = [f"healing: {described(rules, wound)}" for wound in wounds] if each else ["healing"]
    results = [check.total + dice.total for dice in step.roll_together(*(roll_for(who, label) for label in labels))]
    levels = [sum(result >= needed for needed in _steps(rules)) for result in results]
    left = _mend(step, patient, levels if each else levels * len(wounds))
    text = f"{who.name} treats {patient.name}: {', '.join(map(word, results))}. Now {left}."
    effect = f"{patient.name} is {'patched up' if any(levels) else 'no better'}"
    step.tell("wound", text, detail=check.reasons(), actor=who.id, target=patient.id, effect=effect)


def _rest_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    weeks = encounter.rules.injury.weeks
    note = f"Every wound heals a level {'a week' if weeks == 1 else f'in {weeks} weeks'}."
    return Preview("Rest", (count(order, "weeks", "Weeks", (1, 520), weeks),), notes=(note,), button="Rest")


def _rest(step: Play, who: Fighter, order: Order) -> None:
    step.start_playing()
    weeks = int(_rest_preview(step.encounter, who, order).choices[0].value)
    left = _mend(step, who, [weeks // step.encounter.rules.injury.weeks] * len(who.character.wounds))
    step.tell("gm", f"{who.name} rests for {plural(weeks, 'week')}. Now {left}.")


HANDLERS = free(
    Handler(
        Offer(SET_WOUND, "Set a wound", "pencil", "Add, set or clear a box on the track by hand.", group="Wounds"),
        _set_preview,
        _set,
        lambda encounter, who: True,
    ),
    Handler(
        Offer("heal", "Heal", "medical-bag", "A healing roll: click the patient.", "combatant", "Wounds"),
        _heal_preview,
        _heal,
    ),
    Handler(Offer("rest", "Rest", "bed", "Weeks of rest heal wounds.", group="Wounds"), _rest_preview, _rest),
)
