"""The number that an attack must beat: a defender's roll, or a fixed one for objects and the unaware."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from maps.body import LOCATIONS, Location
from maps.facts import LineOfFire, Obstacle, share_of_body
from rules import ground
from rules.dice import D10
from rules.fnff.fight import Firefight, Person, footing
from rules.fnff.situation import Situation
from rules.fnff.tables import BANDS, Column, Rules
from rules.fnff.tasks import Task, check_of
from rules.locations import as_for_blind_fire, laid_open, showing
from rules.modifiers import Check, Modifier
from rules.orders import Choice

_HAIR = 1e-9


def band_of(line: LineOfFire, weapon_range: float, rules: Rules) -> int | None:
    """A place in BANDS; None beyond extreme range."""
    if line.adjacent:
        return 0
    band = bisect_left(rules.bands.edges(weapon_range), line.distance - _HAIR) + 1
    return band if band < len(BANDS) else None


@dataclass(frozen=True)
class Approach:
    """How an attack comes at its target."""

    line: LineOfFire
    band: int
    column: Column = "single"
    melee: bool = False
    blind: bool = False
    """It fills an area, so smoke and curtains keep no location from it."""
    through: bool = False


@dataclass(frozen=True)
class Defence:
    target: Person | None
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

    @property
    def line(self) -> LineOfFire:
        """As this attack finds it."""
        line = self.approach.line
        return laid_open(line) if self.uncovered else as_for_blind_fire(line) if self.approach.blind else line

    @property
    def checks(self) -> tuple[Check, ...]:
        return tuple(check for check in (self.notice and self.notice.check, self.rolled, self.fixed) if check)

    @property
    def cases(self) -> list[tuple[Check, float]]:
        """Each check that may be used, with its chance."""
        aware = self.notice.chance if self.notice else float(self.rolled is not None)
        return [(check, share) for check, share in ((self.rolled, aware), (self.fixed, 1 - aware)) if check and share]


def awareness_choice(now: Situation) -> Choice:
    return now.pick("aware", "Target is", {"map": "As the map says", "aware": "Aware", "unaware": "Unaware"})


def _range(approach: Approach, rules: Rules) -> Modifier | None:
    value = getattr(rules.ranges, approach.column)[approach.band]
    label = BANDS[approach.band].capitalize() + (" range" if approach.band else "")
    return None if approach.melee else Modifier("range", value, label)


def _hostage(encounter: Firefight, target: Person, obstacle: Obstacle) -> bool:
    """Someone who is not of the target's side, and is close enough to be held."""
    other = encounter.find(obstacle.id) if obstacle.kind == "body" else None
    if other is None or share_of_body(obstacle.covers) * 100 < encounter.rules.position.least_hidden:
        return False
    return not encounter.allied(other, target) and ground.adjacent(encounter, other, target)


def position(encounter: Firefight, target: Person, approach: Approach) -> Modifier | None:
    """Only the best applies."""
    table, line, found = encounter.rules.position, approach.line, []
    if line.hidden * 100 >= table.least_hidden - _HAIR:
        if any(_hostage(encounter, target, obstacle) for obstacle in line.obstacles):
            found.append(Modifier("cover", table.hostage, "Behind a hostage"))
        elif not line.exposed["torso"] and not (approach.through and line.seen):
            found.append(Modifier("cover", table.torso_hidden, "Torso hidden"))
        elif line.around_corner:
            found.append(Modifier("cover", table.corner, "Behind a corner"))
        else:
            found.append(Modifier("cover", table.cover, "Over cover"))
    if footing(encounter, target.id).gait == "running":
        found.append(Modifier("running", table.running, "Running"))
    if target.stance == "prone":
        found.append(Modifier("prone", table.prone, "Prone"))
    return max(found, key=lambda modifier: modifier.value, default=None)


