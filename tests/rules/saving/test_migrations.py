"""The log of format 1, which did not say where one action ends."""

import json

import pytest

from maps.base.errors import FileProblem
from rules.engine.results import latest
from rules.saving import saves
from rules.saving.migrations import number_the_actions
from rules.saving.store import Store
from tests.support.fnff import MISS, fight, luger, scar, shot, wait_for
from tests.support.play import do

ATTACK, WOUND = {"kind": "attack", "actor": 1, "target": 2}, {"kind": "wound", "target": 2}
SAVE, MOVE, CLOCK = {"kind": "save", "target": 2}, {"kind": "move", "actor": 1}, {"kind": "clock"}
FOR_THE_GM = {"kind": "action"}


def as_format_1(encounter, file):
    data = json.loads(saves.to_json(saves.Saved(encounter), file)) | {"format": 1}
    for page in data["encounter"]["log"]["pages"]:
        for event in page:
            del event["action"]
    return data


def opened(data, file):
    return saves.from_json(json.dumps(data).encode(), file, Store()).encounter


@pytest.mark.parametrize(
    ("pages", "numbers"),
    [
        ([[ATTACK, WOUND, SAVE, CLOCK, ATTACK]], [1, 1, 1, 2, 3]),
        ([[MOVE, ATTACK], [WOUND]], [1, 2, 2]),
        ([[ATTACK, FOR_THE_GM, WOUND, FOR_THE_GM]], [1, 1, 1, 2]),
        ([[CLOCK, WOUND]], [1, 2]),
    ],
)
def test_wounds_and_saves_are_counted_with_their_cause(pages, numbers):
    log = {"pages": [[dict(event) for event in page] for page in pages]}
    number_the_actions({"encounter": {"log": log}})
    assert [event["action"] for page in log["pages"] for event in page] == numbers


def test_an_old_fight_gives_its_last_attack_and_the_next_action_is_told_apart(tmp_path):
    played = wait_for(do(do(fight(scar(), luger()), shot(), *MISS), shot(), 10, 1, 3, 3), 1)
    old = opened(as_format_1(played, tmp_path), tmp_path)
    told = " ".join(event.text for event in latest(old.log))
    assert "a hit" in told and "Luger is wounded" in told and "a miss" not in told
    told = " ".join(event.text for event in latest(do(old, shot(), *MISS).log))
    assert "a miss" in told and "a hit" not in told


@pytest.mark.parametrize("log", [None, [], {"pages": 3}, {"pages": [3]}, {"pages": [[3]]}, {"pages": [[{"kind": []}]]}])
def test_a_damaged_old_log_is_refused_by_name(tmp_path, log):
    data = as_format_1(fight(scar(), luger()), tmp_path)
    data["encounter"]["log"] = log
    with pytest.raises(FileProblem, match="damaged: log"):
        opened(data, tmp_path)
