"""Fudge, as the engine and the window know it."""

from rules.encounter import Zone
from rules.fudge import (
    declared_attacks,
    grappling,
    gunpoint,
    movement,
    offers,
    pages,
    rounds,
    suppression,
    turn_order,
    weapon_handling,
)
from rules.fudge.character import Character
from rules.fudge.fight import Fight, Fray, Play, rescale
from rules.fudge.settings import BOOK, Rules
from rules.fudge.sheet import sheet
from rules.fudge.status import rings, status
from rules.fudge.tactics import Tactics
from rules.fudge.templates import templates
from rules.system import Crossing, Template
from rules.view import Figure


class Fudge:
    character_type = Character
    fight_type = Fight
    rules_type = Rules
    tactics = Tactics()

    rules_pages = staticmethod(pages.rules_pages)
    sheet = staticmethod(sheet)
    status = staticmethod(status)
    rings = staticmethod(rings)
    declared = staticmethod(declared_attacks.figures)
    begin = staticmethod(rounds.begin)
    finish = staticmethod(rounds.finish)
    settle = staticmethod(rounds.settle)
    turn = staticmethod(turn_order.turn)
    end_go = staticmethod(turn_order.end_go)
    preview = staticmethod(offers.preview)
    perform = staticmethod(offers.perform)
    offers = staticmethod(offers.offers)
    allowance = staticmethod(movement.allowance)
    rescale = staticmethod(rescale)

    def default_rules(self) -> Rules:
        return BOOK.defaults

    def templates(self, rules: Rules) -> list[Template[Character]]:
        return templates()

    def moved(self, step: Play, who: int, metres: float) -> None:
        movement.moved(step, who, metres)
        gunpoint.moved(step, who)

    def cross(self, step: Play, who: int, zone: Zone, rising: bool) -> Crossing:
        return suppression.cross(step, who, zone)

    def figures(self, encounter: Fray, floor: int) -> list[Figure]:
        return [each for part in (gunpoint, grappling, weapon_handling) for each in part.figures(encounter, floor)]
