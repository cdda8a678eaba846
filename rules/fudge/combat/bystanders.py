"""What lies between a shot and its target: the near miss, firing through a body, and glass (house defaults)."""

from dataclasses import replace

from rules.battlefield import perception
from rules.battlefield.destruction.breakage import StruckThing, panes_before, panes_under_fire
from rules.battlefield.gunfire.in_the_way import bystander_row, fired_through, takes_near_misses
from rules.dice.modifiers import Modifier
from rules.dice.odds import chance
from rules.engine.orders import TargetPreview
from rules.fudge.combat import spraying
from rules.fudge.combat.attack_odds import hits
from rules.fudge.combat.attack_plan import Attack
from rules.fudge.combat.damage import severity
from rules.fudge.combat.defence import ATTACK
from rules.fudge.combat.hit_location import roll_uncalled
from rules.fudge.model.distance import cover_against
from rules.fudge.model.fight import FudgeCombatant, FudgeStep
from rules.fudge.model.wounds import inflict, stepped_down


def _screen(attack: Attack) -> FudgeCombatant | None:
    """Whom a near miss would hit."""
    return None if attack.use.melee else takes_near_misses(attack.encounter, attack.line)


def _pierced(attack: Attack) -> list[FudgeCombatant]:
    """Those whom a hit on the target goes through first. There are none once the GM has switched the cover off."""
    counts = attack.through and (ATTACK, "cover") not in attack.overrides.off
    return fired_through(attack.encounter, attack.line) if counts else []


def penalty_from_bodies(attack: Attack) -> int:
    """By how many levels the attack would be better with nobody in the way, where a near miss would hit someone."""
    if not attack.check.has("cover") or _screen(attack) is None:
        return 0
    rules, alone = attack.encounter.rules, perception.line_through_bodies(attack.encounter, attack.who, attack.target)
    return max(cover_against(rules, alone.hidden) - cover_against(rules, attack.line.hidden), 0)


def previews(attack: Attack) -> tuple[TargetPreview, ...]:
    """The card's warning for each who may be hit, with the chance."""
    pierced, penalty = _pierced(attack), penalty_from_bodies(attack)
    screen = _screen(attack) if penalty else None
    if not (pierced or screen):
        return ()
    unhindered = replace(attack.check, modifiers=(*attack.check.modifiers, Modifier("alone", penalty, "")))
    on_target = chance(hits(attack), bool)
    near_miss = chance(hits(replace(attack, check=unhindered)), bool) - on_target

    rows = []
    for person in (*pierced, *([screen] if screen and screen not in pierced else [])):
        odds = (on_target if person in pierced else 0.0) + (near_miss if person is screen else 0.0)
        rows.append(bystander_row(attack.encounter, attack.who, person, odds, person is screen, person in pierced))
    return tuple(rows)


def _hit(step: FudgeStep, attack: Attack, person: FudgeCombatant, degree: int) -> None:
    line = perception.line_to(attack.encounter, attack.who, person)
    stray = replace(attack, target=person, line=line, through=not line.seen)
    location = roll_uncalled(step, attack.who, person, stray.open_to_it)
    damage = stray.damage(location)
    told, seen = inflict(
        step, person.id, stepped_down(severity(step.encounter.rules, damage.total, degree), 1), location
    )
    text = f"{person.name} is in the way, and is hit: {told}."
    step.log("attack", text, detail=f"Damage: {damage.reasons()}.", target=person.id, effect=seen)


def hit_instead(step: FudgeStep, attack: Attack, degree: int) -> None:
    """Wounds the one in the way of a shot that would otherwise have hit by this relative degree."""
    if screen := _screen(attack):
        _hit(step, attack, screen, degree)


def hit_first(step: FudgeStep, attack: Attack, degree: int) -> None:
    """Wounds those through whom a hit on the target was fired."""
    for person in _pierced(attack):
        _hit(step, attack, person, degree)


def panes(attack: Attack) -> list[StruckThing]:
    """The glass that an attack breaks on its way."""
    if attack.use.melee:
        return []
    if attack.use.spray:
        return panes_under_fire(attack.encounter, attack.who, spraying.template(attack), attack.target.floor)
    reached = attack.line.seen or attack.through
    return (
        panes_before(attack.encounter, attack.who, attack.target.at, attack.line, attack.open_to_it) if reached else []
    )
