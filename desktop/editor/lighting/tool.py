"""The tool bar's one button for all that gives light."""

from desktop.editor.editor_context import EditorContext
from desktop.editor.lighting.lamps import LampTool
from desktop.editor.lighting.light_areas import LightAreaTool
from desktop.editor.lighting.switches import SwitchTool
from desktop.editor.tool_set import ToolSet


class LightTool(ToolSet):
    """Places lamps and switches, and draws areas with their own light."""

    name, icon, key = "Lights", "lightbulb-on-outline", "Shift+L"
    about = "Lamps, switches and darkness; day, dusk and night."

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(
            editor, {"Lamp": LampTool(editor), "Switch": SwitchTool(editor), "Area": LightAreaTool(editor)}
        )
