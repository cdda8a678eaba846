"""What an attack has to beat: a defence roll, the other half of an exchange, or a fixed difficulty."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from maps.body import LEGS
from maps.facts import LineOfFire
from rules.fudge.distance import harder_to_hit
from rules.fudge.fight import Fighter, Fray, Guard, covered_by, footing, grabbed_by, pacing
from rules.fudge.ladder import rated, rung, shift, verdict, word
from rules.fudge.offence import against, outnumbered, own_reasons
from rules.fudge.traits import Reasons, gifts, hopeless, rating, total
from rules.fudge.wielding import Use, plain_use, use_for
from rules.modifiers import Check, Overrides
from rules.orders import Order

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

    def degree(self, result: int, dice: int = 0) -> int | None:
        """The relative degree of a hit; None for a miss."""
        margin = result - self.level - dice
        wins = margin >= (0 if self.ties else 1) and (self.floor is None or result >= self.floor)
        return margin if wins else None

    def words(self, result: int, dice: int = 0) -> str:
        """ "Great beats Fair by 2", with the reason when that is not a win."""
        against = self.level + dice
        if result < against or self.degree(result, dice) is not None:
            return verdict(result, against)
        if result == against:
            return f"{word(result)} only ties {word(against)}"
        return f"{verdict(result, against)}, but is under {word(self.floor or 0)}"


@dataclass(frozen=True)
class Defence:
    check: Check
    bar: Bar
    reply: Order | None = None
    """The target's own attack, when one roll serves for that and for this."""


@dataclass(frozen=True)
class Threat:
    """An attack as its target faces it."""

    encounter: Fray
    who: Fighter
    target: Fighter
    use: Use
    line: LineOfFire
    band: int
    overrides: Overrides


def guarding(encounter: Fray, who: Fighter, kind: Literal["dodge", "parry"]) -> Reasons:
    """A dodge uses the legs; a parry, the weapon in hand."""
    if kind == "dodge":
        reasons = rating(encounter, who, encounter.rules.roles.dodge, LEGS)
    else:
        use = plain_use(encounter, who)
        reasons = rating(encounter, who, use.skill, use.limbs)
    return [*reasons, *gifts(who.character, "defence")]


def can_parry(encounter: Fray, who: Fighter, incoming: Use) -> bool:
    """Bare hands parry only bare hands."""
    held = plain_use(encounter, who)
    return incoming.melee and held.melee and (incoming.weapon.unarmed or not held.weapon.unarmed)


def _guard(threat: Threat) -> Guard | None:
    guard = footing(threat.encounter, threat.target.id).guard
    return guard if guard and (guard.kind == "dodge" or threat.use.melee) else None


def _distracted(threat: Threat) -> Reasons:
    covered = covered_by(threat.encounter, threat.target.id)
    if covered is None or covered.id == threat.who.id:
        return []
    return [shift("covering", "Holding someone at gunpoint", threat.encounter.rules.gunplay.covering_defence)]


def _posture(threat: Threat) -> Reasons:
    """Stances are for melee; all-out defence helps against anything."""
    rules, tactic = threat.encounter.rules, footing(threat.encounter, threat.target.id).tactic
    if tactic == "defence" and rules.options.tactics == "all_out":
        return [shift("all_out", "All-out defence", rules.combat.all_out_defence)]
    if isinstance(tactic, int) and rules.options.tactics == "stances" and threat.use.melee:
        return [shift("stance", "Stance", -tactic)]
    return []


def is_reckless(encounter: Fray, who: Fighter) -> bool:
    return footing(encounter, who.id).tactic == "offence" and encounter.rules.options.tactics == "all_out"


