"""Actions other than attacks: readying, guarding, waiting, stunts and vehicles."""

from typing import Any

from maps import pieces
from maps.library import PROPS
from maps.words import metres
from rules import ground, vehicles, zones
from rules.fnff import area_fire, clock, pace
from rules.fnff.fight import Play, footing, holder_of, refoot, refooted
from rules.fnff.situation import Plan, Situation, offered, refused
from rules.fnff.tasks import Task, rated_task
from rules.orders import Choice, Preview
from rules.view import Line, Ring


def _simple(now: Situation, title: str, doing: str, note: str, breach: str = "", **changes: Any) -> Plan:
    def run(step: Play) -> None:
        refoot(step, now.who.id, **changes)
        step.narrate(now.who.id, doing)

    return Plan(Preview(title, notes=(note,), breaches=(breach,) if breach else (), button=title), run)


def aim(now: Situation) -> Plan:
    if not (now.weapon and now.weapon.firearm):
        return refused("Aim", "That takes a gun in hand.")
    running = pace.gait(now.state.moved, now.rules) == "running"
    note = f"{now.rules.modifiers.aim:+} to shoot for each phase in a row."
    breach = "A runner cannot aim." if running else ""
    return _simple(now, "Aim", "aims", note, breach, aim=now.state.aim + 1, steady=not running)


def dodge(now: Situation) -> Plan:
    note = f"{now.rules.modifiers.dodge:+} to defence until the next action."
    return _simple(now, "Dodge", "dodges", note, guard="dodge")


def parry(now: Situation) -> Plan:
    note = f"{now.rules.modifiers.parry:+} to defence hand to hand, until the next action."
    return _simple(now, "Parry", "parries", note, guard="parry")


def feint(now: Situation) -> Plan:
    breach = "" if now.weapon and now.weapon.melee else "A feint needs a melee weapon."
    return _simple(now, "Feint", "feints", f"{now.rules.modifiers.feint:+} to the next attack.", breach, feint=True)


def delay(now: Situation) -> Plan:
    if now.state.action or now.state.done:
        return refused("Delay", f"{now.who.name} has already acted in this phase.")
    if now.who.id in clock.turn(refooted(now.encounter, now.who.id, delay="waiting")).acting:
        return refused("Delay", f"{now.who.name} would still be next, so there is nobody to wait for.")

    def run(step: Play) -> None:
        refoot(step, now.who.id, delay="waiting")
        step.narrate(now.who.id, "waits")

    note = "Goes last in this phase, or earlier with Act now."
    return Plan(Preview("Delay", notes=(note,), button="Delay"), run, spends=False)


def act_now(now: Situation) -> Plan:
    if not clock.is_waiting(now.encounter, now.who.id):
        return refused("Act now", f"{now.who.name} is not waiting.", free=True)
    return Plan(Preview("Act now", free=True, button="Act now"), lambda step: refoot(step, now.who.id, delay="now"))


def reload(now: Situation) -> Plan:
    weapon, free = now.weapon, now.encounter.fight is None
    if not (weapon and weapon.firearm):
        return refused("Reload", "That takes a gun in hand.", free=free)

    def run(step: Play) -> None:
        step.amend(
            now.who.id, character=now.character.with_weapon(now.character.in_hand, weapon.but(loaded=weapon.shots))
        )
        step.narrate(now.who.id, "reloads")

    return Plan(Preview("Reload", notes=(weapon.label,), free=free, button="Reload"), run)


def change_weapon(now: Situation) -> Plan:
    carried, free = now.character.arsenal(now.rules), now.encounter.fight is None
    options = {str(place): each.label for place, each in carried.items() if place != now.character.in_hand}
    if now.weapon:
        options["-1"] = "Empty hands"
    if not options:
        return refused("Change weapon", f"{now.who.name} carries no weapon.", free=free)
    choice = now.pick("weapon", "Take", options)
    drawn = carried.get(int(choice.value))

    def run(step: Play) -> None:
        step.revise(now.who.id, in_hand=int(choice.value))
        step.narrate(
            now.who.id, "draws a weapon" if drawn else "puts a weapon away", f": {drawn.name}" if drawn else ""
        )

    return Plan(Preview("Change weapon", (choice,), free=free, button="Change"), run)


def _stunt(title: str, task: Task, note: str, *choices: Choice, **more: Any) -> Preview:
    return Preview(
        title, offered(*choices), (task.check,), chance=task.chance, chance_of="to succeed", notes=(note,), **more
    )


