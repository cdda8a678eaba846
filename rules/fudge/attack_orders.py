"""The attack card, and carrying an attack out or declaring it."""

from dataclasses import replace

from rules import ground, view
from rules.fudge import blasts, mishaps, spraying
from rules.fudge.attack_odds import hit_chance, hits, reaction_check
from rules.fudge.attack_plan import Attack, cannot_target, cannot_use, plan
from rules.fudge.attack_roll import strike
from rules.fudge.blanks import risk_of, risks_shown
from rules.fudge.defence import ATTACK
from rules.fudge.fight import Declared, Fighter, Fray, Play, footing, pacing, refoot, refooted
from rules.fudge.hit_location import by_table, margin_needed
from rules.fudge.ladder import rated, word
from rules.fudge.offence import own_reasons
from rules.fudge.offer_handler import Handler, any_person, other
from rules.fudge.suppression import dares_to_fire
from rules.fudge.traits import HOPELESS, hopeless
from rules.fudge.turn_order import moments, present
from rules.fudge.wielding import UNARMED, Use, pinned, to_hand, use_for
from rules.fudge.wounds import is_out, one_shot
from rules.modifiers import Check
from rules.odds import chance
from rules.orders import Offer, Order, Preview, Prospect

BLAST = "blast"


def must_declare(encounter: Fray, who: Fighter) -> bool:
    """Whether a foe acts at the same moment, so that neither may strike the other down first."""
    now = present(moments(encounter))
    if now is None or who.id not in now.waiting or len(now.turns) == 1:
        return False
    foes = (each for each in now.turns if not encounter.allied(who, encounter.combatant(each)))
    simultaneous = pacing(encounter) == "simultaneous"
    return any(simultaneous or each in now.waiting or footing(encounter, each).declared for each in foes)


def _target_checks(attack: Attack) -> list[Check]:
    checks = [attack.defence.check]
    if attack.reaction in ("dodge", "parry"):
        checks.append(reaction_check(attack, attack.reaction))
    return [attack.notice, *checks, attack.caught_out.check] if attack.notice else checks


def _where(attack: Attack) -> str:
    line = attack.line
    words = (f"{line.distance:.1f} m", f"{word(attack.band)} distance", ground.behind_what(line))
    return ", ".join(filter(None, (*words, "from behind" if line.from_behind else "")))


def _title(use: Use) -> str:
    return "Attack {}" if use.melee else "Throw at {}" if use.thrown else "Shoot {}"


def _risks(attack: Attack) -> tuple[tuple[str, float], ...]:
    risks, reply = risks_shown(attack.risk), attack.defence.reply
    if attack.obstacle:
        return risks
    if attack.called and not by_table(attack):
        needed = margin_needed(attack.encounter.rules, attack.called)
        risks += (("Lands where called", chance(hits(attack), lambda hit: hit is not None and hit[0] >= needed)),)
    if reply and reply.target == attack.who.id:
        declared = (Declared(order=pinned(attack.order, attack.use)),)
        traded = refooted(attack.encounter, attack.who.id, declared=declared, tactic=attack.use.tactic)
        risks += ((f"{attack.target.name} hits instead", hit_chance(plan(traded, reply.choosing(alertness="aware")))),)
    return risks


def _notes(attack: Attack) -> tuple[str, ...]:
    rules, target = attack.encounter.rules, attack.target
    notes = (
        (hopeless(attack.check), HOPELESS),
        (
            hopeless(attack.defence.check),
            f"{target.name} took too many actions to defend. Meet {word(attack.defence.bar.level)}.",
        ),
        (is_out(target.character, rules), f"{target.name} is already out of the fight."),
        (one_shot(target.character, rules), "A minor character: any hit puts them out."),
        (attack.reaction == "ask", f"The odds are with no defence. {target.name} may give up a turn for one."),
        (footing(attack.encounter, attack.who.id).hold, "A new attack gives up the held roll. Fire held uses it."),
        (by_table(attack), "After a hit, one die: + you name the place, 0 the defender does, − a miss."),
        (attack.use.spray and not target.character.minor, "Spraying is meant for minor characters."),
    )
    return tuple(text for holds, text in notes if holds)


