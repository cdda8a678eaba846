"""An encounter as the player of one character knows it. Screens, cards and refusals are made from nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

import shapely

from maps.base.caching import by_identity
from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.model.map import Floor, Point
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter, Throwables
from rules.party.player_view import PlayerView, numbered_combatants, showing_the_viewer
from rules.party.told.public_facts import SeenCombatant
from rules.party.working_copy import WorkingCopy
from rules.scenes.table import view_of_floor


class TokenNumbers:
    """Numbers the combatants in the order in which the phones first show them.

    An id would tell how many others there are, and a view's own numbers shift as enemies come and go.
    """

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def of(self, who: int) -> int:
        """The number of the combatant with this id."""
        return self._numbers.setdefault(who, len(self._numbers) + 1)

    def id_of(self, number: int) -> int | None:
        """The id of the combatant with this number, if there is one."""
        return next((who for who, given in self._numbers.items() if given == number), None)


@dataclass(frozen=True, eq=False)
class Standpoint:
    """The players' view from the floor of one character, and the working copy that goes with it."""

    view: PlayerView
    copy: WorkingCopy
    ids: dict[int, int]
    """The id behind each number of the view."""
    who: int
    numbers: TokenNumbers

    @classmethod
    def of(cls, encounter: Encounter, who: int, numbers: TokenNumbers) -> "Standpoint":
        """Raises a `Refusal` unless the character with this id is one of the party."""
        shown = showing_the_viewer(encounter, who)
        view, copy = view_of_floor(shown, shown.map.floor(shown.combatant(who).floor))
        return cls(view, copy, {number: each.id for number, each in numbered_combatants(shown).items()}, who, numbers)

    @property
    def known(self) -> Encounter:
        """The encounter without the unseen, in which to ask about goes and movement."""
        return self.copy.next_go

    @cached_property
    def me(self) -> Combatant:
        """The character, as the working copy has it."""
        return self.known.combatant(self.who)

    @cached_property
    def seen_as(self) -> SeenCombatant:
        """The character, as the view has it."""
        return next(each for each in self.view.combatants if self.ids[each.number] == self.who)

    @property
    def floor(self) -> Floor:
        """The character's floor, as the party knows it."""
        return self.view.floors[0].things

    @property
    def is_up(self) -> bool:
        """Whether the table shows that it is this character's go."""
        return any(who.id == self.who for who in self.copy.acting)

    def holds(self, point: Point) -> bool:
        """Whether a point is on the map."""
        return 0 <= point[0] <= self.view.width and 0 <= point[1] <= self.view.height

    def target(self, number: int) -> Combatant:
        """The seen combatant behind a token. One refusal serves for all others, so that asking tells nothing."""
        if found := self.known.find(self.numbers.id_of(number)):
            return found
        raise Refusal("That target is not in sight.")

    def for_previews(self, target: int | None = None) -> Encounter:
        """The known encounter with a stand-in's sheet for each enemy, so that no card can tell of a real one."""
        known = _with_stand_ins(self.known)
        fallen = {self.ids[who.number] for who in self.view.combatants if _is_a_fallen_enemy(who)} - {target}
        return self._with_light_on(known.without(fallen) if fallen else known, target)

    def _with_light_on(self, known: Encounter, target: int | None) -> Encounter:
        """Adds each lamp that the party has not seen, if they see its light fall on the target."""
        who = known.find(target)
        floor = next((floor for floor in self.view.floors if who and floor.things.id == who.floor), None)
        if who is None or floor is None:
            return known
        things = known.map.floor(who.floor)
        lit = {lamp.at for lamp in things.lamps if lamp.on and not lamp.broken}
        lit |= {bearer.at for bearer in known.combatants if bearer.light}
        lamps = (light.source for light in floor.lights if shapely.intersects_xy(light.ground, *who.at))
        if not (unseen := tuple(lamp for lamp in lamps if lamp and lamp.at not in lit)):
            return known
        return known.but(map=known.map.with_floor(things.but(lamps=(*things.lamps, *unseen))))


def _is_a_fallen_enemy(who: SeenCombatant) -> bool:
    """A stand-in is unhurt, and so would be in the way of a shot."""
    return not who.in_party and who.harm in ("out", "dead")


@by_identity(4)
def _with_stand_ins(known: Encounter) -> Encounter:
    enemies = [who for who in known.combatants if not known.side_of(who).players]
    sheets = {army: _plainest_sheet(known, army) for army in {_is_army(known, who) for who in enemies}}
    stand_ins = (
        who.but(character=sheets[_is_army(known, who)], senses="plain", throwables=Throwables()) for who in enemies
    )
    return known.with_combatants(*stand_ins)


def _is_army(known: Encounter, who: Combatant) -> bool:
    return system_of(known).condition(known, who).army


def _plainest_sheet(known: Encounter, army: bool) -> Frozen:
    """That of the first ready-made person, or of the first ready-made army."""
    made = (template.make(Random(0)) for template in system_of(known).templates(known.rules))
    people: Iterator[Combatant] = (Combatant.model_construct(name="", character=sheet) for sheet in made)
    sheet: Frozen = next(who.character for who in people if _is_army(known, who) == army)
    return sheet
