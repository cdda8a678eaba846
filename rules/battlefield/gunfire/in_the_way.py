"""People and things between a shot and its target: who may be hit instead, and what stops the round."""

from collections.abc import Mapping
from dataclasses import dataclass

from maps.model.body import LOCATIONS, Location
from maps.model.facts import LineOfFire, Obstacle, share_of_body
from rules.battlefield.fire_rules import fire_rules
from rules.engine.orders import TargetPreview
from rules.engine.systems import system_of
from rules.model.encounter import C, Combatant, Encounter, F, R

_SQUARELY = 0.25
"""Someone who hides this share of a target is squarely in the way of a shot that is fired through cover."""


@dataclass(frozen=True)
class Toughness:
    """A rule system's numbers for what things stop and what breaks them, in its own units of damage."""

    stopping: Mapping[str, int]
    """The stopping power of each material."""
    body: int
    """The stopping power of someone in the way."""
    structure: int
    """A thing's points, as a multiple of its stopping power."""

    def of(self, obstacle: Obstacle) -> int:
        """The stopping power of an obstacle."""
        if obstacle.kind == "body":
            return self.body if share_of_body(obstacle.covers) >= _SQUARELY else 0
        return self.stopping.get(obstacle.material or "", 0) if obstacle.stops else 0


def stopping_power(line: LineOfFire, toughness: Toughness, through: bool) -> dict[Location, int]:
    """The stopping power in front of each location: glass always, and cover if the attack goes `through` it."""
    found = dict.fromkeys(LOCATIONS, 0)
    for location in LOCATIONS if line.obstacles else ():
        covered = 1 - line.unshielded[location]
        if through and covered >= 0.5:
            # Weighing by share makes two walls side by side count once, and one behind the other twice.
            weighed = sum(toughness.of(obstacle) * obstacle.covers[location] for obstacle in line.obstacles)
            found[location] = round(weighed / covered)
        else:
            found[location] = sum(toughness.of(pane) for pane in line.obstacles if _glazes(pane, line, location))
    return found


def _glazes(obstacle: Obstacle, line: LineOfFire, location: Location) -> bool:
    """Whether an obstacle is glass in front of at least half of what shows of a location."""
    share = obstacle.covers[location]
    return obstacle.stops and not obstacle.hides and share > 0 and share >= line.exposed[location] / 2


def panes_on(line: LineOfFire, among: tuple[Location, ...]) -> list[Obstacle]:
    """The panes that a shot at these locations passes through."""
    walls = (obstacle for obstacle in line.obstacles if obstacle.kind == "wall")
    return [pane for pane in walls if any(_glazes(pane, line, location) for location in among)]


def is_upright(encounter: Encounter, who: Combatant) -> bool:
    """Whether someone is in the fight and not lying down, and so could be a hostage. The fallen are low cover."""
    return who.stance != "prone" and not system_of(encounter).condition(encounter, who).out


def _bodies(encounter: "Encounter[C, F, R]", line: LineOfFire) -> "list[tuple[Combatant[C], float]]":
    """Those in the way, nearest the shooter first, each with the share of the target that they hide."""
    bodies = (obstacle for obstacle in line.obstacles if obstacle.kind == "body")
    return [(who, share_of_body(body.covers)) for body in bodies if (who := encounter.find(body.id))]


def can_be_hurt(encounter: Encounter, who: Combatant) -> bool:
    """The dead are past it, and an army has morale in place of wounds."""
    condition = system_of(encounter).condition(encounter, who)
    return condition.harm != "dead" and not condition.army


def _can_be_hit(encounter: Encounter, who: Combatant) -> bool:
    return fire_rules(encounter).bodies_are_hit and can_be_hurt(encounter, who)


def takes_near_misses(encounter: "Encounter[C, F, R]", line: LineOfFire) -> "Combatant[C] | None":
    """Whom a shot hits if it misses only by the bonus that bodies gave: whoever hides most of the target."""
    who, _ = max(_bodies(encounter, line), key=lambda body: body[1], default=(None, 0.0))
    return who if who and _can_be_hit(encounter, who) else None


def fired_through(encounter: "Encounter[C, F, R]", line: LineOfFire) -> "list[Combatant[C]]":
    """Those whom a round hits first when it is fired through cover, nearest the shooter first."""
    return [who for who, share in _bodies(encounter, line) if share >= _SQUARELY and _can_be_hit(encounter, who)]


def shields_from_a_shell(encounter: Encounter, line: LineOfFire, open_to_it: Mapping[Location, float]) -> list[int]:
    """The ids of those who shield the target from a shell that hits them: each hides half of what is open to it."""
    if not fire_rules(encounter).bodies_stop_shells:
        return []
    return [
        body.id
        for body in line.obstacles
        if body.kind == "body"
        and share_of_body({location: min(body.covers[location], open_to_it[location]) for location in LOCATIONS})
        >= share_of_body(open_to_it) / 2
    ]


def bystander_row(
    encounter: Encounter, shooter: Combatant, who: Combatant, chance: float, near_miss: bool, through: bool
) -> TargetPreview:
    """The card's warning about someone whom a `near_miss` would hit, or who is fired `through`, or both."""
    ways = (way for way, applies in (("first", through), ("by a near miss", near_miss)) if applies)
    note = f"{' or '.join(ways)} (house rule)"
    return TargetPreview(who.id, who.name, chance, note=note, friend=encounter.allied(shooter, who))
