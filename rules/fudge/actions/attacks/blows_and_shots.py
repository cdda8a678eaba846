"""Attacking someone: a blow, a shot or a throw, and its card. The roll itself is worked out in `combat/`."""

from dataclasses import replace

from maps.base.words import listed
from rules.battlefield import perception
from rules.battlefield.destruction.breakage import notes_on_panes
from rules.dice.modifiers import Check
from rules.dice.odds import chance
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Order, Preview, TargetPreview
from rules.fudge.actions.attacks.attack_sequence import plan_sequence, with_declaring
from rules.fudge.actions.attacks.grenades import plan_blast
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, fights_blow_by_blow
from rules.fudge.combat import bystanders, spraying
from rules.fudge.combat.attack_odds import hit_chance, hits, reaction_check
from rules.fudge.combat.attack_plan import Attack, cannot_target, cannot_use, plan
from rules.fudge.combat.attack_roll import strike
from rules.fudge.combat.awareness import is_aware_of
from rules.fudge.combat.blanks import risk_of, risks_shown
from rules.fudge.combat.defence import ATTACK
from rules.fudge.combat.hit_location import by_table, margin_needed, unrolled
from rules.fudge.combat.offence import own_reasons
from rules.fudge.combat.wielding import Use, pinned, use_for
from rules.fudge.model.fight import Declared, FudgeStep, combat_state, with_combat_state
from rules.fudge.model.in_hand import weapon_in_hand
from rules.fudge.model.ladder import rated, word
from rules.fudge.model.traits import HOPELESS, hopeless
from rules.fudge.model.wounds import is_out, one_shot
from rules.model import view

_LABELS_AND_ICONS = {"gun": ("Shoot", "pistol"), "bow": ("Shoot", "bow-arrow"), "thrown": ("Throw", "shuriken")}


def _plan_attack(situation: FudgeSituation) -> FudgePlan:
    # Explosives (house): an attack with one is aimed at the spot where the target stands.
    explosive = use_for(situation.encounter, situation.who, situation.order).weapon.blast
    if explosive and not cannot_target(situation.encounter, situation.who, situation.other):
        return plan_blast(situation)

    shown, attack = roll_to_hit(situation)
    if attack is None:
        return Plan(with_declaring(situation, shown))

    def land(step: FudgeStep, settled: Order) -> None:
        strike(step, plan(step.encounter, settled))

    return plan_sequence(situation, shown, attack, land)


def _named_for_the_weapon(situation: FudgeSituation, offer: Offer) -> Offer:
    wording = _LABELS_AND_ICONS.get(weapon_in_hand(situation.character, situation.rules).kind)
    return replace(offer, label=wording[0], icon=wording[1]) if wording else offer


STRIKE = FudgeAction(
    Offer(ATTACK, "Attack", "sword", "Attack someone with the weapon in hand.", "combatant"),
    _plan_attack,
    fights_blow_by_blow,
    _named_for_the_weapon,
)


def roll_to_hit(situation: FudgeSituation, title: str = "") -> tuple[Preview, Attack | None]:
    """The card for any roll to hit someone, and the attack that it shows, which is None until there is a target.

    A roll with a title of its own, such as "Grab {}", does no damage.
    """
    if refusal := cannot_target(situation.encounter, situation.who, situation.other):
        return _card_with_no_target(situation, title, refusal), None

    attack = plan(situation.encounter, situation.order)
    spray = (view.ShapeFigure("template", spraying.template(attack)),) if attack.use.spray else ()
    shown = Preview(
        (title or _title(attack.use)).format(attack.target.name),
        attack.choices,
        (attack.check,),
        figures=(*spray, view.Line("fire", (attack.who.at, attack.target.at))),
        breaches=(attack.obstacle,) if attack.obstacle else (),
        refusal=cannot_use(situation.rules, attack.use),
    )
    if situation.on_the_card:
        odds = None if attack.obstacle else hit_chance(attack)
        targets = _targets(attack, odds, wounds=not title)
        shown = replace(shown, targets=targets, chance=odds, risks=_risks(attack), notes=_notes(attack))
        if not (title or attack.obstacle):
            notes = (*shown.notes, *notes_on_panes(bystanders.panes(attack)))
            shown = replace(shown, notes=notes, bystanders=bystanders.previews(attack))
    return shown, attack


def _card_with_no_target(situation: FudgeSituation, title: str, refusal: str) -> Preview:
    encounter, who, order = situation.encounter, situation.who, situation.order
    use = use_for(encounter, who, order)
    check = rated(ATTACK, "Attack", order.overrides, *own_reasons(encounter, who, use, None))
    risks = risks_shown(risk_of(encounter, who, use))
    return Preview(title.format("someone") or use.weapon.name, use.choices, (check,), risks=risks, refusal=refusal)


def _title(use: Use) -> str:
    if use.melee:
        return "Attack {}"
    return "Throw at {}" if use.thrown else "Shoot {}"


