"""Everything that a character can be told to do: what is on offer, and the plan for each."""

from collections.abc import Callable
from dataclasses import replace

from rules import vehicles
from rules.fnff import area_fire, care, grenades, manoeuvres, melee, shooting, stealth, structures
from rules.fnff.character import SKILLS, STATS
from rules.fnff.clock import acts_now, is_waiting
from rules.fnff.fight import Firefight, Person, Play, holder_of
from rules.fnff.situation import Plan, Situation, refused
from rules.fnff.tasks import rated_task
from rules.orders import SET_WOUND, Offer, Preview


def _shoot(now: Situation) -> Plan:
    if not (now.weapon and now.weapon.firearm):
        return refused("Shoot", f"{now.who.name} has no gun in hand.")
    return area_fire.shotgun(now, now.weapon) if now.weapon.scatters else shooting.shoot(now, now.weapon)


def _task(now: Situation) -> Plan:
    stat, skill = now.pick("stat", "Stat", STATS), now.pick("skill", "Skill", {"none": "None"} | SKILLS)
    task, difficulty = rated_task(now, "task", stat.value, *([skill.value] if skill.value in SKILLS else []))

    def run(step: Play) -> None:
        done, working = task.attempt(step)
        step.tell("roll", f"{now.who.name} {'succeeds' if done else 'fails'} at a task.", detail=working)

    choices = (stat, skill, difficulty)
    return Plan(
        Preview("Task roll", choices, (task.check,), chance=task.chance, chance_of="to succeed", free=True), run
    )


_ATTACK, _READY, _MOVE, _HELP, _GM = "Attack", "Get ready", "Move", "Help", "GM"
ACTIONS: tuple[tuple[Callable[[Situation], Plan], Offer], ...] = (
    (
        manoeuvres.act_now,
        Offer("act_now", "Act now", "play", "Take the delayed go at once.", group=_READY, instant=True),
    ),
    (_shoot, Offer("shoot", "Shoot", "pistol", "Fire the gun in hand.", "combatant", _ATTACK)),
    (area_fire.suppress, Offer("suppress", "Suppress", "spray", "Hold ground under automatic fire.", "point", _ATTACK)),
    (
        grenades.throw,
        Offer("throw_grenade", "Throw a grenade", "bomb", "Pick the spot where it lands.", "point", _ATTACK),
    ),
    (
        melee.hand_to_hand,
        Offer("hand_to_hand", "Hand to hand", "karate", "Swing, kick, strike, grapple or throw.", "combatant", _ATTACK),
    ),
    (
        structures.break_thing,
        Offer("break_something", "Break something", "hammer", "Attack a door, a wall or a prop.", "thing", _ATTACK),
    ),
    (
        manoeuvres.aim,
        Offer("aim", "Aim", "crosshairs", "Shoot better for each phase spent.", group=_READY, instant=True),
    ),
    (manoeuvres.reload, Offer("reload", "Reload", "ammunition", "Fill the magazine.", group=_READY, instant=True)),
    (
        manoeuvres.parry,
        Offer("parry", "Parry", "shield-sword", "Defend better hand to hand.", group=_READY, instant=True),
    ),
    (
        manoeuvres.dodge,
        Offer("dodge", "Dodge", "run-fast", "Defend better until the next action.", group=_READY, instant=True),
    ),
    (manoeuvres.feint, Offer("feint", "Feint", "fencing", "Make the next attack better.", group=_READY, instant=True)),
    (
        manoeuvres.change_weapon,
        Offer("change_weapon", "Change weapon", "swap-horizontal", "Draw or stow.", group=_READY),
    ),
    (manoeuvres.delay, Offer("delay", "Delay", "timer-sand", "Act later in this phase.", group=_READY, instant=True)),
    (melee.escape, Offer("escape", "Escape", "link-off", "Get out of a hold or a tangle.", group=_MOVE)),
    (melee.let_go, Offer("let_go", "Let go", "hand-back-left", "Release the hold.", group=_MOVE, instant=True)),
    (manoeuvres.leap, Offer("leap", "Leap", "debug-step-over", "Jump onto, over or out of something.", "point", _MOVE)),
    (manoeuvres.acrobatics, Offer("acrobatics", "Acrobatics", "gymnastics", "Climb, roll or balance.", group=_MOVE)),
    (manoeuvres.juggle, Offer("juggle", "Juggle", "hand-coin", "Catch, snatch or toss something.", group=_MOVE)),
    (manoeuvres.mount, Offer("mount", "Get in", "car", "Board the vehicle alongside.", group=_MOVE)),
    (manoeuvres.dismount, Offer("dismount", "Get out", "car-door", "Leave the vehicle.", group=_MOVE, instant=True)),
    (care.aid, Offer("aid", "Aid", "medical-bag", "Stop someone's death saves.", "combatant", _HELP)),
    (structures.repair, Offer("repair", "Repair", "wrench", "Mend a door, a wall or a prop.", "thing", _HELP)),
    (_task, Offer("task", "Task roll", "dice-d10", "Roll a stat and a skill. Takes no action.", group=_GM)),
    (stealth.hide, Offer("hide", "Hide", "eye-off", "Unseen until spotted or attacking.", group=_GM, instant=True)),
    (stealth.spot, Offer("spot", "Look for hiders", "eye", "Awareness against their Stealth.", group=_GM)),
    (care.set_wound, Offer(SET_WOUND, "Set a wound", "bandage", "Set, add or clear a wound.", group=_GM)),
    (care.injury, Offer("record_injury", "Lasting injury", "bone", "Record what a wound left behind.", group=_GM)),
    (care.knock_out, Offer("knock_out", "Knock out", "sleep", "Out of the fight, alive.", group=_GM, instant=True)),
    (care.wake, Offer("wake", "Wake", "sleep-off", "Back in the fight, wounds and all.", group=_GM, instant=True)),
    (care.heal, Offer("heal", "Heal", "calendar-heart", "Let months pass.", group=_GM)),
)
_ON_A_BUTTON = {
    "hand_to_hand": "Attack",
    "throw_grenade": "Throw",
    "change_weapon": "Swap",
    SET_WOUND: "Wound",
    "record_injury": "Injury",
}
_PLANNERS = {offer.key: planner for planner, offer in ACTIONS}


