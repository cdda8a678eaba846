"""Those between a shot and its target: the near miss, and firing through a body [house]."""

from dataclasses import replace

from rules.battlefield import perception
from rules.battlefield.gunfire.in_the_way import bystander_row, fired_through, takes_near_misses
from rules.engine.orders import TargetPreview
from rules.fnff.combat import defence
from rules.fnff.combat.attack import Attack, Bystander
from rules.fnff.combat.defence import Defence
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffCombatant


def _bonus_from_bodies(situation: Situation, target: FnffCombatant, against: Defence) -> dict[str, int]:
    """By how much each of the target's checks would be lower with nobody in the way."""
    line = perception.line_through_bodies(situation.encounter, situation.who, target)
    alone = defence.of_person(situation, target, replace(against.approach, line=line))
    pairs = ((against.rolled, alone.rolled), (against.fixed, alone.fixed))
    return {check.key: check.total - bare.total for check, bare in pairs if check and bare and check.total > bare.total}


def bystanders_of(situation: Situation, target: FnffCombatant, against: Defence) -> tuple[Bystander, ...]:
    """Those whom a shot at this target may hit. There are none once the GM has switched the cover off."""
    encounter, approach = situation.encounter, against.approach
    if against.uncovered or (screen := takes_near_misses(encounter, approach.line)) is None:
        screen, bonus = None, {}
    else:
        bonus = _bonus_from_bodies(situation, target, against)
    pierced = fired_through(encounter, approach.line) if approach.through and not against.uncovered else []

    found = []
    for person in (*pierced, *([screen] if screen and bonus and screen not in pierced else [])):
        line = perception.line_to(encounter, situation.who, person)
        struck = defence.of_person(situation, person, replace(approach, line=line, through=not line.seen))
        found.append(Bystander(struck, bonus if person is screen else {}, person in pierced))
    return tuple(found)


def bystander_previews(situation: Situation, attack: Attack) -> tuple[TargetPreview, ...]:
    """The card's warning for each who may be hit, with the chance for each shot."""
    return tuple(
        bystander_row(
            situation.encounter,
            situation.who,
            person,
            chance,
            bool(bystander.bonus),
            bystander.fired_through,
        )
        for bystander in attack.bystanders
        if (person := bystander.defence.target) and (chance := attack.chance_on(bystander))
    )