def _targets(attack: Attack, odds: float | None, wounds: bool) -> tuple[TargetPreview, ...]:
    encounter, target, checks = attack.encounter, attack.target, _defence_checks(attack)

    # Minor characters (Firefight!): any hit puts one out, so there is no damage to show.
    if wounds and not one_shot(target.character, encounter.rules):
        checks.append(attack.damage(attack.called or unrolled(attack.open_to_it)))
    friend = encounter.allied(attack.who, target)
    line, through = attack.ruled_line, attack.open_to_it if attack.through or not attack.line.seen else ()
    band = _band(attack)
    first = TargetPreview(target.id, target.name, odds, line, tuple(checks), _where(attack), friend, through, band)

    # Spraying (Firefight!): every plus on the volley dice hits one more target.
    sprayed = (
        TargetPreview(
            caught.id, caught.name, hit_chance(attack, pluses), line, note=f"Hit with {pluses} + on the volley dice"
        )
        for pluses, (caught, line) in enumerate(spraying.others_caught(attack), 1)
    )
    return (first, *sprayed)


def _defence_checks(attack: Attack) -> list[Check]:
    checks = [attack.defence.check]

    # A defence out of turn (Death Munchkin).
    if attack.reaction in ("dodge", "parry"):
        checks.append(reaction_check(attack, attack.reaction))

    # From behind (house): the target defends only after a Perception roll, and is otherwise unaware.
    return [attack.notice, *checks, attack.caught_out.check] if attack.notice else checks


def _band(attack: Attack) -> str:
    """The distance as a level. A blow has none: "Poor distance" would read as a fault in it."""
    return "" if attack.use.melee else f"{word(attack.band)} distance"


def _where(attack: Attack) -> str:
    line = attack.line
    words = (f"{line.distance:.1f} m", _band(attack), perception.behind_what(line))
    return ", ".join(filter(None, (*words, "from behind" if line.from_behind else "", _armour_that_is_hidden(attack))))


def _risks(attack: Attack) -> tuple[tuple[str, float], ...]:
    """The other odds worth knowing before the roll."""
    risks, reply = risks_shown(attack.risk), attack.defence.reply
    if attack.obstacle:
        return risks

    # Called attacks (Wounds and Options): the blow lands where it was called only with enough relative degree.
    if attack.called and not by_table(attack):
        needed = margin_needed(attack.encounter.rules, attack.called)
        risks += (("Lands where called", chance(hits(attack), lambda hit: hit is not None and hit[0] >= needed)),)

    # Simultaneous rounds (SRD): two who attack each other make one opposed roll, and the winner wounds.
    if reply and reply.target == attack.who.id:
        declared = (Declared(order=pinned(attack.order, attack.use)),)
        traded = with_combat_state(attack.encounter, attack.who.id, declared=declared, tactic=attack.use.tactic)
        risks += ((f"{attack.target.name} hits instead", hit_chance(plan(traded, reply.choosing(alertness="aware")))),)
    return risks


def _armour_that_is_hidden(attack: Attack) -> str:
    """Names any armour that is of no use because the torso is behind cover."""
    character, place = attack.target.character, unrolled(attack.open_to_it)
    unused = [piece.name for piece in character.armour if piece.protects("torso") and not piece.protects(place)]
    matters = unused and not one_shot(character, attack.encounter.rules)
    return f"torso hidden, so no help from {listed(unused).lower()}" if matters else ""


def _notes(attack: Attack) -> tuple[str, ...]:
    rules, target = attack.encounter.rules, attack.target
    line, bar = attack.line, attack.defence.bar
    noticed = (
        line.from_behind and attack.alertness == "aware" and is_aware_of(attack.encounter, target.id, attack.who.id)
    )
    notes = (
        (
            bar.floor is not None and bar.floor > rules.combat.floor,
            f"It must beat {target.name}'s defence, and also reach {word(attack.difficulty)}.",
        ),
        (noticed, f"{target.name} has already noticed {attack.who.name}, and needs no Perception roll."),
        (hopeless(attack.check), HOPELESS),
        (
            hopeless(attack.defence.check),
            f"{target.name} took too many actions to defend. Meet {word(attack.defence.bar.level)}.",
        ),
        (is_out(target.character, rules), f"{target.name} is already out of the fight."),
        (one_shot(target.character, rules), "A minor character: any hit puts them out."),
        (attack.reaction == "ask", f"The odds are with no defence. {target.name} may give up a turn for one."),
        (combat_state(attack.encounter, attack.who.id).hold, "A new attack gives up the held roll. Fire held uses it."),
        (by_table(attack), "After a hit, one die: + you name the place, 0 the defender does, − a miss."),
        (attack.use.spray and not target.character.minor, "Spraying is meant for minor characters."),
    )
    return tuple(text for applies, text in notes if applies)
