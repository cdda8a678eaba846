from pathlib import Path

import pytest
from PySide6.QtCore import QEventLoop, QObject, Signal
from shiboken6 import delete

import desktop
from desktop.base.scheduler import PROMPT_MS, IdleWork, Timer, call_soon
from desktop.widgets import watch


@pytest.fixture
def owner(qapp):
    made = QObject()
    yield made
    delete(made)


def test_calls_are_made_in_order_and_each_at_its_own_time(owner, held_clock):
    calls = []
    for name, delay in (("late", 500), ("first", 100), ("second", 100), ("too late", 501)):
        Timer(owner, lambda name=name: calls.append((name, held_clock.time_ms)), delay).start()
    held_clock.advance(500)
    assert calls == [("first", 100), ("second", 100), ("late", 500)]


def test_starting_again_puts_a_call_off_and_requesting_does_not(owner, held_clock):
    calls = []
    started, requested = (Timer(owner, lambda: calls.append(held_clock.time_ms), 100) for _ in range(2))
    for _ in range(2):
        started.start()
        requested.request()
        held_clock.advance(70)
    held_clock.advance(1000)
    assert calls == [100, 170]


def test_a_repeating_timer_moves_only_with_the_clock(owner, held_clock):
    frames = []
    timer = Timer(owner, lambda: frames.append(held_clock.time_ms), 16, repeating=True)
    timer.start()
    held_clock.drain()
    assert frames == []
    held_clock.advance(50)
    timer.stop()
    held_clock.advance(50)
    assert frames == [16, 32, 48]


def test_draining_follows_a_chain_of_prompt_calls_and_leaves_a_long_wait(owner, held_clock):
    calls = []
    chain = Timer(owner, lambda: (calls.append("prompt"), len(calls) < 9 and chain.start()), PROMPT_MS)
    chain.start()
    Timer(owner, lambda: calls.append("long"), PROMPT_MS + 1).start()
    held_clock.drain()
    assert (calls, held_clock.time_ms) == (["prompt"] * 9, 0)


def test_draining_reports_a_timer_that_never_rests(owner, held_clock):
    endless = Timer(owner, lambda: endless.start(), 10)
    endless.start()
    with pytest.raises(RuntimeError, match="without end"):
        held_clock.drain()


def test_nothing_is_called_for_an_owner_that_has_gone(owner, held_clock):
    class Source(QObject):
        changed = Signal(str)

    calls, source, gone = [], Source(), QObject(owner)
    watch(gone, source.changed, lambda: calls.append("refreshed"))
    source.changed.emit("one")
    source.changed.emit("two")
    held_clock.drain()
    assert calls == ["refreshed"] * 2
    call_soon(gone, lambda: calls.append("soon"))
    delete(gone)
    source.changed.emit("three")
    held_clock.drain()
    assert calls == ["refreshed"] * 2


def test_idle_work_pauses_gives_way_and_is_dropped_for_newer_work(owner, held_clock):
    done, work = [], IdleWork(owner, pause_ms=50, slice_ms=0)
    work.start(done.append(letter) for letter in "abc")
    held_clock.advance(49)
    held_clock.drain(idle_work=False)
    assert done == []
    held_clock.advance(1)
    assert done == ["a"]
    work.start(done.append(letter) for letter in "xyz")
    held_clock.drain()
    assert done == ["a", "x", "y", "z"]


def test_timers_run_by_themselves_even_while_a_call_holds_an_event_loop_open(owner, qtbot):
    calls, loop = [], QEventLoop()
    call_soon(owner, lambda: (loop.exec(), calls.append("closed")))
    Timer(owner, lambda: (calls.append("inside"), loop.quit()), 5).start()
    qtbot.waitUntil(lambda: calls == ["inside", "closed"])


def test_only_the_scheduler_uses_a_timer_of_qt():
    sources = Path(desktop.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if "QTimer" in path.read_text(encoding="utf-8")] == ["scheduler.py"]
