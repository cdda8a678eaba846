"""Tending to wounds: aid, healing, and the GM's own say over who is hurt."""

from maps.body import LOCATIONS, spoken
from maps.words import plural
from rules import ground
from rules.fnff import wounds
from rules.fnff.character import LEVELS, Character, Wound
from rules.fnff.fight import Play, refoot
from rules.fnff.situation import Plan, Situation, offered, refused
from rules.fnff.tasks import Task, check_of
from rules.locations import as_location, location_options
from rules.orders import Choice, Preview, Prospect, count, pick

_LONGEST_NAME = 80


def aid(now: Situation) -> Plan:
    who, patient, free = now.who, now.target, now.encounter.fight is None
    if patient is None:
        return refused("Aid", "Click who is dying.", free=free)
    if not patient.character.dying:
        return refused("Aid", f"{patient.name} is not dying.", free=free)
    check = check_of(who, "task", "aid", now.order.overrides, "intelligence", "first_aid")
    task = Task(who.id, check, now.rules.tasks.aid)

    def run(step: Play) -> None:
        done, working = task.attempt(step)
        if done:
            step.revise(patient.id, stabilised=True)
        text = f"{who.name} {'stabilises' if done else 'fails to stabilise'} {patient.name}."
        effect = f"{patient.name} is stable" if done else ""
        step.tell(
            "action", text, detail=working, actor=who.id, target=patient.id, act=f"{who.name} gives aid", effect=effect
        )

    near = patient.id == who.id or (patient.floor == who.floor and ground.line(now.encounter, who, patient).adjacent)
    preview = Preview(
        f"Aid {patient.name}",
        checks=(check,),
        prospects=(Prospect(patient.id, patient.name, task.chance, note="dying"),),
        chance=task.chance,
        chance_of="to stop the death saves",
        notes=(f"Needs {task.needs}.",),
        breaches=() if near else (f"{patient.name} is out of reach.",),
        free=free,
    )
    return Plan(preview, run)


def set_wound(now: Situation) -> Plan:
    who = now.who
    place = pick(now.order, "location", "Location", location_options(LOCATIONS))
    wound = now.pick("level", "Wound", {level: level.capitalize() for level in LEVELS} | {"none": "None: clear it"})
    location, level = as_location(place.value) or "torso", next((each for each in LEVELS if each == wound.value), None)
    how = now.pick(
        "how", "Then", {"set": "Replace what is there", "add": "Add it", "save": "Add it, and roll the save"}
    )

    def run(step: Play) -> None:
        character, result = who.character, None
        if level is None or how.value == "set":
            character = character.but(wounds=tuple(each for each in character.wounds if each.location != location))
        if level:
            character, result = wounds.with_wound(character, location, level)
        step.amend(who.id, character=character)
        wounds.fall(step, who.id)
        step.tell("gm", f"The GM sets {who.name}'s {spoken(location)}: {wounds.named(result) if result else 'unhurt'}.")
        need = wounds.save_for(result, False, now.rules.build(character.body)) if result else None
        if how.value == "save" and need is not None:
            wounds.consciousness_saves(step, [(who.id, need)])

    return Plan(Preview("Set a wound", offered(place, wound, how if level else None), free=True, button="Set"), run)


def suggested_injuries(character: Character) -> list[str]:
    possible = (each for wound in character.wounds for each in wounds.lasting_injuries(wound.location, wound.level))
    return [each for each in dict.fromkeys(possible) if each not in character.injuries]


def injury(now: Situation) -> Plan:
    which = now.pick("injury", "Injury", {each: each for each in suggested_injuries(now.character)} | {"": "Another"})
    typed = None if which.value else Choice("words", "In words", now.order.choices.get("words", ""))
    words = (typed or which).value.strip()[:_LONGEST_NAME].strip()

    def run(step: Play) -> None:
        step.revise(now.who.id, injuries=(*now.character.injuries, words))
        step.tell("gm", f"{now.who.name} has a lasting injury: {words}.")

    refusal = "" if words else "Say what the injury is."
    return Plan(Preview("Lasting injury", offered(which, typed), refusal=refusal, free=True, button="Record"), run)


def knock_out(now: Situation) -> Plan:
    name = now.who.name
    if now.character.out:
        return refused("Knock out", f"{name} is already out.", free=True)

    def run(step: Play) -> None:
        step.revise(now.who.id, state="unconscious")
        wounds.fall(step, now.who.id)
        step.tell("gm", f"The GM knocks {name} out.", target=now.who.id, effect=f"{name} goes down")

    return Plan(Preview("Knock out", free=True, button="Knock out"), run)


def wake(now: Situation) -> Plan:
    """The dead come back with a Mortal wound in place of the one that killed them."""
    name = now.who.name

    def run(step: Play) -> None:
        survivable = (each.but(level="mortal") if each.level == "dead" else each for each in now.character.wounds)
        step.revise(now.who.id, state="awake", wounds=tuple(survivable))
        refoot(step, now.who.id, stunned=0)
        step.tell("gm", f"The GM wakes {name}.", target=now.who.id, effect=f"{name} comes round")

    return Plan(Preview("Wake", free=True, button="Wake"), run)


def heal(now: Situation) -> Plan:
    if now.character.dead:
        return refused("Heal", f"{now.who.name} is dead.", free=True)
    choice = count(now.order, "months", "Months", (1, len(LEVELS) - 1), 1)
    months = int(choice.value)
    places = ((each.location, LEVELS.index(each.level) - months) for each in now.character.wounds)
    left = tuple(Wound(location=location, level=LEVELS[place]) for location, place in places if place >= 0)
    result = ", ".join(f"{each.level.capitalize()} to the {spoken(each.location)}" for each in left) or "no wounds"

    def run(step: Play) -> None:
        step.revise(now.who.id, wounds=left, state="awake", stabilised=False)
        step.tell("gm", f"{now.who.name} heals for {plural(months, 'month')}, leaving {result}.")

    note = f"Each wound mends one level a month, leaving {result}."
    return Plan(Preview("Heal", (choice,), notes=(note,), free=True, button="Heal"), run)
