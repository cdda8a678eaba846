"""The tool that finds a picture's walls from a stroke along one of them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLayout, QSlider, QWidget

from desktop import widgets
from desktop.base.keyboard import ENTER, ERASE
from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.editor_context import REACH, EditorContext
from desktop.editor.names import MATERIAL_NAMES
from desktop.editor.wall_tracing.pixels import raster_of
from desktop.editor.wall_tracing.search import SLIDER_STEPS, Search
from desktop.tools.gestures import is_drag, is_left
from desktop.widgets import background
from desktop.widgets.panel import Panel, Value, attribute
from maps.base.errors import Refusal
from maps.base.words import plural
from maps.model.map import Point, Wall
from maps.tracing.proposal import RoomClick, WallStroke, proposed
from maps.tracing.raster import Raster, raster_size
from maps.tracing.tracer import TraceStroke, likeness
from rules.controller.change import Part
from rules.engine.progress import Progress
from rules.model.view import Figure, Line, Mark, ShapeFigure

_STROKE_KINDS = {"wall": "A wall", "other": "Not a wall"}
_MOST_CLUES = 24
"""Each stroke keeps a number for every pixel."""


class TraceTool(Tool):
    """Shows the walls that look like the one under a stroke, and adds them all as one step of Undo."""

    name, icon, key = "Find walls in the picture", "auto-fix", "Shift+W"
    about = "Traces the walls and doors from one stroke."

    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._context = editor, editor.context
        self.stroke_kind, self.material, self.with_doors = "wall", "brick", True
        self._search = Search()
        self._left_out: list[Point] = []
        """The middles of the walls that the GM has clicked away. They stay out when the slider moves."""
        self._walled_up: list[Point] = []
        """Likewise the doors that the GM has made into walls."""
        self._sought: TraceStroke | None = None
        self._press: Pointer | None = None
        self._pointer: Pointer | None = None
        self._job: background.Job | None = None
        self._panel: Panel | None = None
        self._drawn: list[Figure] = []
        self._searched = self._subject()
        self._context.any_of(Part.MAP, self._context.floor_changed).connect(self._follow_the_map)

    def hint(self) -> str:
        if not self._context.floor.picture:
            return "This floor has no picture to find walls in. Give it one on the Map tab."
        if self._search.clues:
            return "Enter adds what is shown. Drag along a wall that was missed, or click a wrong one to leave it out."
        return "Drag along one wall in the picture, for a few squares. Or click inside a room or cave to wall its edge."

    def options(self) -> QWidget:
        panel = self._panel = self._editor.panel()
        panel.note(self._tally, "heading")
        panel.when = lambda: not self._search.clues
        panel.note(
            "Follow its middle for a few squares, and every wall that looks like it is found. "
            "Or click inside a room or cave to wall its edge."
        )
        panel.when = lambda: self._search.ends_alone
        panel.note("That looks like the floor, so only your stroke is taken. Drag from end to end of each such wall.")
        panel.when = lambda: self._search.clues
        panel.add(self._slider(panel))
        panel.add(widgets.button("Add these walls", self._accept, "check", "primary"))
        panel.strip("The next stroke is along", _STROKE_KINDS, attribute(self, "stroke_kind"))
        panel.note("Walls are blue and doors pink. A click makes a door a wall, leaves a wall out, or brings it back.")
        panel.add(widgets.button("Take back the last stroke", self._take_back, "undo", hint="Backspace"))
        panel.when = None
        panel.flag("Put doors in gaps of a door's width", Value(lambda: self.with_doors, self._offer_doors))
        panel.choice("Material", MATERIAL_NAMES, attribute(self, "material"))
        return panel

    def figures(self) -> Iterator[Figure]:
        yield from self._drawn
        if self._job and self._sought:
            yield Line("ruler", self._sought)
        if self._press and self._pointer and is_drag(self._press, self._pointer):
            yield Line("ruler", (self._press.at, self._pointer.at))

    def pressed(self, pointer: Pointer) -> None:
        self._press, self._pointer = (pointer if self._job is None else None), pointer

    def double_clicked(self, pointer: Pointer) -> None:
        pass

    def moved(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def released(self, pointer: Pointer) -> None:
        press, self._press = self._press, None
        if press and is_drag(press, pointer):
            self._find_like((press.at, pointer.at), is_wall=is_left(press) and self.stroke_kind == "wall")
        elif press and is_left(press) and not self._toggle(press):
            self._find(self._search, lambda raster, progress: RoomClick(press.at))

    def key_pressed(self, event: QKeyEvent) -> bool:
        if not self._search.clues:
            return False
        if event.key() in ENTER:
            self._accept()
        elif event.key() in ERASE or event.matches(QKeySequence.StandardKey.Undo):
            self._take_back()
        else:
            return False
        return True

    def cancel(self) -> bool:
        begun = bool(self._search.clues or self._press or self._job)
        self._stop()
        self._press, self._left_out, self._walled_up, self.stroke_kind = None, [], [], "wall"
        self._show(Search())
        return begun

    def _slider(self, panel: Panel) -> QLayout:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(-SLIDER_STEPS, SLIDER_STEPS)
        slider.setPageStep(2)
        slider.setTracking(False)  # On a large picture the progress dialog would cut a drag short.
        slider.setAccessibleName("Fewer or more walls")
        slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        def slid(value: int) -> None:
            if value != self._search.more:
                self._find(replace(self._search, more=value))

        slider.valueChanged.connect(slid)
        panel.changed.connect(lambda: slider.setValue(self._search.more) if self._job is None else None)
        return widgets.row(widgets.label("Fewer", "muted"), slider, widgets.label("More", "muted"))

    def _tally(self) -> str:
        if not self._search.clues:
            return "Drag along one wall"
        walls, doors = self._kept()
        if not walls and not doors:
            return "Nothing new was found"
        return f"{plural(len(walls), 'wall')} and {plural(len(doors), 'door')} found"

    def _offer_doors(self, wanted: bool) -> None:
        self.with_doors = wanted
        self._show(self._search)

    def _find_like(self, stroke: TraceStroke, is_wall: bool) -> None:
        def learn(raster: Raster, progress: Progress) -> WallStroke:
            found = likeness(raster, stroke, lambda share: progress(round(100 * share), 100))
            return WallStroke.along_a_wall(raster, found) if is_wall else WallStroke(found, is_wall=False)

        self._find(self._search.going_on() if is_wall else self._search, learn)
        self._sought = stroke

    def _take_back(self) -> None:
        self._find(self._search.taken_back())

    def _find(self, search: Search, learn: Callable[[Raster, Progress], WallStroke | RoomClick] | None = None) -> None:
        """Works out the walls again on a thread, with one more clue if there is something to `learn`."""
        floor, grid, more = self._context.floor, self._editor.map.grid, search.more / SLIDER_STEPS
        if (picture := floor.picture) is None:
            self._context.warn(self.hint())
            return
        if learn and len(search.clues) >= _MOST_CLUES:
            self._context.warn(f"That makes {_MOST_CLUES} strokes and clicks. Add these walls, and then go on.")
            return
        decoded = self._context.document.decoded
        decoded.wait()
        if (image := decoded.image(picture.name, 2 * raster_size(picture, grid)[0])) is None:
            self._context.warn(decoded.problem(picture.name) or "This floor's picture is missing.")
            return

        def work(progress: Progress) -> Search:
            raster = search.raster or raster_of(image, picture, grid)
            clues = (*search.clues, learn(raster, progress)) if learn else search.clues
            return Search(raster, clues, proposed(raster, clues, floor.walls, more), search.more)

        def refused(refusal: Refusal) -> None:
            self._context.warn(str(refusal))

        self._stop()
        job = self._job = background.run(self._context.view, "Finding the walls", work, self._show, refused)
        job.ended.connect(lambda: self._ended(job))

    def _ended(self, job: background.Job) -> None:
        """After a search that is cancelled or refused, the slider and the map are as they were before it."""
        if self._job is job:
            self._job = self._sought = None
            self._show(self._search)

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = self._sought = None

    def _show(self, search: Search) -> None:
        self._search = search
        (walls, doors), offered = self._kept(), self._offered()
        self._drawn = [
            ShapeFigure("left out", _shape([wall for wall in offered if self._is_left_out(wall)])),
            ShapeFigure("found wall", _shape(walls)),
            ShapeFigure("found door", _shape(doors)),
            *map(_clue_figure, search.clues),
        ]
        if self._panel:
            self._panel.refresh()
            self._panel.changed.emit()

    def _offered(self) -> tuple[Wall, ...]:
        doors = (
            Wall(a=door.a, b=door.b) if any(self._is_on(door, point) for point in self._walled_up) else door
            for door in (self._search.found.doors if self.with_doors else ())
        )
        return (*self._search.found.walls, *doors)

    def _kept(self) -> tuple[list[Wall], list[Wall]]:
        """The walls and the doors that would be added."""
        kept = [wall for wall in self._offered() if not self._is_left_out(wall)]
        return [wall for wall in kept if not wall.door], [wall for wall in kept if wall.door]

    def _is_left_out(self, wall: Wall) -> bool:
        return any(self._is_on(wall, point) for point in self._left_out)

    def _is_on(self, wall: Wall, point: Point) -> bool:
        return _shape([wall]).distance(shapely.Point(point)) < self._editor.map.grid.cell / 10

    def _toggle(self, press: Pointer) -> bool:
        """Walls up the door under a click, leaves out the wall, or brings it back. False if there is none."""
        apart = {wall: _shape([wall]).distance(shapely.Point(press.at)) for wall in self._offered()}
        wall = min(apart, key=apart.__getitem__, default=None)
        if wall is None or apart[wall] > REACH * press.pixel:
            return False
        middle = (wall.a[0] + wall.b[0]) / 2, (wall.a[1] + wall.b[1]) / 2
        if self._is_left_out(wall):
            self._left_out = [point for point in self._left_out if not self._is_on(wall, point)]
            self._walled_up = [point for point in self._walled_up if not self._is_on(wall, point)]
        else:
            # A wrong door is mostly a stretch of wall that something covers, and leaving it out would make a hole.
            (self._walled_up if wall.door else self._left_out).append(middle)
        self._show(self._search)
        return True

    def _accept(self) -> None:
        walls, doors = self._kept()
        made = [*(wall.but(material=self.material) for wall in walls), *doors]
        if not made:
            self._context.warn("There are no walls to add. Move the slider towards More, or drag along another wall.")
        elif self._editor.add(made, "add the walls found in the picture"):
            self.cancel()
            self._context.say(f"Added {plural(len(walls), 'wall')} and {plural(len(doors), 'door')}.")

    def _subject(self) -> object:
        floor = self._context.floor
        return floor.id, floor.picture, self._editor.map.grid, floor.walls

    def _follow_the_map(self) -> None:
        """What was found belongs to one picture in one place, and to the walls that stood then."""
        if (subject := self._subject()) != self._searched:
            self._searched = subject
            self.cancel()


def _shape(walls: list[Wall]) -> shapely.MultiLineString:
    return shapely.MultiLineString([(wall.a, wall.b) for wall in walls])


def _clue_figure(clue: WallStroke | RoomClick) -> Figure:
    if isinstance(clue, RoomClick):
        return Mark("draft", clue.at)
    return Line("ruler" if clue.is_wall else "left out", clue.likeness.stroke)
