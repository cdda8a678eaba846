"""Works the window as a GM does: with mouse and key events."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QMenu, QWidget

from desktop.base.scheduler import scheduler
from desktop.gm.workspace import Workspace
from rules.saving.saves import Saved

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Gm:
    """A GM at the window. Tests use `context` only to arrange or read what no action of a user can."""

    def __init__(self, window):
        self.window = window
        self.context = window.context
        self.view = window.context.view

    @property
    def encounter(self):
        return self.context.encounter

    @property
    def floor(self):
        """The floor that the GM is looking at."""
        return self.context.floor

    @property
    def selected(self):
        return self.context.selected

    @property
    def acting(self):
        """The ids of those whose go it is."""
        return self.context.acting

    @property
    def preview(self):
        """What the card shows for the order on it."""
        return self.context.preview

    def named(self, name):
        return next(who for who in self.encounter.combatants if who.name == name)

    def load(self, encounter, pictures=None):
        self.context.document.load(Saved(encounter, pictures or {}), None)
        self.settle()

    def settle(self):
        """Lets background work finish and every pending refresh happen, without waiting on the clock."""
        scheduler().drain(idle_work=False)

    def finish_idle_work(self):
        """Settles, and also lets the odds and the threat map be worked out to the end."""
        scheduler().drain()

    def wait(self, seconds):
        """Moves the app's clock on by this much, at once."""
        scheduler().advance(1000 * seconds)
        self.settle()

    def pixel(self, at):
        return self.view.camera.to_screen(at, self.view.size())

    def _mouse(self, kind, at, button, buttons, modifiers):
        position = self.pixel(at)
        event = QMouseEvent(kind, position, QPointF(self.view.mapToGlobal(position)), button, buttons, modifiers)
        QApplication.sendEvent(self.view, event)
        self.settle()

    def hover(self, at, modifiers=PLAIN, held=Qt.MouseButton.NoButton):
        self._mouse(QEvent.Type.MouseMove, at, Qt.MouseButton.NoButton, held, modifiers)

    def press(self, at, modifiers=PLAIN, button=LEFT):
        self.view.setFocus()
        self.hover(at, modifiers)
        self._mouse(QEvent.Type.MouseButtonPress, at, button, button, modifiers)

    def release(self, at, modifiers=PLAIN, button=LEFT):
        self._mouse(QEvent.Type.MouseButtonRelease, at, button, Qt.MouseButton.NoButton, modifiers)

    def click(self, at, modifiers=PLAIN, button=LEFT):
        """At a point of the map, in metres."""
        self.press(at, modifiers, button)
        self.release(at, modifiers, button)

    def double_click(self, at):
        self.click(at)
        self._mouse(QEvent.Type.MouseButtonDblClick, at, LEFT, LEFT, PLAIN)
        self.release(at)

    def drag(self, start, *through, modifiers=PLAIN, release=True):
        self.press(start, modifiers)
        for point in through:
            self.hover(point, modifiers, LEFT)
        if release:
            self.release(through[-1], modifiers)

    def key(self, keys):
        """Such as "Ctrl+Z", to whatever has the focus."""
        pressed = QKeySequence(keys)[0]
        QTest.keyClick(QApplication.focusWidget() or self.window, pressed.key(), pressed.keyboardModifiers())
        self.settle()

    def type(self, text, into=None):
        field = into or (QApplication.activePopupWidget() or QApplication).focusWidget()
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def find(self, name, kind=QWidget, within=None):
        """A visible widget by its accessible name or, for a button, its text."""
        for widget in (within or self.window).findChildren(kind):
            text = widget.text() if isinstance(widget, QAbstractButton) else None
            if widget.isVisible() and name in (widget.accessibleName(), text):
                return widget
        raise AssertionError(f"nothing called {name!r} is on show")

    def push(self, name, within=None):
        found = self.find(name, QAbstractButton, within)
        QTest.mouseClick(found, LEFT, pos=QPoint(8, found.height() // 2))
        self.settle()

    def choose(self, *labels):
        """Through the open pop-up menu, or else from the menu bar."""
        popup = QApplication.activePopupWidget()
        holder = popup or self.window.menuBar()
        for text in labels:
            action = next(item for item in holder.actions() if item.text().replace("&", "").rstrip("…") == text)
            holder = next((menu for menu in holder.findChildren(QMenu) if menu.menuAction() is action), None)
        action.trigger()
        if popup:
            popup.close()
        self.settle()

    def select(self, who):
        """By the combatant's id. Shift makes a click on an enemy select it and not attack it."""
        self.click(self.encounter.combatant(who).at, Qt.KeyboardModifier.ShiftModifier)
        if self.context.several:
            self.key("Esc")
        assert self.selected.id == who

    def click_door(self, door):
        """Opens or closes the door with this id, in Play."""
        (wall,) = (wall for wall in self.floor.walls if wall.id == door)
        self.click(((wall.a[0] + wall.b[0]) / 2, (wall.a[1] + wall.b[1]) / 2))

    def begin_fight(self):
        self.key("Ctrl+B")
        assert self.encounter.fight

    def look_at_floor(self, name):
        """From the list in the top bar."""
        floors = self.window.findChild(Workspace).floors
        steps = floors.findText(name) - floors.currentIndex()
        for _ in range(abs(steps)):
            QTest.keyClick(floors, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        self.settle()
        assert self.floor.name == name

    def take_offer(self, who, key):
        """By its own button, or from the More menu."""
        self.select(who.id)
        (offer,) = (offer for offer in self.context.system.offers(self.encounter, who) if offer.key == key)
        if offer.group:
            self.push("More")
            if offer.label in [action.text() for action in QApplication.activePopupWidget().actions()]:
                self.choose(offer.label)
            else:
                self.choose(offer.group, offer.label)
        else:
            self.push(offer.label)
        return offer

    def dialog(self):
        return next((dialog for dialog in reversed(self.window.findChildren(QDialog)) if dialog.isVisible()), None)

    def reads(self, within=None):
        """All the text on show."""
        return "\n".join(label.text() for label in (within or self.window).findChildren(QLabel) if label.isVisible())
