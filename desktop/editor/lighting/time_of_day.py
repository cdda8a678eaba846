"""Day, dusk and night: one button in the top bar, in Prep and in Play, and the same in the Map menu."""

from functools import partial

from desktop import widgets
from desktop.base import theme
from desktop.context.feature import Command
from desktop.editor.editor_context import EditorContext
from maps.editing.daylight import TIMES, time_of_day, under_the_sky, with_time_of_day
from maps.model.map import LightLevel
from rules.controller.change import Part

_ICONS: dict[LightLevel, str] = {"bright": "white-balance-sunny", "dim": "weather-sunset", "dark": "weather-night"}


class TimeOfDay:
    """Shows the time of day on a button, and changes it on all the floors above ground in one step of Undo."""

    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._context = editor, editor.context
        self.button = widgets.button("", self._offer, _ICONS["bright"], "flat", "Day, dusk or night")
        self._context.any_of(Part.MAP).connect(self._show)

    def commands(self) -> list[Command]:
        return [
            Command("Map", name, partial(self._set, level), checked=partial(self._is, level), group="time of day")
            for level, name in TIMES.items()
        ]

    def _is(self, level: LightLevel) -> bool:
        return time_of_day(self._editor.map) == level

    def _show(self) -> None:
        self.button.setIcon(theme.icon(_ICONS[time_of_day(self._editor.map)]))

    def _offer(self) -> None:
        menu = widgets.popup_menu(self.button)
        for level, name in TIMES.items():
            widgets.add_item(menu, name, partial(self._set, level), _ICONS[level], on=self._is(level))
        widgets.drop_down(menu, self.button)

    def _set(self, level: LightLevel) -> None:
        self._editor.commit_map(with_time_of_day(self._editor.map, level), f"make it {TIMES[level].lower()}")
        if (floor := self._context.floor).id not in {other.id for other in under_the_sky(self._editor.map)}:
            self._context.say(f"{floor.name} is below ground, and keeps the light that the Map tab gives it.")
