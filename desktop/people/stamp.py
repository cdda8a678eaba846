"""The tool that puts combatants on the map."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from desktop.people.keeper import Keeper, some
from desktop.tools.gestures import is_left, standing_place
from desktop.tools.tool import Tool
from maps.errors import Refusal
from maps.grid import towards
from maps.model import Point
from rules.actions.cast import Add
from rules.encounter import Combatant, Side
from rules.roster.kept import Member
from rules.roster.stamping import from_template, numbered, stamped
from rules.system import Template
from rules.view import Figure, Line, Mark, Ring

_GANG = "gang"


@dataclass(frozen=True)
class Source:
    key: str
    name: str
    note: str
    icon: str
    make: Callable[[Random], Sequence[Combatant]]
    several: bool = False
    """A gang, whose members keep their names."""


class Stamp(Tool):
    name = "Add combatants"
    icon = "account-plus-outline"
    key = "X"
    modes = ("prep", "play")

    def __init__(self, desk: Desk, keeper: Keeper, panel: Callable[[], QWidget]) -> None:
        self._desk, self.keeper, self._panel = desk, keeper, panel
        self.side_id: int | None = None
        self.called = ""
        """Empty for the source's own name."""
        self.copies = 1
        self.edit_after = False
        self._source = ""
        self._gang: tuple[str, Source] | None = None
        self._at: Point | None = None
        self._ghost: list[Figure] | None = None
        desk.changed.connect(self.forget_ghost)
        desk.document.opened.connect(lambda: setattr(self, "side_id", None))

    @property
    def side(self) -> Side:
        """Until one is picked, the GM's own: most of those whom a GM stamps are."""
        return min(self._desk.encounter.sides, key=lambda side: (side.id != self.side_id, side.players))

    @property
    def source(self) -> Source:
        return min(self.sources(), key=lambda source: source.key != self._source)

    def sources(self) -> list[Source]:
        encounter = self._desk.encounter
        templates = [
            Source(f"template {each.name}", each.name, each.note, "account-outline", partial(self._made, each))
            for each in self._desk.system.templates(encounter.rules)
        ]
        members = [
            Source(_key_of(each), each.name, "From the roster.", "account-heart", partial(_fetched, each))
            for each in self.keeper.roster.under(encounter.system)
        ]
        gang = [self._gang[1]] if self._gang and self._gang[0] == encounter.system else []
        return [*gang, *templates, *members]

    def pick(self, key: str) -> None:
        self._source, self.called = key, ""
        for member in self.keeper.roster.under(self._desk.encounter.system):
            if key == _key_of(member):
                self.copies = 1
                self.take_side(member.players)

    def take_side(self, players: bool) -> None:
        """One of the players' sides or one of the GM's, unless the side is such already."""
        fitting = [side.id for side in self._desk.encounter.sides if side.players == players]
        if fitting and self.side.id not in fitting:
            self.side_id = fitting[0]

    def hold(self, gang: Sequence[Combatant]) -> None:
        """Takes up the tool with these in hand."""
        names = [each.name for each in gang]
        source = Source(
            _GANG, some(names), f"{len(gang)} to place with one click.", "account-group", lambda _: gang, True
        )
        self._gang, self._source = (self._desk.encounter.system, source), _GANG
        self._desk.use(self)
        self._desk.changed.emit()
        self._desk.window.activateWindow()
        self._desk.view.setFocus()

    def options(self) -> QWidget:
        return self._panel()

    def hint(self) -> str:
        source = self.source
        what = source.name if source.several else some(self._names(source.name))
        return f"Click to place {what}. Escape ends."

    def moved(self, pointer: Pointer) -> None:
        if (at := standing_place(self._desk.survey, pointer)) != self._at:
            self._at, self._ghost = at, None

    def left(self) -> None:
        self._at = self._ghost = None

    def put_down(self) -> None:
        self.left()

    def forget_ghost(self) -> None:
        self._ghost = None

    def figures(self) -> list[Figure]:
        if self._ghost is None:
            self._ghost = list(self._drawn(self._at)) if self._at else []
        return self._ghost

    def pressed(self, pointer: Pointer) -> None:
        if is_left(pointer):
            with self._desk.warning_of_refusal():
                self._add(self._placed(standing_place(self._desk.survey, pointer)))

    def double_clicked(self, pointer: Pointer) -> None:
        """A slip of the finger must not double a gang."""

    def _add(self, placed: list[Combatant]) -> None:
        desk = self._desk
        for name in {each.portrait for each in placed} & self.keeper.roster.portraits.keys():
            content = self.keeper.roster.portraits[str(name)]
            named = desk.document.add_picture(content)
            placed = [each.but(portrait=named) if each.portrait == name else each for each in placed]
        desk.perform(Add(tuple(placed)), then=partial(self._added, len(placed)))

    def _added(self, count: int) -> None:
        desk, gang = self._desk, self.source.several
        self._at = None
        if gang:
            self._gang = None
            desk.put_tool_back.emit()
        elif self.edit_after:
            desk.sheet_wanted.emit(desk.encounter.combatants[-count].id)

    def _made(self, template: Template, chance: Random) -> list[Combatant]:
        return [from_template(self._desk.encounter, template, chance)]

    def _names(self, usual: str) -> list[str]:
        return numbered(
            self.called.strip() or usual, self.copies, {each.name for each in self._desk.encounter.combatants}
        )

    def _placed(self, at: Point) -> list[Combatant]:
        encounter, source = self._desk.encounter, self.source
        chance = Random(f"{encounter.seed}/{encounter.last_id}")
        if source.several:
            models = source.make(chance)
        else:
            models = [each.but(name=name) for name in self._names(source.name) for each in source.make(chance)]
        return stamped(encounter, models, self.side.id, self._desk.floor.id, at)

    def _drawn(self, at: Point) -> Iterator[Figure]:
        try:
            placed = self._placed(at)
        except Refusal as refusal:
            yield Mark("warning", at, str(refusal))
            return
        for each in placed:
            yield Ring("draft", each.at, each.size / 2)
            yield Line("draft", (each.at, towards(each.at, each.facing, each.size / 2)))


def _key_of(member: Member) -> str:
    return f"member {member.name}"


def _fetched(member: Member, _: Random) -> list[Combatant]:
    return [member.combatant()]
