"""Declared attacks land together: nobody is hindered by a wound taken at the same moment."""

from collections.abc import Mapping, Sequence

from rules.dice.notation import Rolled
from rules.engine.handlers import floor_aimed_at
from rules.fudge.combat import blasts, mishaps, spraying
from rules.fudge.combat.attack_plan import Attack, cannot_fire_again, cannot_target, cannot_use, plan
from rules.fudge.combat.attack_roll import contest, deliver
from rules.fudge.combat.wielding import pinned, use_for
from rules.fudge.model.fight import (
    Declared,
    FudgeCombatant,
    FudgeEncounter,
    FudgeStep,
    combat_state,
    update_combat_state,
    with_combat_state,
)
from rules.fudge.model.wounds import is_out
from rules.model.view import Figure, Line, ShapeFigure


def _as_they_were(encounter: FudgeEncounter, before: FudgeEncounter, declared: Declared) -> FudgeEncounter:
    """Everyone as before the first attack landed, but the attacker with the ammunition that is really left."""
    who = before.combatant(declared.order.actor)
    armed = who.but(character=who.character.but(weapons=encounter.combatant(who.id).character.weapons))
    now = combat_state(encounter, who.id)
    return with_combat_state(
        before.with_combatants(armed), who.id, moved=declared.moved, fired=now.fired, shooting_ended=now.shooting_ended
    )


def _planned(encounter: FudgeEncounter, declared: Declared) -> Attack | blasts.Lob | str:
    """The declared attack as it would be made in this encounter, or why it can no longer be made."""
    order = declared.order
    who = encounter.combatant(order.actor)
    use = use_for(encounter, who, order)
    if str(use.slot) != order.choices.get("weapon") or cannot_use(encounter.rules, use) or who.character.army:
        return "The weapon is not ready."
    if (ended := cannot_fire_again(encounter, who, use)) and not declared.overruled:
        return ended
    if order.point and use.weapon.blast:
        attack: Attack | blasts.Lob = blasts.plan(encounter, order, order.point)
    elif cannot_target(encounter, who, encounter.find(order.target)):
        return "The target is gone."
    else:
        attack = plan(encounter, order)

    # What the GM allowed when it was declared stays allowed.
    if attack.obstacle and not declared.overruled:
        return attack.obstacle
    return attack


def figures(encounter: FudgeEncounter, who: FudgeCombatant) -> list[Figure]:
    """The lines and templates of a combatant's declared attacks. Each follows its target until it lands."""
    found: list[Figure] = []
    for order in (declared.order for declared in combat_state(encounter, who.id).declared):
        use, target = use_for(encounter, who, order), encounter.find(order.target)
        if order.point and use.weapon.blast:
            blast = blasts.template(encounter, who, use, order.point, floor_aimed_at(encounter, order))
            found += [ShapeFigure("template", blast), Line("fire", (who.at, order.point))]
        elif target and not cannot_target(encounter, who, target):
            if use.spray:
                found.append(ShapeFigure("template", spraying.template(plan(encounter, order))))
            found.append(Line("fire", (who.at, target.at)))
    return found


def _with_replies(step: FudgeStep, due: Sequence[Declared]) -> list[Declared]:
    """The attacks that are due, and a blow in return from each who is attacked in melee and has done nothing else."""
    found = list(due)
    for declared in due:
        attack = _planned(step.encounter, declared)
        if isinstance(attack, Attack) and (reply := attack.defence.reply):
            target = attack.target
            if not combat_state(step.encounter, target.id).declared:
                found.append(Declared(order=pinned(reply, use_for(step.encounter, target, reply))))
                update_combat_state(step, target.id, declared=(found[-1],))
    return found


def _one_roll_each(step: FudgeStep, due: Sequence[Declared]) -> tuple[dict[int, Rolled], dict[int, Attack]]:
    """The roll of each who trades blows, and the attack that it is for."""
    attacks: dict[int, Attack] = {}
    for declared in due:
        attack = _planned(step.encounter, declared)
        if isinstance(attack, Attack) and attack.use.melee:
            attacks.setdefault(attack.who.id, attack)
    asked = (attack.risk.rolls(attack.who, attack.check.total)[0] for attack in attacks.values())
    rolls = step.roll_together(*asked)
    return dict(zip(attacks, rolls, strict=True)), attacks


def _land(step: FudgeStep, attack: Attack, own: Rolled | None, shared: Mapping[int, Rolled], answered: bool) -> None:
    """Rolls and delivers one attack. The loser's half of an exchange that is `answered` already is not logged."""
    if result := contest(step, attack, own, shared):
        mishaps.expend(step, attack.who.id, attack.use, attack.target.at)
        if result.degree is not None or not answered:
            deliver(step, attack, result)


def land_together(step: FudgeStep, due: Sequence[Declared]) -> None:
    """Carries out the attacks of all who act at the same moment."""
    rules = step.encounter.rules
    actors = {declared.order.actor for declared in due}
    due = _with_replies(step, [declared for declared in due if not is_out(step[declared.order.actor].character, rules)])

    # Simultaneous rounds (Fudge SRD): each fighter in melee rolls once, for both attack and defence.
    shared, first_blows = _one_roll_each(step, due)
    results = {who: attack.check.total + shared[who].total for who, attack in first_blows.items()}

    # Every attack is made as things stood before the first. The best comes first, so that the log tells of winners.
    before, unused = step.encounter, dict(shared)
    exchanges_told: set[tuple[int, int]] = set()
    for declared in sorted(due, key=lambda declared: -results.get(declared.order.actor, 0)):
        who = step[declared.order.actor]
        attack = _planned(_as_they_were(step.encounter, before, declared), declared)
        if isinstance(attack, str):
            step.log("action", f"{who.name}'s attack is lost. {attack}", actor=who.id)
        elif isinstance(attack, Attack):
            own = unused.pop(who.id, None) if attack.use.melee else None
            is_exchange = bool(own and attack.defence.reply)
            _land(step, attack, own, shared, answered=is_exchange and (attack.target.id, who.id) in exchanges_told)
            if is_exchange:
                exchanges_told.add((who.id, attack.target.id))
        else:
            blasts.explode(step, attack)

    for actor in actors | {declared.order.actor for declared in due}:
        update_combat_state(step, actor, declared=())
