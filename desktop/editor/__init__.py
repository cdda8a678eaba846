"""The map editor: its tools, panels and commands."""

from collections.abc import Callable

from desktop import widgets
from desktop.desk import Desk
from desktop.editor.areas import GroundTool, RaisedTool, SmokeTool, StairsTool
from desktop.editor.bench import Bench
from desktop.editor.inspector import Inspector
from desktop.editor.labels import LabelTool, Scribe
from desktop.editor.leaks import Leaks
from desktop.editor.map_tab import MapTab
from desktop.editor.openings import DoorTool, WindowTool
from desktop.editor.probe import ProbeTool
from desktop.editor.props import ObjectTool, PropTool
from desktop.editor.select import SelectTool
from desktop.editor.selection import Selection
from desktop.editor.walls import LowCoverTool, RoomTool, WallTool
from desktop.feature import Command, Feature

_DRAWING = (
    WallTool,
    RoomTool,
    DoorTool,
    WindowTool,
    LowCoverTool,
    PropTool,
    ObjectTool,
    GroundTool,
    SmokeTool,
    RaisedTool,
    StairsTool,
)


def feature(desk: Desk) -> Feature:
    bench = Bench(desk)
    selection, leaks, scribe = Selection(bench), Leaks(bench), Scribe(bench)
    select, map_tab = SelectTool(bench, selection, leaks, scribe), MapTab(bench, leaks)
    map_page, inspector_page = widgets.scrolling(map_tab), widgets.scrolling(Inspector(bench, selection))

    def show_inspector() -> None:
        if selection.things:
            desk.raise_tab.emit(inspector_page)
        elif not inspector_page.isHidden():
            desk.raise_tab.emit(map_page)

    selection.changed.connect(show_inspector)
    return Feature(
        commands=[*_editing(desk, select, selection), *_mapping(desk, map_tab, leaks)],
        tools=[select, *(tool(bench) for tool in _DRAWING), LabelTool(bench, scribe), ProbeTool(desk)],
        figures=leaks.figures,
        prep_tabs=[("Map", map_page), ("Selection", inspector_page)],
    )


def _editing(desk: Desk, select: SelectTool, selection: Selection) -> list[Command]:
    def command(label: str, run: Callable[[], object], keys: str, icon: str, able: Callable[[], object]) -> Command:
        def with_select_in_hand() -> None:
            desk.use(select)
            run()

        def enabled() -> bool:
            return desk.mode == "prep" and bool(able())

        shortcuts = (keys,) if keys else ()
        return Command("Edit", label, with_select_in_hand, shortcuts, icon, enabled, group="things", modes=("prep",))

    def paste() -> None:
        selection.paste(select.pointer.at if select.pointer else None)

    def any_selected() -> object:
        return selection.things

    return [
        command("Cut", selection.cut, "Ctrl+X", "content-cut", any_selected),
        command("Copy", selection.copy, "Ctrl+C", "content-copy", any_selected),
        command("Paste", paste, "Ctrl+V", "content-paste", lambda: selection.can_paste),
        command("Duplicate", selection.duplicate, "Ctrl+D", "content-duplicate", any_selected),
        command("Delete", selection.delete, "", "trash-can-outline", any_selected),
        command("Select all", selection.take_all, "Ctrl+A", "select-all", lambda: True),
        command("Select all alike", selection.take_alike, "Ctrl+Shift+A", "select-multiple", any_selected),
    ]


def _mapping(desk: Desk, tab: MapTab, leaks: Leaks) -> list[Command]:
    def several_floors() -> bool:
        return desk.mode == "prep" and len(desk.encounter.map.floors) > 1

    return [
        Command("Map", "Add a floor", tab.add_floor, icon="plus", enabled=lambda: desk.mode == "prep", group="floors"),
        Command("Map", "Remove this floor", tab.remove_floor, enabled=several_floors, group="floors"),
        Command("Map", "Close all gaps", leaks.close_all, enabled=lambda: bool(leaks.found), group="gaps"),
    ]
