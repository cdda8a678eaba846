"""The selected combatant: how it is faring and what it can do."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from desktop.canvas.emblems import emblem_icon
from desktop.desk import Desk
from desktop.gm.body_diagram import WoundDiagram
from desktop.gm.commands import pass_go
from desktop.gm.track import Track
from desktop.tools.context_menu import combatant_menu
from desktop.widgets import (
    MENU_ROWS,
    Elided,
    Holder,
    Item,
    Segments,
    add_item,
    button,
    column,
    drop_down,
    label,
    popup_menu,
    row,
    tick,
    timer,
    tip,
)
from maps.body import STANCES
from rules.actions.cast import Amend
from rules.actions.fight import Act
from rules.actions.movement import TakeStairs, TakeStance, stairs_under
from rules.encounter import Combatant
from rules.orders import SET_WOUND, Offer, Order
from rules.turns import Status

_STANCES = dict(zip(STANCES, ("Stand", "Crouch", "Prone"), strict=True))
_ICON_BUTTON = 32


class CombatantPanel(Holder):
    """Prep and Play have one each. Out of sight it waits, since it refreshes whenever it is shown."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._folded = False
        self._soon = timer(self, self._refresh)
        desk.changed.connect(self._soon.start)

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.stop()
        self._refresh()

    def fold(self, folded: bool) -> None:
        """Leaves out the body and the stance, and puts the buttons beside the name, to make room."""
        if folded != self._folded:
            self._folded = folded
            self._soon.start()

    def take(self, who: Combatant, offer: Offer) -> None:
        order = Order(actor=who.id, action=offer.key)
        if offer.instant:
            self._desk.perform(Act(order))
        else:
            self._draft(order)

    def _draft(self, order: Order) -> None:
        self._desk.set_mode("play")
        self._desk.set_draft(order)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        desk, who = self._desk, self._desk.selected
        if who is None:
            self.hold(column(label("Click a combatant to see how they are faring.", "muted", wrap=True)))
            return
        status = desk.system.status(desk.encounter, who)
        if self._folded:
            brief = Elided(" · ".join(filter(None, (status.weapon, *status.wounds))), "muted")
            buttons = (_as_icon(each) for line in self._buttons(who) for each in line)
            self.hold(column(row(*self._name(who), None, *buttons, spacing=3), tip(brief, brief.text()), spacing=0))
            return
        diagram = WoundDiagram(status.body)
        diagram.clicked.connect(
            lambda location: self._draft(Order(actor=who.id, action=SET_WOUND, choices={"location": location}))
        )
        state = self._state(who, status)
        body = state if status.army else row(column(diagram, None), state, spacing=12)
        self.hold(column(self._heading(who, status), *self._actions(who), body, *_track(status), spacing=7))

    def _name(self, who: Combatant) -> tuple[QWidget, QWidget]:
        side = self._desk.encounter.side_of(who)
        emblem = tip(label(), side.name)
        emblem.setPixmap(emblem_icon(side.emblem, side.colour).pixmap(18, 18))
        return emblem, Elided(who.name, "name")

    def _heading(self, who: Combatant, status: Status) -> QLayout:
        sheet = partial(self._desk.sheet_wanted.emit, who.id)
        return row(
            *self._name(who),
            None,
            label(status.headline, "tag"),
            button("", sheet, "card-account-details-outline", "flat", "Open the sheet"),
            spacing=6,
        )

    def _state(self, who: Combatant, status: Status) -> QLayout:
        desk = self._desk
        lines: list[Item] = [label(status.weapon, wrap=True)] if status.weapon else []
        if status.wounds:
            lines.append(label("; ".join(status.wounds), "warning", wrap=True))
        told = " ".join(status.wounds).lower().split()
        untold = (tag for tag in (*[status.harm] * status.out, *status.tags) if tag.lower() not in told)
        if tags := dict.fromkeys((*untold, *["hiding"] * who.hiding, *who.conditions)):
            lines.append(label(", ".join(tags).capitalize(), "heading", wrap=True))
        if desk.encounter.fight is not None and not status.out:
            lines.append(label(f"{desk.system.allowance(desk.encounter, who).left:,.1f} m left to move", "muted"))
        lines.append(None)
        if not status.army:
            stances = {str(stance): TakeStance(who.id, stance) for stance in STANCES}
            lines.append(Segments(list(_STANCES.items()), who.stance, lambda key: desk.perform(stances[key])))
        return column(*lines, spacing=3)

    def _actions(self, who: Combatant) -> list[Item]:
        desk = self._desk
        more: QPushButton
        if desk.mode != "play":
            more = button("More", lambda: drop_down(combatant_menu(desk, who), more), "dots-horizontal")
            hiding = tick("Hiding", who.hiding, lambda on: desk.perform(Amend(who.but(hiding=on))))
            return [row(tip(hiding, "Off the table until spotted, or until they attack (H)"), None, more)]
        return [column(*(row(*line, spacing=4) for line in self._buttons(who)), spacing=4)]

    def _buttons(self, who: Combatant) -> list[list[QPushButton]]:
        """Line by line."""
        desk = self._desk
        more: QPushButton
        offers = desk.system.offers(desk.encounter, who)
        first = [
            button(offer.label, partial(self.take, who, offer), offer.icon, hint=offer.hint)
            for offer in offers
            if not offer.group
        ]
        more = button("More", lambda: self._show_more(who, offers, more), "dots-horizontal")
        second = [more]
        if stairs_under(desk.encounter, who):
            second.append(button("Stairs", lambda: desk.perform(TakeStairs(who.id)), "stairs"))
        if who.id in desk.acting:
            text = "Pass" if len(desk.passing) == 1 else f"Pass all {len(desk.passing)}"
            second.append(button(text, lambda: pass_go(desk), "skip-next", hint="End the go (N)"))
        return [*(first[start : start + 3] for start in range(0, len(first), 3)), second]

    def _show_more(self, who: Combatant, offers: Sequence[Offer], under: QWidget) -> None:
        menu = popup_menu(self)
        groups = {name: [each for each in offers if each.group == name] for name in (o.group for o in offers) if name}
        rows = len(groups)
        for name, group in groups.items():
            # The first groups lie open for as long as the menu stays short; the rest fold into submenus.
            rows += len(group)
            holder = menu if rows <= MENU_ROWS else menu.addMenu(name)
            holder.setToolTipsVisible(True)
            for offer in group:
                tip(add_item(holder, offer.label, partial(self.take, who, offer), offer.icon), offer.hint)
            if holder is menu:
                menu.addSeparator()
        drop_down(menu, under)


def _as_icon(made: QPushButton) -> QPushButton:
    made.setText("")
    made.setFixedWidth(_ICON_BUTTON)
    return tip(made, made.accessibleName())


def _track(status: Status) -> list[Item]:
    named = [label(status.track_of, "muted")] if status.track_of else []
    return [column(*named, Track(status.track), spacing=2)] if status.track else []
