"""What guards make of each action, which is the same under every rule system."""

from collections.abc import Sequence

from maps.model.body import HEIGHT
from rules.engine.step import Step
from rules.model.briefing import Lead
from rules.model.encounter import Encounter
from rules.model.events import Event
from rules.stealth import blackout, guards, noise, spotting, triggers
from rules.stealth.guards import on_watch, watch_of


class SharedStealth:
    """The part of `rules.engine.protocols.stealth.Stealth` that no rule system need write."""

    def follow_up(self, step: Step, before: Encounter, events: Sequence[Event]) -> None:
        """Lets the guards see and hear what these events did, and finds the triggers that they set off."""
        # Nothing that the GM does in prep is seen or heard.
        if step.encounter.setup is None and step.encounter.fight is None:
            return
        if on_watch(step.encounter) and _was_played(before, step.encounter, events):
            if step.encounter.fight is not None and any(event.kind == "clock" for event in events):
                spotting.forget_those_gone(step)
            _feel_attacks(step, events)
            for heard in dict.fromkeys(noise.noises_in(before, step.encounter, events)):
                noise.hear(step, heard)
            blackout.notice_the_dark(step, before)
            _look_until_settled(step)
        triggers.find_those_due(step, before, events)


def _was_played(before: Encounter, after: Encounter, events: Sequence[Event]) -> bool:
    """Whether something happened in the world, and not only at the GM's desk. Rising or lighting up logs nothing."""
    if any(event.kind not in ("gm", "breach") for event in events):
        return True
    pairs = ((was, now) for now in after.combatants if (was := before.find(now.id)) and was is not now)
    return any(HEIGHT[now.stance] > HEIGHT[was.stance] or (now.light and not was.light) for was, now in pairs)


def _feel_attacks(step: Step, events: Sequence[Event]) -> None:
    """A guard who is attacked or hurt, and still stands, raises the alarm. So does one who attacks."""
    up = {guard.id for guard in on_watch(step.encounter)}
    for event in (event for event in events if event.kind in ("attack", "wound")):
        for guard, other in ((event.target, event.actor), (event.actor, event.target)):
            if guard is not None and guard in up and watch_of(step[guard]).state != "alert":
                foe = step.encounter.find(other)
                lead = Lead(spot=foe.spot, who=foe.id, heard=True) if foe else Lead(spot=step[guard].spot)
                noise.raise_the_alarm(step, guard, lead)


def _look_until_settled(step: Step) -> None:
    """A guard who turns to a shout may see more, and shout in its turn."""
    for _ in range(len(on_watch(step.encounter)) + 1):
        facing = [guard.facing for guard in on_watch(step.encounter)]
        spotting.look_round(step, on_watch(step.encounter), guards.intruders(step.encounter))
        spotting.find_the_fallen(step)
        if facing == [guard.facing for guard in on_watch(step.encounter)]:
            return
