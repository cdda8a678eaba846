"""A drag through the GM's window and the table's: 100 tokens, six viewers and an 8000x8000 picture.

Enfilade moves the fog only once the token is dropped, since a cancelled drag must reveal nothing. The frames
"with sight" make it look again at every frame all the same, for the mover alone or for all six.
"""

from dataclasses import replace
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QPixmap

from desktop.canvas.layers import captions
from desktop.table.banners import banners
from desktop.table.edge_arrows import arrow_sprites
from desktop.table.edge_room import EdgeRoom
from desktop.table.renderer import dot_of
from rules.party import sight
from rules.party.reach import way
from tests.benchmarks.harness import Result, median_ms
from tests.benchmarks.seeded import KINDS, SIZES
from tests.benchmarks.stage import PARTY, TABLES, crowd, drag_ms, drop_ms, goals, pictured, staged, table_controller
from tests.benchmarks.windows.plain_view import PlainView, fog_path

_LOOKING = {0: "drag", 1: "drag with the mover's sight", PARTY: "drag with sight for six"}
_FULL_SIZE = 2_000
_ROUNDS = 5
_shaking = Random(0)


def jobs():
    for kind, make in KINDS.items():
        for size in SIZES:
            on, pictures = pictured(make(size))
            for table in TABLES if size == _FULL_SIZE else ["1080p"]:
                with staged(crowd(on), pictures, TABLES[table]) as gm:
                    yield from _frames(gm, f"{kind}, {size:,} walls, {table}", _LOOKING if size == _FULL_SIZE else [0])


def _frames(gm, name, lookings):
    plain = _plain_views(gm)
    for looking in lookings:
        # By turns, so that a slow spell of the machine falls on both.
        rounds = [(_our_drag_ms(gm, looking), _plain_drag_ms(gm, plain, looking)) for _ in range(_ROUNDS)]
        ours, theirs = sorted(rounds, key=lambda pair: pair[1] / pair[0])[_ROUNDS // 2]
        yield Result(f"{_LOOKING[looking]}, {name}", ours, "QGraphicsView", theirs)
    for view in plain:
        view.deleteLater()
    yield Result(f"drop, {name}", drop_ms(gm))


def _fog_view(encounter, to, looking):
    """With the mover there. Each who looks is shaken a little, so that no sight has been worked out before."""
    mover, *others = encounter.combatants
    cast = [mover.but(at=to), *others]
    cast[:looking] = [each.but(at=tuple(v + _shaking.uniform(-0.1, 0.1) for v in each.at)) for each in cast[:looking]]
    return sight.fog_view(encounter.but(combatants=tuple(cast)), mover.floor)


def _our_drag_ms(gm, looking):
    # A GM seldom drags to the same square twice, so no label is left ready from the last round.
    captions.pill.cache_clear()
    return _looking_drag_ms(gm, looking) if looking else drag_ms(gm)


def _looking_drag_ms(gm, looking):
    table, fogs = table_controller(gm).display.window, {}
    show_scene, present = gm.view.show_scene, table.present

    def lit(scene):
        if (dragging := gm.context.dragging) and dragging not in fogs:
            fogs[dragging] = _fog_view(gm.encounter, dragging[1], looking)
        return replace(scene, fog_view=fogs.get(dragging, scene.fog_view))

    with (
        patch.object(gm.view, "show_scene", lambda scene: show_scene(lit(scene))),
        patch.object(table, "present", lambda shown, profile: present(replace(shown, scene=lit(shown.scene)), profile)),
    ):
        return drag_ms(gm, lambda at: fogs.clear())


def _plain_views(gm):
    controller = table_controller(gm)
    frame, (profile, size) = controller.table_frame(), controller.display.surface
    picture = QPixmap.fromImage(gm.context.document.decoded.image(gm.floor.picture.name))
    scene, decoded, dot = frame.scene, gm.context.document.decoded, dot_of(size)
    camera = profile.camera(size, scene, frame.centre)
    room = EdgeRoom(size, round(10 * dot), (), ())
    over = [*banners(scene, frame.notice, (), room, 0, dot), *arrow_sprites(scene.tokens, camera, size, 0, dot)]
    views = (
        PlainView(gm.view.scene, picture, decoded, gm.view.camera, gm.view.size()),
        PlainView(scene, picture, decoded, camera, size, dot, over),
    )
    gm.settle()
    gm.window.activateWindow()
    gm.settle()
    return views


def _plain_drag_ms(gm, views, looking):
    """It has our own path and sight, and makes its fog of them, once for both windows."""

    def frame(to):
        path = way(gm.encounter, gm.selected, to)
        fog = fog_path(gm.view.scene, _fog_view(gm.encounter, to, looking)) if looking else None
        for view in views:
            view.show_path(path)
            if looking:
                view.show_fog(fog)
        for _ in range(3):
            QCoreApplication.processEvents()

    return median_ms(frame, goals(gm, 30))
