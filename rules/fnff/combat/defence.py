"""The number that an attack must beat: a defender's roll, or a fixed one for objects and the unaware."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from maps.model.body import LOCATIONS, Location
from maps.model.facts import LineOfFire
from rules.battlefield.gunfire.in_the_way import stopping_power
from rules.battlefield.gunfire.locations import as_for_blind_fire, laid_open, only, showing, without_slivers
from rules.battlefield.rulings import standing_rulings
from rules.dice.modifiers import Check, Modifier
from rules.dice.notation import D10
from rules.firefight.combat.darkness import poor_light
from rules.firefight.combat.tasks import Task
from rules.firefight.model.fight import gait_of, vehicle_gait
from rules.fnff.combat.cover import position_modifier
from rules.fnff.combat.facing import awareness_of, noticing, turning_round
from rules.fnff.combat.range_bands import Approach, range_modifier
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffCombatant, combat_state
from rules.fnff.model.house_rules import Rules


@dataclass(frozen=True)
class Defence:
    """What one target sets against an attack: a `rolled` check if aware, or else a `fixed` number."""

    target: FnffCombatant | None
    name: str
    approach: Approach
    rolled: Check | None = None
    fixed: Check | None = None
    notice: Task | None = None
    """Where both checks are given, this decides between them."""
    among: tuple[Location, ...] = LOCATIONS
    cover: Mapping[Location, int] = field(default_factory=dict)
    uncovered: bool = False
    """The GM has switched its cover off."""
    shielded_by: frozenset[int] = frozenset()
    """Those nearer the muzzle who keep a shell from this target if it hits them."""

    @property
    def line(self) -> LineOfFire:
        """The line of fire, as this attack finds it."""
        line = self.approach.line
        if self.uncovered:
            return laid_open(line)
        return only(as_for_blind_fire(line) if self.approach.blind else line, self.among)

    @property
    def checks(self) -> tuple[Check, ...]:
        """Every check that the card shows for this target."""
        return tuple(check for check in (self.notice and self.notice.check, self.rolled, self.fixed) if check)

    @property
    def cases(self) -> list[tuple[Check, float]]:
        """Each check that may be used, with its chance."""
        aware = self.notice.chance if self.notice else float(self.rolled is not None)
        return [(check, share) for check, share in ((self.rolled, aware), (self.fixed, 1 - aware)) if check and share]


def _unrolled(key: str, label: str, size: Modifier, approach: Approach, rules: Rules, *more: Modifier | None) -> Check:
    extra = rules.ranges.unaware[approach.band]
    far = Modifier("distance", extra, "Distance") if extra else None
    return Check.of(key, label, None, size, range_modifier(approach, rules), far, *more)


def of_object(situation: Situation, name: str, size: str, approach: Approach) -> Defence:
    """The number to beat for an object, which does not roll: 4, 7, 14 or 20 by size, plus range [house]."""
    label = "Target the size of a person" if size == "person" else f"{size.capitalize()} target"
    base = Modifier("size", getattr(situation.rules.objects, size), label)

    # A vehicle that moved in its driver's latest go is +2 [house].
    thing = situation.order.thing
    driven = thing is not None and vehicle_gait(situation.encounter, situation.who.floor, thing) != "still"
    moving = Modifier("moving", situation.rules.objects.moving, "Moving") if driven else None
    light = poor_light(situation.encounter, approach.line)
    check = _unrolled("object", "To beat", base, approach, situation.rules, moving, light)
    return Defence(None, name, approach, fixed=check.overruled(situation.order.overrides))


def _unaware(
    situation: Situation, target: FnffCombatant, approach: Approach, placed: Modifier | None, own: Check
) -> Check:
    """The number to beat for someone unaware: that of an object of their size, plus position and movement [house]."""
    objects, overrides = situation.rules.objects, situation.order.overrides
    moving = Modifier("moving", objects.moving, "Moving") if gait_of(situation.encounter, target) != "still" else None
    base, label = Modifier("size", objects.person, "A person"), "helpless" if target.character.out else "unaware"
    light = poor_light(situation.encounter, approach.line)
    check = _unrolled(
        f"unaware:{target.id}", f"{target.name}, {label}", base, approach, situation.rules, placed, moving, light
    )

    # It is capped at their own defence with a 1 on the die, so that being unaware never helps.
    # The GM's own modifiers go on top of the cap, or they would have no effect.
    switched = check.overruled(overrides.but(extra=())) if overrides.off else check
    if (over := switched.total - (own.total + 1)) > 0:
        check = replace(check, modifiers=(*check.modifiers, Modifier("cap", -over, "Never above a defence roll of 1")))
    return check.overruled(overrides)


def _guard(guard: str, approach: Approach, rules: Rules) -> Modifier | None:
    """What a dodge adds to any defence, or a parry to a defence hand to hand [house]."""
    if guard == "dodge":
        return Modifier("dodge", rules.modifiers.dodge, "Dodging")
    return Modifier("parry", rules.modifiers.parry, "Parrying") if guard == "parry" and approach.melee else None


def of_person(situation: Situation, target: FnffCombatant, approach: Approach) -> Defence:
    """A person's defence against an attack, and the locations that it leaves open."""
    rules, overrides, line = situation.rules, situation.order.overrides, approach.line
    state, awareness = combat_state(situation.encounter, target.id), awareness_of(situation, target, line)

    # The defence is d10 + REF + Athletics + range + position + light. Turning to a threat behind costs -2.
    placed = position_modifier(situation.encounter, target, approach)
    turning = state.turned or (awareness == "may_notice" and line.from_behind)
    own = Check.of(
        f"defence:{target.id}",
        f"{target.name}'s defence",
        D10,
        target.character.adds("ref"),
        target.character.adds("athletics"),
        range_modifier(approach, rules),
        placed,
        poor_light(situation.encounter, line),
        _guard(state.guard, approach, rules),
        turning_round(rules) if turning else None,
        *standing_rulings(situation.encounter, target, "defence"),
    ).overruled(overrides)

    # An unaware target does not roll.
    rolled = None if awareness == "unaware" else own
    fixed = None if awareness == "aware" else _unaware(situation, target, approach, placed, own)

    notice = noticing(situation, target) if awareness == "may_notice" else None

    # Cover keeps hits off what it hides, unless the GM switches it off or fires through it [house].
    defence = Defence(target, target.name, approach, rolled, fixed, notice)
    if any((check.key, "cover") in overrides.off for check in defence.checks):
        return replace(defence, uncovered=True)
    among = LOCATIONS if approach.through else showing(without_slivers(situation.encounter, defence.line).exposed)
    return replace(defence, among=among, cover=stopping_power(line, rules.toughness, approach.through))
