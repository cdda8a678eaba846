"""A player's phone as the laptop knows it, and what it has asked for."""

from dataclasses import dataclass, field
from typing import Protocol

from rules.model.encounter import Combatant, Encounter
from rules.model.view import Scene
from rules.phones.messages import Wish
from rules.phones.replies import Card, Lobby, Reply, Screen
from rules.phones.standpoint import Standpoint


class Line(Protocol):
    """An open connection to a page. Neither method may wait."""

    def send(self, reply: Reply) -> None:
        """Sends a reply, in place of any of its kind that has yet to go."""

    def close(self, why: str) -> None:
        """Ends the connection, and tells the page not to come back by itself."""


@dataclass(eq=False)
class Phone:
    """It outlasts its connection, once its player has picked a character."""

    line: Line | None
    key: str = ""
    picked: Combatant | None = None
    """The character that it waits for the GM to let it play."""
    characters: list[Combatant] = field(default_factory=list)
    absent: list[Combatant] = field(default_factory=list)
    """Those of its characters who are not in the encounter, as they were last found."""
    who: int | None = None
    """The id of the character that it shows."""
    wanted: list[int] = field(default_factory=list)
    """The ids of those who were last found to be up or asked something."""
    own_dice: bool = True
    moment: int = 0
    circumstances: object = None
    """All that must stay the same for `moment` to do so."""
    screen: Screen | None = None
    scene: Scene | None = None
    """The last screen and scene of a live table, which stay while it is frozen."""
    screen_of: Standpoint | None = None
    sent: Screen | Lobby | None = None

    @property
    def ids(self) -> list[int]:
        """Those of the characters that it may play now."""
        return [who.id for who in self.characters]

    @property
    def is_let_in(self) -> bool:
        return bool(self.characters or self.absent)

    @property
    def name(self) -> str:
        """The names of its characters."""
        return ", ".join(who.name for who in self.characters or self.absent)

    def set_characters(self, characters: list[Combatant]) -> None:
        """It goes on showing the same one if it can."""
        self.characters = characters
        if self.who not in self.ids:
            self.who = next(iter(self.ids), None)

    def send(self, reply: Reply) -> None:
        """Sends a reply if the phone is awake."""
        if self.line:
            self.line.send(reply)


@dataclass(eq=False)
class Request:
    """A wish that has been asked for and has not yet happened."""

    phone: Phone
    who: int
    name: str
    wish: Wish
    card: Card
    """As the player saw it."""
    is_an_order: bool
    """It is one of the rule system's actions, and so could go on the GM's card."""
    circumstances: object
    """How the character stood when it was asked for."""
    allowed: bool = False
    obstacle: str = ""
    """What stands in its way that the player does not know of. It is for the GM alone."""
    may_overrule: bool = False
    overruled: str = ""
    """The obstacle that the GM has waved aside."""
    tried_on: Encounter | None = None
    """The encounter in which it last met its obstacle."""
