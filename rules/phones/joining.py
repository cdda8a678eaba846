"""Who has joined, with which key, and as which characters."""

import secrets

from maps.base.errors import Refusal
from rules.model.encounter import Combatant, Encounter
from rules.party.sight import party
from rules.phones.messages import Hello, Message
from rules.phones.phone import Line, Phone
from rules.phones.replies import Character, Holder, Key
from rules.phones.standpoint import TokenNumbers

MOST_PHONES = 12


class PhoneList:
    """Every phone that is connected or has picked a character. A character has one phone at most."""

    def __init__(self) -> None:
        self.all: list[Phone] = []
        self.numbers = TokenNumbers()
        self._on_offer: list[tuple[Combatant, str]] = []
        """Each of the party whom the table shows, with its colour."""

    @property
    def joining(self) -> list[Phone]:
        """Those that wait for the GM to let them play a character."""
        return [phone for phone in self.all if phone.picked]

    @property
    def playing(self) -> list[Phone]:
        """Those that the GM has let in."""
        return [phone for phone in self.all if phone.is_let_in]

    @property
    def everyone_has_one(self) -> bool:
        """Whether each of the party is played from a phone."""
        return bool(self._on_offer) and all(self.player_of(who.id) for who, _ in self._on_offer)

    def player_of(self, who: int) -> Phone | None:
        """The phone that plays the character with this id."""
        return next((phone for phone in self.all if who in phone.ids), None)

    def on_line(self, line: Line) -> Phone | None:
        """The phone at the other end of a connection."""
        return next((phone for phone in self.all if phone.line is line), None)

    def greet(self, line: Line, message: Message) -> None:
        """Takes the first message of a connection. A key that is not known counts as none."""
        if not isinstance(message, Hello):
            line.close("This phone has not joined.")
            return
        given = message.key.encode()
        known = next((each for each in self.all if each.key and secrets.compare_digest(each.key.encode(), given)), None)
        if known:
            if known.line:
                known.line.close("This character is open in another tab.")
            known.line, known.sent = line, None
        elif len(self.all) < MOST_PHONES:
            self.all.append(Phone(line))
        else:
            line.close(f"There is room for {MOST_PHONES} phones. Ask the GM to drop one.")

    def hang_up(self, line: Line) -> None:
        """A connection has ended. A phone that has picked a character keeps its place."""
        if phone := self.on_line(line):
            phone.line = phone.sent = None
            if not (phone.picked or phone.is_let_in):
                self.all.remove(phone)

    def pick(self, phone: Phone, number: int) -> None:
        """Turns to one of the phone's own characters, or asks the GM for any other."""
        wanted = self.numbers.id_of(number)
        if wanted in phone.ids:
            phone.who = wanted
            return
        if (who := next((who for who, _ in self._on_offer if who.id == wanted), None)) is None:
            raise Refusal("That character is not on offer.")
        phone.picked, phone.key = who, phone.key or secrets.token_urlsafe(24)
        phone.send(Key(key=phone.key))

    def let_in(self, phone: Phone) -> None:
        """Gives a phone the character that it picked, which any other phone loses."""
        if phone not in self.all or (who := phone.picked) is None:
            return
        if other := self.player_of(who.id):
            other.set_characters([each for each in other.characters if each.id != who.id])
            if not other.is_let_in:
                self.drop(other, "Another phone now plays that character.")
        phone.picked = None
        phone.set_characters([*phone.characters, who])

    def refuse(self, phone: Phone) -> None:
        """Turns down the character that a phone picked. One that has no other is dropped."""
        phone.picked = None
        if not phone.is_let_in:
            self.drop(phone, "The GM did not let this phone in.")

    def drop(self, phone: Phone, why: str = "The GM has dropped this phone.") -> None:
        """Ends a phone's key and its connection."""
        if phone in self.all:
            self.all.remove(phone)
            if phone.line:
                phone.line.close(why)
            phone.line = None
            phone.set_characters([])

    def start_on(self, encounter: Encounter) -> None:
        """Goes to another encounter, in which the characters have other ids."""
        self.numbers = TokenNumbers()
        for phone in self.all:
            phone.absent += phone.characters
            phone.set_characters([])
            phone.picked = phone.picked and _counterpart(phone.picked, party(encounter))
            phone.screen = phone.scene = phone.circumstances = None
        self.keep_up_with(encounter)

    def keep_up_with(self, encounter: Encounter) -> None:
        """Notes who has come into the party and who has left it."""
        members = {who.id: who for who in party(encounter)}
        shown = (who for who in members.values() if who.shown != "never")
        self._on_offer = [(who, encounter.colour_of(who)) for who in shown]
        for phone in self.all:
            phone.absent += [who for who in phone.characters if who.id not in members]
            phone.set_characters([members[who] for who in phone.ids if who in members])
        for phone in self.all:
            for was in list(phone.absent):
                if found := _counterpart(was, [who for who in members.values() if not self.player_of(who.id)]):
                    phone.absent.remove(was)
                    phone.set_characters([*phone.characters, found])

    def characters_for(self, phone: Phone) -> tuple[Character, ...]:
        """The party, as this phone may pick from it."""

        def held_by(who: Combatant) -> Holder:
            if phone.picked and phone.picked.id == who.id:
                return "picked"
            return "mine" if who.id in phone.ids else "taken" if self.player_of(who.id) else "free"

        return tuple(
            Character(number=self.numbers.of(who.id), name=who.name, colour=colour, held=held_by(who))
            for who, colour in self._on_offer
        )


def _counterpart(was: Combatant, among: list[Combatant]) -> Combatant | None:
    """The same member of the campaign's party, or else whoever has the same name."""
    same = [who for who in among if was.member and who.member == was.member]
    return next(iter(same or [who for who in among if who.name == was.name]), None)
