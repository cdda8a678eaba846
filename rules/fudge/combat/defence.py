"""What an attack has to beat: a defence roll, the other half of an exchange, or a fixed difficulty."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from maps.model.body import LEGS
from maps.model.facts import LineOfFire
from rules.battlefield.perception import light_for
from rules.battlefield.rulings import standing_rulings
from rules.dice.modifiers import Check, Overrides
from rules.engine.orders import Order
from rules.fudge.combat.offence import against, outnumbered, own_reasons, poor_light
from rules.fudge.combat.wielding import Use, plain_use, use_for
from rules.fudge.model.distance import harder_to_hit
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, Guard, combat_state, covered_by, grabbed_by, pacing
from rules.fudge.model.ladder import rated, rung, shift, verdict, word
from rules.fudge.model.traits import Reasons, gifts, hopeless, rating, total

Alertness: TypeAlias = Literal["aware", "unseen", "unaware"]

ATTACK = "attack"


@dataclass(frozen=True)
class Bar:
    """A defence reduced to what decides a hit."""

    level: int
    rolled: bool
    floor: int | None = None
    """The least that an opposed attack must reach. With none, the bar is a difficulty."""
    ties: bool = True
    """Whether the attacker wins a tie."""

    def degree(self, result: int, dice: int = 0) -> int | None:
        """The relative degree of a hit, or None for a miss. `dice` is what the defender rolled.

        An opposed roll must beat the other and reach Poor (Fudge SRD). A difficulty need only be met:

        >>> from rules.fudge.model.ladder import FAIR, GOOD, GREAT, POOR
        >>> opposed = Bar(GOOD, rolled=True, floor=POOR, ties=False)
        >>> opposed.degree(GREAT, dice=-1), opposed.degree(GOOD), Bar(FAIR, rolled=False).degree(FAIR)
        (2, None, 0)
        """
        margin = result - self.level - dice
        wins = margin >= (0 if self.ties else 1) and (self.floor is None or result >= self.floor)
        return margin if wins else None

    def words(self, result: int, dice: int = 0) -> str:
        """The two results compared, as in "Great beats Fair by 2", with the reason when that is not a win."""
        against = self.level + dice
        if result < against or self.degree(result, dice) is not None:
            return verdict(result, against)
        if result == against:
            return f"{word(result)} only ties {word(against)}"
        return f"{verdict(result, against)}, but is under {word(self.floor or 0)}"


@dataclass(frozen=True)
class Defence:
    """A target's defence: the check that the card shows, and the bar that it sets."""

    check: Check
    bar: Bar
    reply: Order | None = None
    """The target's own attack, when one roll serves for that and for this."""


@dataclass(frozen=True)
class IncomingAttack:
    """An attack as its target faces it."""

    encounter: FudgeEncounter
    who: FudgeCombatant
    target: FudgeCombatant
    use: Use
    line: LineOfFire
    band: int
    overrides: Overrides
    difficulty: int
    """The least that it must reach under opposed rolls, whatever the defender rolls."""


def guarding(encounter: FudgeEncounter, who: FudgeCombatant, kind: Literal["dodge", "parry"]) -> Reasons:
    """The modifiers of a dodge, which uses the legs, or of a parry, which uses the weapon in hand."""
    if kind == "dodge":
        reasons = rating(encounter, who, encounter.rules.roles.dodge, LEGS)
    else:
        use = plain_use(encounter, who)
        reasons = rating(encounter, who, use.skill, use.limbs)
    return [*reasons, *gifts(who.character, "defence"), *standing_rulings(encounter, who, "defence")]


def can_parry(encounter: FudgeEncounter, who: FudgeCombatant, incoming: Use) -> bool:
    """Whether a combatant can parry this attack. Both must be in melee, and bare hands parry only bare hands."""
    held = plain_use(encounter, who)
    return incoming.melee and held.melee and (incoming.weapon.unarmed or not held.weapon.unarmed)


def _guard(incoming: IncomingAttack) -> Guard | None:
    """The target's earlier defence out of turn, if it serves: a parry is of use only in melee."""
    guard = combat_state(incoming.encounter, incoming.target.id).guard
    return guard if guard and (guard.kind == "dodge" or incoming.use.melee) else None


