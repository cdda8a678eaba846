"""Which kind of move a combatant makes, by its nerve, its order and what it knows."""

from dataclasses import dataclass, replace

import numpy as np

from rules.battlefield import bodies, distances, perception
from rules.engine.systems import system_of
from rules.model.briefing import GOAL_RADIUS, GUARDED, GivenUp, SideMemory, Spot
from rules.model.encounter import Combatant, Encounter
from rules.planning.tactics import searching
from rules.planning.tactics.acting import patients
from rules.planning.tactics.armies import march
from rules.planning.tactics.beliefs import Beliefs, beliefs_of
from rules.planning.tactics.closing_in import close_in
from rules.planning.tactics.fleeing import flee
from rules.planning.tactics.ground.routes import Manoeuvre, Routes
from rules.planning.tactics.matchups import ArmedSheet, Weapon, profile_of
from rules.planning.tactics.nerve import why_beaten
from rules.planning.tactics.shooting_positions import ShootingPositions
from rules.planning.tactics.weapons import SAFE_FROM_BLAST, explosive_for, weapon_for


@dataclass(frozen=True)
class Intent:
    """All that a combatant decides before it moves."""

    plan: Manoeuvre
    weapon: Weapon
    why_weapon: str
    memory: SideMemory
    """What its side knows, now that it has looked round."""
    running_away: bool = False
    gives_up: GivenUp = ""


def intent_of(encounter: Encounter, who: Combatant, pressing: bool = False, seeking: bool = False) -> Intent:
    """Chooses a combatant's weapon and move. One who is `seeking` goes looking for foes without being told to."""
    beliefs = beliefs_of(encounter, who, pressing)
    seeking = seeking or beliefs.briefing.task == "advance"
    intent = _intent(beliefs, Routes(beliefs.encounter, who), seeking)

    # Few ways run into a foe, and those that go round cost more to find, so they are looked for only now.
    if len(intent.plan.path) > 1 and bodies.foes_met(beliefs.encounter, who, intent.plan.path):
        intent = _intent(beliefs, Routes(beliefs.encounter, who, bodies.blockers(beliefs.encounter, who)), seeking)
    if len(path := intent.plan.path) < 2:
        return intent

    # It stops in front of a foe who holds the only way, or of whom it did not know.
    met = bodies.foes_met(encounter, who, path)
    if met or bodies.stood_on(encounter, who, path[-1]):
        short = bodies.stopped(encounter, who, path, met[0][0] if met else np.inf)
        return replace(intent, plan=Manoeuvre(short, "standing", met[0][1] if met else None), gives_up="")
    return intent


def _intent(beliefs: Beliefs, routes: Routes, seeking: bool) -> Intent:
    who, (weapon, why_weapon) = beliefs.who, weapon_for(beliefs)
    if (beaten := why_beaten(beliefs)) or beliefs.briefing.task == "flee":
        plan, ends = flee(beliefs, routes, beaten or "told to flee", bool(beaten))
        return Intent(plan, weapon, why_weapon, beliefs.memory, bool(beaten) or len(plan.path) > 1, ends)

    stay = Manoeuvre((who.at,), who.stance, beliefs.foes[0] if beliefs.foes else None)
    committed = system_of(beliefs.encounter).declared(beliefs.encounter, who)
    if who.riding is not None or routes.allowance.left <= 0 or committed:
        return Intent(stay, weapon, why_weapon, beliefs.memory)
    if beliefs.foes and system_of(beliefs.encounter).tactics.is_aiming(beliefs.encounter, who):
        return Intent(replace(stay, why="a move would lose the aim"), weapon, why_weapon, beliefs.memory)
    if not (attacks := _can_attack(beliefs, weapon)) and (found := take_cover(beliefs, routes)):
        return Intent(found, weapon, why_weapon, beliefs.memory)
    if found := _as_ordered(beliefs, routes, weapon.profile, attacks):
        return Intent(found, weapon, why_weapon, beliefs.memory)
    if not beliefs.foes and seeking and (found := searching.sweep(beliefs, routes)):
        return Intent(found, weapon, why_weapon, searching.with_look_from_here(beliefs))
    why = "there is no way to get at them" if beliefs.foes else "no foe has been seen or heard"
    return Intent(replace(stay, why=why), weapon, why_weapon, beliefs.memory)


def _can_attack(beliefs: Beliefs, weapon: Weapon) -> bool:
    """Whether this go has an action left for an attack, once the weapon is drawn and loaded."""
    tactics, armament = system_of(beliefs.encounter).tactics, weapon.armament
    readying = (armament.drawing or tactics.upkeep(beliefs.encounter, beliefs.who)) if armament.delay else None
    return tactics.has_action(beliefs.encounter, beliefs.who) and (readying is None or readying.then_move)


