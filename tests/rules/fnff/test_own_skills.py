from rules.engine.apply import preview
from rules.engine.orders import Order
from rules.engine.systems import system_of
from rules.pages.forms import with_values
from tests.support.stage import staged


def test_a_skill_added_on_the_sheet_is_offered_and_counted_in_a_task_roll():
    encounter = staged("fnff")
    who = encounter.combatant(1)
    page = system_of(encounter).sheet(who.character, encounter.rules)[0]
    (add,) = next(part for part in page.parts if part.title == "Skills of your own").additions
    sheet = with_values(
        add.apply(who.character), {("own_skills", 0, "name"): "Hacking", ("own_skills", 0, "level"): "6"}
    )
    encounter, task = encounter.with_combatants(who.but(character=sheet)), Order(actor=1, action="task")

    skills = next(choice for choice in preview(encounter, task).choices if choice.key == "skill")
    hacking = next(option.value for option in skills.options if option.label == "Hacking")
    (check,) = preview(encounter, task.choosing(skill=hacking)).checks
    assert [(each.label, each.value) for each in check.modifiers] == [("INT", sheet.intelligence), ("Hacking", 6)]
