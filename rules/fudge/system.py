"""Fudge, as the engine and the window know it."""

from rules.engine.system import Crossing, Template
from rules.fudge import rounds
from rules.fudge.actions import declared_attacks, offers, performing, weapon_handling
from rules.fudge.actions.attacks import grappling, gunpoint, suppressive_fire
from rules.fudge.actions.sneaking import Stealth
from rules.fudge.combat import awareness
from rules.fudge.combat.hazards import Hazards
from rules.fudge.downtime import Downtime
from rules.fudge.model.character import Character
from rules.fudge.model.fight import FightState, FudgeEncounter, FudgeStep, rescale
from rules.fudge.model.house_rules import BOOK, Rules
from rules.fudge.model.known_fight import known_fight
from rules.fudge.pages import rules_page
from rules.fudge.pages.columns import COLUMNS
from rules.fudge.pages.sheet import sheet
from rules.fudge.pages.templates import templates
from rules.fudge.status import condition, describe, rings
from rules.fudge.tactics import Tactics
from rules.fudge.turn import movement, turn_order
from rules.model.encounter import Zone
from rules.model.view import Figure


class Fudge:
    """Fudge as a `rules.engine.system.System`, which says what each member is for."""

    character_type = Character
    fight_type = FightState
    rules_type = Rules
    word_for_turn = "round"
    tactics = Tactics()
    hazards = Hazards()
    stealth = Stealth()
    edition = None
    downtime = Downtime()
    columns = COLUMNS

    rules_pages = staticmethod(rules_page.rules_pages)
    sheet = staticmethod(sheet)
    condition = staticmethod(condition)
    describe = staticmethod(describe)
    rings = staticmethod(rings)
    declared = staticmethod(declared_attacks.figures)
    begin = staticmethod(rounds.begin)
    finish = staticmethod(rounds.finish)
    settle = staticmethod(rounds.settle)
    turn = staticmethod(turn_order.turn)
    end_go = staticmethod(turn_order.end_go)
    preview = staticmethod(performing.preview)
    perform = staticmethod(performing.perform)
    offers = staticmethod(offers.offers)
    allowance = staticmethod(movement.allowance)
    known_fight = staticmethod(known_fight)
    rescale = staticmethod(rescale)

    def default_rules(self) -> Rules:
        """The rules as the books give them, before any house rule."""
        return BOOK.defaults

    def templates(self, rules: Rules) -> list[Template[Character]]:
        """The ready-made characters, which are the same under any house rules."""
        return templates()

    def moved(self, step: FudgeStep, who: int, metres: float) -> None:
        """Counts a move against the go, lets anyone who has the mover at gunpoint fire, and settles awareness."""
        movement.moved(step, who, metres)
        gunpoint.moved(step, who)
        awareness.moved(step, who)

    def cross(self, step: FudgeStep, who: int, zone: Zone, rising: bool) -> Crossing:
        """Settles entering suppressive fire. Standing up inside it counts as entering."""
        return suppressive_fire.cross(step, who, zone)

    def figures(self, encounter: FudgeEncounter, floor: int) -> list[Figure]:
        """What stays on the map between actions: gunpoint, grabs and dropped weapons."""
        return [
            *gunpoint.figures(encounter, floor),
            *grappling.figures(encounter, floor),
            *weapon_handling.figures(encounter, floor),
        ]
