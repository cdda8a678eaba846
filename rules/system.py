"""What a rule system provides. The engine and the window know no more of one than this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, Protocol, TypeAlias

from maps.facts import LineOfFire
from maps.model import Point
from rules.encounter import BASE, C, Combatant, Encounter, F, R, Zone
from rules.forms import Page
from rules.odds import Odds
from rules.orders import Offer, Order, Preview
from rules.step import Step
from rules.turns import Allowance, Status, Turn
from rules.view import Figure, Harm, Ring

Crossing: TypeAlias = Literal["goes_on", "stops", "stays_put"]


@dataclass(frozen=True)
class Template(Generic[C]):
    name: str
    note: str
    make: Callable[[Random], C]
    size: float = BASE


@dataclass(frozen=True)
class Outcome:
    """One way in which an attack can leave its target."""

    label: str
    harm: Harm
    """A miss is "unhurt"; "out" and "dead" are out of the fight."""


class Tactics(Protocol[C, F, R]):
    """What the threat map, the damage odds and rehearsals need to know. Nothing here rolls."""

    def attacks(
        self, encounter: "Encounter[C, F, R]", who: "Combatant[C]", target: "Combatant[C]"
    ) -> Sequence[tuple[str, Order]]:
        """Each way to attack with what is in hand, labelled ("Single shot", "Burst"). A click on a target takes the
        first, so it is the plain one, and it is there even when its preview would refuse."""

    def hit_chance(
        self, encounter: "Encounter[C, F, R]", who: "Combatant[C]", target: "Combatant[C]", line: LineOfFire
    ) -> float:
        """The chance that the card would give for the first of those attacks, were the facts these."""

    def outcomes(self, encounter: "Encounter[C, F, R]", order: Order) -> Odds[Outcome] | None:
        """Exact odds for the first prospect, through location and armour; None where that is too costly."""

    def aiming(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> "tuple[Order, Encounter[C, F, R]] | None":
        """The order to spend this go aiming, and things as they would then stand; None if it cannot aim."""

    def upkeep(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Order | None:
        """What it must do before it can attack again: reload, draw a weapon, break a hold."""

    def useful_range(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> float:
        """How near it wants to be, in metres."""


class System(Protocol[C, F, R]):
    """Whatever lasts between fights (wounds, ammunition) is in the character; all else is in the fight.

    Combatants come and go in mid-fight, and the table asks its questions of an encounter from which the unseen ones
    have been taken. So no method may assume that an id in the fight is still there, or that a combatant has an entry.
    """

    character_type: type[C]
    fight_type: type[F]
    rules_type: type[R]

    @property
    def tactics(self) -> Tactics[C, F, R]: ...

    def default_rules(self) -> R: ...

    def rules_pages(self, rules: R) -> Sequence[Page[R]]: ...

    def templates(self, rules: R) -> Sequence[Template[C]]:
        """The first is the plainest, and is what a combatant becomes when its map is switched to this system."""

    def sheet(self, character: C, rules: R) -> Sequence[Page[C]]: ...

    def status(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Status: ...

    def begin(self, step: Step[C, F, R]) -> None:
        """Sets the encounter's fight, rolling for ambush or initiative."""

    def finish(self, step: Step[C, F, R]) -> None:
        """Called just before the fight is cleared away."""

    def settle(self, step: Step[C, F, R]) -> None:
        """Called after every action in a fight: fits in newcomers and changed rules, lets declared actions land,
        and moves the clock on until somebody has a go. It must return even when nobody can act."""

    def turn(self, encounter: "Encounter[C, F, R]") -> Turn:
        """Only asked in a fight."""

    def end_go(self, step: Step[C, F, R], who: int) -> None: ...

    def offers(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Sequence[Offer]: ...

    def preview(self, encounter: "Encounter[C, F, R]", order: Order) -> Preview:
        """Never rolls. The order may still lack its target; the engine adds the breach of acting out of turn."""

    def perform(self, step: Step[C, F, R], order: Order) -> None:
        """Carries out or declares an order whose preview allowed it, and ends the go if that used it up."""

    def allowance(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Allowance: ...

    def moved(self, step: Step[C, F, R], who: int, metres: float) -> None:
        """Called in a fight, with the cost of a move in the metres of `allowance`."""

    def cross(self, step: Step[C, F, R], who: int, zone: Zone, rising: bool) -> Crossing:
        """A combatant has walked into a zone, or is rising to a higher stance inside one."""

    def rescale(self, step: Step[C, F, R], factors: Point) -> None:
        """The map has been stretched: so must be every point that is kept in a character or in the fight."""

    def rings(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Sequence[Ring]:
        """Every distance at which the odds of the weapon in hand change, nearest first."""

    def figures(self, encounter: "Encounter[C, F, R]", floor: int) -> Sequence[Figure]:
        """Lasting ties between combatants, such as gunpoint. The shared layer draws zones."""

    def declared(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Sequence[Figure]:
        """The lines of fire and templates of its attacks that have yet to land. Only the GM is shown them."""
