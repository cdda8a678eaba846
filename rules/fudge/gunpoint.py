"""Holding someone at gunpoint, and drawing into a standoff."""

from dataclasses import replace

from rules import view
from rules.asking import Choose, options
from rules.fudge import mishaps
from rules.fudge.attack_orders import card, fights_blow_by_blow, square_up
from rules.fudge.attack_plan import Attack, cannot_target, cannot_use, plan
from rules.fudge.attack_roll import Result, contest, deliver
from rules.fudge.fight import Fighter, Fray, Hold, Play, covered_by, covering, footing, refoot
from rules.fudge.initiative import initiative
from rules.fudge.offer_handler import Handler, free
from rules.fudge.traits import total
from rules.fudge.wielding import is_empty, pinned, to_hand, use_for
from rules.fudge.wounds import is_out
from rules.orders import Offer, Order, Preview, Prospect

COVER = "gunpoint"


def _guns(encounter: Fray, who: Fighter) -> list[int]:
    """The loaded guns and bows to hand, the one in hand first."""
    rules, character = encounter.rules, who.character
    weapons = ((slot, rules.weapon_of(character.weapons[slot])) for slot in to_hand(character, rules))
    slots = [slot for slot, weapon in weapons if weapon.kind in ("gun", "bow") and not weapon.blast]
    loaded = (slot for slot in slots if not is_empty(rules, character.weapons[slot]))
    return sorted(loaded, key=lambda slot: slot != character.wielding)


def _levelled(encounter: Fray, who: Fighter, order: Order) -> Order:
    slots = [str(slot) for slot in _guns(encounter, who)]
    asked = order.choices.get("weapon", "")
    return order.choosing(weapon=asked if asked in slots else next(iter(slots), ""), mode="single")


def still_holds(encounter: Fray, who: Fighter, hold: Hold) -> bool:
    rules, target = encounter.rules, encounter.find(hold.order.target)
    if not rules.options.gunpoint or target is None or cannot_target(who, target) or who.character.army:
        return False
    armed = hold.order.choices.get("weapon", "") in map(str, _guns(encounter, who))
    return armed and not (is_out(who.character, rules) or is_out(target.character, rules))


def _quick_enough(encounter: Fray, who: Fighter, holder: Fighter) -> bool:
    behind = total(initiative(encounter, holder)) - total(initiative(encounter, who))
    return behind <= encounter.rules.gunplay.standoff_levels


def _cover_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    order = _levelled(encounter, who, order)
    shown = card(encounter, who, order, "Hold {} at gunpoint")
    guns = set(map(str, _guns(encounter, who)))
    choices = [
        replace(each, options=tuple(option for option in each.options if option.value in guns))
        if each.key == "weapon"
        else each
        for each in shown.choices
        if each.key != "mode" and (each.key != "weapon" or len(guns) > 1)
    ]
    note = "On a success, you may fire at any time and hit with this roll."
    return replace(shown, choices=tuple(choices), chance_of="to hold", notes=(note,))


def _cover(step: Play, who: Fighter, order: Order) -> None:
    order = _levelled(step.encounter, who, order)
    use, target = use_for(step.encounter, who, order), step.encounter.combatant(order.target)
    if not square_up(step, who.id, use, order):
        return
    result = contest(step, plan(step.encounter, order))
    refoot(step, who.id, fired=True, hold=None)
    if result is None:
        return
    if result.degree is None:
        text = f"{who.name} fails to get the drop on {target.name}: {result.words}."
        step.tell("action", text, detail=result.detail, actor=who.id, act=f"{who.name} fails to get the drop")
        return
    refoot(step, who.id, hold=Hold(order=pinned(order, use), degree=result.degree))
    standoff = any(each.id == target.id for each in covering(step.encounter, who.id))
    text = f"{who.name} holds {target.name} at gunpoint: {result.words}.{' A standoff!' if standoff else ''}"
    act, effect = f"{who.name} levels a weapon", f"{target.name} is held at gunpoint"
    step.tell("action", text, detail=result.detail, actor=who.id, target=target.id, act=act, effect=effect)
    if not standoff:
        _offer_standoff(step, step[target.id], step[who.id])


def _offer_standoff(step: Play, who: Fighter, holder: Fighter) -> None:
    encounter = step.encounter
    back = _levelled(encounter, who, Order(actor=who.id, action=COVER, target=holder.id))
    able = _guns(encounter, who) and not footing(encounter, who.id).hold and not is_out(who.character, encounter.rules)
    if able and _quick_enough(encounter, who, holder) and not holder.hiding and not plan(encounter, back).obstacle:
        question = f"Does {who.name} draw on {holder.name}, for a standoff?"
        if step.choose(Choose(question, options(still="Keep still", draw="Draw"), who.id)) == "draw":
            _cover(step, who, back)


def _held_attack(encounter: Fray, who: int) -> tuple[Attack, Hold] | None:
    hold = footing(encounter, who).hold
    if hold is None or not still_holds(encounter, encounter.combatant(who), hold):
        return None
    return plan(encounter, hold.order), hold


