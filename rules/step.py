"""One action while it is being resolved. Nothing is committed until it ends."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic

from maps.errors import Refusal
from maps.grid import bearing
from maps.model import Point
from rules.asking import Asker, Choose, Roll, Source
from rules.dice import Rolled
from rules.encounter import C, Combatant, Encounter, F, R, Setup
from rules.events import Event, Kind


class Breach(Refusal):
    """The rules say no, but the GM may do it anyway."""


class Step(Generic[C, F, R]):
    def __init__(self, encounter: "Encounter[C, F, R]", source: Source, anyway: bool = False) -> None:
        self.encounter = encounter
        self.events: list[Event] = []
        self.rolled = False
        self._asker = Asker(source)
        self._anyway = anyway
        self._untold: list[Rolled] = []
        self._asides: list[str] = []

    def __getitem__(self, who: int) -> "Combatant[C]":
        """A combatant as it stands now."""
        return self.encounter.combatant(who)

    def change(self, **changes: Any) -> None:
        self.encounter = self.encounter.but(**changes)

    def amend(self, who: int, **changes: Any) -> None:
        self.encounter = self.encounter.with_combatants(self[who].but(**changes))

    def revise(self, who: int, **changes: Any) -> None:
        """Changes a combatant's character."""
        self.amend(who, character=self[who].character.but(**changes))

    def face(self, who: int, point: Point) -> None:
        if self[who].at != point:
            self.amend(who, facing=bearing(self[who].at, point))

    def roll(self, roll: Roll) -> Rolled:
        return self.roll_together(roll)[0]

    def roll_together(self, *rolls: Roll) -> list[Rolled]:
        """Rolls that do not depend on each other, which a GM who types dice is asked for at once."""
        results = [answer for answer in self._asker.ask(*rolls) if isinstance(answer, Rolled)]
        self._untold += results
        self.rolled = self.rolled or bool(results)
        return results

    def choose(self, choice: Choose) -> str:
        return str(self._asker.ask(choice)[0]) if len(choice.options) > 1 else choice.options[0].value

    def tell(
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
                rolls=tuple(self._untold),
            )
        )
        self._untold, self._asides = [], []

    def aside(self, text: str) -> None:
        """For a GM who is about to be asked for more dice, ahead of the event that will tell it properly."""
        self._asides.append(text)

    def so_far(self) -> tuple[str, ...]:
        return (*(event.text for event in self.events), *self._asides)

    def narrate(self, who: int, doing: str, more: str = "", *, detail: str = "", kind: Kind = "action") -> None:
        """Logs what anyone who sees a combatant can tell that it is doing. `more` is for the GM alone."""
        act = f"{self[who].name} {doing}"
        self.tell(kind, f"{act}{more}.", detail=detail, actor=who, act=act)

    def breach(self, reasons: Iterable[str]) -> None:
        """Stops here if there are any, unless the GM has said to go ahead; then the log notes it."""
        if text := " ".join(reasons):
            if not self._anyway:
                raise Breach(text)
            self.tell("breach", f"Overruled: {text}")

    def start_playing(self) -> None:
        """Keeps the set-up, the first time that anything is played."""
        now = self.encounter
        if now.setup is None:
            self.change(setup=Setup.model_construct(map=now.map, combatants=now.combatants, knowledge=now.knowledge))
