"""Who is on watch, whom they watch for, and what rousing one of them does."""

from maps.base.caching import by_identity
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.model.briefing import Spot
from rules.model.encounter import Combatant, Encounter
from rules.model.watch import ALERTNESS, Alertness, Post, Watch


def watch_of(guard: Combatant) -> Watch:
    return guard.watch or Watch()


def is_able(encounter: Encounter, who: Combatant) -> bool:
    """Whether it is one person who is up and about. An army neither sneaks nor stands guard."""
    condition = system_of(encounter).condition(encounter, who)
    return not (condition.out or condition.army or who.gave_up)


@by_identity(4)
def on_watch(encounter: Encounter) -> list[Combatant]:
    """The guards who can still see and hear."""
    return [who for who in encounter.combatants if who.watch and is_able(encounter, who)]


def watches_for(encounter: Encounter, guard: Combatant, other: Combatant) -> bool:
    """The GM's guards watch for the party and not for bystanders, and the party's guards for everyone else."""
    return encounter.side_of(guard).players != encounter.side_of(other).players


def intruders(encounter: Encounter) -> list[Combatant]:
    """Everyone for whom some guard is watching."""
    guards = {guard.side: guard for guard in on_watch(encounter)}.values()
    wanted = (who for who in encounter.combatants if any(watches_for(encounter, guard, who) for guard in guards))
    return [who for who in wanted if is_able(encounter, who)]


def is_alarm_raised(encounter: Encounter) -> bool:
    """The alarm is up while any of the GM's guards is alert."""
    return any(
        watch_of(guard).state == "alert" and not encounter.side_of(guard).players for guard in on_watch(encounter)
    )


def is_spotted(encounter: Encounter, who: Combatant) -> bool:
    """Whether some guard has its eye on this one."""
    looks = (watch_of(guard).look_at(who.id) for guard in on_watch(encounter))
    return any(look and look.verdict == "spotted" for look in looks)


def alertness_tag(encounter: Encounter, who: Combatant) -> tuple[str, ...]:
    """The word for a guard's token on the GM's map, if it is not the usual: unaware before a fight, alert in one."""
    usual = "unaware" if encounter.fight is None else "alert"
    return (who.watch.state,) if who.watch and who.watch.state != usual and is_able(encounter, who) else ()


def update_watch(step: Step, guard: int, **changes: object) -> None:
    step.update_combatant(guard, watch=watch_of(step[guard]).but(**changes))


def rouse(step: Step, guard_id: int, state: Alertness, spot: Spot | None) -> bool:
    """Makes a guard at least this alert and draws it to a spot. Gives whether it is more alert than it was."""
    guard = step[guard_id]
    watch = watch_of(guard)
    rises = ALERTNESS.index(state) > ALERTNESS.index(watch.state)

    # In a fight, one who is already in it has a go of its own in which to turn and move.
    if spot and (step.encounter.fight is None or watch.state != "alert"):
        post = watch.post or Post(spot=guard.spot, facing=guard.facing)
        update_watch(step, guard_id, post=post, drawn_to=spot, searched=0)
        step.face(guard_id, spot.at)
    if rises:
        update_watch(step, guard_id, state=state)
    return rises
