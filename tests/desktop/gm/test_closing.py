"""A window that has been closed is freed. If it were not, a run of these tests would take many gigabytes."""

import gc
import weakref

from PySide6.QtCore import QCoreApplication, QEvent

from desktop.gm.window import MainWindow


def test_nothing_holds_on_to_a_closed_window(qapp):
    window = MainWindow()
    context = weakref.ref(window.context)
    window.close_now()
    window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    del window
    gc.collect()
    assert context() is None
