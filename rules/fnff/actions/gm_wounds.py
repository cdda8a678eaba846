"""The GM's own say over who is hurt: wounds, lasting injuries, knocking out and waking."""

from maps.model.body import LOCATIONS, spoken
from rules.battlefield.gunfire.locations import as_location, location_options
from rules.engine.orders import SET_WOUND, Choice, Offer, Preview, pick
from rules.firefight.actions.handler import GM
from rules.firefight.actions.knocking_out import knocking_out
from rules.firefight.combat.plan import offered
from rules.firefight.turn import aim
from rules.fnff.actions.handler import FnffAction
from rules.fnff.combat.plan import Plan
from rules.fnff.combat.situation import Situation
from rules.fnff.model import wounds
from rules.fnff.model.character import LEVELS, Character
from rules.fnff.model.fight import FnffStep, update_combat_state
from rules.fnff.model.saves import consciousness_saves, save_for

_LONGEST_NAME = 80


def set_wound(situation: Situation) -> Plan:
    """Plans the GM's setting, adding or clearing of a wound on one location."""
    who = situation.who
    place = pick(situation.order, "location", "Location", location_options(LOCATIONS))
    wound = situation.pick(
        "level", "Wound", {level: level.capitalize() for level in LEVELS} | {"none": "None: clear it"}
    )
    location, level = (
        as_location(place.value) or "torso",
        next((known for known in LEVELS if known == wound.value), None),
    )
    how = situation.pick(
        "how", "Then", {"set": "Replace what is there", "add": "Add it", "save": "Add it, and roll the save"}
    )

    def run(step: FnffStep) -> None:
        character, result = who.character, None
        if level is None or how.value == "set":
            character = character.but(wounds=tuple(old for old in character.wounds if old.location != location))
        if level:
            character, result = wounds.with_wound(character, location, level)
        step.update_combatant(who.id, character=character)
        wounds.fall(step, who.id)
        if level:
            aim.lose(step, who.id)
        step.log("gm", f"The GM sets {who.name}'s {spoken(location)}: {wounds.named(result) if result else 'unhurt'}.")

        need = save_for(result, False, situation.rules.build(character.body)) if result else None
        if how.value == "save" and need is not None:
            consciousness_saves(step, [(who.id, need)])

    return Plan(Preview("Set a wound", offered(place, wound, how if level else None), free=True, button="Set"), run)


SET_A_WOUND = FnffAction(
    Offer(SET_WOUND, "Set a wound", "bandage", "Set, add or clear a wound.", group=GM), set_wound, button_label="Wound"
)


def suggested_injuries(character: Character) -> list[str]:
    """The lasting injuries that this character's wounds may have left, and that are not yet recorded."""
    possible = (name for wound in character.wounds for name in wounds.lasting_injuries(wound.location, wound.level))
    return [name for name in dict.fromkeys(possible) if name not in character.injuries]


def record_injury(situation: Situation) -> Plan:
    """Plans the recording of a lasting injury, picked from those suggested or typed by the GM."""
    which = situation.pick(
        "injury", "Injury", {name: name for name in suggested_injuries(situation.character)} | {"": "Another"}
    )
    typed = None if which.value else Choice("words", "In words", situation.order.choices.get("words", ""))
    words = (typed or which).value.strip()[:_LONGEST_NAME].strip()

    def run(step: FnffStep) -> None:
        step.update_character(situation.who.id, injuries=(*situation.character.injuries, words))
        step.log("gm", f"{situation.who.name} has a lasting injury: {words}.")

    refusal = "" if words else "Say what the injury is."
    return Plan(Preview("Lasting injury", offered(which, typed), refusal=refusal, free=True, button="Record"), run)


RECORD_INJURY = FnffAction(
    Offer("record_injury", "Lasting injury", "bone", "Record what a wound left behind.", group=GM),
    record_injury,
    available=lambda situation: any(wound.level != "flesh" for wound in situation.character.wounds),
    button_label="Injury",
)


KNOCK_OUT = knocking_out(wounds.fall)


def wake(situation: Situation) -> Plan:
    """Plans the GM's waking of someone. The dead come back with a Mortal wound in place of the fatal one."""
    name = situation.who.name

    def run(step: FnffStep) -> None:
        survivable = (
            wound.but(level="mortal") if wound.level == "dead" else wound for wound in situation.character.wounds
        )
        step.update_character(situation.who.id, state="awake", wounds=tuple(survivable))
        update_combat_state(step, situation.who.id, stunned=0)
        step.log("gm", f"The GM wakes {name}.", target=situation.who.id, effect=f"{name} comes round")

    return Plan(Preview("Wake", free=True, button="Wake"), run)


WAKE = FnffAction(
    Offer("wake", "Wake", "sleep-off", "Back in the fight, wounds and all.", group=GM, instant=True),
    wake,
    available=lambda situation: situation.character.out or situation.state.stunned > 0,
)
