"""Shows the pages of a sheet or of the rules, and hands back each change that the model accepts."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTabBar,
    QToolTip,
    QWidget,
)

from desktop.forms.fields import Field
from desktop.forms.sources import exceptions, main_source
from desktop.widgets import (
    MENU_ROWS,
    Holder,
    Item,
    add_item,
    button,
    column,
    drop_down,
    frame,
    grown,
    label,
    literal,
    plain_tip,
    popup_menu,
    row,
    scrolling,
    styled,
    tip,
)
from maps.base.errors import Refusal
from rules.pages.forms import Entry, Group, M, Page, Shortcut, Table, value_at, with_values, without_row


def _entries(part: Group[M] | Table[M]) -> Iterator[Entry]:
    yield from part.entries if isinstance(part, Group) else (entry for line in part.rows for entry in line.entries)


def _shape(page: Page[M]) -> object:
    """Returns everything about a page that needs other widgets when it changes."""
    return [
        (
            part.title,
            [(entry.path, entry.kind, entry.options, entry.kind == "note" or entry.label) for entry in _entries(part)],
            [shortcut.label for shortcut in (part.shortcuts if isinstance(part, Group) else part.additions)],
            [] if isinstance(part, Group) else [(line.label, line.removable) for line in part.rows],
        )
        for part in page.parts
    ]


def _stacked(title: str) -> str:
    """Breaks a column's title into short lines, since most columns are one number wide."""
    return textwrap.fill(title, 8, break_long_words=False)


