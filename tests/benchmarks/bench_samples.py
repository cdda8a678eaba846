"""What a GM feels in each sample, with the table live; then what it costs to leave it alone, and its memory."""

from PySide6.QtCore import QEventLoop, QTimer

from rules.samples import SAMPLES
from tests.benchmarks.harness import Result, apart, median_ms, resident_mb
from tests.benchmarks.stage import TABLES, drag_ms, drop_ms, staged

_IDLE_SECONDS = 2


def jobs():
    for name in SAMPLES:
        for table in TABLES:
            times, memory = apart(_play, name, table)
            if table == "1080p":
                yield from (Result(f"{name}: {job}", ms) for job, ms in times.items())
            yield Result(f"{name}: memory, {table} table", memory, unit="MB")


def _play(name, table):
    with staged(SAMPLES[name].build(), table=TABLES[table]) as gm:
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
        return times, resident_mb()


def _zoom(gm, factor):
    gm.view.camera = gm.view.camera.zoomed(factor, gm.view.rect().center().toPointF(), gm.view.size())
    gm.settle()


def _wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(1000 * seconds, loop.quit)
    loop.exec()
