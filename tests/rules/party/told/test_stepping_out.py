"""An attacker is told of as the party saw him at the moment of the attack."""

from dataclasses import dataclass

import pytest

from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.actions.groups import Together
from rules.actions.movement import Move, Place, TakeStance, UseDoor
from rules.engine.apply import apply
from rules.model.cues import Fire, Walk
from rules.model.events import Strike
from rules.party.player_view import player_view
from rules.party.sight import seen
from rules.party.told.news import news_so_far
from rules.party.witness import GmWitness
from rules.saving.saves import Saved, load, save
from tests.support.floors.floor_plans import prop
from tests.support.play import as_gm
from tests.support.ready.effects import felling, watched
from tests.support.ready.house import DOOR, house, things
from tests.support.stage import ready_made

ADA, BO, LURKER = 1, 2, 4
HIDDEN, ALSO_HIDDEN, DOORWAY = (12.0, 9.0), (14.0, 9.0), (12.0, 5.0)


@dataclass(frozen=True)
class Shot:
    sheet: object = None
    label = "attack"

    def run(self, step):
        path, strike = (step[LURKER].at, step[ADA].at), Strike(form="shot", rounds=3, hits=1)
        act = f"{step[LURKER].name} fires"
        step.log("attack", "", actor=LURKER, target=ADA, act=act, effect="Ada is hit", path=path, strike=strike)
        if self.sheet:
            step.update_character(ADA, **dict(self.sheet))


def lurking(at=HIDDEN, built=None, **fields):
    lurker = ready_made("fnff", "Gunman 6", at, 2, **fields)
    return as_gm(house(built=built), Add((lurker,)), UseDoor(1, DOOR, "open"), Begin())


def sortie(to, back=HIDDEN):
    return Together((Move(LURKER, (to,)), Shot(), Move(LURKER, (back,))), "go")


def origins(cues):
    return [cue.origin for cue in cues if isinstance(cue, Fire)]


def test_one_who_steps_out_fires_and_steps_back_is_named_and_traced(tmp_path):
    start = lurking()
    after, cues = watched(start, sortie(DOORWAY))
    assert LURKER not in seen(start) | seen(after)
    view = player_view(after, ADA)
    assert view.news == view.log[-2:] == ("Gunman 1 fires", "Ada is hit")
    assert view.floors[0].traces == ((DOORWAY, (5.5, 5.5)),) and origins(cues) == [DOORWAY]
    assert [(mark.name, mark.at) for mark in view.floors[0].last_seen] == [("Gunman 1", DOORWAY)]
    chapter = after.knowledge.story[-1]
    assert chapter.hits[0].by == LURKER and {one.who: one.at for one in chapter.people}[LURKER] == DOORWAY
    assert news_so_far(start, apply(start, sortie(DOORWAY), anyway=True).events) == view.news
    save(Saved(after), tmp_path / "a.enfilade")
    assert load(tmp_path / "a.enfilade").encounter.log == after.log


def test_nothing_tells_where_he_came_from_or_went_or_what_he_did_there():
    crouching = Together((sortie(DOORWAY, ALSO_HIDDEN), TakeStance(LURKER, "crouching")), "go")
    one, other = watched(lurking(), sortie(DOORWAY)), watched(lurking(ALSO_HIDDEN), crouching)
    assert one[1] == other[1] and player_view(one[0]) == player_view(other[0])


@pytest.mark.parametrize(
    ("to", "fields"), [(ALSO_HIDDEN, {}), (DOORWAY, {"hiding": True}), (DOORWAY, {"shown": "never"})]
)
def test_one_who_is_never_in_sight_stays_secret(to, fields):
    after, cues = watched(lurking(**fields), sortie(to))
    assert after.knowledge.news.lines == ("Ada is hit",) and origins(cues) == [None]
    assert "Gunman" not in after.knowledge.model_dump_json()


def test_one_who_leaves_sight_before_he_fires_is_not_traced():
    after, cues = watched(lurking(DOORWAY), sortie(HIDDEN, ALSO_HIDDEN))
    assert after.knowledge.news.lines == ("Ada is hit",) and origins(cues) == [None]
    assert [trace.points for trace in after.knowledge.news.traces] == [((5.5, 5.5),)]


@pytest.mark.parametrize(("stance", "is_named"), [("standing", True), ("prone", False)])
def test_the_stance_in_which_he_fires_decides(stance, is_named):
    start = lurking(DOORWAY, [*things(), prop(11, 3, 11.5, 7, height=1.2)], stance="prone")
    after = as_gm(start, Together((TakeStance(LURKER, stance), Shot(), TakeStance(LURKER, "prone")), "go"))
    assert LURKER not in seen(start) | seen(after)
    assert ("Gunman 1 fires" in after.knowledge.news.lines) == is_named


def test_he_is_seen_by_the_one_whom_he_fells():
    start = as_gm(lurking(), Place(BO, (2, 18)))
    after = as_gm(start, Together((Move(LURKER, (DOORWAY,)), Shot(felling(start, ADA))), "go"))
    assert LURKER not in seen(after) and after.knowledge.news.lines[0] == "Gunman 1 fires"


def test_the_step_back_is_shown_after_the_shot():
    cues = watched(lurking(), sortie(DOORWAY), witness=GmWitness)[1]
    out, shot, back = (cue for cue in cues if isinstance(cue, Walk | Fire))
    assert isinstance(shot, Fire) and out.end <= shot.start and shot.end <= back.start
