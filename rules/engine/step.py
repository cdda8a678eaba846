"""One action while it is being resolved. Nothing is committed until it ends."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic

from maps.base.errors import Refusal
from maps.model.grid import bearing
from maps.model.map import Point
from rules.dice.asking import Asker, Choose, Roll, Source
from rules.dice.notation import Rolled
from rules.model.encounter import C, Combatant, Encounter, F, R, Setup
from rules.model.events import Event, Kind, Pose, Strike


class Breach(Refusal):
    """An action that breaks a rule. The GM may do it anyway."""


class Step(Generic[C, F, R]):
    """The working copy of an encounter that an action changes, with the dice that it rolls and the events it logs."""

    def __init__(self, encounter: "Encounter[C, F, R]", source: Source, anyway: bool = False) -> None:
        self.encounter = self._start = encounter
        self.events: list[Event] = []
        self.rolled = False
        self._number = encounter.log.last_action + 1
        self._asker = Asker(source)
        self._anyway = anyway
        self._untold: list[Rolled] = []
        self._asides: list[str] = []

    def __getitem__(self, who: int) -> "Combatant[C]":
        """A combatant as it stands now."""
        return self.encounter.combatant(who)

    def update_encounter(self, **changes: Any) -> None:
        """Changes fields of the encounter."""
        self.encounter = self.encounter.but(**changes)

    def update_combatant(self, who: int, **changes: Any) -> None:
        """Changes fields of a combatant."""
        self.encounter = self.encounter.with_combatants(self[who].but(**changes))

    def update_character(self, who: int, **changes: Any) -> None:
        """Changes a combatant's character."""
        self.update_combatant(who, character=self[who].character.but(**changes))

    def face(self, who: int, point: Point) -> None:
        """Turns a combatant towards a point."""
        if self[who].at != point:
            self.update_combatant(who, facing=bearing(self[who].at, point))

    def roll(self, roll: Roll) -> Rolled:
        """Rolls the dice, or takes what was typed for them."""
        return self.roll_together(roll)[0]

    def roll_together(self, *rolls: Roll) -> list[Rolled]:
        """Makes rolls that do not depend on each other. A GM who types dice is asked for them all at once."""
        results = [answer for answer in self._asker.ask(*rolls) if isinstance(answer, Rolled)]
        self._untold += results
        self.rolled = self.rolled or bool(results)
        return results

    def choose(self, choice: Choose) -> str:
        """Asks for a choice, and gives the value chosen. A single option is taken without asking."""
        return str(self._asker.ask(choice)[0]) if len(choice.options) > 1 else choice.options[0].value

    def log(
        self,
        kind: Kind,
        text: str,
        *,
        detail: str = "",
        actor: int | None = None,
        target: int | None = None,
        act: str = "",
        effect: str = "",
        path: Sequence[Point] = (),
        floor: int | None = None,
        strike: Strike | None = None,
    ) -> None:
        """Logs an `Event`, with the dice rolled since the one before."""
        self.events.append(
            Event(
                kind=kind,
                text=text,
                detail=detail,
                actor=actor,
                target=target,
                act=act,
                effect=effect,
                path=tuple(path),
                floor=None if (who := self.encounter.find(actor)) and who.floor == floor else floor,
                strike=strike,
                pose=self._new_pose(actor) if kind == "attack" else None,
                rolls=tuple(self._untold),
                action=self._number,
            )
        )
        self._untold, self._asides = [], []

    def _new_pose(self, who: int | None) -> Pose | None:
        was, now = self._start.find(who), self.encounter.find(who)
        if now is None or (was and (was.floor, was.at, was.stance) == (now.floor, now.at, now.stance)):
            return None
        return Pose(floor=now.floor, at=now.at, facing=now.facing, stance=now.stance, muzzle_flash=now.muzzle_flash)

    def aside(self, text: str) -> None:
        """Adds a line for a GM who is about to be asked for more dice. It is not logged."""
        self._asides.append(text)

    def so_far(self) -> tuple[str, ...]:
        """What has happened in this action so far, for the prompt that asks for dice."""
        return (*(event.text for event in self.events), *self._asides)

    def involved(self) -> frozenset[int]:
        """The ids of all who have had a part in this action so far."""
        named = (who for event in self.events for who in (event.actor, event.target))
        return frozenset(who for who in (*self._asker.involved, *named) if who is not None)

    def narrate(self, who: int, doing: str, more: str = "", *, detail: str = "", kind: Kind = "action") -> None:
        """Logs what anyone who sees a combatant can tell that it is doing. `more` is for the GM alone."""
        act = f"{self[who].name} {doing}"
        self.log(kind, f"{act}{more}.", detail=detail, actor=who, act=act)

    def breach(self, reasons: Iterable[str]) -> None:
        """Raises a `Breach` if there are any reasons. If the GM has said to go ahead, it logs them instead."""
        if text := " ".join(reasons):
            if not self._anyway:
                raise Breach(text)
            self.log("breach", f"Overruled: {text}")

    def start_playing(self) -> None:
        """Keeps the set-up, the first time that anything is played."""
        encounter = self.encounter
        if encounter.setup is None:
            self.update_encounter(
                setup=Setup.model_construct(
                    map=encounter.map,
                    combatants=encounter.combatants,
                    knowledge=encounter.knowledge,
                    marks=encounter.marks,
                    rulings=encounter.rulings,
                    reserves=encounter.reserves,
                    triggers=encounter.triggers,
                )
            )
