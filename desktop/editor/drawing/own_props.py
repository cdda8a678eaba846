"""Props that are made from the GM's own pictures."""

import re
from collections.abc import Callable
from pathlib import Path

from desktop.context.gm_context import GmContext
from desktop.widgets import explaining
from desktop.widgets.choosers import choose_picture
from maps.base.errors import Refusal
from maps.base.files import read_bytes
from maps.editing.outlines import SMALLEST, TurnedBox, prop_in
from maps.formats import pictures
from maps.model.map import PROP_NAME_LETTERS, Map, Prop

_LONGER_SIDE = 1.5
"""Metres, until the GM drags out another size."""


def own_props(on: Map) -> list[Prop]:
    """For each picture that a prop on the map has, the last prop that was placed with it."""
    return list({prop.picture: prop for floor in on.floors for prop in floor.props if prop.picture}.values())


def with_name(prop: Prop, name: str) -> Prop:
    """The prop under a name that the GM typed."""
    if len(name := " ".join(name.split())) > PROP_NAME_LETTERS:
        raise Refusal(f"A prop's name has at most {PROP_NAME_LETTERS} letters.")
    return prop.but(name=name)


def choose_own_prop(context: GmContext, then: Callable[[Prop], object]) -> None:
    """Asks for a picture, and calls `then` with a prop in its proportions that is named after its file."""

    def use(path: Path) -> None:
        with explaining(context.window, "That picture cannot be used"):
            content = read_bytes(path)
            sides = pictures.size_of(content, path)
            length, width = (max(_LONGER_SIDE * side / max(sides), SMALLEST) for side in sides)
            name = " ".join(re.findall(r"[^\W\d_]{2,}", path.stem)).lower()[:PROP_NAME_LETTERS].strip()
            prop = prop_in("object", TurnedBox((0.0, 0.0), length, width))
            then(prop.but(picture=context.document.add_picture(content), name=name))

    choose_picture(context.window, "A prop, seen from above", use)
