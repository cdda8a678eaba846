"""The tool that puts combatants on the map."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.people.roster_store import RosterStore, some
from desktop.people.sources import CombatantSource, party_sources
from desktop.tools.gestures import is_left, standing_place
from maps.base.errors import Refusal
from maps.model.grid import towards
from maps.model.map import Point
from rules.actions.combatants import Add
from rules.campaign import sharing
from rules.engine.system import Template
from rules.model.encounter import Combatant, Side
from rules.model.view import Figure, Line, Mark, Ring
from rules.roster.placing import from_template, numbered, placed_around
from rules.roster.store import Member

_GANG = "gang"


class PlaceCombatantsTool(Tool):
    """Puts combatants down where the GM clicks."""

    name = "Add combatants"
    icon = "account-plus-outline"
    key = "X"
    modes = ("prep", "play")

    def __init__(self, context: GmContext, store: RosterStore, panel: Callable[[], QWidget]) -> None:
        self._context, self.store, self._panel = context, store, panel
        self.side_id: int | None = None
        self.called = ""
        """Empty for the source's own name."""
        self.copies = 1
        self.edit_after = False
        self._source = ""
        self._gang: tuple[str, CombatantSource] | None = None
        self._at: Point | None = None
        self._preview: list[Figure] | None = None
        context.any_of(context.encounter_changed, context.floor_changed, context.tool_changed).connect(
            self.forget_preview
        )
        context.document.opened.connect(lambda: setattr(self, "side_id", None))

    @property
    def side(self) -> Side:
        """The side that they will join. Until one is picked it is the GM's own, as most who are placed are."""
        sides = self._context.encounter.sides
        if self.source.of_party:
            sides = tuple(side for side in sides if side.players) or sides
        return min(sides, key=lambda side: (side.id != self.side_id, side.players))

    @property
    def source(self) -> CombatantSource:
        return min(self.sources(), key=lambda source: source.key != self._source)

    def sources(self) -> list[CombatantSource]:
        encounter = self._context.encounter
        templates = [
            CombatantSource(
                f"template {template.name}",
                template.name,
                template.note,
                "account-outline",
                partial(self._made, template),
            )
            for template in self._context.system.templates(encounter.rules)
        ]
        campaign = self._context.document.campaign
        party = sharing.absent(campaign.shared, encounter)
        own = [
            CombatantSource(
                f"own {one.name}", one.name, "A template of your own.", "account-star-outline", partial(_copied, one)
            )
            for one in campaign.templates
            if one.system == encounter.system
        ]
        # The party's sheet is the living one, so the roster's is not offered beside it.
        in_campaign = {member.key for member in (*campaign.shared.party, *campaign.templates)}
        members = [
            CombatantSource(
                _key_of(member), member.name, "From the roster.", "account-heart", partial(_fetched, member)
            )
            for member in self.store.roster.under(encounter.system)
            if member.key not in in_campaign
        ]
        gang = [self._gang[1]] if self._gang and self._gang[0] == encounter.system else []
        return [*gang, *party_sources(encounter, party), *own, *templates, *members]

    def pick(self, key: str) -> None:
        self._source, self.called = key, ""
        for member in self.store.roster.under(self._context.encounter.system):
            if key == _key_of(member):
                self.copies = 1
                self.take_side(member.players)

    def take_side(self, players: bool) -> None:
        """Switches to one of the players' sides or one of the GM's, unless the side is such already."""
        fitting = [side.id for side in self._context.encounter.sides if side.players == players]
        if fitting and self.side.id not in fitting:
            self.side_id = fitting[0]

    def hold(self, gang: Sequence[Combatant]) -> None:
        """Takes up the tool with these in hand."""
        names = [who.name for who in gang]
        source = CombatantSource(
            _GANG, some(names), f"{len(gang)} to place with one click.", "account-group", lambda _: gang, True
        )
        self._gang, self._source = (self._context.encounter.system, source), _GANG
        self._context.use(self)
        self._context.tool_changed.emit()
        self._context.window.activateWindow()
        self._context.view.setFocus()

    def options(self) -> QWidget:
        return self._panel()

    def hint(self) -> str:
        source = self.source
        what = source.name if source.several else some(self._names(source.name))
        return f"Click to place {what}. Escape ends."

    def moved(self, pointer: Pointer) -> None:
        if (at := standing_place(self._context.geometry, pointer)) != self._at:
            self._at, self._preview = at, None

    def left(self) -> None:
        self._at = self._preview = None

    def put_down(self) -> None:
        self.left()

    def forget_preview(self) -> None:
        self._preview = None

    def figures(self) -> list[Figure]:
        if self._preview is None:
            self._preview = list(self._drawn(self._at)) if self._at else []
        return self._preview

    def pressed(self, pointer: Pointer) -> None:
        if is_left(pointer):
            with self._context.warning_of_refusal():
                self._add(self._placed(standing_place(self._context.geometry, pointer)))

    def double_clicked(self, pointer: Pointer) -> None:
        """A slip of the finger must not double a gang."""

    def _add(self, placed: list[Combatant]) -> None:
        context = self._context
        for name in {who.portrait for who in placed} & self.store.roster.portraits.keys():
            content = self.store.roster.portraits[str(name)]
            named = context.document.add_picture(content)
            placed = [who.but(portrait=named) if who.portrait == name else who for who in placed]
        context.perform(Add(tuple(placed)), then=partial(self._added, len(placed)))

    def _added(self, count: int) -> None:
        context, gang = self._context, self.source.several
        self._at = None
        if gang:
            self._gang = None
            context.put_tool_back.emit()
        elif self.edit_after:
            context.sheet_wanted.emit(context.encounter.combatants[-count].id)

    def _made(self, template: Template, chance: Random) -> list[Combatant]:
        return [from_template(self._context.encounter, template, chance)]

    def _names(self, usual: str) -> list[str]:
        return numbered(
            self.called.strip() or usual, self.copies, {who.name for who in self._context.encounter.combatants}
        )

    def _placed(self, at: Point) -> list[Combatant]:
        encounter, source = self._context.encounter, self.source
        chance = Random(f"{encounter.seed}/{encounter.last_id}")
        if source.several:
            models = source.make(chance)
        else:
            models = [model.but(name=name) for name in self._names(source.name) for model in source.make(chance)]
        return placed_around(encounter, models, self.side.id, self._context.floor.id, at)

    def _drawn(self, at: Point) -> Iterator[Figure]:
        try:
            placed = self._placed(at)
        except Refusal as refusal:
            yield Mark("warning", at, str(refusal))
            return
        for who in placed:
            yield Ring("draft", who.at, who.size / 2)
            yield Line("draft", (who.at, towards(who.at, who.facing, who.size / 2)))


def _key_of(member: Member) -> str:
    return f"member {member.name}"


def _fetched(member: Member, _: Random) -> list[Combatant]:
    return [member.to_place()]


def _copied(template: Member, _: Random) -> list[Combatant]:
    return [template.combatant()]
