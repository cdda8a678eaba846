"""Friday Night Firefight, as the engine sees it."""

from rules.firefight.actions.sneaking import Stealth
from rules.firefight.combat.hazards import Hazards
from rules.fnff import rounds, status
from rules.fnff.actions import declared_attacks, performing
from rules.fnff.actions.attacks import suppressive_fire
from rules.fnff.actions.offers import offers
from rules.fnff.combat import damage
from rules.fnff.downtime import Downtime
from rules.fnff.model.character import Character
from rules.fnff.model.fight import FightState, rescale
from rules.fnff.model.house_rules import BOOK, Rules
from rules.fnff.model.known_fight import known_fight
from rules.fnff.pages import rules_page, sheet
from rules.fnff.pages.columns import COLUMNS
from rules.fnff.pages.conversion import EDITION
from rules.fnff.pages.templates import templates
from rules.fnff.tactics import Tactics
from rules.fnff.turn import clock, movement


class FridayNightFirefight:
    """The `System` that the engine calls. Each part is written beside its rule, and only named here."""

    character_type = Character
    fight_type = FightState
    rules_type = Rules
    word_for_turn = "turn"
    tactics = Tactics()
    hazards = Hazards(damage.inflict)
    stealth = Stealth()
    edition = EDITION
    downtime = Downtime()
    columns = COLUMNS

    rules_pages = staticmethod(rules_page.rules_pages)
    templates = staticmethod(templates)
    sheet = staticmethod(sheet.sheet)
    begin = staticmethod(rounds.begin)
    finish = staticmethod(rounds.finish)
    settle = staticmethod(rounds.settle)
    turn = staticmethod(clock.turn)
    end_go = staticmethod(clock.end_go)
    offers = staticmethod(offers)
    preview = staticmethod(performing.preview)
    perform = staticmethod(performing.perform)
    allowance = staticmethod(movement.allowance)
    moved = staticmethod(movement.moved)
    cross = staticmethod(suppressive_fire.cross)
    known_fight = staticmethod(known_fight)
    rescale = staticmethod(rescale)
    rings = staticmethod(status.rings)
    figures = staticmethod(status.figures)
    declared = staticmethod(declared_attacks.declared_figures)
    condition = staticmethod(status.condition)
    describe = staticmethod(status.describe)

    def default_rules(self) -> Rules:
        """The rules as the data files give them, with every option off."""
        return BOOK.defaults