def _distracted(incoming: IncomingAttack) -> Reasons:
    """The penalty against all others for holding someone at gunpoint (Firefight!)."""
    covered = covered_by(incoming.encounter, incoming.target.id)
    if covered is None or covered.id == incoming.who.id:
        return []
    return [shift("covering", "Holding someone at gunpoint", incoming.encounter.rules.gunplay.covering_defence)]


def _posture(incoming: IncomingAttack) -> Reasons:
    """The target's tactic (Fudge SRD). Stances are for melee; all-out defence helps against anything."""
    rules, tactic = incoming.encounter.rules, combat_state(incoming.encounter, incoming.target.id).tactic
    if tactic == "defence" and rules.options.tactics == "all_out":
        return [shift("all_out", "All-out defence", rules.combat.all_out_defence)]
    if isinstance(tactic, int) and rules.options.tactics == "stances" and incoming.use.melee:
        return [shift("stance", "Stance", -tactic)]
    return []


def is_reckless(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether a combatant is on all-out offence, so that its foes win ties and do more damage (Fudge SRD)."""
    return combat_state(encounter, who.id).tactic == "offence" and encounter.rules.options.tactics == "all_out"


def _to_be_hit(incoming: IncomingAttack, alertness: Alertness, key: str) -> Check:
    """The Difficulty To Be Hit (Death Munchkin)."""
    encounter, target = incoming.encounter, incoming.target
    rules, table = encounter.rules, encounter.rules.to_be_hit

    # It starts from Agility, or from the result of a defence out of turn.
    if guard := _guard(incoming):
        reasons: Reasons = [rung("guard", guard.kind.capitalize(), guard.result)]
    else:
        reasons = [*rating(encounter, target, rules.roles.agility, LEGS), *gifts(target.character, "defence")]
        reasons += standing_rulings(encounter, target, "defence")

    # The article's modifiers. Unaware and cannot-see never stack.
    half_move = combat_state(encounter, incoming.who.id).moved > table.half_move_from
    reasons += [
        shift("grabbing", "Grabbing someone", table.grabbing if grabbed_by(encounter, target.id) else 0),
        shift("half_move", "Attacker made a half move", table.half_move if half_move else 0),
        shift("unseen", "Cannot see the attacker", table.unseen if alertness == "unseen" else 0),
        shift("unaware", "Unaware of the attack", table.unaware if alertness == "unaware" else 0),
        shift("far", f"{incoming.line.distance:.0f} m away", harder_to_hit(rules, incoming.line.distance)),
        shift("off_hand", "Attacker's off hand", table.off_hand if incoming.use.off_hand else 0),
    ]

    # Options from the other articles, where the GM has mixed them in.
    reasons.append(outnumbered(encounter, target) if incoming.use.melee else None)
    reasons += [*_posture(incoming), *_distracted(incoming)]

    label = "Difficulty To Be Hit" + (", if unaware" if key.startswith("unaware") else "")
    return rated(key, label, incoming.overrides, *reasons, rolled=False)


def _reply(incoming: IncomingAttack) -> Order | None:
    """The target's own melee attack, which is its defence in a simultaneous round (Fudge SRD)."""
    encounter, target = incoming.encounter, incoming.target
    if pacing(encounter) != "simultaneous" or not incoming.use.melee:
        return None
    state = combat_state(encounter, target.id)
    for declared in state.declared:
        if use_for(encounter, target, declared.order).melee:
            return declared.order

    # One who has done nothing else fights back, if it faces the attacker and can reach.
    back = Order(actor=target.id, action=ATTACK, target=incoming.who.id)
    use = use_for(encounter, target, back)
    ready = not (state.acted or incoming.line.from_behind or encounter.allied(incoming.who, target))
    in_reach = use.span[0] <= incoming.band and use.reaches(encounter.rules, incoming.line)
    return back if ready and use.melee and in_reach else None


def _exchange(incoming: IncomingAttack, reply: Order) -> Reasons:
    """The target's attack as it bears on this attacker, with a stance turned round."""
    use = use_for(incoming.encounter, incoming.target, reply)
    if isinstance(use.tactic, int):
        use = replace(use, tactic=-use.tactic)
    reasons = own_reasons(incoming.encounter, incoming.target, use, incoming.band)
    reasons += against(incoming.encounter, use, incoming.who, not incoming.line.in_front)
    light = light_for(incoming.encounter, incoming.target, incoming.who)
    reasons.append(poor_light(incoming.encounter.rules, light.level, light.reason))
    ruled = rated(ATTACK, "", reply.overrides, *reasons).modifiers
    return [replace(modifier, key=modifier.key.replace("gm:", "ruled:")) for modifier in ruled if modifier.on]


def _best_defence(incoming: IncomingAttack) -> Reasons:
    """The target's defence roll in alternating turns (Fudge SRD)."""
    encounter, target, kind = incoming.encounter, incoming.target, incoming.use.weapon.kind
    rules, reasons = encounter.rules, guarding(encounter, target, "dodge")

    # In melee it is the better of a parry and a dodge. Guns and bows can only be dodged, and that is hard.
    if incoming.use.melee:
        if can_parry(encounter, target, incoming.use):
            reasons = max(guarding(encounter, target, "parry"), reasons, key=total)
        reasons.append(outnumbered(encounter, target))
    elif f"{kind}s" in rules.options.hard_to_dodge.split("_"):
        reasons.append(shift("missile", f"Against a {kind}", rules.combat.hard_to_dodge))
    return [*reasons, *_posture(incoming)]


def _harder_shot(incoming: IncomingAttack) -> int:
    """By how much a shot's difficulty is above what it takes to hit someone who does not defend."""
    return 0 if incoming.use.melee else max(0, incoming.difficulty - incoming.encounter.rules.combat.unaware)


def _opposed(incoming: IncomingAttack, alertness: Alertness, key: str) -> Defence:
    """The defence of a target who rolls against the attack (Fudge SRD)."""
    rules, reply = incoming.encounter.rules, None
    if guard := _guard(incoming):
        reasons: Reasons = [rung("guard", guard.kind.capitalize(), guard.result)]
    elif reply := _reply(incoming):
        reasons = _exchange(incoming, reply)
    else:
        reasons = _best_defence(incoming)

    unseen = shift("unseen", "Cannot see the attacker", rules.combat.unseen if alertness == "unseen" else 0)
    label = "Fights back" if reply else "Defence"
    check = rated(key, label, incoming.overrides, *reasons, unseen, *_distracted(incoming), rolled=not guard)

    # Too many actions leave no defence, as for one who is unaware (Firefight!, Multiple Actions).
    if hopeless(check):
        return Defence(replace(check, shown="Fails"), Bar(rules.combat.unaware + _harder_shot(incoming), rolled=False))

    # The attack must beat the defence and reach Poor, or a shot's difficulty. Against all-out offence, a tie is enough.
    ties = is_reckless(incoming.encounter, incoming.target)
    return Defence(check, Bar(check.total, rolled=not guard, floor=incoming.difficulty, ties=ties), reply)


def defence_of(incoming: IncomingAttack, alertness: Alertness, key: str = "defence") -> Defence:
    """What an attack has to beat, given how alert its target is. `key` names the check, for the GM's rulings."""
    rules, key = incoming.encounter.rules, f"{key}:{incoming.target.id}"

    # Death Munchkin has no opposed rolls: the attack must meet the Difficulty To Be Hit.
    if not rules.options.opposed:
        check = _to_be_hit(incoming, alertness, key)
        return Defence(check, Bar(check.total, rolled=False))

    # An unaware target does not roll, and a shot's margin is over its difficulty (Fudge SRD).
    if alertness == "unaware":
        label = "Difficulty, if unaware" if key.startswith("unaware") else "Difficulty"
        unaware = rung("unaware", "Unaware", rules.combat.unaware)
        harder = shift("range", "The shot's difficulty", _harder_shot(incoming))
        check = rated(key, label, incoming.overrides, unaware, harder, rolled=False)
        return Defence(check, Bar(check.total, rolled=False))

    return _opposed(incoming, alertness, key)
