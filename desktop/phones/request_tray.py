"""Floats over a corner of the GM's map while a phone waits for the GM's word, or the fight waits for a phone."""

from functools import partial

from PySide6.QtWidgets import QLayout

from desktop.phones.link import PhoneLink
from desktop.widgets import Holder, Item, button, column, label, row
from desktop.widgets.layout import FloatingPanel
from maps.base.words import listed
from rules.engine.apply import out_of_turn
from rules.phones.phone import Phone, Request

_WIDTH, _MARGIN, _BELOW_NOTICES = 300, 10, 56
_MOST = 4
"""More than this wait their turn, so that the tray stays on the map."""
_EARLY = "Someone whom the party cannot see is up. Play that go, and this follows by itself."


class RequestTray(FloatingPanel):
    """Those who ask to join, and the requests that will not go through by themselves."""

    def __init__(self, link: PhoneLink) -> None:
        super().__init__(link.context.view)
        self._link, self._view, self._content = link, link.context.view, Holder()
        self._drawn: list[Request] = []
        self.setLayout(column(self._content, margin=10))
        link.changed.connect(self._refresh)

    def _refresh(self) -> None:
        host, behind = self._link.host, self._link.is_behind and bool(self._link.host.phones.playing)
        joining, requests = host.phones.joining, self._link.for_the_gm
        if requests != self._drawn:
            self._drawn = requests
            self._link.context.sketched.emit()
        asked = [
            who.name for phone in host.phones.all if phone.line for who in phone.characters if host.asked_of(who.id)
        ]

        def build() -> QLayout:
            items: list[Item] = [
                *(asking_to_join(self._link, phone) for phone in joining),
                *map(self._request, requests),
            ]
            del items[_MOST:]
            if behind:
                items.append(button("Show this encounter on the phones", self._link.follow_this_encounter))
            if asked:
                items.append(label(f"Asking {listed(asked)} by phone. You can answer instead.", "muted", wrap=True))
            return column(*items, spacing=10)

        facts = (
            [(phone, phone.picked) for phone in joining],
            [(each, each.obstacle) for each in requests],
            asked,
            behind,
        )
        self._content.hold_for(facts, build)
        self.setVisible(any(facts))
        self.place()

    def _request(self, request: Request) -> QLayout:
        link, queue = self._link, self._link.host.queue
        buttons = [button("Refuse", link.order(partial(queue.turn_down, request)))]
        if request.is_an_order:
            hint = "Put it on your card, to change its modifiers"
            buttons.append(button("Change", link.order(partial(link.take_over, request)), hint=hint))
        # Its player was told that it is their go, so whoever is really up is out of the party's sight.
        encounter = link.context.encounter
        is_early = bool(encounter.find(request.who)) and request.obstacle in out_of_turn(encounter, request.who)
        if is_early and request.may_overrule:
            buttons.append(button("Do it now", link.order(partial(queue.let_through, request))))
        elif request.may_overrule or not request.obstacle:
            text = "Do it anyway" if request.obstacle else "Let through"
            buttons.append(button(text, link.order(partial(queue.let_through, request)), role="primary"))
        words = [label(f"{request.name}: {request.card.title}", "name", wrap=True)]
        if chosen := [
            f"{each.label}: {dict(each.options).get(each.value, each.value)}" for each in request.card.settings
        ]:
            words.append(label(" · ".join(chosen), "muted", wrap=True))
        if is_early:
            words.append(label(_EARLY, "muted", wrap=True))
        elif request.obstacle:
            words.append(label(f"{request.obstacle} The player has not been told.", "warning", wrap=True))
        return column(*words, row(None, *buttons, spacing=4), spacing=4)

    def place(self) -> None:
        self.ensurePolished()
        height = max(self.heightForWidth(_WIDTH), self.minimumSizeHint().height())
        self.setGeometry(self._view.width() - _WIDTH - _MARGIN, _BELOW_NOTICES, _WIDTH, height)
        # The box for the dice keeps off the tokens, so it may have taken this corner.
        others = (panel for panel in self._view.findChildren(FloatingPanel) if panel is not self and panel.isVisible())
        if any(panel.geometry().intersects(self.geometry()) for panel in others):
            self.move(self.x(), self._view.height() - height - _MARGIN)


def asking_to_join(link: PhoneLink, phone: Phone) -> QLayout:
    """The question whether a phone may play the character that it has picked."""
    phones, who = link.host.phones, phone.picked
    assert who
    asks = f"{phone.name}'s phone asks to play {who.name} too." if phone.name else f"A phone asks to play {who.name}."
    warning = [label("It would replace the phone that does now.", "warning", wrap=True)]
    refuse = button("Refuse", link.order(partial(phones.refuse, phone)))
    let_in = button("Let in", link.order(partial(phones.let_in, phone)), role="primary")
    taken = phones.player_of(who.id) is not None
    return column(label(asks, wrap=True), *warning * taken, row(None, refuse, let_in, spacing=4), spacing=4)