class _SidewaysScroller(QScrollArea):
    """Lets a table that is too wide scroll by itself, so that the page's headings stay in view."""

    def __init__(self, table: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setWidget(table)
        self._table = table

    def sizeHint(self) -> QSize:
        return QSize(0, self._table.sizeHint().height() + self.horizontalScrollBar().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Form(QWidget, Generic[M]):
    """Shows a model as tabbed pages of fields, and calls `commit` with the model after each accepted change."""

    def __init__(self, commit: Callable[[M], object]) -> None:
        super().__init__()
        self._commit = commit
        self._shown: object = None
        self._notes: list[QLabel] = []
        self.fields: list[Field] = []
        self.problem = label(role="warning", wrap=True)
        self.titles = QTabBar(expanding=False, drawBase=False)
        self.titles.currentChanged.connect(self._show_page)
        self._page = Holder()
        self.setLayout(grown(column(self.titles, scrolling(self._page), self.problem), 1))

    def show_model(self, model: M, pages: Sequence[Page[M]], defaults: M | None = None) -> None:
        """Shows a model on these pages. Given `defaults`, it marks what differs and offers to reset it."""
        self._model, self._pages, self._defaults = model, pages, defaults
        titles = [literal(page.title) for page in pages]
        if titles != [self.titles.tabText(index) for index in range(self.titles.count())]:
            with QSignalBlocker(self.titles):
                while self.titles.count():
                    self.titles.removeTab(0)
                for title in titles:
                    self.titles.addTab(title)
        self._show_page()

    def _show_page(self) -> None:
        page = self._pages[self.titles.currentIndex()]
        # While the same widgets will do they are kept, and the focus with them.
        if (shape := _shape(page)) != self._shown:
            self._shown, self.fields, self._notes = shape, [], []
            self._page.hold(column(*map(self._part, page.parts), None, spacing=10))
        entries = (entry for part in page.parts for entry in _entries(part))
        for field, entry in zip(self.fields, entries, strict=True):
            field.show(entry, value_at(self._model, entry.path), self._default(entry))
        for note, part in zip(self._notes, page.parts, strict=True):
            note.setText(part.note)
            note.setVisible(bool(part.note))
        self.problem.hide()

    def _default(self, entry: Entry) -> object:
        return None if self._defaults is None or entry.kind == "note" else value_at(self._defaults, entry.path)

    def _part(self, part: Group[M] | Table[M]) -> QWidget:
        self._notes.append(label(role="muted", wrap=True))
        heading: list[Item] = [label(part.title, "name"), None]
        sources = list(dict.fromkeys(entry.source for entry in _entries(part) if entry.source))
        marks = sources if isinstance(part, Group) else list({main_source(line.entries) for line in part.rows})
        if len(marks) == 1 and marks[0]:
            heading.append(label(marks[0], "tag"))
        if self._defaults is not None and any(_entries(part)):
            heading.append(button("", partial(self._reset, part), "restore", "flat", "Reset these"))
        body = self._group(part, len(sources) > 1) if isinstance(part, Group) else self._table(part)
        return frame(column(row(*heading, spacing=4), self._notes[-1], body, spacing=6, margin=12), "card")

    def _field(self, entry: Entry) -> QWidget:
        self.fields.append(Field(entry, self._submit))
        return self.fields[-1].widget

    def _group(self, group: Group[M], with_sources: bool) -> QLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(5)
        grid.setHorizontalSpacing(10)
        # Bare numbers, such as stats, sit several abreast; whatever has more to say gets a line.
        brief = all(entry.kind == "number" and len(entry.label) <= 18 and not entry.hint for entry in group.entries)
        abreast = 4 if brief and not with_sources else 1
        for index, entry in enumerate(group.entries):
            line, place = divmod(index, abreast)
            if entry.kind == "note":
                grid.addWidget(note := self._field(entry), line, 0, 1, 2)
                note.setProperty("wordWrap", True)
                continue
            source = [label(entry.source, "tag")] if with_sources and entry.source else []
            hint = [label(entry.hint, "muted", wrap=True)] if entry.hint else []
            grid.addWidget(self._field(entry), line, place * 2, Qt.AlignmentFlag.AlignRight)
            grid.addLayout(column(row(label(entry.label), *source, None), *hint, spacing=0), line, place * 2 + 1)
        for place in range(abreast):
            grid.setColumnStretch(place * 2 + 1, 1)
        buttons = [button(shortcut.label, partial(self._apply, shortcut.apply)) for shortcut in group.shortcuts]
        rows = (row(*buttons[start : start + 4], None) for start in range(0, len(buttons), 4))
        return column(*rows, grid)

    def _table(self, table: Table[M]) -> QLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(9)
        for place, title in enumerate(table.columns if table.rows else (), 1):
            grid.addWidget(label(_stacked(title), "muted"), 0, place, Qt.AlignmentFlag.AlignBottom)
        marks = [main_source(table_row.entries) for table_row in table.rows]
        for line, table_row in enumerate(table.rows, 1):
            grid.addWidget(label(table_row.label), line, 0)
            for place, entry in enumerate(table_row.entries, 1):
                grid.addWidget(self._field(entry), line, place)
                self.fields[-1].widget.setAccessibleName(f"{table_row.label} {entry.label}".strip())
            if len(set(marks)) > 1 and marks[line - 1]:
                grid.addWidget(label(marks[line - 1], "tag"), line, len(table.columns) + 2)
            if table_row.removable is not None:
                remove = partial(self._apply, partial(without_row, path=table_row.removable))
                grid.addWidget(button("", remove, "delete-outline", "flat", "Remove"), line, len(table.columns) + 1)
        add: QPushButton = button("Add", lambda: self._add(table.additions, add), "plus")
        below: list[Item] = [label(text, "muted", wrap=True) for text in exceptions(table)]
        if table.additions:
            below.append(row(tip(add, f"Add to {table.title.lower()}"), None))
        return column(_SidewaysScroller(frame(row(grid, None))), *below)

    def _add(self, additions: Sequence[Shortcut[M]], under: QWidget) -> None:
        if len(additions) == 1:
            self._apply(additions[0].apply)
            return
        menu = holder = popup_menu(self)
        for addition in additions:
            if len(holder.actions()) == MENU_ROWS:
                holder = holder.addMenu("More")
            add_item(holder, addition.label, partial(self._apply, addition.apply))
        drop_down(menu, under)

    def _reset(self, part: Group[M] | Table[M]) -> None:
        defaults = {entry.path: value for entry in _entries(part) if (value := self._default(entry)) is not None}
        self._apply(lambda model: with_values(model, defaults))

    def _submit(self, field: Field, value: object) -> bool:
        """Sets a field's value, and says whether it was taken. A `Refusal` stands for text that could not be read."""

        def change(model: M) -> M:
            if isinstance(value, Refusal):
                raise value
            return with_values(model, {field.entry.path: value})

        if problem := self._apply(change):
            self.problem.setText(f"{field.widget.accessibleName()}: {problem} It stays as it was.")
            styled(field.widget, "refused")
            QToolTip.showText(
                field.widget.mapToGlobal(field.widget.rect().bottomLeft()), plain_tip(problem), field.widget
            )
        return not problem

    def _apply(self, change: Callable[[M], M]) -> str:
        """Makes a change to the model. Returns the reason if it is refused, and otherwise an empty string."""
        try:
            changed = change(self._model)
        except Refusal as refusal:
            self._show_page()
            self.problem.setText(str(refusal))
            self.problem.show()
            return str(refusal)
        if changed != self._model:
            self._commit(changed)
        return ""
