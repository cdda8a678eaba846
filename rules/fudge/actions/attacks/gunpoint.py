"""Gunpoint and standoffs (Firefight!): rolling to hit first, and firing later with that roll."""

from dataclasses import dataclass, replace

from rules.dice.asking import Choose, options
from rules.engine.handlers import Plan
from rules.engine.orders import Choice, Offer, Order, Preview, TargetPreview
from rules.fudge.actions.attacks.attack_sequence import square_up, with_bars_to_firing
from rules.fudge.actions.attacks.blows_and_shots import roll_to_hit
from rules.fudge.actions.handler import (
    FreeAction,
    FudgeAction,
    FudgePlan,
    FudgeSituation,
    fights_blow_by_blow,
    unless_refused,
)
from rules.fudge.combat import mishaps
from rules.fudge.combat.attack_plan import Attack, cannot_target, cannot_use, plan
from rules.fudge.combat.attack_roll import Result, contest, deliver
from rules.fudge.combat.hit_location import unrolled
from rules.fudge.combat.wielding import pinned
from rules.fudge.model.fight import (
    FudgeCombatant,
    FudgeEncounter,
    FudgeStep,
    Hold,
    combat_state,
    covered_by,
    covering,
    update_combat_state,
)
from rules.fudge.model.in_hand import is_empty, to_hand
from rules.fudge.model.traits import total
from rules.fudge.model.wounds import is_out
from rules.fudge.turn.initiative import initiative
from rules.model import view

GUNPOINT = "gunpoint"


@dataclass(frozen=True)
class HeldShot:
    """An attack that has already won its roll, and waits to be fired."""

    attack: Attack
    degree: int

    def fire(self, step: FudgeStep) -> None:
        """Hits with the held relative degree, and no new roll."""
        attack = self.attack
        update_combat_state(step, attack.who.id, hold=None)
        mishaps.expend(step, attack.who.id, attack.use, attack.target.at)
        deliver(step, attack, Result(self.degree, f"the held roll hits by {self.degree}"))


def _loaded_guns(encounter: FudgeEncounter, who: FudgeCombatant) -> list[str]:
    """The loaded guns and bows to hand, as values of the choice "weapon". The one in hand comes first."""
    rules, character = encounter.rules, who.character
    weapons = ((slot, rules.weapon_of(character.weapons[slot])) for slot in to_hand(character, rules))
    slots = [slot for slot, weapon in weapons if weapon.kind in ("gun", "bow") and not weapon.blast]
    loaded = (slot for slot in slots if not is_empty(rules, character.weapons[slot]))
    return [str(slot) for slot in sorted(loaded, key=lambda slot: slot != character.wielding)]


def _as_single_shot(order: Order, guns: list[str]) -> Order:
    asked = order.choices.get("weapon", "")
    return order.choosing(weapon=asked if asked in guns else guns[0], mode="single")


def _gun_choices(choices: tuple[Choice, ...], guns: list[str]) -> tuple[Choice, ...]:
    """An attack's choices, less the mode of fire and any weapon that is not a loaded gun."""
    kept = []
    for choice in choices:
        if choice.key == "weapon" and len(guns) > 1:
            kept.append(replace(choice, options=tuple(option for option in choice.options if option.value in guns)))
        elif choice.key not in ("weapon", "mode"):
            kept.append(choice)
    return tuple(kept)


def _plan_hold(situation: FudgeSituation) -> FudgePlan:
    guns = _loaded_guns(situation.encounter, situation.who)
    order = _as_single_shot(situation.order, guns)
    shown, attack = roll_to_hit(replace(situation, order=order), "Hold {} at gunpoint")
    notes = ("On a success, you may fire at any time and hit with this roll.",)
    shown = replace(shown, choices=_gun_choices(shown.choices, guns), chance_of="to hold", notes=notes)
    if attack is None:
        return Plan(shown)
    return unless_refused(with_bars_to_firing(situation, shown, attack.use), lambda step: _roll_to_hold(step, attack))


