"""Which dice the players are asked for, and where the question goes."""

import pytest

from tests.support import fnff


def gunfight(weapon="Heavy pistol", ours=(5, 10), theirs=(12, 10)):
    encounter = fnff.fight(fnff.scar(weapon, at=ours), fnff.luger(at=theirs), side=24)
    return encounter.but(sides=(encounter.sides[0].but(throws_dice=True), encounter.sides[1]))


def asked(gm):
    return [roll.purpose for roll in gm.context.runner.waiting.questions.values()]


def test_a_player_throws_the_attack_and_the_app_rolls_the_rest(gm):
    gm.load(gunfight())
    gm.click((12, 10))
    gm.push("Roll")
    assert asked(gm) == ["attack", "attack"]
    gm.type("10 10")
    assert gm.context.runner.waiting is None
    assert gm.encounter.combatant(2).character.wounds


def test_damage_is_ticked_and_then_asked_for_in_one_box(gm):
    gm.load(gunfight())
    gm.choose("People", "Sides and who rolls")
    gm.push("Damage")
    gm.push("Close")
    gm.window.activateWindow()
    gm.click((12, 10))
    gm.push("Roll")
    gm.type("10 10")
    assert asked(gm) == ["damage", "damage"]
    gm.type("4 5")
    rolls = [rolled for event in gm.encounter.log.events() for rolled in event.rolls]
    assert [rolled.faces for rolled in rolls if rolled.purpose == "damage"] == [(), ()]


@pytest.mark.parametrize("places", [((8, 22), (14, 22)), ((12, 22), (12, 2)), ((12, 12), (12, 20))])
def test_the_question_covers_neither_the_shooter_nor_the_target(gm, places):
    gm.load(gunfight("Heavy pistol", *places))
    gm.context.set_draft(gm.context.system.tactics.attacks(gm.encounter, *gm.encounter.combatants)[0][1])
    gm.settle()
    gm.key("Shift+Return")
    box = gm.find("Done").parentWidget()
    while box.parentWidget() is not gm.view:
        box = box.parentWidget()
    assert gm.view.rect().contains(box.geometry())
    assert not any(box.geometry().contains(gm.view.camera.to_screen(at, gm.view.size()).toPoint()) for at in places)


def test_one_command_hands_the_dice_to_the_players_alone_and_takes_them_back(gm):
    gm.load(fnff.fight(fnff.scar(), fnff.luger()))
    for throwing in ([True, False], [False, False]):
        gm.choose("Fight", "The players throw real dice")
        assert [side.throws_dice for side in gm.encounter.sides] == throwing
