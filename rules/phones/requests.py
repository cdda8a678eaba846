"""The queue of the players' requests. The game takes one action at a time, so each waits for its turn."""

from collections.abc import Callable, Mapping

from maps.base.errors import Refusal
from rules.actions.fight import Act
from rules.controller.game import GameController, PendingAction
from rules.engine.apply import Action
from rules.phones.messages import Wish
from rules.phones.phone import Phone, Request
from rules.phones.replies import Notice
from rules.phones.standpoint import Standpoint
from rules.phones.wishes import propose

TOO_LATE = "Things have moved on since you chose that, so nothing was done."
_NOT_DONE = "The GM did not let that through."


def circumstances_of(standpoint: Standpoint) -> object:
    """What a wish takes for granted. What others do is no part of it, so that two who act together both land."""
    me, turn = standpoint.seen_as, standpoint.view.turn
    return standpoint.who, turn and turn.clock, standpoint.is_up, me.floor, me.at


class RequestQueue:
    """Holds one request at most for each phone.

    A request is judged on what its player knows. If the real game then objects, the reason may be a secret: a locked
    door, or an unseen guard whose go comes first. So the request stays with the GM, and the player is told only that.
    """

    def __init__(self, game: GameController, standpoint: Callable[[int], Standpoint]) -> None:
        self._game, self._standpoint = game, standpoint
        self.requests: list[Request] = []
        self.one_by_one = False
        """Each request waits for the GM's word."""
        self.on_taken: list[Callable[[Request], object]] = []
        """Called as a request goes to the game."""
        self._running: tuple[Request, Action] | None = None
        """The request whose dice are being asked for."""

    def add(self, phone: Phone, standpoint: Standpoint, wish: Wish) -> None:
        """Puts a wish in the queue, or raises a `Refusal` in the words of its card."""
        if self.waiting_for_the_gm(phone) or self.is_running(phone):
            raise Refusal("Your last request is still with the GM.")
        proposal = propose(standpoint, wish)
        if proposal.action is None:
            raise Refusal(proposal.card.problem)
        me, is_an_order = standpoint.me, isinstance(proposal.action, Act)
        self.requests.append(
            Request(phone, me.id, me.name, wish, proposal.card, is_an_order, circumstances_of(standpoint))
        )

    def waiting_for_the_gm(self, phone: Phone) -> Request | None:
        """The phone's request, if it has one that has not gone to the game."""
        return next((request for request in self.requests if request.phone is phone), None)

    def is_running(self, phone: Phone) -> bool:
        """Whether the game is asking for the dice of this phone's request."""
        return self._running is not None and self._running[0].phone is phone

    def needs_the_gm(self, request: Request) -> bool:
        """Whether it will not go through by itself."""
        return bool(request.obstacle) or (self.one_by_one and not request.allowed)

    def withdraw(self, phone: Phone) -> None:
        """Drops a phone's request without a word."""
        self.requests = [request for request in self.requests if request.phone is not phone]

    def turn_down(self, request: Request, why: str = _NOT_DONE) -> None:
        """Drops a request, and tells its player."""
        if request in self.requests:
            self.requests.remove(request)
            request.phone.send(Notice(text=why))

    def clear(self, why: str) -> None:
        """Turns down every request."""
        self._running = None
        for request in list(self.requests):
            self.turn_down(request, why)

    def action_of(self, request: Request) -> Action | None:
        """What a request comes to as things now stand. If that is nothing, it is turned down with the reason."""
        try:
            standpoint = self._standpoint(request.who)
        except Refusal:
            self.turn_down(request, TOO_LATE)
            return None
        proposal = propose(standpoint, request.wish)
        if proposal.action is None or circumstances_of(standpoint) != request.circumstances:
            self.turn_down(request, proposal.card.problem or TOO_LATE)
            return None
        return proposal.action

    def let_through(self, request: Request) -> None:
        """The GM's yes, which overrules the obstacle that the GM was shown."""
        request.allowed, request.overruled = True, request.obstacle if request.may_overrule else ""
        request.tried_on = None

    def answer(self, answers: Mapping[str, str]) -> None:
        """Passes a player's dice or choice to the waiting action."""
        try:
            self._game.answer(answers)
        except Refusal:
            raise Refusal("That could not be taken. Tell the GM what you rolled.") from None

    def advance(self) -> bool:
        """Hands the game the first request that can go, and gives whether one did."""
        waiting = self._game.waiting
        if self._running and not (waiting and waiting.action is self._running[1]):
            self._running[0].phone.send(Notice(text=_NOT_DONE))
            self._running = None
        self.requests = [request for request in self.requests if request.who in request.phone.ids]
        if waiting:
            return False
        for request in list(self.requests):
            if request.tried_on is self._game.caught_up():
                continue
            try:
                action = self.action_of(request)
                if action and (request.allowed or not self.one_by_one) and self._try(request, action):
                    return True
            except Exception:
                # A fault is reported once, and must not hold up everyone else's requests.
                self._running = None
                self.turn_down(request, "That did not work. Tell the GM.")
                raise
        return False

    def _try(self, request: Request, action: Action) -> bool:
        game = self._game
        self._running = request, action
        try:
            game.attempt(PendingAction(action, then=self._landed, by_a_player=True))
            if game.waiting and game.waiting.breach and game.waiting.breach == request.overruled:
                game.overrule()
        except Refusal as refusal:
            return self._hold(request, str(refusal), may_overrule=False)
        if game.waiting and game.waiting.breach:
            return self._hold(request, game.waiting.breach, may_overrule=True)
        self.withdraw(request.phone)
        for listener in self.on_taken:
            listener(request)
        return True

    def _hold(self, request: Request, obstacle: str, may_overrule: bool) -> bool:
        """The game is left free for the GM, and the request is tried again once anything has changed."""
        self._running = None
        self._game.cancel()
        request.obstacle, request.may_overrule, request.tried_on = obstacle, may_overrule, self._game.caught_up()
        return False

    def _landed(self) -> None:
        self._running = None