def _roll_to_hold(step: FudgeStep, attack: Attack) -> None:
    who, target, order = attack.who, attack.target, attack.order
    if not square_up(step, who.id, attack.use, order):
        return

    # Getting the drop on someone is an ordinary roll to hit.
    result = contest(step, plan(step.encounter, order))
    update_combat_state(step, who.id, fired=True, hold=None)
    if result is None:
        return
    if result.degree is None:
        text = f"{who.name} fails to get the drop on {target.name}: {result.words}."
        step.log("action", text, detail=result.detail, actor=who.id, act=f"{who.name} fails to get the drop")
        return

    # A success is held instead of fired. Two who hold each other are in a standoff.
    update_combat_state(step, who.id, hold=Hold(order=pinned(order, attack.use), degree=result.degree))
    standoff = any(holder.id == target.id for holder in covering(step.encounter, who.id))
    text = f"{who.name} holds {target.name} at gunpoint: {result.words}.{' A standoff!' if standoff else ''}"
    act, effect = f"{who.name} levels a weapon", f"{target.name} is held at gunpoint"
    step.log("action", text, detail=result.detail, actor=who.id, target=target.id, act=act, effect=effect)
    if not standoff:
        _offer_standoff(step, step[target.id], step[who.id])


def _offer_standoff(step: FudgeStep, who: FudgeCombatant, holder: FudgeCombatant) -> None:
    """Someone who has just been held may draw on the holder, given a gun and close enough initiative."""
    encounter, guns = step.encounter, _loaded_guns(step.encounter, who)
    state = combat_state(encounter, who.id)
    if not guns or state.hold or state.shooting_ended or is_out(who.character, encounter.rules):
        return
    if holder.hiding or not _is_quick_enough(encounter, who, holder):
        return

    attack = plan(encounter, _as_single_shot(Order(actor=who.id, action=GUNPOINT, target=holder.id), guns))
    question = f"Does {who.name} draw on {holder.name}, for a standoff?"
    if (
        not attack.obstacle
        and step.choose(Choose(question, options(still="Keep still", draw="Draw"), who.id)) == "draw"
    ):
        _roll_to_hold(step, attack)


def _is_quick_enough(encounter: FudgeEncounter, who: FudgeCombatant, holder: FudgeCombatant) -> bool:
    """Whether initiative is close enough for a standoff: held by someone Superb, Fair may draw and Mediocre may not."""
    behind = total(initiative(encounter, holder)) - total(initiative(encounter, who))
    return behind <= encounter.rules.gunplay.standoff_levels


def still_holds(encounter: FudgeEncounter, who: FudgeCombatant, hold: Hold) -> bool:
    """Whether a held roll lasts: both are still in the fight, on one floor, and the gun is loaded and to hand."""
    rules, target = encounter.rules, encounter.find(hold.order.target)
    if not rules.options.gunpoint or target is None or cannot_target(encounter, who, target) or who.character.army:
        return False
    armed = hold.order.choices.get("weapon", "") in _loaded_guns(encounter, who)
    return armed and not (is_out(who.character, rules) or is_out(target.character, rules))


def _held_shot(encounter: FudgeEncounter, who: int) -> HeldShot | None:
    hold = combat_state(encounter, who).hold
    if hold is None or not still_holds(encounter, encounter.combatant(who), hold):
        return None
    return HeldShot(plan(encounter, hold.order), hold.degree)


def ask_to_fire(step: FudgeStep, holder: FudgeCombatant, why: str, in_time: bool = False) -> HeldShot | None:
    """Asks whether a holder fires, and returns the shot if so.

    `in_time` is for a target who has just moved: the shot would come before they reach cover.
    """
    shot = _held_shot(step.encounter, holder.id)
    if shot is None or (shot.attack.obstacle and not in_time):
        return None
    question = Choose(f"{why} Does {holder.name} fire?", options(fire="Fire", hold="Hold fire"), holder.id)
    return shot if step.choose(question) == "fire" else None


def provoke(step: FudgeStep, who: int, order: Order | None) -> None:
    """Lets each holder fire first when the one they hold acts, or moves (`order` is then None)."""
    for holder in covering(step.encounter, who):
        # Someone quick enough gets away with it. An option allows that only for drawing into a standoff.
        drawing = order is not None and order.action == GUNPOINT and order.target == holder.id
        allowed = drawing or not step.encounter.rules.options.standoff_only
        if allowed and _is_quick_enough(step.encounter, step[who], holder):
            continue
        if shot := ask_to_fire(step, holder, f"{step[who].name} makes a move.", in_time=order is None):
            shot.fire(step)


