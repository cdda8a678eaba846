from rules.engine.apply import preview
from tests.support.fnff import (
    LOW_WALL,
    defence_of,
    fight,
    loaded,
    log,
    luger,
    scar,
    shot,
    wounds,
)
from tests.support.play import do


def test_a_shotgun_catches_friends_and_an_open_choke_is_wider_and_weaker():
    encounter = fight(scar("Shotgun"), luger(), luger(at=(12, 10.8), side=1))
    assert [row.target for row in preview(encounter, shot()).targets] == [2]
    card = preview(encounter, shot(choke="open"))
    assert [(row.target, row.friend) for row in card.targets] == [(3, True), (2, False)]
    assert card.notes[0].startswith("Shotgun: 3d6 damage")
    encounter = do(encounter, shot(choke="open"), 10, 1, 1, 5, 9, 3, 3)
    assert wounds(encounter, 3) == [("left_leg", "flesh"), ("right_leg", "flesh")]
    assert "Torso (half): 2 damage, Flesh\nTorso (half): 1 damage, Flesh" in log(encounter)


def test_a_shotgun_rerolls_hidden_pairs_and_loses_a_hidden_half():
    encounter = fight(scar("Shotgun"), luger(), things=[LOW_WALL])
    assert wounds(do(encounter, shot(), 10, 1, 5, 4, 9)) == [("torso", "flesh")] * 2
    encounter = fight(scar("Shotgun"), luger(stance="crouching"), things=[LOW_WALL.but(top=0.97)])
    assert wounds(do(encounter, shot(), 10, 1, 4)) == [("head", "flesh")]


def test_an_auto_shotgun_hits_by_margin_on_its_own_column():
    encounter = fight(scar("Auto shotgun"), luger(armour=["Flak vest"]))
    assert defence_of(encounter, shot(fire="auto"))["range"] == -7
    encounter = do(encounter, shot(fire="auto"), 1, 9, 9, 9, 4, 4)
    assert "2 hits" in log(encounter)
    assert loaded(encounter) == 5
