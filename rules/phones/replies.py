"""All that a phone may be sent, but for the picture of its map. A fact that is not named here stays on the laptop.

`assets/phone/protocol.d.ts` describes the same to the page.
"""

from typing import Literal, TypeAlias

from maps.base.frozen import Frozen
from maps.model.body import Stance
from maps.model.map import Point
from rules.engine.orders import Aims
from rules.model.seats import Seat
from rules.model.view import Emblem, Harm, Role


class Drawn(Frozen):
    """Lines to draw over the map."""

    role: Role
    lines: tuple[tuple[Point, ...], ...]
    filled: bool = False


class MapToken(Frozen):
    """A combatant on the phone's map."""

    number: int
    """It stays the same for as long as the encounter is open, and counts only those whom the phones have shown."""
    name: str
    at: Point
    facing: float
    size: float
    stance: Stance
    colour: str
    emblem: Emblem
    harm: Harm
    kind: Literal["me", "friend", "foe"]
    acting: bool
    note: str
    """What an onlooker can tell."""
    shot: str
    """Its band and cover, if it could be attacked now."""


class PhoneMap(Frozen):
    """What lies over the picture of the ground."""

    width: float
    height: float
    cell: float
    tokens: tuple[MapToken, ...]
    figures: tuple[Drawn, ...]


class Button(Frozen):
    """Something that the character can do."""

    action: str
    label: str
    hint: str = ""
    aims: Aims = "nothing"
    group: str = ""
    """Its heading under More. Those with none are always in view."""
    out_of_turn: bool = False
    """It is always in view, and works although the character is not up."""


class Sheet(Frozen):
    """How the player's own character is faring."""

    seat: Seat
    headline: str
    tags: tuple[str, ...]
    gear: tuple[str, ...]
    movement: str


class Question(Frozen):
    """Dice or a choice that the fight is waiting for."""

    title: str
    dice: str = ""
    """What to pick up: "3 × 2d6". It is empty for a choice."""
    keys: tuple[str, ...] = ()
    """What can be typed: each face of a die, or else the digits."""
    presses: int = 0
    """How many faces make an answer. It is 0 where totals are typed in digits."""
    options: tuple[str, ...] = ()


Holder: TypeAlias = Literal["free", "taken", "picked", "mine"]
"""Who plays a character: no phone, another, this one if the GM agrees, or this one."""


class Character(Frozen):
    """One of the party, for a player to pick."""

    number: int
    name: str
    colour: str
    held: Holder


class Screen(Frozen):
    """All that a phone shows once its player has a character."""

    type: Literal["screen"] = "screen"
    moment: int = 0
    """It changes when a wish or an answer made on an earlier screen may no longer be meant."""
    name: str
    status: str
    paused: bool = False
    """Nothing can be asked, because the table is blank or frozen."""
    own_dice: bool = True
    characters: tuple[Character, ...] = ()
    clock: str = ""
    sheet: Sheet | None = None
    map: PhoneMap | None = None
    buttons: tuple[Button, ...] = ()
    request: str = ""
    """What has been asked for and is still with the GM."""
    question: Question | None = None
    news: tuple[str, ...] = ()
    log: tuple[str, ...] = ()


class Lobby(Frozen):
    """What a phone shows until the GM has let it in."""

    type: Literal["lobby"] = "lobby"
    characters: tuple[Character, ...]


class Setting(Frozen):
    """A choice on a card: one of some options, or a whole number within a span."""

    key: str
    label: str
    value: str
    options: tuple[tuple[str, str], ...]
    span: tuple[int, int] | None


class OwnCheck(Frozen):
    """A roll of the player's own, with its modifiers in words."""

    total: str
    modifiers: tuple[str, ...]


class Card(Frozen):
    """What a wish would do, as far as the player could know."""

    type: Literal["card"] = "card"
    serial: int = 0
    title: str
    facts: tuple[str, ...] = ()
    checks: tuple[OwnCheck, ...] = ()
    settings: tuple[Setting, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    problem: str = ""
    """Why it cannot be asked for."""
    may_move_after: bool = False
    figures: tuple[Drawn, ...] = ()


class Key(Frozen):
    """The phone's own key, with which it comes back after a sleep or a reload."""

    type: Literal["key"] = "key"
    key: str


class Notice(Frozen):
    """Why something did not happen."""

    type: Literal["notice"] = "notice"
    text: str


class Pinged(Frozen):
    """Someone has pointed at a spot."""

    type: Literal["pinged"] = "pinged"
    at: Point


Reply: TypeAlias = Screen | Lobby | Card | Key | Notice | Pinged
