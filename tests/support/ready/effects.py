"""Staged attacks that need no dice, and the frames in which the table shows an action."""

from dataclasses import dataclass
from itertools import count

from PySide6.QtGui import QImage, QPainter

from desktop.table.renderer import TableFrame
from rules.actions.fight import Act, Begin, Pass
from rules.effects.cues import cues_of
from rules.engine.apply import apply, play, turn_of
from rules.engine.systems import system_of
from rules.model.events import Strike
from rules.party.memory import update_party_knowledge
from rules.party.witness import PartyWitness
from rules.scenes.table import table_scene
from tests.support.floors.floor_plans import map_of
from tests.support.stage import encounter_on, ready_made


@dataclass(frozen=True)
class Staged:
    """An attack as any rule system would log it, at a combatant's id or a point. It may leave a new sheet."""

    who: int
    at: object
    strike: Strike | None
    sheet: object = None
    label = "attack"

    def run(self, step):
        target = self.at if isinstance(self.at, int) else None
        aim = step[target].at if target else self.at
        step.start_playing()
        step.face(self.who, aim)
        if self.sheet:
            step.update_combatant(target, character=self.sheet)
        step.log(
            "attack", "An attack.", actor=self.who, target=target, path=(step[self.who].at, aim), strike=self.strike
        )


def felling(encounter, who):
    """The sheet of a combatant who has been shot until it is out of the fight, by its rule system's own dice."""
    system = system_of(encounter)
    guns = (
        ready_made(encounter.system, "Gunman", (1.5, 1.5), 1, n) for n in range(len(system.templates(encounter.rules)))
    )
    gunman = next(each for each in guns if system.describe(encounter, each).gear.weapon == "pistol")
    cast = (gunman, encounter.combatant(who).but(at=(3.5, 1.5), floor=1, side=2, hiding=False))
    start = play(encounter_on(map_of(), encounter.system, cast, rules=encounter.rules), Begin())
    _, shot = system.tactics.attacks(start, *start.combatants)[0]
    for seed in range(500):
        state = play(start.but(seed=seed), Act(shot), anyway=True)
        state = play(state, Pass(turn_of(state).acting), anyway=True)
        if system.condition(state, state.combatant(2)).out:
            return state.combatant(2).character
    raise AssertionError("no shot felled the target")


def watched(before, action, dice=None, witness=PartyWitness, floor=1):
    """The encounter after an action, and the cues of what a witness saw of it."""
    result = apply(before, action, dice, anyway=True)
    after = update_party_knowledge(before, result.encounter, result.events)
    return after, cues_of(witness(before, after), result.events, floor)


def frames(renderer, before, after, cues, profile, size, centre, every=0.05, floor=1):
    """Yields the table's picture at even steps through an action. The last is the picture after it."""
    renderer.seek(float("inf"))
    renderer.draw(TableFrame(table_scene(before, floor), centre), profile, size)
    renderer.effects.hold()
    renderer.draw(TableFrame(table_scene(after, floor), centre), profile, size)
    renderer.effects.play(cues)
    for number in count():
        renderer.seek(number * every)
        image = QImage(size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            renderer.paint(painter, image.rect())
        yield image
        if not renderer.effects.is_playing:
            return
