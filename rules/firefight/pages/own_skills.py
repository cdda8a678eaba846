"""The part of a sheet for skills of the GM's own."""

from typing import Any

from rules.firefight.model.character import OwnSkill, SharedCharacter
from rules.pages.forms import Entry, Path, Row, Shortcut, Table


def own_skills(who: SharedCharacter) -> Table[Any]:
    """The table in which they are named, given a level and added to."""

    def row(path: Path) -> Row:
        return Row("", [Entry((*path, "name"), "Skill", "text"), Entry((*path, "level"), "Level")], path)

    add = Shortcut[Any]("A skill", lambda old: old.but(own_skills=(*old.own_skills, OwnSkill(name="New skill"))))
    rows = [row(("own_skills", place)) for place in range(len(who.own_skills))]
    return Table("Skills of your own", ["Skill", "Level"], rows, "A task roll can use them with any stat.", [add])
