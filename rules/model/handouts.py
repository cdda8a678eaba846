"""A picture that the GM keeps ready to show to the players."""

from typing import Annotated

from pydantic import Field

from maps.base.frozen import Frozen

MOST_HANDOUTS, TITLE_LETTERS = 100, 80


class Handout(Frozen):
    """A handout as it is saved. The players see only the picture, and only while the GM shows it."""

    title: Annotated[str, Field(max_length=TITLE_LETTERS)]
    picture: Annotated[str, Field(max_length=64)]