def plain_attack(now: Situation) -> str:
    """The action with which a character attacks with what is in hand."""
    weapon = now.weapon
    if now.state.half == "blow" or weapon is None or weapon.melee or not now.character.can_wield(weapon):
        return "hand_to_hand"
    if holder_of(now.encounter, now.who.id):
        return "hand_to_hand"
    return "shoot" if weapon.firearm else "throw_grenade" if weapon.loaded else "hand_to_hand"


def _available(now: Situation) -> dict[str, bool]:
    """Whatever is not named here is always on offer to those who are up."""
    weapon, state, character = now.weapon, now.state, now.character
    gun, fighting = bool(weapon and weapon.firearm), now.encounter.fight is not None
    return {
        "act_now": is_waiting(now.encounter, now.who.id),
        "shoot": gun,
        "suppress": bool(weapon and weapon.kind == "automatic"),
        "throw_grenade": grenades.grenade_of(now) is not None,
        "aim": gun,
        "reload": bool(gun and weapon and weapon.loaded < weapon.shots),
        "feint": bool(weapon and weapon.melee),
        "change_weapon": bool(character.weapons),
        "delay": fighting and state.delay != "waiting" and not state.action and acts_now(now.encounter, now.who),
        "let_go": bool(melee.held_by(now)),
        "mount": now.who.riding is None and vehicles.beside(now.encounter, now.who) is not None,
        "dismount": now.who.riding is not None,
        "record_injury": character.wounded(tuple({each.location for each in character.wounds}), "serious") > 0,
        "knock_out": not character.out,
        "wake": character.out or state.stunned > 0,
        "heal": bool(character.wounds) and not character.dead,
    }


def _buttons(now: Situation) -> tuple[str, ...]:
    if now.character.out:
        return ("wake", SET_WOUND, "record_injury")
    attack = plain_attack(now)
    if holder_of(now.encounter, now.who.id):
        return (attack, "escape", "parry")
    if attack == "shoot":
        return (attack, "aim" if now.weapon and now.weapon.loaded else "reload", "dodge")
    return (attack, "parry" if attack == "hand_to_hand" else "change_weapon", "dodge")


def offers(encounter: Firefight, who: Person) -> list[Offer]:
    now = Situation.idle(encounter, who)
    available, buttons, found = _available(now), _buttons(now), []
    if available["act_now"] and not who.character.out:
        buttons = ("act_now", *buttons[:2])
    for _, offer in ACTIONS:
        if not available.get(offer.key, True) or (who.character.out and offer.group != _GM):
            continue
        if offer.key == "shoot" and now.weapon and now.weapon.scatters:
            offer = replace(offer, aims="point", hint="Everyone in the pattern is a target.")
        elif offer.key == "hide" and who.hiding:
            offer = replace(offer, label="Stop hiding", icon="eye", hint="Come out into view.")
        if offer.key in buttons:
            offer = replace(offer, group="", label=_ON_A_BUTTON.get(offer.key, offer.label))
        found.append(offer)
    return found


def plan(now: Situation) -> Plan:
    planner = _PLANNERS.get(now.order.action)
    return planner(now) if planner else refused("Unknown action", "That is not an action in these rules.")
