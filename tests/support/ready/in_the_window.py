"""A small gunfight for tests in the window, and ways to read the map and the log there."""

from rules.actions.fight import Begin
from rules.engine.apply import play
from rules.fnff.pages.templates import character
from rules.model.view import Line
from tests.support.stage import staged

OURS, THEIRS = (5.5, 5.5), (15.5, 5.5)


def with_characters(encounter, *characters):
    changed = (who.but(character=sheet) for who, sheet in zip(encounter.combatants, characters, strict=True))
    return encounter.with_combatants(*changed)


def firefight(*things, weapon="Heavy pistol", theirs=(THEIRS,)):
    ours = character(weapon, "Grenade", ref=9, body=6, ma=6, pistol=5, rifle=5)
    others = [character("Light pistol", ref=6 - n, body=6, pistol=3, athletics=3) for n in range(len(theirs))]
    return play(with_characters(staged("fnff", *things, theirs=theirs), ours, *others), Begin())


def labels(gm):
    return [figure.label for figure in gm.view.scene.figures if isinstance(figure, Line)]


def log(gm):
    return "\n".join(event.text for event in gm.encounter.log.events())


def type_dice(gm, *answers):
    for answer in answers:
        gm.type(str(answer))