def leap(now: Situation) -> Plan:
    task, difficulty = rated_task(now, "leap", "ref", "athletics")
    who, to, most = now.who, now.order.point, pace.leap(now.character, now.rules)
    note, reach = f"Up to {metres(most)}. Failure is a fall.", Ring("reach", who.at, most)
    if to is None or not now.encounter.map.holds(to):
        return Plan(_stunt("Leap", task, note, difficulty, figures=(reach,), refusal="Click where to land."))
    line = ground.line_to_spot(now.encounter, who, to)
    breaches = {
        f"That is {metres(line.distance)}, and {who.name} leaps {metres(most)}.": round(line.distance, 1) > most,
        "There is no way through.": not any(line.unshielded.values()),
        f"{who.name} is held, and must escape first.": holder_of(now.encounter, who.id) is not None,
    }

    def run(step: Play) -> None:
        done, working = task.attempt(step)
        step.narrate(now.who.id, "leaps" if done else "leaps and falls", detail=working)
        if not done:
            step.amend(who.id, stance="prone")
            return
        step.face(who.id, to)
        step.amend(who.id, riding=None)
        for zone, so_far in zones.along(step.encounter, who, (who.at, to)):
            step.amend(who.id, at=so_far[-1])
            area_fire.cross(step, who.id, zone, rising=False)
        step.amend(who.id, at=to)

    broken = tuple(breach for breach, applies in breaches.items() if applies)
    return Plan(
        _stunt("Leap", task, note, difficulty, figures=(reach, Line("path", (who.at, to))), breaches=broken), run
    )


def acrobatics(now: Situation) -> Plan:
    task, difficulty = rated_task(now, "acrobatics", "ref", "athletics")

    def run(step: Play) -> None:
        done, working = task.attempt(step)
        if not done:
            step.amend(now.who.id, stance="prone")
        step.narrate(now.who.id, "pulls off a stunt" if done else "tries a stunt and falls", detail=working)

    return Plan(_stunt("Acrobatics", task, "Climb, roll, swing or balance. Failure is a fall.", difficulty), run)


def juggle(now: Situation) -> Plan:
    task, difficulty = rated_task(now, "juggling", "ref", "athletics")
    what = now.pick("what", "With", {"other": "Something else"} | ({"weapon": now.weapon.name} if now.weapon else {}))

    def run(step: Play) -> None:
        done, working = task.attempt(step)
        if not done and what.value == "weapon":
            step.revise(now.who.id, in_hand=-1)
        step.narrate(now.who.id, "makes the catch" if done else "fumbles and drops it", detail=working)

    return Plan(_stunt("Juggle", task, "Catch, snatch or toss. Failure is a drop.", difficulty, what), run)


def mount(now: Situation) -> Plan:
    who, encounter, free = now.who, now.encounter, now.encounter.fight is None
    if who.riding is not None or (vehicle := vehicles.beside(encounter, who)) is None:
        return refused("Get in", f"{who.name} is not beside a vehicle.", free=free)
    riders = [each for each in encounter.on_floor(who.floor) if each.riding == vehicle.id]
    roles = {"driver": "The driver", "passenger": "A passenger"}
    driven = any(not (each.character.out or footing(encounter, each.id).passenger) for each in riders)
    role = now.pick("seat", "As", dict(reversed(roles.items())) if driven else roles)
    seats = pieces.seats(vehicle)

    def run(step: Play) -> None:
        seat = pieces.roomiest(seats, [each.at for each in riders])
        step.amend(who.id, riding=vehicle.id, at=seat, facing=vehicle.facing)
        refoot(step, who.id, passenger=role.value == "passenger")
        step.narrate(now.who.id, f"gets into the {PROPS[vehicle.kind].label.lower()}")

    full = ("Every seat is taken.",) if len(riders) >= len(seats) else ()
    note = f"A driver moves it up to {now.rules.movement.vehicle} m a phase, with all who are inside."
    return Plan(
        Preview("Get in", () if free else (role,), notes=(note,), breaches=full, free=free, button="Get in"), run
    )


def dismount(now: Situation) -> Plan:
    free = now.encounter.fight is None
    if (vehicle := vehicles.ridden_by(now.encounter, now.who)) is None:
        return refused("Get out", f"{now.who.name} is not in a vehicle.", free=free)

    def run(step: Play) -> None:
        step.amend(now.who.id, riding=None, at=pieces.outside(vehicle, now.who.at))
        refoot(step, now.who.id, passenger=False)
        step.narrate(now.who.id, f"gets out of the {PROPS[vehicle.kind].label.lower()}")

    return Plan(Preview("Get out", free=free, button="Get out"), run)
