"""What a rule system provides. The engine and the window know no more of one than this."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, Protocol, TypeAlias

from maps.model.facts import LineOfFire
from maps.model.map import Point
from rules.dice.odds import Odds
from rules.engine.orders import Offer, Order, Preview
from rules.engine.protocols.downtime import Downtime
from rules.engine.protocols.editions import Edition
from rules.engine.protocols.hazards import Hazards
from rules.engine.protocols.options import Armament, Estimate, Ploy
from rules.engine.protocols.stealth import Stealth
from rules.engine.step import Step
from rules.engine.turns import Allowance, Condition, Status, Turn
from rules.model.encounter import BASE, C, Combatant, Encounter, F, R, Zone
from rules.model.view import Figure, Harm, Ring
from rules.pages.columns import Columns
from rules.pages.forms import Page

Crossing: TypeAlias = Literal["goes_on", "stops", "stays_put"]


@dataclass(frozen=True)
class Template(Generic[C]):
    """A ready-made kind of character, from which the GM places combatants."""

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

    suppression_pins: bool
    """Whether the chances on a card of suppressive fire are of keeping people from firing, and not of hitting them."""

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
        """Exact odds for the first target, through location and armour; None where that is too costly."""

    def aiming(
        self, encounter: "Encounter[C, F, R]", who: "Combatant[C]", target: "Combatant[C]"
    ) -> "tuple[Order, Encounter[C, F, R]] | None":
        """The order to spend this go aiming at a target, and things as they would then stand; None if it cannot aim."""

    def is_aiming(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> bool:
        """Whether it holds an aim, which a move would lose."""

    def upkeep(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Order | None:
        """What it must do before it can attack again: reload, draw a weapon, break a hold."""

    def useful_range(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> float:
        """How near it wants to be, in metres."""

    def has_action(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> bool:
        """Whether it could still attack in this go, or has only movement left."""

    def armaments(self, who: "Combatant[C]", rules: R) -> Sequence[Armament[C]]:
        """Each weapon that it could fight with. The first is what it has in hand, if only its fists."""

    def estimates(
        self, encounter: "Encounter[C, F, R]", who: "Combatant[C]", target: "Combatant[C]", line: LineOfFire
    ) -> Sequence[Estimate]:
        """Each way to attack with what is in hand that could reach the target, were the facts these.

        It is asked very often, so it must be quick and need not be exact. Each order must finish the action.
        """

    def ploy(
        self, encounter: "Encounter[C, F, R]", who: "Combatant[C]", kind: Ploy, other: "Combatant[C]"
    ) -> Order | None:
        """The order to defend against, suppress or aid the other. None if there is no such order, or it is no use."""


class System(Protocol[C, F, R]):
    """A rule system, such as Friday Night Firefight or Fudge.

    Whatever lasts between fights (wounds, ammunition) is in the character; all else is in the fight.

    Combatants come and go in mid-fight, and the table asks its questions of an encounter from which the unseen ones
    have been taken. So no method may assume that an id in the fight is still there, or that a combatant has an entry.
    """

    character_type: type[C]
    fight_type: type[F]
    rules_type: type[R]
    word_for_turn: str
    """What its clock counts: "turn" or "round"."""

    @property
    def tactics(self) -> Tactics[C, F, R]:
        """What planning needs to know about its attacks."""

    @property
    def hazards(self) -> Hazards:
        """How it takes damage that comes from no attack."""

    @property
    def stealth(self) -> Stealth:
        """How it rolls for someone who comes into a guard's view."""

    @property
    def downtime(self) -> Downtime[C, R]:
        """How its people heal, reload and resupply between fights."""

    @property
    def columns(self) -> Columns:
        """How its people and weapons are laid out in a spreadsheet."""

    @property
    def edition(self) -> Edition | None:
        """How sheets carry over to other editions of the same game. None if there are none."""

    def default_rules(self) -> R:
        """The house rules of a new encounter."""

    def rules_pages(self, rules: R) -> Sequence[Page[R]]:
        """The pages on which the GM edits the house rules."""

    def templates(self, rules: R) -> Sequence[Template[C]]:
        """The ready-made characters. The first is the plainest: a combatant becomes it on a switch to this system."""

    def sheet(self, character: C, rules: R) -> Sequence[Page[C]]:
        """The pages of a character's sheet."""

    def condition(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Condition:
        """How badly it is hurt. This must be cheap."""

    def describe(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Status:
        """How a combatant is faring, in words and boxes for the GM."""

    def begin(self, step: Step[C, F, R]) -> None:
        """Sets the encounter's fight, rolling for ambush or initiative."""

    def finish(self, step: Step[C, F, R]) -> None:
        """Called just before the fight is cleared away."""

    def settle(self, step: Step[C, F, R]) -> None:
        """Called after every action in a fight: fits in newcomers and changed rules, lets declared actions land,
        and moves the clock on until somebody has a go. It must return even when nobody can act."""

    def turn(self, encounter: "Encounter[C, F, R]") -> Turn:
        """The clock and the order of play. It is asked only in a fight."""

    def end_go(self, step: Step[C, F, R], who: int) -> None:
        """Ends a combatant's go."""

    def offers(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Sequence[Offer]:
        """The actions that a combatant can be told to take."""

    def preview(self, encounter: "Encounter[C, F, R]", order: Order) -> Preview:
        """What an order would do. It never rolls, and the order may still lack its target.

        The engine adds the breach of acting out of turn.
        """

    def perform(self, step: Step[C, F, R], order: Order) -> None:
        """Carries out or declares an order whose preview allowed it, and ends the go if that used it up."""

    def allowance(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Allowance:
        """How far a combatant may still move."""

    def moved(self, step: Step[C, F, R], who: int, metres: float) -> None:
        """Called in a fight, with the cost of a move in the metres of `allowance`."""

    def cross(self, step: Step[C, F, R], who: int, zone: Zone, rising: bool) -> Crossing:
        """A combatant has walked into a zone, or is rising to a higher stance inside one."""

    def rescale(self, step: Step[C, F, R], factors: Point) -> None:
        """The map has been stretched: so must be every point that is kept in a character or in the fight."""

    def known_fight(self, fight: F, seen: Collection[int]) -> F:
        """The fight without the entries of any combatant but those seen, and without any mention of one."""

    def rings(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Sequence[Ring]:
        """Every distance at which the odds of the weapon in hand change, nearest first."""

    def figures(self, encounter: "Encounter[C, F, R]", floor: int) -> Sequence[Figure]:
        """Lasting ties between combatants, such as gunpoint. The shared layer draws zones."""

    def declared(self, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Sequence[Figure]:
        """The lines of fire and templates of its attacks that have yet to land. Only the GM is shown them."""