def take_cover(beliefs: Beliefs, routes: Routes | None = None, fires: bool = False) -> Manoeuvre | None:
    """For a shooter who is done shooting, a step or a stance that shows much less of it, if there is one."""
    profile, task = profile_of(beliefs.encounter, beliefs.who), beliefs.briefing.task
    if beliefs.bold or task == "go_to" or beliefs.who.riding is not None or not _shoots(beliefs, profile):
        return None
    routes = routes or Routes(beliefs.encounter, beliefs.who)
    plan = ShootingPositions(beliefs, routes, profile, fixed=task != "fight").shelter(fires)
    return None if plan is None or bodies.foes_met(beliefs.encounter, beliefs.who, plan.path) else plan


def _as_ordered(beliefs: Beliefs, routes: Routes, profile: ArmedSheet, attacks: bool) -> Manoeuvre | None:
    task, spot = beliefs.briefing.task, beliefs.briefing.spot
    if task == "hold":
        return _hold(beliefs, routes, profile)
    if task in ("guard", "go_to") and spot:
        return _keep_to(
            beliefs, routes, profile, spot, (GUARDED if task == "guard" else GOAL_RADIUS) * beliefs.who.size
        )
    if not beliefs.foes:
        return _to_patient(beliefs, routes) or searching.follow_noise(beliefs, routes)
    if system_of(beliefs.encounter).condition(beliefs.encounter, beliefs.who).army:
        return march(beliefs, routes, profile)
    others = {foe.floor for foe in beliefs.foes} - {beliefs.who.floor}
    return (
        (attacks and _to_throw(beliefs, routes, profile))
        or (_shoots(beliefs, profile) and ShootingPositions(beliefs, routes, profile).best(attacks))
        or close_in(beliefs, routes, profile, beliefs.foes)
        or routes.to_floors(others, "the foe is on another floor")
    )


def _to_throw(beliefs: Beliefs, routes: Routes, profile: ArmedSheet) -> Manoeuvre | None:
    """A walk to where an explosive can be thrown from outside its blast, if that is the best weapon it has."""
    if (found := explosive_for(beliefs, profile)) is None:
        return None
    weapon, foe = found
    clear = np.hypot(*(routes.positions.points - foe.at).T) > SAFE_FROM_BLAST * weapon.armament.blast
    allowed = clear & (routes.cost <= routes.allowance.free)
    plan = ShootingPositions(replace(beliefs, foes=[foe]), routes, weapon.profile, allowed).best()
    why = f"to throw the {weapon.armament.name.lower()} from a safe distance"
    return plan and replace(plan, why=plan.why and why, to_throw=True)


def _shoots(beliefs: Beliefs, profile: ArmedSheet) -> bool:
    return bool(beliefs.foes) and not profile.against(profile_of(beliefs.encounter, beliefs.foes[0])).melee


def _hold(beliefs: Beliefs, routes: Routes, profile: ArmedSheet) -> Manoeuvre:
    """It only takes the stance that serves best."""
    who = beliefs.who
    found = _shoots(beliefs, profile) and ShootingPositions(beliefs, routes, profile, fixed=True).best()
    return replace(found or Manoeuvre((who.at,), who.stance, next(iter(beliefs.foes), None)), why="told to hold")


def _keep_to(beliefs: Beliefs, routes: Routes, profile: ArmedSheet, spot: Spot, radius: float) -> Manoeuvre:
    """It makes for a spot, at a walk while it has someone to shoot at, and then fights from near it."""
    who, guarding = beliefs.who, beliefs.briefing.task == "guard"
    why = "told to guard this spot" if guarding else "told to get there"
    if who.floor != spot.floor or distances.apart(who, spot.at) > radius:
        shooting = _shoots(beliefs, profile) and any(perception.sees(beliefs.encounter, who, beliefs.foes[:1]))
        most = routes.allowance.free if shooting and guarding else np.inf
        found = routes.to_spot(spot, why, "to the post" if guarding else "towards the goal", most)
        return found or replace(_hold(beliefs, routes, profile), why="there is no way to get there")

    if _shoots(beliefs, profile):
        allowed = np.hypot(*(routes.positions.points - spot.at).T) <= radius
        found = ShootingPositions(beliefs, routes, profile, allowed).best()
    else:
        found = close_in(
            beliefs,
            routes,
            profile,
            [foe for foe in beliefs.foes if distances.apart(foe, spot.at) <= radius + who.size],
        )
    if found and distances.between(found.path[-1], spot.at) <= radius:
        return replace(found, why=found.why or why)
    return replace(_hold(beliefs, routes, profile), why=why)


def _to_patient(beliefs: Beliefs, routes: Routes) -> Manoeuvre | None:
    """With no foe about, it goes to a friend who needs aid."""
    who = beliefs.who
    for patient, order in patients(beliefs):
        shown = system_of(beliefs.encounter).preview(beliefs.encounter, order)
        if patient.floor == who.floor and (shown.chance or 0) >= 0.2:
            if distances.adjacent(beliefs.encounter, who, patient) and not shown.breaches:
                return Manoeuvre((who.at,), who.stance, patient)
            if path := routes.to_point(patient.at, who.size):
                return Manoeuvre(path, "standing", patient, f"{patient.name} needs aid")
    return None