def shoot(step: Play, attack: Attack, hold: Hold) -> None:
    refoot(step, attack.who.id, hold=None)
    mishaps.expend(step, attack.who.id, attack.use, attack.target.at)
    deliver(step, attack, Result(hold.degree, f"the held roll hits by {hold.degree}"))


def wants_to_fire(step: Play, holder: Fighter, why: str, in_time: bool = False) -> tuple[Attack, Hold] | None:
    """`in_time` is for a target who has just moved: the shot would come before they reach cover."""
    held = _held_attack(step.encounter, holder.id)
    if held is None or (held[0].obstacle and not in_time):
        return None
    question = Choose(f"{why} Does {holder.name} fire?", options(fire="Fire", hold="Hold fire"), holder.id)
    return held if step.choose(question) == "fire" else None


def provoke(step: Play, who: int, order: Order | None) -> None:
    """One who is held moves (no order) or acts: each holder may fire first, unless the one held is quick enough."""
    for holder in covering(step.encounter, who):
        drawing = order is not None and order.action == COVER and order.target == holder.id
        allowed = drawing or not step.encounter.rules.options.standoff_only
        safe = allowed and _quick_enough(step.encounter, step[who], holder)
        if not safe and (held := wants_to_fire(step, holder, f"{step[who].name} makes a move.", order is None)):
            shoot(step, *held)


def moved(step: Play, who: int) -> None:
    """A held roll is lost once a move has taken the target out of sight or range."""
    provoke(step, who, None)
    for holder in (step[who], *covering(step.encounter, who)):
        if (held := _held_attack(step.encounter, holder.id)) and held[0].obstacle:
            refoot(step, holder.id, hold=None)
            step.tell("action", f"{holder.name} no longer has {held[0].target.name} at gunpoint.")


def _fire_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    if (held := _held_attack(encounter, who.id)) is None:
        return Preview("Fire", refusal=f"{who.name} holds nobody at gunpoint.")
    attack, hold = replace(held[0], overrides=order.overrides), held[1]
    damage = attack.damage(attack.called or "torso")
    return Preview(
        f"Fire at {attack.target.name}",
        prospects=(
            Prospect(attack.target.id, attack.target.name, 1.0, attack.line, (damage,), f"Hits by {hold.degree}"),
        ),
        chance=1.0,
        figures=(view.Line("fire", (who.at, attack.target.at)),),
        breaches=(attack.obstacle,) if attack.obstacle else (),
        refusal=cannot_use(encounter.rules, attack.use),
        button="Fire",
    )


def _fire(step: Play, who: Fighter, order: Order) -> None:
    if held := _held_attack(step.encounter, who.id):
        # Whoever has the firer at gunpoint can pull the trigger at the same moment: that is what makes a standoff.
        answers = [wants_to_fire(step, each, f"{who.name} fires.") for each in covering(step.encounter, who.id)]
        shoot(step, replace(held[0], overrides=order.overrides), held[1])
        for answer in filter(None, answers):
            shoot(step, *answer)


def lower(step: Play, holder: Fighter) -> None:
    refoot(step, holder.id, hold=None)
    step.narrate(holder.id, "lowers the weapon")


def in_standoff(encounter: Fray, who: Fighter) -> bool:
    """Whether following the levelled weapons from this one leads back to it."""
    seen, held = set(), covered_by(encounter, who.id)
    while held and held.id not in seen:
        seen.add(held.id)
        held = covered_by(encounter, held.id)
    return who.id in seen


def figures(encounter: Fray, floor: int) -> list[view.Figure]:
    found: list[view.Figure] = []
    for who in encounter.on_floor(floor):
        if (held := covered_by(encounter, who.id)) and held.floor == floor:
            back = covered_by(encounter, held.id)
            if not in_standoff(encounter, who):
                found.append(view.Line("hold", (who.at, held.at), "gunpoint"))
            elif not (back and back.id == who.id and held.id < who.id):
                found.append(view.Line("standoff", (who.at, held.at), "standoff"))
    return found


def holds(encounter: Fray, who: Fighter) -> bool:
    return covered_by(encounter, who.id) is not None


HANDLERS = (
    Handler(
        Offer(
            COVER,
            "Hold at gunpoint",
            "target-account",
            "Roll to hit now, and fire when you choose.",
            "combatant",
            "Attack",
        ),
        _cover_preview,
        _cover,
        lambda encounter, who: fights_blow_by_blow(encounter, who) and bool(_guns(encounter, who)),
        "gunpoint",
    ),
    *free(
        Handler(
            Offer("fire_held", "Fire held", "target-account", "Hit with the held roll, in turn or out."),
            _fire_preview,
            _fire,
            holds,
        ),
        Handler(
            Offer("lower", "Lower the weapon", "arrow-down", "Give up the held roll.", group="Gunpoint", instant=True),
            lambda encounter, who, order: Preview("Lower the weapon", button="Lower"),
            lambda step, who, order: lower(step, who),
            holds,
        ),
    ),
)
