import subprocess
import sys

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit

from desktop import __version__, widgets
from desktop.app.handed_files import HandedFiles
from rules.samples import SAMPLES
from rules.saving import opening, saves

DOUBLE_CLICK_ON_A_MAC = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from desktop.app import launch

sys.argv[0] = "Enfilade"
app = launch.application()
assert app.styleSheet(), "a program called Enfilade has no theme"

def leave_once_open():
    if any(window.windowTitle().startswith("Friday") for window in app.topLevelWidgets()):
        app.exit(0)

watch = QTimer(interval=20, timeout=leave_once_open)
watch.start()
QTimer.singleShot(0, lambda: app.sendEvent(app, QFileOpenEvent(sys.argv[1])))
sys.exit(launch.run(None, None))
"""


def test_a_program_called_enfilade_has_its_theme_and_opens_a_file_that_the_system_hands_it(tmp_path):
    saved = opening.open_file(next(iter(SAMPLES)))
    saves.save(saves.Saved(saved.encounter.but(name="Friday")), tmp_path / "Friday.enfilade")
    command = [sys.executable, "-c", DOUBLE_CLICK_ON_A_MAC, tmp_path / "Friday.enfilade"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


def test_a_handed_file_waits_until_the_gm_has_answered_a_dialog(gm, qtbot):
    opened = []
    handed = HandedFiles(gm.window, opened.append)
    question = widgets.ask(gm.window, "Save first?", "")
    handed.take("first.enfilade")
    gm.settle()
    handed.take("second.enfilade")
    gm.settle()
    assert opened == []
    gm.push("OK", question)
    qtbot.waitUntil(lambda: bool(opened))
    gm.settle()
    assert opened == ["second.enfilade"]


def test_the_tests_have_a_font_to_draw_text_with(qapp):
    assert [family for family in QFontDatabase.families() if "Material" not in family]


def test_about_gives_the_version_the_data_folder_and_the_licences(gm, home):
    gm.choose("Help", "About Enfilade")
    about = gm.dialog()
    assert f"Version {__version__}" in gm.reads(about)
    assert str(home) in gm.reads(about)
    gm.push("Licences", about)
    text = gm.find("Licence texts", QPlainTextEdit).toPlainText()
    for words in ("The Qt Company", "GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC", "Apache License\n"):
        assert words in text


STRAIGHT_INTO_A_SAMPLE = """
import linecache, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from desktop.app import launch
from desktop.canvas.map_view import MapView

class Watch(QObject):
    first = None

    def eventFilter(self, watched, event):
        if self.first is None and isinstance(watched, MapView) and event.type() == QEvent.Type.Paint and watched.scene:
            self.first = "scipy" in sys.modules
        return False

app, watch = launch.application(), Watch()
app.installEventFilter(watch)
timer = QTimer(interval=20, timeout=lambda: "PIL.ImageFile" in sys.modules and app.exit(0))
timer.start()
launch.run("nightclub", None)
print(watch.first, "scipy.ndimage" in sys.modules, any("scipy" in file for file in linecache.cache))
"""


def test_the_libraries_of_play_come_after_the_first_frame_and_their_source_is_not_kept():
    done = subprocess.run([sys.executable, "-c", STRAIGHT_INTO_A_SAMPLE], capture_output=True, text=True, timeout=300)
    assert done.stdout.split() == ["False", "True", "False"], done.stderr
