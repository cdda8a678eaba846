"""Works the real window at random: the map, the menus, the tools, the panels and whatever dialog opens."""

from random import Random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog, QLineEdit, QMenu

from tests.support.driver import LEFT, PLAIN

_LEFT_ALONE = ("Quit", "New map", "Samples", "Rehearse", "What if", "Players’ phones", "Recover")
"""They leave the encounter, or start other processes."""
_KEYS = ("Return",) * 4 + ("N", "N", "Esc", "Ctrl+Z", "Ctrl+Shift+Z", "G", "Shift+G", "W", "Y", "Ctrl+2", "Ctrl+2")
_TYPED = ("3", "7", "0", "-2", "", "1,5", "99", "<b>&", "4 4 4 4")
_MOST_IN_A_DIALOG = 5


class Monkey:
    """The same seed gives the same input. `done` lists it, to explain a failure."""

    def __init__(self, gm, seed):
        self.gm, self.random, self.done = gm, Random(seed), []
        self._in_dialog = 0

    def act(self):
        gm = self.gm
        if isinstance(popup := QApplication.activePopupWidget(), QMenu):
            self._use_menu(popup)
        elif popup:
            popup.close()
        elif box := gm.dialog():
            self._use_dialog(box)
        else:
            gm.window.activateWindow()
            gm.view.setFocus()
            ways = (self._click, self._drag, self._key, self._command, self._tool, self._panel, self._wait)
            ways += (self._fight,)
            self.random.choices(ways, (6, 4, 8, 3, 1, 5, 1, 12))[0]()
        gm.settle()

    def close_all(self):
        while box := QApplication.activePopupWidget() or self.gm.dialog():
            box.close()
            self.gm.settle()

    def _spot(self):
        encounter, random = self.gm.encounter, self.random
        if encounter.combatants and random.random() < 0.7:
            (x, y), spread = random.choice(encounter.combatants).at, random.choice((0, 0, 4))
            return x + random.uniform(-spread, spread), y + random.uniform(-spread, spread)
        if self.gm.floor.walls and random.random() < 0.5:
            wall = random.choice(self.gm.floor.walls)
            return (wall.a[0] + wall.b[0]) / 2, (wall.a[1] + wall.b[1]) / 2
        return random.uniform(-1, encounter.map.width + 1), random.uniform(-1, encounter.map.height + 1)

    def _held(self):
        return self.random.choice(
            (PLAIN,) * 5 + (Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier)
        )

    def _click(self):
        at, button = self._spot(), self.random.choice((LEFT,) * 5 + (Qt.MouseButton.RightButton,))
        self.done.append(f"{button.name} at {at}")
        self.gm.hover(at)
        self.gm.click(at, self._held(), button)

    def _drag(self):
        start = self.gm.selected.at if self.gm.selected and self.random.random() < 0.7 else self._spot()
        end = self.random.choice((self._spot(), tuple(value + self.random.uniform(-4, 4) for value in start)))
        self.done.append(f"drag from {start} to {end}")
        self.gm.drag(start, end, modifiers=self._held())

    def _fight(self):
        """Plays a go with some sense, or pure chance would seldom fire a shot."""
        gm = self.gm
        self.done.append("a go")
        if gm.context.runner.waiting:
            gm.key("Return")
            return
        gm.key("Esc")
        gm.key("Ctrl+2")
        if not gm.encounter.fight:
            gm.key(self.random.choice(("W", "Ctrl+B")))
        elif gm.acting:
            who = gm.encounter.combatant(gm.acting[0])
            gm.context.select(who.id)
            offers = gm.context.system.offers(gm.encounter, who)
            if offers and self.random.random() < 0.4:
                gm.window.workspace.side.combatant.take(who, self.random.choice(offers))
            gm.click(self.random.choice(gm.encounter.combatants).at)
            for key in self.random.choice((("Return", "Return"), ("Esc", "G"), ("Esc", "N", "Shift+G"))):
                gm.key(key)

    def _key(self):
        self.done.append(key := self.random.choice(_KEYS))
        self.gm.key(key)

    def _command(self):
        bar = self.gm.window.menuBar()
        self._use_menu(self.random.choice(bar.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)))

    def _tool(self):
        tool = self.random.choice([tool for tool in self.gm.window.tools if self.gm.context.mode in tool.modes])
        self.done.append(tool.name)
        self.gm.context.use(tool)

    def _panel(self):
        self._use_control(self.gm.window.workspace)

    def _wait(self):
        self.done.append("wait")
        self.gm.wait(self.random.choice((0.2, 2)))

    def _use_menu(self, menu):
        items = [item for each in (menu, *menu.findChildren(QMenu)) for item in each.actions()]
        items = [item for item in items if item.text() and item.isEnabled() and not item.text().startswith(_LEFT_ALONE)]
        if items:
            item = self.random.choice(items)
            self.done.append(item.text())
            item.trigger()
        menu.close()

    def _use_dialog(self, box):
        self._in_dialog += 1
        if isinstance(box, QFileDialog) or self._in_dialog > _MOST_IN_A_DIALOG:
            self.done.append(f"close {box.windowTitle()}")
            self._in_dialog = 0
            box.close()
        else:
            self._use_control(box)

    def _use_control(self, within):
        found = [each for kind in (QAbstractButton, QComboBox, QLineEdit) for each in within.findChildren(kind)]
        usable = [
            each for each in found if each.isVisible() and each.isEnabled() and not _name(each).startswith(_LEFT_ALONE)
        ]
        if not usable:
            return
        control = self.random.choice(usable)
        self.done.append(f"{type(control).__name__} {_name(control)}")
        if isinstance(control, QAbstractButton):
            QTest.mouseClick(control, LEFT, pos=QPoint(8, control.height() // 2))
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, self.random.choice((Qt.Key.Key_Down, Qt.Key.Key_Up)))
        else:
            self.gm.type(self.random.choice(_TYPED), control)


def _name(control):
    return control.accessibleName() or (control.text() if isinstance(control, QAbstractButton) else "")
