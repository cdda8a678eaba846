"""The selected combatant: how it is faring and what it can do."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from desktop.base.scheduler import Timer
from desktop.canvas.art.emblems import emblem_icon
from desktop.context.gm_context import GmContext
from desktop.gm.menus.commands import pass_go
from desktop.gm.panel.body_diagram import WoundDiagram
from desktop.gm.panel.track import Track
from desktop.tools.context_menu import combatant_menu
from desktop.widgets import (
    MENU_ROWS,
    Elided,
    Holder,
    Segments,
    add_item,
    button,
    column,
    drop_down,
    frame,
    grown,
    label,
    popup_menu,
    row,
    tick,
    tip,
)
from desktop.widgets.text import TextRole
from maps.height.levels import levels
from maps.model.body import STANCES
from maps.model.map import StairsKind
from rules.actions.combatants import ReplaceCombatant
from rules.actions.fight import Act
from rules.actions.movement import TakeStairs, TakeStance, ways_under
from rules.battlefield.lighting.light import light_notes
from rules.engine.orders import SET_WOUND, Offer, Order
from rules.engine.turns import Status
from rules.model.encounter import Combatant

_STANCES = dict(zip(STANCES, ("Stand", "Crouch", "Prone"), strict=True))
_ICON_BUTTON = 32
_WAY_ICONS: dict[StairsKind, str] = {"stairs": "stairs", "ladder": "ladder", "lift": "elevator-passenger"}


class _Choices(NamedTuple):
    """What the panel's buttons offer."""

    offers: tuple[Offer, ...]
    """Those that have a button of their own."""
    stairs: StairsKind | None
    """The way to another floor that it stands on."""
    passing: str
    """The words on its Pass button, or none if it is not up."""


