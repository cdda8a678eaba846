"""The map editor: its tools, panels and commands.

- drawing: the tools for walls, doors, props, areas and labels
- lighting, height: lamps, switches and the time of day; stairs, slabs and roofs
- wall_tracing: finding the walls in a picture
- selecting: changing what is there
- map_tab, gap_markers, probe: the whole map, and checking it
- editor_context, outline_tools, tool_set, palette, colours, prop_preview, names: what the tools share
"""

from collections.abc import Callable

from desktop import widgets
from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext
from desktop.editor.drawing.areas import GroundTool, RaisedTool, SmokeTool
from desktop.editor.drawing.labels import LabelEditor, LabelTool
from desktop.editor.drawing.openings import DoorTool, WindowTool
from desktop.editor.drawing.props import ObjectTool, PropTool
from desktop.editor.drawing.walls import LowCoverTool, RoomTool, WallTool
from desktop.editor.editor_context import EditorContext
from desktop.editor.gap_markers import GapMarkers
from desktop.editor.height.ghost import ghost_figures
from desktop.editor.height.slabs import SlabAndRoofTool
from desktop.editor.height.stairs import StairsTool
from desktop.editor.lighting.dark_marks import marks_in_the_dark
from desktop.editor.lighting.time_of_day import TimeOfDay
from desktop.editor.lighting.tool import LightTool
from desktop.editor.map_tab import MapTab
from desktop.editor.probe import ProbeTool
from desktop.editor.selecting.inspector import Inspector
from desktop.editor.selecting.select import SelectTool
from desktop.editor.selecting.selection import Selection
from desktop.editor.wall_tracing.tool import TraceTool

_DRAWING = (
    WallTool,
    RoomTool,
    TraceTool,
    DoorTool,
    WindowTool,
    LowCoverTool,
    PropTool,
    ObjectTool,
    GroundTool,
    SmokeTool,
    RaisedTool,
    StairsTool,
    SlabAndRoofTool,
    LightTool,
)


def feature(context: GmContext) -> Feature:
    """The editor's tools, tabs and commands, for the window."""
    editor = EditorContext(context)
    selection, gap_markers, label_editor = Selection(editor), GapMarkers(editor), LabelEditor(editor)
    select, drawing = (
        SelectTool(editor, selection, gap_markers, label_editor),
        {tool: tool(editor) for tool in _DRAWING},
    )
    map_tab = MapTab(editor, gap_markers, lambda: context.use(drawing[TraceTool]))
    map_page, inspector_page = widgets.scrolling(map_tab), widgets.scrolling(Inspector(editor, selection))

    def show_inspector() -> None:
        if selection.things:
            context.raise_tab.emit(inspector_page)
        elif not inspector_page.isHidden():
            context.raise_tab.emit(map_page)

    selection.changed.connect(show_inspector)
    time_of_day = TimeOfDay(editor)
    return Feature(
        commands=[
            *_editing(context, select, selection),
            *_mapping(context, map_tab, gap_markers),
            *time_of_day.commands(),
        ],
        tools=[select, *drawing.values(), LabelTool(editor, label_editor), ProbeTool(context)],
        figures=lambda: (
            *marks_in_the_dark(context.floor),
            *ghost_figures(editor),
            *gap_markers.figures(),
            *label_editor.notes.figures(),
        ),
        top_bar=time_of_day.button,
        prep_tabs=[("Map", map_page), ("Selection", inspector_page)],
    )


def _editing(context: GmContext, select: SelectTool, selection: Selection) -> list[Command]:
    def command(label: str, run: Callable[[], object], keys: str, icon: str, able: Callable[[], object]) -> Command:
        def with_select_in_hand() -> None:
            context.use(select)
            run()

        def enabled() -> bool:
            return context.mode == "prep" and bool(able())

        shortcuts = (keys,) if keys else ()
        return Command("Edit", label, with_select_in_hand, shortcuts, icon, enabled, group="things", modes=("prep",))

    def paste() -> None:
        selection.paste(select.pointer.at if select.pointer else None)

    def any_selected() -> bool:
        return bool(selection.things)

    return [
        command("Cut", selection.cut, "Ctrl+X", "content-cut", any_selected),
        command("Copy", selection.copy, "Ctrl+C", "content-copy", any_selected),
        command("Paste", paste, "Ctrl+V", "content-paste", lambda: selection.can_paste),
        command("Duplicate", selection.duplicate, "Ctrl+D", "content-duplicate", any_selected),
        command("Delete", selection.delete, "", "trash-can-outline", any_selected),
        command("Select all", selection.take_all, "Ctrl+A", "select-all", lambda: True),
        command("Select all alike", selection.take_alike, "Ctrl+Shift+A", "select-multiple", any_selected),
    ]


def _mapping(context: GmContext, tab: MapTab, gap_markers: GapMarkers) -> list[Command]:
    def several_floors() -> bool:
        return context.mode == "prep" and len(context.encounter.map.floors) > 1

    return [
        Command(
            "Map", "Add a floor", tab.add_floor, icon="plus", enabled=lambda: context.mode == "prep", group="floors"
        ),
        Command("Map", "Remove this floor", tab.remove_floor, enabled=several_floors, group="floors"),
        Command("Map", "Close all gaps", gap_markers.close_all, enabled=lambda: bool(gap_markers.found), group="gaps"),
    ]
