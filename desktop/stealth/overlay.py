"""Guards and triggers on the GM's map: the ground that each guard watches, patrols, and who waits where."""

from collections.abc import Iterator

import shapely

from desktop.base import settings
from desktop.context.gm_context import GmContext
from desktop.context.stages import Stage
from maps.base.frozen import Frozen
from maps.model.body import Stance
from maps.model.shapes import Shape, polygon
from rules.battlefield.perception import floors_reached
from rules.model.encounter import Combatant, Encounter
from rules.model.triggers import Trigger
from rules.model.view import Figure, Line, Mark, ShapeFigure
from rules.model.watch import Alertness
from rules.stealth.guards import on_watch, watch_of
from rules.stealth.triggers import door_of
from rules.stealth.watched_ground import ground_watched, united

_KEY = "guards"
_ROUND_A_DOOR = 0.35


class _Preference(Frozen):
    views: bool = True


class GuardOverlay:
    """The figures for the floor in view. What guards see is slow to work out, so it follows as a stage."""

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self.on = settings.recall(_KEY, _Preference()).views
        self._views: tuple[Figure, ...] = ()
        self._plans: tuple[Figure, ...] = ()
        context.any_of(context.encounter_changed, context.selection_changed).connect(self._refresh)
        context.any_of(context.floor_changed, context.document.opened).connect(self._start_afresh)

    def figures(self) -> tuple[Figure, ...]:
        return *self._views, *self._plans

    def toggle(self) -> None:
        """Shows what guards see, or stops showing it, and remembers the choice."""
        self.on = not self.on
        settings.remember(_KEY, _Preference(views=self.on))
        self._refresh()
        self._context.sketched.emit()

    def _start_afresh(self) -> None:
        self._views = ()
        self._refresh()

    def _refresh(self) -> None:
        context = self._context
        encounter, floor, stages = context.encounter, context.floor.id, context.document.stages
        self._plans = (*_patrols(encounter, floor), *_triggers(encounter, floor))
        # One who is in the fight needs no roll to see, so its view would only be clutter.
        watching = [
            guard
            for guard in on_watch(encounter)
            if floor in floors_reached(encounter, guard.floor)
            if encounter.fight is None or watch_of(guard).state != "alert"
        ]
        if self.on and watching:
            stages.start(Stage.GUARDS, self._looking(watching))
        else:
            stages.drop(Stage.GUARDS)
            self._views = ()

    def _looking(self, watching: list[Combatant]) -> Iterator[object]:
        """The views of guards who are as alert are drawn as one, and that of a selected guard stands out.

        With anyone else selected, they are where someone in that stance would be seen.
        """
        context, who = self._context, self._context.selected
        encounter, own = context.encounter, list[Figure]()
        found: dict[Alertness, list[Shape]] = {}
        stance: Stance = who.stance if who and not who.watch else "standing"
        for guard in watching:
            if not (shape := ground_watched(encounter, guard, context.floor.id, stance)).is_empty:
                found.setdefault(watch_of(guard).state, []).append(shape)
                own += [ShapeFigure("own view", shape)] if who and who.id == guard.id else []
            yield shape
        self._views = (*(ShapeFigure(state, united(tuple(shapes))) for state, shapes in found.items()), *own)
        context.sketched.emit()


def _patrols(encounter: Encounter, floor: int) -> Iterator[Figure]:
    """Where each guard is going. In a fight nobody patrols."""
    for guard in on_watch(encounter) if encounter.fight is None else ():
        watch = watch_of(guard)
        if watch.patrol_floor == floor and len(watch.patrol) > 1:
            yield Line("patrol", watch.patrol)
        going = watch.drawn_to and not watch.searched and guard.briefing.task != "hold"
        if going and watch.drawn_to and guard.floor == watch.drawn_to.floor == floor:
            yield Line("errand", (guard.at, watch.drawn_to.at))


def _triggers(encounter: Encounter, floor: int) -> Iterator[Figure]:
    for trigger in encounter.triggers:
        if trigger.state != "done" and trigger.floor == floor and (shape := place_of(encounter, trigger)):
            yield ShapeFigure("trigger", shape, f"Trigger {trigger.id}")
    for who in encounter.reserves:
        if who.floor == floor:
            yield Mark("trigger", who.at, f"{who.name} waits")


def place_of(encounter: Encounter, trigger: Trigger) -> Shape | None:
    """The area or the door that a trigger waits on, if it has one."""
    if trigger.cause == "area" and trigger.area:
        return polygon(trigger.area)
    door = door_of(encounter, trigger) if trigger.cause == "door" else None
    return shapely.LineString((door.a, door.b)).buffer(_ROUND_A_DOOR, quad_segs=3) if door else None