class CombatantPanel(QWidget):
    """Shows the selected combatant. Prep and Play have one each, which refreshes only while it is in sight."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context
        self._folded = False
        # Each part is built again only when what it shows has changed, so a click acts on whoever is selected then.
        self._brief, self._title, self._offers, self._diagram, self._lines, self._track = (Holder() for _ in range(6))
        self._stance_buttons = Segments(list(_STANCES.items()), "", self._take_stance)
        state = column(self._lines, None, self._stance_buttons, spacing=3)
        body = row(column(self._diagram, None), state, spacing=12)
        self._whole = frame(column(self._title, self._offers, grown(body, 1), self._track, spacing=7))
        self.setLayout(column(self._brief, self._whole, spacing=0))
        self._soon = Timer(self, self._refresh)
        context.any_of(context.encounter_changed, context.selection_changed, context.mode_changed).connect(
            self._soon.start
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.stop()
        self._refresh()

    def fold(self, folded: bool) -> None:
        """Leaves out the body and the stance, and puts the buttons beside the name, to make room."""
        if folded != self._folded:
            self._folded = folded
            self._soon.start()

    def take(self, who: Combatant, offer: Offer) -> None:
        """Takes an offer: at once if it is instant, and otherwise by putting it on the card."""
        order = Order(actor=who.id, action=offer.key)
        if offer.instant:
            self._context.perform(Act(order))
        elif offer.keeps_target and (draft := self._context.draft) and draft.actor == who.id:
            self._draft(order.but(target=draft.target))
        else:
            self._draft(order)

    def _draft(self, order: Order) -> None:
        self._context.set_mode("play")
        self._context.set_draft(order)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        context, who = self._context, self._context.selected
        if who is None:
            self._show_brief(column(label("Click a combatant to see how they are faring.", "muted", wrap=True)))
            return
        status = context.system.describe(context.encounter, who)
        if self._folded:
            brief = Elided(" · ".join(filter(None, (status.weapon, *status.wounds))), "muted")
            buttons = (_as_icon(made) for line in self._buttons(self._choices(who)) for made in line)
            top = row(*self._name(who), None, *buttons, spacing=3)
            self._show_brief(column(top, tip(brief, brief.text()), spacing=0))
            return

        title = who.name, context.encounter.side_of(who), status.headline
        self._title.hold_for(title, lambda: self._heading(who, status))
        if context.mode == "play":
            choices = self._choices(who)
            self._offers.hold_for(
                choices, lambda: column(*(row(*line, spacing=4) for line in self._buttons(choices)), spacing=4)
            )
        else:
            self._offers.hold(self._prep_actions(who))
        self._diagram.hold_for(status.body, lambda: self._wound_diagram(status))
        lines = self._state(who, status)
        self._lines.hold_for(lines, lambda: column(*(label(*line, wrap=True) for line in lines), spacing=3))
        self._stance_buttons.show_value(who.stance)
        self._track.hold_for((status.track_of, status.track), lambda: _track(status))
        for part in (self._diagram, self._stance_buttons):
            part.setVisible(not status.condition.army)
        self._track.setVisible(bool(status.track))
        self._brief.hold(None)
        self._brief.hide()
        self._whole.show()

    def _show_brief(self, content: QLayout) -> None:
        self._whole.hide()
        self._brief.hold(content)
        self._brief.show()

    def _on_selected(self, run: Callable[[Combatant], object]) -> None:
        if who := self._context.selected:
            run(who)

    def _take_stance(self, key: str) -> None:
        stance = next(stance for stance in STANCES if stance == key)
        self._on_selected(lambda who: self._context.perform(TakeStance(who.id, stance)))
        # If it was refused, the old stance lights up again.
        self._soon.start()

    def _wound_diagram(self, status: Status) -> WoundDiagram:
        def set_wound(location: str) -> None:
            self._on_selected(
                lambda who: self._draft(Order(actor=who.id, action=SET_WOUND, choices={"location": location}))
            )

        diagram = WoundDiagram(status.body)
        diagram.clicked.connect(set_wound)
        return diagram

    def _name(self, who: Combatant) -> tuple[QWidget, QWidget]:
        side = self._context.encounter.side_of(who)
        emblem = tip(label(), side.name)
        emblem.setPixmap(emblem_icon(side.emblem, side.colour).pixmap(18, 18))
        return emblem, Elided(who.name, "name")

    def _heading(self, who: Combatant, status: Status) -> QLayout:
        sheet = partial(self._on_selected, lambda who: self._context.sheet_wanted.emit(who.id))
        return row(
            *self._name(who),
            None,
            label(status.headline, "tag"),
            button("", sheet, "card-account-details-outline", "flat", "Open the sheet"),
            spacing=6,
        )

    def _state(self, who: Combatant, status: Status) -> list[tuple[str, TextRole]]:
        context = self._context
        lines: list[tuple[str, TextRole]] = [(status.weapon, "body")] if status.weapon else []
        if status.wounds:
            lines.append(("; ".join(status.wounds), "warning"))
        told = " ".join(status.wounds).lower().split()
        states = (status.condition.harm, *status.tags) if status.condition.out else status.tags
        untold = (tag for tag in states if tag.lower() not in told)
        hiding = ("hiding",) if who.hiding else ()
        if tags := dict.fromkeys((*untold, *hiding, *light_notes(self._context.encounter, who), *who.conditions)):
            lines.append((", ".join(tags).capitalize(), "heading"))
        if context.encounter.fight is not None and not status.condition.out:
            lines.append((f"{context.system.allowance(context.encounter, who).left:,.1f} m left to move", "muted"))
        return lines

    def _prep_actions(self, who: Combatant) -> QLayout:
        context = self._context
        more: QPushButton
        more = button("More", lambda: drop_down(combatant_menu(context, who), more), "dots-horizontal")
        hiding = tick("Hiding", who.hiding, lambda on: context.perform(ReplaceCombatant(who.but(hiding=on))))
        return row(tip(hiding, "Off the table until spotted, or until they attack (H)"), None, more)

    def _choices(self, who: Combatant) -> _Choices:
        context = self._context
        offers = tuple(offer for offer in context.system.offers(context.encounter, who) if not offer.group)
        passing = self._pass_words(who) if who.id in context.acting else ""
        way = next((stairs.kind for stairs in ways_under(context.encounter, who).values()), None)
        return _Choices(offers, way, passing)

    def _pass_words(self, who: Combatant) -> str:
        passing, up = self._context.passing, self._context.acting
        if passing == (who.id,):
            return "Pass"
        return f"Pass all {len(up)}" if passing == up else f"Pass {len(passing)} of {len(up)}"

    def _buttons(self, choices: _Choices) -> list[list[QPushButton]]:
        """The buttons of the actions, line by line."""
        context = self._context
        more: QPushButton
        first = [
            button(
                offer.label, partial(self._on_selected, partial(self.take, offer=offer)), offer.icon, hint=offer.hint
            )
            for offer in choices.offers
        ]
        more = button("More", lambda: self._on_selected(lambda who: self._show_more(who, more)), "dots-horizontal")
        second = [more]
        if choices.stairs:
            way: QPushButton
            climb = partial(self._on_selected, lambda who: self._change_floor(who, way))
            way = button(choices.stairs.capitalize(), climb, _WAY_ICONS[choices.stairs])
            second.append(way)
        if choices.passing:
            second.append(button(choices.passing, lambda: pass_go(context), "skip-next", hint="End the go (N)"))
        return [*(first[start : start + 3] for start in range(0, len(first), 3)), second]

    def _change_floor(self, who: Combatant, under: QWidget) -> None:
        """Goes at once if there is one floor to go to, and otherwise asks which."""
        context = self._context
        ways = ways_under(context.encounter, who)
        if len(ways) < 2:
            context.perform(TakeStairs(who.id))
            return
        menu = popup_menu(self)
        for level in (level for level in reversed(levels(context.encounter.map)) if level.id in ways):
            go = partial(context.perform, TakeStairs(who.id, level.id))
            add_item(menu, level.floor.name, go, _WAY_ICONS[ways[level.id].kind])
        drop_down(menu, under)

    def _show_more(self, who: Combatant, under: QWidget) -> None:
        offers = self._context.system.offers(self._context.encounter, who)
        menu = popup_menu(self)
        names = dict.fromkeys(offer.group for offer in offers if offer.group)
        groups = {name: [offer for offer in offers if offer.group == name] for name in names}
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


def _track(status: Status) -> QLayout | None:
    named = [label(status.track_of, "muted")] if status.track_of else []
    return column(*named, Track(status.track), spacing=2) if status.track else None
