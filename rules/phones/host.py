"""Runs the phones' side of a game: answers their messages, and decides what each is shown."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from maps.base.errors import Refusal
from maps.model.map import Point
from rules.controller.game import GameController
from rules.model.encounter import Encounter
from rules.party.told.news import news_so_far
from rules.phones.joining import PhoneList
from rules.phones.messages import Answer, Ask, Look, Message, OwnDice, Pick, Ping, Withdraw
from rules.phones.phone import Line, Phone
from rules.phones.questions import Asked, asked_of
from rules.phones.replies import Lobby, Notice, Pinged, Screen
from rules.phones.requests import TOO_LATE, RequestQueue, circumstances_of
from rules.phones.screens import scene_for, screen_for
from rules.phones.standpoint import Standpoint
from rules.phones.wishes import propose

Showing: TypeAlias = Literal["live", "frozen", "blank"]

_PAUSED = "The GM has paused the table"
_ABSENT = "Not in this encounter"


class PhoneHost:
    """Answers the phones' messages. It changes the game only through the game controller, and on the caller's thread.

    After each message and each change to the game, its owner lets the queue `advance` and then runs `update`.
    """

    def __init__(self, game: GameController) -> None:
        self._game = game
        self.phones = PhoneList()
        self.queue = RequestQueue(game, self._standpoint)
        self.showing: Showing = "blank"
        self.on_ping: list[Callable[[int, Point], object]] = []
        """Called with a floor and a spot on it."""
        self._following = False
        self._standpoints: tuple[Encounter | None, dict[int, Standpoint]] = None, {}

    def follow_encounter(self) -> None:
        """Takes the game's encounter, which may be another than before, as the one that the phones are to show."""
        self.queue.clear("The GM has gone on to something else.")
        self.phones.start_on(self._game.encounter)
        self._standpoints = None, {}

    def show(self, showing: Showing, following: bool = True) -> None:
        """Follows the game, holds what the phones last showed, or hides it. Only a live game takes requests.

        Unless it is `following`, the game holds another encounter than the phones', and nothing at all is read from it.
        """
        self.showing, self._following = showing, following
        self._hand_out_dice()

    def close(self) -> None:
        """Drops every phone, and hands their dice back to their sides."""
        for phone in list(self.phones.all):
            self.phones.drop(phone, "The GM has switched phones off.")
        self._hand_out_dice()

    def receive(self, line: Line, message: Message) -> None:
        """Does what a message asks, or tells the phone why not."""
        phone = self.phones.on_line(line)
        try:
            if phone is None:
                self.phones.greet(line, message)
            elif isinstance(message, Pick):
                self.phones.pick(phone, message.number)
            elif not phone.is_let_in:
                raise Refusal("The GM has not let this phone in.")
            else:
                self._play(phone, message)
        except Refusal as refusal:
            line.send(Notice(text=str(refusal)))

    def update(self) -> Iterator[object]:
        """Sends each phone its screen, unless it has that already, so a secret change sends nothing.

        It yields after each phone, so the caller can stop at any time.
        """
        if self._following:
            self.phones.keep_up_with(self._game.encounter)
        self._hand_out_dice()
        for phone in list(self.phones.all):
            characters = self.phones.characters_for(phone)
            shown = self._screen(phone).but(characters=characters) if phone.is_let_in else Lobby(characters=characters)
            if phone.line and shown != phone.sent:
                phone.sent = shown
                phone.send(shown)
            yield phone

    def pinged(self, floor: int, at: Point) -> None:
        """Shows a ping on the phones that show that floor."""
        for phone in self.phones.playing:
            if self.showing == "live" and phone.scene and phone.scene.floor.id == floor:
                phone.send(Pinged(at=at))

    def asked_of(self, who: int | None) -> Asked | None:
        """What the waiting action wants from the player of the character with this id, if anything."""
        waiting = self._game.waiting
        if waiting is None or who is None or self.showing != "live":
            return None
        return asked_of(self._game.caught_up(), waiting.questions, who)

    def _play(self, phone: Phone, message: Message) -> None:
        match message:
            case OwnDice():
                phone.own_dice = message.on
                self._hand_out_dice()
            case Withdraw():
                self.queue.withdraw(phone)
            case _ if self.showing != "live":
                raise Refusal(f"{_PAUSED}.")
            case Look():
                phone.send(propose(self._standpoint(phone.who), message.wish).card.but(serial=message.serial))
            case Ping():
                self._ping(self._standpoint(phone.who), message.at)
            case Ask():
                self.queue.add(phone, self._standing_at(phone, message.moment), message.wish)
                phone.moment += 1
            case Answer():
                if (asked := self.asked_of(self._standing_at(phone, message.moment).who)) is None:
                    raise Refusal(TOO_LATE)
                self.queue.answer(asked.read(message.typed))
                phone.moment += 1

    def _ping(self, standpoint: Standpoint, at: Point) -> None:
        if not standpoint.holds(at):
            raise Refusal("That is off the map.")
        for listener in self.on_ping:
            listener(standpoint.floor.id, at)

    def _standing_at(self, phone: Phone, moment: int) -> Standpoint:
        """Refuses a message that is a repeat, or that was made before things changed for the character."""
        standpoint = self._standpoint(phone.who)
        self._note_circumstances(phone, standpoint, self.asked_of(phone.who))
        if moment != phone.moment:
            raise Refusal(TOO_LATE)
        return standpoint

    def _note_circumstances(self, phone: Phone, standpoint: Standpoint, asked: Asked | None) -> None:
        circumstances = circumstances_of(standpoint), asked and asked.keys
        if circumstances != phone.circumstances:
            phone.circumstances, phone.moment = circumstances, phone.moment + 1

    def _standpoint(self, who: int | None) -> Standpoint:
        if who is None:
            raise Refusal(f"{_ABSENT}.")
        encounter = self._game.caught_up()
        if self._standpoints[0] is not encounter:
            self._standpoints = encounter, {}
        made = self._standpoints[1]
        if who not in made:
            made[who] = Standpoint.of(encounter, who, self.phones.numbers)
        return made[who]

    def _hand_out_dice(self) -> None:
        """A phone that is paused cannot be asked, so its dice fall as if it were not there."""
        phones = self.phones.all if self.showing == "live" else ()
        self._game.own_dice = {who: phone.own_dice for phone in phones for who in phone.ids}

    def _screen(self, phone: Phone) -> Screen:
        if self.showing == "live":
            screen = self._live_screen(phone)
        elif self.showing == "frozen" and phone.screen:
            screen = phone.screen.but(status=_PAUSED, paused=True, buttons=())
        else:
            screen = Screen(name=phone.name, status="Waiting for the GM to show the map", paused=True)
        request = self.queue.waiting_for_the_gm(phone)
        return screen.but(moment=phone.moment, own_dice=phone.own_dice, request=request.card.title if request else "")

    def _live_screen(self, phone: Phone) -> Screen:
        self._turn_to_whoever_is_wanted(phone)
        if phone.who is None or self._game.encounter.find(phone.who) is None:
            phone.screen = phone.scene = None
            return Screen(name=phone.name, status=_ABSENT, paused=True)
        standpoint = self._standpoint(phone.who)
        if phone.screen is None or phone.screen_of is not standpoint:
            phone.scene = scene_for(standpoint)
            phone.screen, phone.screen_of = screen_for(standpoint, phone.scene), standpoint

        asked, waiting = self.asked_of(phone.who), self._game.waiting
        self._note_circumstances(phone, standpoint, asked)
        if asked and waiting:
            return phone.screen.but(question=asked.question, news=news_so_far(self._game.caught_up(), waiting.events))
        if self.queue.is_running(phone):
            return phone.screen.but(status="Waiting for dice", buttons=())
        return phone.screen

    def _turn_to_whoever_is_wanted(self, phone: Phone) -> None:
        """A phone with several characters turns to one who is asked something or is up. Its player may turn back."""
        if len(phone.ids) > 1:
            asked = [who for who in phone.ids if self.asked_of(who)]
            wanted = asked or [who for who in phone.ids if self._standpoint(who).is_up]
            if wanted and phone.who not in wanted and (asked or wanted != phone.wanted):
                phone.who = wanted[0]
            phone.wanted = asked + wanted
