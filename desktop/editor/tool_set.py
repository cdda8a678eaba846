"""Several tools behind one button of the tool bar, which has no room for them all on a laptop."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.editor_context import EditorContext
from desktop.widgets.panel import Value
from rules.model.view import Figure, Scene


class ToolSet(Tool):
    """Passes every hook to the one of its tools that the GM has chosen at the top of the options."""

    def __init__(self, editor: EditorContext, tools: Mapping[str, Tool]) -> None:
        self._editor, self._tools = editor, tools
        self._chosen = next(iter(tools))

    @property
    def in_hand(self) -> Tool:
        return self._tools[self._chosen]

    def options(self) -> QWidget:
        panel = self._editor.panel()
        panel.segments("", {name: name for name in self._tools}, Value(lambda: self._chosen, self._choose))
        for tool in self._tools.values():
            panel.when = partial(self._holds, tool)
            if options := tool.options():
                panel.add(options)
        return panel

    def hint(self) -> str:
        return self.in_hand.hint()

    def figures(self) -> Iterable[Figure]:
        return self.in_hand.figures()

    def previewed(self, scene: Scene) -> Scene:
        return self.in_hand.previewed(scene)

    def pressed(self, pointer: Pointer) -> None:
        self.in_hand.pressed(pointer)

    def moved(self, pointer: Pointer) -> None:
        self.in_hand.moved(pointer)

    def released(self, pointer: Pointer) -> None:
        self.in_hand.released(pointer)

    def double_clicked(self, pointer: Pointer) -> None:
        self.in_hand.double_clicked(pointer)

    def left(self) -> None:
        self.in_hand.left()

    def key_pressed(self, event: QKeyEvent) -> bool:
        return self.in_hand.key_pressed(event)

    def cancel(self) -> bool:
        return self.in_hand.cancel()

    def taken_up(self) -> None:
        self.in_hand.taken_up()

    def put_down(self) -> None:
        self.in_hand.put_down()

    def _holds(self, tool: Tool) -> bool:
        return tool is self.in_hand

    def _choose(self, name: str) -> None:
        self.put_down()
        self._chosen = name
        self.taken_up()
