"""Declared attacks land together: nobody is hindered by a wound taken at the same moment."""

from collections.abc import Mapping, Sequence

from rules import fire_areas
from rules.dice import Rolled
from rules.fudge import blasts, mishaps, spraying
from rules.fudge.attack_plan import Attack, cannot_target, cannot_use, plan
from rules.fudge.attack_roll import contest, deliver
from rules.fudge.fight import Declared, Fighter, Fray, Play, footing, refoot, refooted
from rules.fudge.traits import roll_for
from rules.fudge.wielding import pinned, use_for
from rules.fudge.wounds import is_out
from rules.view import Figure, Line, Shape


def _as_they_were(now: Fray, before: Fray, declared: Declared) -> Fray:
    """Everyone as before the first attack landed, but the attacker with the ammunition that is really left."""
    who = before.combatant(declared.order.actor)
    armed = who.but(character=who.character.but(weapons=now.combatant(who.id).character.weapons))
    fired = footing(now, who.id).fired
    return refooted(before.with_combatants(armed), who.id, moved=declared.moved, fired=fired)


def _planned(encounter: Fray, declared: Declared) -> Attack | blasts.Lob | str:
    """Or why it can no longer be made."""
    order = declared.order
    who = encounter.combatant(order.actor)
    use = use_for(encounter, who, order)
    if str(use.slot) != order.choices.get("weapon") or cannot_use(encounter.rules, use) or who.character.army:
        return "The weapon is not ready."
    if order.point and use.weapon.blast:
        attack: Attack | blasts.Lob = blasts.plan(encounter, order, order.point)
    elif cannot_target(who, encounter.find(order.target)):
        return "The target is gone."
    else:
        attack = plan(encounter, order)
    return attack if declared.overruled else attack.obstacle or attack


def figures(encounter: Fray, who: Fighter) -> list[Figure]:
    """Each follows its target, who is found wherever the attack lands."""
    found: list[Figure] = []
    for order in (each.order for each in footing(encounter, who.id).declared):
        use, target = use_for(encounter, who, order), encounter.find(order.target)
        if order.point and use.weapon.blast:
            blast = fire_areas.blast(encounter, who, order.point, use.weapon.blast)
            found += [Shape("template", blast), Line("fire", (who.at, order.point))]
        elif target and not cannot_target(who, target):
            found += [Shape("template", spraying.template(plan(encounter, order)))] if use.spray else []
            found.append(Line("fire", (who.at, target.at)))
    return found


def _with_replies(step: Play, due: Sequence[Declared]) -> list[Declared]:
    """Whoever is attacked in melee and has done nothing else fights back."""
    found = list(due)
    for declared in due:
        attack = _planned(step.encounter, declared)
        if isinstance(attack, Attack) and (reply := attack.defence.reply):
            target = attack.target
            if not footing(step.encounter, target.id).declared:
                found.append(Declared(order=pinned(reply, use_for(step.encounter, target, reply))))
                refoot(step, target.id, declared=(found[-1],))
    return found


def _one_roll_each(step: Play, due: Sequence[Declared]) -> tuple[dict[int, Rolled], dict[int, Attack]]:
    """The roll of each who trades blows, and the attack that it is for."""
    attacks: dict[int, Attack] = {}
    for declared in due:
        attack = _planned(step.encounter, declared)
        if isinstance(attack, Attack) and attack.use.melee:
            attacks.setdefault(attack.who.id, attack)
    rolls = step.roll_together(*(roll_for(each.who, "attack") for each in attacks.values()))
    return dict(zip(attacks, rolls, strict=True)), attacks


def _land(step: Play, attack: Attack, own: Rolled | None, shared: Mapping[int, Rolled], answered: bool) -> None:
    """The loser's half of an exchange that has been told already needs no line of its own."""
    if result := contest(step, attack, own, shared):
        mishaps.expend(step, attack.who.id, attack.use, attack.target.at)
        if result.degree is not None or not answered:
            deliver(step, attack, result)


def land_together(step: Play, due: Sequence[Declared]) -> None:
    rules = step.encounter.rules
    actors = {each.order.actor for each in due}
    due = _with_replies(step, [each for each in due if not is_out(step[each.order.actor].character, rules)])
    shared, firsts = _one_roll_each(step, due)
    before, unused = step.encounter, dict(shared)
    told: set[tuple[int, int]] = set()
    results = {who: attack.check.total + shared[who].total for who, attack in firsts.items()}
    for declared in sorted(due, key=lambda each: -results.get(each.order.actor, 0)):
        who = step[declared.order.actor]
        attack = _planned(_as_they_were(step.encounter, before, declared), declared)
        if isinstance(attack, str):
            step.tell("action", f"{who.name}'s attack is lost. {attack}", actor=who.id)
        elif isinstance(attack, Attack):
            own = unused.pop(who.id, None) if attack.use.melee else None
            _land(step, attack, own, shared, bool(own and attack.defence.reply) and (attack.target.id, who.id) in told)
            if own and attack.defence.reply:
                told.add((who.id, attack.target.id))
        else:
            blasts.explode(step, attack)
    for actor in actors | {each.order.actor for each in due}:
        refoot(step, actor, declared=())
