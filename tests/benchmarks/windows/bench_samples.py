"""What a GM feels in each sample, with the table live; then what it costs to leave it alone, and its memory."""

from desktop.table.profile import SQUARE_ON
from rules.samples import SAMPLES
from tests.benchmarks.harness import Result, apart, median_ms, resident_mb
from tests.benchmarks.stage import TABLES, drag_ms, drop_ms, staged, table_controller, wait
from tests.support.play import in_open_fight

_IDLE_SECONDS = 2
_REST_SECONDS = 0.3
_HEAVIEST, _KEYSTONE = "warehouse", ((0.05, 0.0), (0.95, 0.0), (1.0, 1.0), (0.0, 1.0))
_OTHER_SQUARES = 9
"""Those of the first drops are skipped, since their sight is still remembered."""


def jobs():
    for name in SAMPLES:
        for table in TABLES:
            times, memory = apart(_play, name, table)
            if table == "1080p":
                yield from (Result(f"{name}: {job}", ms) for job, ms in times.items())
            yield Result(f"{name}: memory, {table} table", memory, unit="MB")
    for table in TABLES:
        times, memory = apart(_play, _HEAVIEST, table, _KEYSTONE)
        yield Result(f"{_HEAVIEST}: drag, keystoned {table} table", times["drag"])
        yield Result(f"{_HEAVIEST}: memory, keystoned {table} table", memory, unit="MB")


def _play(name, table, corners=SQUARE_ON):
    with staged(in_open_fight(SAMPLES[name].build()), table=TABLES[table]) as gm:
        display = table_controller(gm).display
        display.set_profile(display.profile.but(corners=corners))
        who = gm.selected
        foes = [each.at for each in gm.encounter.on_floor(who.floor) if not gm.encounter.allied(who, each)]

        def aim(at):
            gm.key("Esc")
            gm.press(at)

        times = {"point at an enemy": median_ms(gm.hover, foes, lambda at: gm.hover((0, 0)))}
        times["click an enemy"] = median_ms(gm.release, foes, aim)
        gm.key("Esc")
        times |= {"drag": drag_ms(gm), "drop": drop_ms(gm)}
        times[f"drop after resting {_REST_SECONDS} s"] = drop_ms(gm, _REST_SECONDS, _OTHER_SQUARES)
        times["pass"] = median_ms(gm.key, "N" * 15)
        times["sharp again after a zoom"] = median_ms(lambda factor: _zoom(gm, factor), [1.2] * 5)
        wait(_IDLE_SECONDS)
        times["a second of idling"] = median_ms(wait, [_IDLE_SECONDS]) / _IDLE_SECONDS
        return times, resident_mb()


def _zoom(gm, factor):
    gm.view.camera = gm.view.camera.zoomed(factor, gm.view.rect().center().toPointF(), gm.view.size())
    gm.settle()
