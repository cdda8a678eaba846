"""The clock: beginning a fight, keeping it in step with the GM's changes, and moving it on."""

from rules.fudge import battles, grappling, gunpoint, initiative, suppression
from rules.fudge.declared_attacks import land_together
from rules.fudge.fight import Declared, Fight, Footing, Fray, Play, footing, pacing, refoot
from rules.fudge.turn_order import Moment, moments, present, turn


def begin(step: Play) -> None:
    step.change(fight=Fight())
    step.tell("clock", "The fight begins.")


def finish(step: Play) -> None:
    """Ammo Dice go back to the GM."""
    for who in step.encounter.combatants:
        suppression.cease(step, who.id)
        if any(each.shots for each in step[who.id].character.weapons):
            step.revise(who.id, weapons=tuple(each.but(shots=0) for each in step[who.id].character.weapons))


def _change_fight(step: Play, **changes: object) -> None:
    if step.encounter.fight:
        step.change(fight=step.encounter.fight.but(**changes))


def _follow_options(step: Play, fight: Fight) -> None:
    """A change of pacing or of the way to find initiative starts initiative afresh."""
    options = step.encounter.rules.options
    set_by = (options.pacing, options.initiative, options.agile_initiative)
    if fight.set_by == set_by:
        return
    footings = {who: each.but(rolled=None, contests=()) for who, each in fight.footings.items()}
    _change_fight(step, set_by=set_by, footings=footings)
    initiative.take_places(step)
    _change_fight(step, pacing=initiative.choose_pacing(step) if options.pacing == "by_initiative" else options.pacing)


def _tidy(step: Play) -> None:
    """Ends whatever its holder can no longer keep up."""
    for zone in step.encounter.zones:
        owner = step.encounter.find(zone.owner)
        if owner is None or owner.floor != zone.floor or not suppression.can_keep_up(step.encounter, owner):
            suppression.cease(step, zone.owner)
    for who in step.encounter.combatants:
        standing = footing(step.encounter, who.id)
        if standing.hold and not gunpoint.still_holds(step.encounter, who, standing.hold):
            refoot(step, who.id, hold=None)
        if standing.grabbing is not None and not grappling.still_holds(step.encounter, who):
            refoot(step, who.id, grabbing=None)


def _due(encounter: Fray, round_: list[Moment]) -> list[Declared]:
    """The declared attacks for which nobody is still choosing."""
    open_turns = {pair for moment in round_ if moment.waiting for pair in moment.turns.items()}
    standings = ((who.id, footing(encounter, who.id).declared) for who in encounter.combatants)
    return [each for who, all_ in standings if all_ and (who, all_[0].turn) not in open_turns for each in all_]


def _carried_over(standing: Footing, reroll: bool) -> Footing:
    fresh = {"forced": None, "seized": None, "gone": 0, "acted": False, "actions": 1, "braved": (), "cowed": ()}
    again = {"rolled": None, "contests": ()} if reroll else {}
    return standing.but(**fresh, **again, begun=False, moved=0.0, ran=False, used=0)


def _next_round(step: Play, fight: Fight) -> None:
    options = step.encounter.rules.options
    reroll = options.initiative == "each_round" and fight.pacing == "alternating"
    here = {each.id for each in step.encounter.combatants}
    footings = {who: _carried_over(each, reroll) for who, each in fight.footings.items() if who in here}
    if options.backdrop_every and fight.round % options.backdrop_every == 0:
        battles.roll_backdrop(step)
    _change_fight(step, round=fight.round + 1, footings=footings)
    step.tell("clock", f"{turn(step.encounter).title}.")


def _begin_goes(step: Play, now: Moment) -> None:
    """What lasted until a combatant's next turn ends."""
    for who in now.waiting:
        if not footing(step.encounter, who).begun:
            suppression.cease(step, who)
            refoot(step, who, begun=True, tactic=0, guard=None, actions=1)


def settle(step: Play) -> None:
    while fight := step.encounter.fight:
        _follow_options(step, fight)
        _tidy(step)
        if pacing(step.encounter) == "alternating":
            initiative.take_places(step)
            if step.encounter.rules.options.ties == "contest":
                initiative.break_ties(step)
        round_ = moments(step.encounter)
        if due := _due(step.encounter, round_):
            land_together(step, due)
        elif now := present(round_):
            _begin_goes(step, now)
            return
        elif round_ and (fight := step.encounter.fight):
            _next_round(step, fight)
        else:
            return
