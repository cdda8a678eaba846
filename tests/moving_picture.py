"""The moving picture at the head of the README: a few goes of Lights Out, filmed on the table."""

import numpy as np
from PIL import Image

from desktop.base.scheduler import scheduler
from desktop.canvas.frame import channels
from desktop.table.profile import Profile, SeatPlace
from desktop.table_control.controller import TableController
from desktop.table_control.hardware.displays import WINDOW
from rules.actions.fight import Act, Pass
from rules.actions.movement import Move
from rules.engine.orders import Order
from rules.model.framing import Framing
from rules.samples import SAMPLES
from tests.support.play import in_open_fight

SIZE, SQUARES_ACROSS, CENTRE = (1280, 720), 35.5, (17.9, 14.9)
FRAME_MS = 40
SQUARE, UNNOTICED = 16, 5
SEATS = (SeatPlace(name="Vega", turns=0, along=0.62), SeatPlace(name="Marlow", turns=0, along=0.88))
SEED = 0
"""With these dice the burst hits and the grenade lands near its mark."""


class Camera:
    """Gathers the table's frames, each with the milliseconds for which it is shown."""

    def __init__(self, gm, table):
        self.gm, self.table, self.frames = gm, table, []

    def hold(self, ms):
        picture = self.table.grab().toImage()
        pixels = channels(picture)[..., 2::-1].astype(np.int16)
        if self.frames:
            # WebP drops each small change of a slow fade, and leaves ghosts. So small changes are saved up.
            shown = np.asarray(self.frames[-1][0])
            squares = abs(pixels - shown).reshape(SIZE[1] // SQUARE, SQUARE, -1, SQUARE * 3).max(axis=(1, 3))
            stale = (squares > UNNOTICED).repeat(SQUARE, 0).repeat(SQUARE, 1)
            pixels = np.where(stale[..., None], pixels, shown)
        self.frames.append((Image.fromarray(pixels.astype(np.uint8)), ms))

    def film(self, action, pause_ms):
        assert self.gm.context.perform(action, anyway=True), f"{action} was refused"
        self.gm.settle()
        while self.table.is_playing:
            self.hold(FRAME_MS)
            self.gm.wait(FRAME_MS / 1000)
        self.hold(pause_ms)


def opening():
    """The raid as an open fight, with Marlow's torch lit and Moss out in the yard."""
    raid = SAMPLES["raid"].build()
    changes = {"Vega": {"at": (10.5, 21.5)}, "Marlow": {"light": "torch"}, "Moss": {"at": (10.5, 11.5)}}
    return in_open_fight(raid.with_combatants(*(who.but(**changes.get(who.name, {})) for who in raid.combatants)))


def lay_the_table(gm):
    gm.load(opening().but(seed=SEED))
    controller = gm.window.findChild(TableController)
    display = controller.display
    display.open(WINDOW)
    display.window.resize(*SIZE)
    width = 25.4 * SQUARES_ACROSS * display.display_size.width() / SIZE[0]
    display.set_profile(Profile(width=width, seats=SEATS))
    gm.context.document.reframe(Framing(floor=1, centre=CENTRE))
    controller.go_live()
    controller.end_setting_out()
    gm.settle()
    return display.window


def film_the_raid(gm, file):
    table = lay_the_table(gm)
    camera = Camera(gm, table)
    vega, marlow, tully = (gm.named(name) for name in ("Vega", "Marlow", "Tully"))
    with scheduler().clock_held():
        camera.hold(900)
        camera.film(Move(vega.id, ((15.5, 21.5), (17.5, 20.5))), 500)
        camera.film(Act(Order(actor=vega.id, action="shoot", target=tully.id, choices={"fire": "burst"})), 1400)
        camera.film(Move(marlow.id, ((3.5, 18.5), (5.5, 15.5))), 500)
        camera.film(Act(Order(actor=marlow.id, action="throw_grenade", point=(11.5, 12.5))), 100)
        camera.film(Pass(tuple(gm.acting)), 2200)
    table.close()
    images, times = zip(*camera.frames, strict=True)
    images[0].save(file, save_all=True, append_images=images[1:], duration=times, loop=0, quality=80, method=5, kmax=0)
