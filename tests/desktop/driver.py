"""Works the window as a GM does: with mouse and key events."""

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QMenu, QWidget

from desktop.background import Job
from rules.saving.saves import Saved

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
_PROMPT_MS = 60


class Gm:
    def __init__(self, window):
        self.window = window
        self.desk = window.desk
        self.view = window.desk.view

    @property
    def encounter(self):
        return self.desk.encounter

    def named(self, name):
        return next(each for each in self.encounter.combatants if each.name == name)

    def load(self, encounter, pictures=None):
        self.desk.document.load(Saved(encounter, pictures or {}), None)
        self.settle()

    def settle(self):
        """Lets background work finish and every pending refresh happen, without waiting on the clock."""
        for _ in range(3):
            for job in self.window.findChildren(Job):
                job.wait()
            for timer in self.window.findChildren(QTimer):
                if timer.isActive() and timer.isSingleShot() and 0 < timer.interval() <= _PROMPT_MS:
                    timer.stop()
                    timer.timeout.emit()
            QCoreApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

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
        for each in (within or self.window).findChildren(kind):
            text = each.text() if isinstance(each, QAbstractButton) else None
            if each.isVisible() and name in (each.accessibleName(), text):
                return each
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
            action = next(each for each in holder.actions() if each.text().replace("&", "").rstrip("…") == text)
            holder = next((each for each in holder.findChildren(QMenu) if each.menuAction() is action), None)
        action.trigger()
        if popup:
            popup.close()
        self.settle()

    def take_offer(self, who, key):
        """By its own button, or from the More menu."""
        self.desk.select(who.id)
        self.settle()
        (offer,) = (each for each in self.desk.system.offers(self.encounter, who) if each.key == key)
        if offer.group:
            self.push("More")
            folded = offer.label not in [each.text() for each in QApplication.activePopupWidget().actions()]
            self.choose(*[offer.group] * folded, offer.label)
        else:
            self.push(offer.label)
        return offer

    def dialog(self):
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), None)

    def reads(self, within=None):
        """All the text on show."""
        return "\n".join(each.text() for each in (within or self.window).findChildren(QLabel) if each.isVisible())
