"""All that a phone may say. Anything else is refused before it reaches the game."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.model.map import Id, Point

_Word: TypeAlias = Annotated[str, Field(max_length=120)]


class Wish(Frozen):
    """What a player wants their character to do. It names no actor, so it cannot be aimed at another's character."""

    action: _Word
    """The key of one of the phone's buttons, or `WALK` or `ATTACK`."""
    target: Id | None = None
    """The number of one of the phone's tokens."""
    points: Annotated[tuple[Point, ...], Field(max_length=2)] = ()
    """One for a spot or a thing, and two opposite corners for an area."""
    choices: Annotated[Mapping[_Word, _Word], Field(max_length=16)] = {}
    then_move: bool = False


WALK, ATTACK = "@walk", "@attack"
"""What a tap on the ground and a tap on an enemy ask for. No rule system's key begins with @."""


class Hello(Frozen):
    """The first message of each connection."""

    type: Literal["hello"]
    key: _Word = ""
    """The phone's own key, if it has been given one."""


class Pick(Frozen):
    """Asks to play one of the characters on offer."""

    type: Literal["pick"]
    number: Id


class Look(Frozen):
    """Asks for the card of a wish, which changes nothing."""

    type: Literal["look"]
    serial: Id
    """It comes back on the card, so that the page can drop the answer to an earlier wish."""
    wish: Wish


class Ask(Frozen):
    """Asks for a wish to be carried out."""

    type: Literal["ask"]
    moment: Id
    """That of the screen on which the wish was made."""
    wish: Wish


class Withdraw(Frozen):
    """Takes back a request that is still with the GM."""

    type: Literal["withdraw"]


class Answer(Frozen):
    """Gives the dice or the choice that the phone was asked for."""

    type: Literal["answer"]
    moment: Id
    typed: _Word
    """The faces of the dice, or the place of an option in its list. Nothing has the app roll."""


class OwnDice(Frozen):
    """Says whether the player throws real dice."""

    type: Literal["own_dice"]
    on: bool


class Ping(Frozen):
    """Points at a spot of the character's floor."""

    type: Literal["ping"]
    at: Point


Message: TypeAlias = Hello | Pick | Look | Ask | Withdraw | Answer | OwnDice | Ping

_READER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(text: str) -> Message:
    """Reads what a phone has sent, or raises a `Refusal`."""
    try:
        return _READER.validate_json(text, strict=True)
    except ValidationError:
        raise Refusal("That message could not be read.") from None
