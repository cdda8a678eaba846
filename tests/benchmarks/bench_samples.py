"""What a GM feels in each sample, with the table live; then what it costs to leave it alone, and its memory."""

from PySide6.QtCore import QEventLoop, QTimer

from rules.samples import SAMPLES
from tests.benchmarks.harness import Result, apart, median_ms, resident_mb
from tests.benchmarks.stage import TABLES, drag_ms, drop_ms, go_live, staged

_IDLE_SECONDS = 3


def jobs():
    for name in SAMPLES:
        yield from apart(_play, name)


def _play(name):
    with staged(SAMPLES[name].build()) as gm:
        who = gm.desk.selected
        foes = [each.at for each in gm.encounter.on_floor(who.floor) if not gm.encounter.allied(who, each)]

        def aim(at):
            gm.key("Esc")
            gm.press(at)

        times = {"point at an enemy": median_ms(gm.hover, foes, lambda at: gm.hover((0, 0)))}
        times["click an enemy"] = median_ms(gm.release, foes, aim)
        gm.key("Esc")
        times |= {"drag": drag_ms(gm), "drop": drop_ms(gm), "pass": median_ms(gm.key, "N" * 15)}
        times["sharp again after a zoom"] = median_ms(lambda factor: _zoom(gm, factor), [1.2] * 5)
        _wait(_IDLE_SECONDS)
        times["a second of idling"] = median_ms(_wait, [_IDLE_SECONDS]) / _IDLE_SECONDS
        memory = {"1080p": resident_mb()}
        go_live(gm, TABLES["4K"])
        median_ms(gm.key, "N" * 5)
        memory["4K"] = resident_mb()
    return [
        *(Result(f"{name}: {job}", ms) for job, ms in times.items()),
        *(Result(f"{name}: memory, {table} table", mb, unit="MB") for table, mb in memory.items()),
    ]


def _zoom(gm, factor):
    gm.view.camera = gm.view.camera.zoomed(factor, gm.view.rect().center().toPointF(), gm.view.size())
    gm.settle()


def _wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(1000 * seconds, loop.quit)
    loop.exec()
