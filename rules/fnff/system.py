"""Friday Night Firefight, as the engine sees it."""

from rules.fnff import actions, area_fire, clock, outfit, pace, pages, sequence, sheet, status, stealth
from rules.fnff.character import Character
from rules.fnff.fight import Fight, rescale
from rules.fnff.tables import BOOK, Rules
from rules.fnff.tactics import Tactics


class FridayNightFirefight:
    character_type = Character
    fight_type = Fight
    rules_type = Rules
    tactics = Tactics()

    rules_pages = staticmethod(pages.rules_pages)
    templates = staticmethod(outfit.templates)
    sheet = staticmethod(sheet.sheet)
    begin = staticmethod(stealth.begin)
    finish = staticmethod(sequence.finish)
    settle = staticmethod(sequence.settle)
    turn = staticmethod(clock.turn)
    end_go = staticmethod(clock.end_go)
    offers = staticmethod(actions.offers)
    preview = staticmethod(sequence.preview)
    perform = staticmethod(sequence.perform)
    allowance = staticmethod(pace.allowance)
    moved = staticmethod(pace.moved)
    cross = staticmethod(area_fire.cross)
    rescale = staticmethod(rescale)
    rings = staticmethod(status.rings)
    figures = staticmethod(status.figures)
    declared = staticmethod(sequence.declared)
    status = staticmethod(status.status)

    def default_rules(self) -> Rules:
        return BOOK.defaults
