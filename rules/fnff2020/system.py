"""Friday Night Firefight's second edition, as the engine sees it."""

from rules.firefight.actions.sneaking import Stealth
from rules.firefight.combat.hazards import Hazards
from rules.firefight.model.fight import rescale_marks
from rules.fnff2020 import rounds, status
from rules.fnff2020.actions import performing
from rules.fnff2020.actions.attacks import suppressive_fire
from rules.fnff2020.actions.offers import offers
from rules.fnff2020.combat import damage
from rules.fnff2020.downtime import Downtime
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import FightState, Fnff2020Combatant, Fnff2020Encounter
from rules.fnff2020.model.house_rules import BOOK, Rules
from rules.fnff2020.model.known_fight import known_fight
from rules.fnff2020.pages import rules_page, sheet
from rules.fnff2020.pages.columns import COLUMNS
from rules.fnff2020.pages.conversion import EDITION
from rules.fnff2020.pages.templates import templates
from rules.fnff2020.tactics import Tactics
from rules.fnff2020.turn import initiative, movement
from rules.model.view import Figure


class SecondEdition:
    """The `System` that the engine calls. Each part is written beside its rule, and only named here."""

    character_type = Character
    fight_type = FightState
    rules_type = Rules
    word_for_turn = "round"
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
    turn = staticmethod(initiative.turn)
    end_go = staticmethod(initiative.end_go)
    offers = staticmethod(offers)
    preview = staticmethod(performing.preview)
    perform = staticmethod(performing.perform)
    allowance = staticmethod(movement.allowance)
    moved = staticmethod(movement.moved)
    cross = staticmethod(suppressive_fire.cross)
    known_fight = staticmethod(known_fight)
    rescale = staticmethod(rescale_marks)
    rings = staticmethod(status.rings)
    figures = staticmethod(status.figures)
    condition = staticmethod(status.condition)
    describe = staticmethod(status.describe)

    def default_rules(self) -> Rules:
        """The rules as the data files give them."""
        return BOOK.defaults

    def declared(self, encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> list[Figure]:
        """Nothing waits to land here: every attack is rolled as it is made."""
        return []
