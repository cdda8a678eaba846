"""What the GM does to guards: posting them, drawing their patrols, saying how alert they are, and making a noise."""

from dataclasses import dataclass
from typing import ClassVar

from maps.base.errors import Refusal
from maps.model.map import Point
from rules.engine.step import Step
from rules.model.briefing import Spot
from rules.model.watch import MOST_WAYPOINTS, Alertness, Watch
from rules.stealth import noise
from rules.stealth.guards import watch_of


@dataclass(frozen=True)
class SetAlertness:
    """Makes guards of these combatants, as alert as this. With None they are guards no longer."""

    who: tuple[int, ...]
    state: Alertness | None
    label: ClassVar[str] = "change who is on guard"

    def run(self, step: Step) -> None:
        for who in self.who:
            watch = watch_of(step[who]).but(state=self.state) if self.state else None
            if watch and self.state == "unaware":
                looks = tuple(look for look in watch.looks if look.verdict == "missed")
                watch = watch.but(drawn_to=None, searched=0, looks=looks)
            step.update_combatant(who, watch=watch)


@dataclass(frozen=True)
class SetPatrol:
    """Gives a combatant a patrol on a floor, and makes it a guard. With no points, where it stands is its post."""

    who: int
    floor: int
    points: tuple[Point, ...] = ()
    label: ClassVar[str] = "draw a patrol"

    def run(self, step: Step) -> None:
        if len(self.points) > MOST_WAYPOINTS:
            raise Refusal(f"A patrol has at most {MOST_WAYPOINTS} points.")
        watch: Watch = watch_of(step[self.who])
        step.update_combatant(self.who, watch=watch.but(patrol=self.points, patrol_floor=self.floor, leg=0, post=None))


@dataclass(frozen=True)
class MakeNoise:
    """A noise at a spot, such as a thrown stone or a call, which draws the guards who hear it."""

    sound: noise.Sound
    spot: Spot
    label: ClassVar[str] = "make a noise"

    def run(self, step: Step) -> None:
        step.encounter.map.floor(self.spot.floor)
        step.start_playing()
        made = noise.Noise(self.sound, self.spot)
        heard = noise.listeners(step.encounter, made)
        step.log("action", f"There is {noise.SOUNDS[self.sound]}{'' if heard else ', which no guard hears'}.")
        noise.hear(step, made)
