from PySide6.QtWidgets import QLabel

from rules.dice.odds import percent
from tests.support.ready.planning import duel, rehearsed


def test_variants_stand_side_by_side_and_how_many_is_answered(gm):
    gm.load(before := duel("fnff"))
    gm.key("F5")
    dialog = gm.dialog()
    gm.push("What if", dialog)
    for labels in (("More", "1 more of East"), ("Without", "No East")):
        gm.push("Add a variant", dialog)
        gm.choose(*labels)
    gm.type("6", gm.find("Runs", within=dialog))
    as_it_stands = percent(rehearsed(before, 6).wins["Players"] / 6)
    assert f"As it stands\n{as_it_stands} ±" in gm.reads(dialog)
    assert "No East\nno fight" in gm.reads(dialog)

    gm.find("Chance wanted", within=dialog).setValue(99)
    gm.push("Find out", dialog)
    assert any(text.text().startswith("None of East.") for text in dialog.findChildren(QLabel))
    assert gm.encounter.combatants == before.combatants