def card(encounter: Fray, who: Fighter, order: Order, title: str = "") -> Preview:
    """What any roll to hit someone shows. One with a title of its own, such as "Grab {}", does no damage."""
    target = other(encounter, order)
    if (refusal := cannot_target(who, target)) or target is None:
        use = use_for(encounter, who, order)
        check = rated(ATTACK, "Attack", order.overrides, *own_reasons(encounter, who, use, None))
        risks = risks_shown(risk_of(encounter, who, use))
        return Preview(title.format("someone") or use.weapon.name, use.choices, (check,), risks=risks, refusal=refusal)
    attack = plan(encounter, order)
    odds, checks = None if attack.obstacle else hit_chance(attack), _target_checks(attack)
    if not (title or one_shot(target.character, encounter.rules)):
        checks.append(attack.damage(attack.called or "torso"))
    first = Prospect(
        target.id, target.name, odds, attack.ruled_line, tuple(checks), _where(attack), encounter.allied(who, target)
    )
    others = (
        Prospect(each.id, each.name, hit_chance(attack, pluses), line, note=f"Hit with {pluses} + on the volley dice")
        for pluses, (each, line) in enumerate(spraying.others_caught(attack), 1)
    )
    spray = (view.Shape("template", spraying.template(attack)),) if attack.use.spray else ()
    return Preview(
        (title or _title(attack.use)).format(target.name),
        attack.choices,
        (attack.check,),
        (first, *others),
        odds,
        risks=_risks(attack),
        notes=_notes(attack),
        figures=(*spray, view.Line("fire", (who.at, target.at))),
        breaches=(attack.obstacle,) if attack.obstacle else (),
        refusal=cannot_use(encounter.rules, attack.use),
    )


def _with_explosive(encounter: Fray, who: Fighter, order: Order) -> Order:
    """An order to blast a spot reaches for an explosive, if none is in hand."""
    if order.action != BLAST or "weapon" in order.choices or use_for(encounter, who, order).weapon.blast:
        return order
    return order.choosing(weapon=str(next(iter(_explosives(encounter, who)), "")))


def _explosives(encounter: Fray, who: Fighter) -> list[int]:
    rules, character = encounter.rules, who.character
    return [slot for slot in to_hand(character, rules) if rules.weapon_of(character.weapons[slot]).blast]


def _preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    order = _with_explosive(encounter, who, order)
    target = other(encounter, order)
    explosive = order.action == BLAST or (
        use_for(encounter, who, order).weapon.blast and not cannot_target(who, target)
    )
    shown = blasts.preview(encounter, who, order) if explosive else card(encounter, who, order)
    if not must_declare(encounter, who):
        return shown
    return replace(shown, button="Declare", notes=(*shown.notes, "It lands once all who act now have chosen."))


def _declare(step: Play, who: Fighter, order: Order, overruled: bool) -> None:
    standing, target = footing(step.encounter, who.id), step.encounter.find(order.target)
    declared = Declared(order=order, turn=standing.gone, moved=standing.moved, overruled=overruled)
    refoot(step, who.id, declared=(*standing.declared, declared))
    step.tell("action", f"{who.name} declares an attack{f' on {target.name}' if target else ''}.", actor=who.id)


def _worked_out(encounter: Fray, order: Order) -> Attack | blasts.Lob:
    spot = blasts.spot_of(encounter, order)
    if spot and use_for(encounter, encounter.combatant(order.actor), order).weapon.blast:
        return blasts.plan(encounter, order, spot)
    return plan(encounter, order)


def square_up(step: Play, who: int, use: Use, order: Order) -> bool:
    """Turns to the target with the weapon in hand. False if suppression stops the attack first."""
    if not use.melee and not dares_to_fire(step, who):
        return False
    if use.slot not in (UNARMED, *to_hand(step[who].character, step.encounter.rules)):
        return False
    if spot := blasts.spot_of(step.encounter, order):
        step.face(who, spot)
    mishaps.take_up(step, who, use)
    if use.melee:
        refoot(step, who, tactic=use.tactic)
    return True


def _perform(step: Play, who: Fighter, order: Order) -> None:
    order = _with_explosive(step.encounter, who, order)
    intended = _worked_out(step.encounter, order)
    order = pinned(order, intended.use)
    if not square_up(step, who.id, intended.use, order):
        return
    if footing(step.encounter, who.id).hold:
        refoot(step, who.id, hold=None)
    if must_declare(step.encounter, who):
        fixed = order.but(point=intended.spot) if isinstance(intended, blasts.Lob) else order
        _declare(step, who, fixed, bool(intended.obstacle))
    elif isinstance(attack := _worked_out(step.encounter, order), Attack):
        strike(step, attack)
    else:
        blasts.explode(step, attack)


def fights_blow_by_blow(encounter: Fray, who: Fighter) -> bool:
    return any_person(encounter, who) and pacing(encounter) != "story"


STRIKE = Handler(
    Offer(ATTACK, "Attack", "sword", "Attack someone with the weapon in hand.", "combatant"),
    _preview,
    _perform,
    fights_blow_by_blow,
)
LOB = Handler(
    Offer(BLAST, "Blast a spot", "bomb", "Land an explosive on a spot.", "point", "Attack"),
    _preview,
    _perform,
    lambda encounter, who: fights_blow_by_blow(encounter, who) and bool(_explosives(encounter, who)),
)
