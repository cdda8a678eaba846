import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from rules.engine.apply import new_encounter
from rules.engine.system_names import FIRST_SYSTEM
from tests.support.floors.floor_plans import map_of


class Editor:
    """The GM in Prep, on a map 20 m square."""

    def __init__(self, gm):
        self._gm = gm
        self.start()

    def __getattr__(self, name):
        return getattr(self._gm, name)

    def start(self, *things):
        self._gm.load(new_encounter(FIRST_SYSTEM, map_of(*things)))

    @property
    def steps(self):
        return self.context.document.game.history.done

    def lines(self, which=lambda wall: True):
        return sorted(tuple(sorted((wall.a, wall.b))) for wall in self.floor.walls if which(wall))

    def captions(self):
        return [figure.label for figure in self.view.scene.figures if figure.label]

    def clicks(self, *points):
        for point in points:
            self.click(point)

    def fill(self, name, text):
        self.type(text, self.find(name, QLineEdit))

    def pick(self, name, text):
        picker = self.find(name, QComboBox)
        picker.showPopup()
        picker.view().setCurrentIndex(picker.model().index(picker.findText(text), 0))
        QTest.keyClick(picker.view(), "\r")
        self.settle()
        self.window.activateWindow()
        self.view.setFocus()
        self.settle()


@pytest.fixture
def editor(gm):
    return Editor(gm)