def stopping(approach: Approach, rules: Rules) -> dict[Location, int]:
    """What an attack passes through on its way to each location: glass always, and cover if fired through."""
    line, found = approach.line, dict.fromkeys(LOCATIONS, 0)
    for obstacle in line.obstacles:
        if obstacle.stops and (approach.through or not obstacle.hides):
            stops = rules.stopping.get(obstacle.material, 0) if obstacle.material else rules.damage.body_stops
            for location, share in obstacle.covers.items():
                open_part = line.exposed[location]
                if share and (not open_part or share >= (open_part / 2 if not obstacle.hides else 0.5)):
                    found[location] += stops
    return found


def _unrolled(key: str, label: str, size: Modifier, approach: Approach, rules: Rules, *more: Modifier | None) -> Check:
    extra = rules.ranges.unaware[approach.band]
    far = Modifier("distance", extra, "Distance") if extra else None
    return Check.of(key, label, None, size, _range(approach, rules), far, *more)


def of_object(now: Situation, name: str, size: str, approach: Approach) -> Defence:
    label = "Target the size of a person" if size == "person" else f"{size.capitalize()} target"
    base = Modifier("size", getattr(now.rules.objects, size), label)
    check = _unrolled("object", "To beat", base, approach, now.rules)
    return Defence(None, name, approach, fixed=check.overruled(now.order.overrides))


def _unaware(now: Situation, target: Person, approach: Approach, placed: Modifier | None, own: Check) -> Check:
    """Capped at the worst that the target could have rolled."""
    objects, overrides = now.rules.objects, now.order.overrides
    moving = Modifier("moving", objects.moving, "Moving") if footing(now.encounter, target.id).gait != "still" else None
    base, label = Modifier("size", objects.person, "A person"), "helpless" if target.character.out else "unaware"
    check = _unrolled(f"unaware:{target.id}", f"{target.name}, {label}", base, approach, now.rules, placed, moving)
    # The GM's own modifiers go on top of the cap, or they would have no effect.
    switched = check.overruled(overrides.but(extra=())) if overrides.off else check
    if (over := switched.total - (own.total + 1)) > 0:
        check = replace(check, modifiers=(*check.modifiers, Modifier("cap", -over, "No better than a rolled 1")))
    return check.overruled(overrides)


def _awareness(now: Situation, target: Person, line: LineOfFire) -> str:
    ruled = now.order.choices.get("aware")
    if target.character.out:
        return "unaware"
    if ruled in ("aware", "unaware"):
        return ruled
    if now.who.hiding or now.who.id in footing(now.encounter, target.id).unaware_of:
        return "unaware"
    return "may_notice" if line.from_behind else "aware"


def _guard(guard: str, approach: Approach, rules: Rules) -> Modifier | None:
    if guard == "dodge":
        return Modifier("dodge", rules.modifiers.dodge, "Dodging")
    return Modifier("parry", rules.modifiers.parry, "Parrying") if guard == "parry" and approach.melee else None


def of_person(now: Situation, target: Person, approach: Approach) -> Defence:
    rules, overrides, line = now.rules, now.order.overrides, approach.line
    state, awareness = footing(now.encounter, target.id), _awareness(now, target, line)
    placed = position(now.encounter, target, approach)
    turning = state.turned or awareness == "may_notice"
    own = Check.of(
        f"defence:{target.id}",
        f"{target.name}'s defence",
        D10,
        target.character.adds("ref"),
        target.character.adds("athletics"),
        _range(approach, rules),
        placed,
        _guard(state.guard, approach, rules),
        Modifier("turning", rules.modifiers.turning, "Turning round") if turning else None,
    ).overruled(overrides)
    rolled = None if awareness == "unaware" else own
    fixed = None if awareness == "aware" else _unaware(now, target, approach, placed, own)
    notice = None
    if awareness == "may_notice":
        check = check_of(target, f"notice:{target.id}", "Awareness", overrides, "intelligence", "awareness")
        notice = Task(target.id, check, rules.tasks.notice)
    defence = Defence(target, target.name, approach, rolled, fixed, notice)
    if any((check.key, "cover") in overrides.off for check in defence.checks):
        return replace(defence, uncovered=True)
    among = LOCATIONS if approach.through else showing(defence.line.exposed)
    return replace(defence, among=among, cover=stopping(approach, rules))