def moved(step: FudgeStep, who: int) -> None:
    """Settles gunpoint after a move: holders may fire, and a roll is lost if its target is out of sight or range."""
    provoke(step, who, None)
    for holder in (step[who], *covering(step.encounter, who)):
        if (shot := _held_shot(step.encounter, holder.id)) and shot.attack.obstacle:
            update_combat_state(step, holder.id, hold=None)
            step.log("action", f"{holder.name} no longer has {shot.attack.target.name} at gunpoint.")


def _plan_fire_held(situation: FudgeSituation) -> FudgePlan:
    who = situation.who
    if (held := _held_shot(situation.encounter, who.id)) is None:
        return Plan(Preview("Fire", refusal=f"{who.name} holds nobody at gunpoint."))
    attack, degree = replace(held.attack, overrides=situation.order.overrides), held.degree

    def run(step: FudgeStep) -> None:
        # Whoever has the firer at gunpoint can pull the trigger at the same moment: that is what makes a standoff.
        answers = [ask_to_fire(step, holder, f"{who.name} fires.") for holder in covering(step.encounter, who.id)]
        for shot in (HeldShot(attack, degree), *filter(None, answers)):
            shot.fire(step)

    target, damage = attack.target, attack.damage(attack.called or unrolled(attack.open_to_it))
    shown = Preview(
        f"Fire at {target.name}",
        targets=(TargetPreview(target.id, target.name, 1.0, attack.ruled_line, (damage,), f"Hits by {degree}"),),
        chance=1.0,
        figures=(view.Line("fire", (who.at, target.at)),),
        breaches=(attack.obstacle,) if attack.obstacle else (),
        refusal=cannot_use(situation.rules, attack.use),
        button="Fire",
    )
    return unless_refused(shown, run)


def lower_weapon(step: FudgeStep, holder: FudgeCombatant) -> None:
    """Gives up a held roll."""
    update_combat_state(step, holder.id, hold=None)
    step.narrate(holder.id, "lowers the weapon")


def _plan_lower_weapon(situation: FudgeSituation) -> FudgePlan:
    return Plan(Preview("Lower the weapon", button="Lower"), lambda step: lower_weapon(step, situation.who))


def _can_hold(situation: FudgeSituation) -> bool:
    allowed = situation.rules.options.gunpoint and fights_blow_by_blow(situation)
    return allowed and bool(_loaded_guns(situation.encounter, situation.who))


def holds_someone(situation: FudgeSituation) -> bool:
    """Whether the actor has someone at gunpoint."""
    return covered_by(situation.encounter, situation.who.id) is not None


HOLD_AT_GUNPOINT = FudgeAction(
    Offer(
        GUNPOINT,
        "Hold at gunpoint",
        "target-account",
        "Roll to hit now, and fire when you choose.",
        "combatant",
        "Attack",
    ),
    _plan_hold,
    _can_hold,
)
FIRE_HELD = FreeAction(
    Offer("fire_held", "Fire held", "target-account", "Hit with the held roll, in turn or out."),
    _plan_fire_held,
    holds_someone,
)
LOWER_WEAPON = FreeAction(
    Offer("lower", "Lower the weapon", "arrow-down", "Give up the held roll.", group="Gunpoint", instant=True),
    _plan_lower_weapon,
    holds_someone,
)


def in_standoff(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether a combatant is in a standoff: following the levelled weapons from it leads back to it."""
    seen, held = set(), covered_by(encounter, who.id)
    while held and held.id not in seen:
        seen.add(held.id)
        held = covered_by(encounter, held.id)
    return who.id in seen


def figures(encounter: FudgeEncounter, floor: int) -> list[view.Figure]:
    """The lines on the map that show who holds whom. Two who hold each other share one line."""
    found: list[view.Figure] = []
    for who in encounter.on_floor(floor):
        if (held := covered_by(encounter, who.id)) and held.floor == floor:
            held_in_turn = covered_by(encounter, held.id)
            if not in_standoff(encounter, who):
                found.append(view.Line("hold", (who.at, held.at), "gunpoint"))
            elif not (held_in_turn and held_in_turn.id == who.id and held.id < who.id):
                found.append(view.Line("standoff", (who.at, held.at), "standoff"))
    return found