def _to_be_hit(threat: Threat, alertness: Alertness, key: str) -> Check:
    encounter, target = threat.encounter, threat.target
    rules, table = encounter.rules, encounter.rules.to_be_hit
    if guard := _guard(threat):
        reasons: Reasons = [rung("guard", guard.kind.capitalize(), guard.result)]
    else:
        reasons = [*rating(encounter, target, rules.roles.agility, LEGS), *gifts(target.character, "defence")]
    half_move = footing(encounter, threat.who.id).moved > table.half_move_from
    reasons += [
        shift("grabbing", "Grabbing someone", table.grabbing if grabbed_by(encounter, target.id) else 0),
        shift("half_move", "Attacker made a half move", table.half_move * half_move),
        shift("unseen", "Cannot see the attacker", table.unseen * (alertness == "unseen")),
        shift("unaware", "Unaware of the attack", table.unaware * (alertness == "unaware")),
        shift("far", f"{threat.line.distance:.0f} m away", harder_to_hit(rules, threat.line.distance)),
        shift("off_hand", "Attacker's off hand", table.off_hand * threat.use.off_hand),
        outnumbered(encounter, target) if threat.use.melee else None,
        *_posture(threat),
        *_distracted(threat),
    ]
    label = "Difficulty To Be Hit" + (", if unaware" if key.startswith("unaware") else "")
    return rated(key, label, threat.overrides, *reasons, rolled=False)


def _reply(threat: Threat) -> Order | None:
    """In a simultaneous round, the target's melee attack. One who has done nothing else fights back."""
    encounter, target = threat.encounter, threat.target
    if pacing(encounter) != "simultaneous" or not threat.use.melee:
        return None
    standing = footing(encounter, target.id)
    for declared in standing.declared:
        if use_for(encounter, target, declared.order).melee:
            return declared.order
    back = Order(actor=target.id, action=ATTACK, target=threat.who.id)
    use = use_for(encounter, target, back)
    ready = not (standing.acted or threat.line.from_behind or encounter.allied(threat.who, target))
    return back if ready and use.melee and use.span[0] <= threat.band <= use.span[1] else None


def _exchange(threat: Threat, reply: Order) -> Reasons:
    """The target's attack as it bears on this attacker, with a stance turned round."""
    use = use_for(threat.encounter, threat.target, reply)
    if isinstance(use.tactic, int):
        use = replace(use, tactic=-use.tactic)
    reasons = own_reasons(threat.encounter, threat.target, use, threat.band)
    reasons += against(threat.encounter, use, threat.who, not threat.line.in_front)
    ruled = rated(ATTACK, "", reply.overrides, *reasons).modifiers
    return [replace(each, key=each.key.replace("gm:", "ruled:")) for each in ruled if each.on]


def _best_defence(threat: Threat) -> Reasons:
    encounter, target, kind = threat.encounter, threat.target, threat.use.weapon.kind
    rules, reasons = encounter.rules, guarding(encounter, target, "dodge")
    if threat.use.melee:
        if can_parry(encounter, target, threat.use):
            reasons = max(guarding(encounter, target, "parry"), reasons, key=total)
        reasons.append(outnumbered(encounter, target))
    elif f"{kind}s" in rules.options.hard_to_dodge.split("_"):
        reasons.append(shift("missile", f"Against a {kind}", rules.combat.hard_to_dodge))
    return [*reasons, *_posture(threat)]


def defence_of(threat: Threat, alertness: Alertness, key: str = "defence") -> Defence:
    encounter, target = threat.encounter, threat.target
    rules, key = encounter.rules, f"{key}:{target.id}"
    if not rules.options.opposed:
        check = _to_be_hit(threat, alertness, key)
        return Defence(check, Bar(check.total, False))
    if alertness == "unaware":
        label = "Difficulty, if unaware" if key.startswith("unaware") else "Difficulty"
        check = rated(key, label, threat.overrides, rung("unaware", "Unaware", rules.combat.unaware), rolled=False)
        return Defence(check, Bar(check.total, False))
    reply = None
    if guard := _guard(threat):
        reasons: Reasons = [rung("guard", guard.kind.capitalize(), guard.result)]
    elif reply := _reply(threat):
        reasons = _exchange(threat, reply)
    else:
        reasons = _best_defence(threat)
    reasons += [shift("unseen", "Cannot see the attacker", rules.combat.unseen * (alertness == "unseen"))]
    label = "Fights back" if reply else "Defence"
    check = rated(key, label, threat.overrides, *reasons, *_distracted(threat), rolled=not guard)
    if hopeless(check):
        # No defence is left, as for one who is unaware.
        return Defence(replace(check, shown="Fails"), Bar(rules.combat.unaware, False))
    return Defence(check, Bar(check.total, not guard, rules.combat.floor, is_reckless(encounter, target)), reply)
