"""How each kind of figure looks. No two differ by colour alone."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from desktop import theme
from rules.view import Role

Sign: TypeAlias = Literal["none", "dot", "square", "arrow", "bar", "burst", "cross", "alert", "rings", "eye"]


@dataclass(frozen=True)
class Style:
    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    fill: float = 0.0
    """The opacity of the inside."""
    hatched: bool = False
    glow: bool = False
    ends: tuple[Sign, Sign] = ("none", "none")
    """How a line starts and finishes."""
    mark: Sign = "dot"
    text: float = 12


LASTING: set[Role] = {"reach", "walk", "range", "facing", "declared", "tracer", "zone", "hold", "standoff", "table"}
"""These seldom follow the pointer, so they are drawn once, under the others."""

STYLES: dict[Role, Style] = {
    "reach": Style("#63c7ff", 1.4, fill=0.1),
    "walk": Style("#a9e0ff", 1.0, (7, 5), fill=0.08),
    "path": Style("#ffffff", 3.0, ends=("none", "arrow")),
    "warning": Style(theme.DANGER, 3.0, (9, 7), fill=0.16, ends=("none", "arrow"), mark="alert"),
    "range": Style("#d5dbe6", 1.0, (3, 6), text=10),
    "facing": Style("#ffe9b0", 1.0, fill=0.09),
    "fire": Style(theme.ACCENT, 2.2, (12, 6), fill=0.12, ends=("none", "dot"), mark="cross"),
    "declared": Style("#ff9f6b", 2.0, (3, 5), fill=0.12, ends=("dot", "arrow"), mark="cross", text=11),
    "tracer": Style("#ffdf80", 2.6, fill=0.3, glow=True, ends=("none", "burst"), mark="cross"),
    "template": Style("#ff8a3d", 2.4, fill=0.24, mark="cross"),
    "zone": Style("#ff5d73", 1.8, fill=0.08, hatched=True),
    "hold": Style("#f78fd0", 3.0, (0.1, 6), fill=0.1, ends=("dot", "dot")),
    "standoff": Style("#c792ff", 2.2, (12, 5, 1, 5), fill=0.1, ends=("arrow", "arrow")),
    "ruler": Style("#7fe7e0", 2.0, ends=("bar", "bar"), text=13),
    "selection": Style(theme.ACCENT, 2.0, (5, 4), fill=0.12, mark="square"),
    "handle": Style("#ffffff", 1.4, mark="square"),
    "draft": Style("#8fd4ff", 2.6, fill=0.18, ends=("dot", "dot")),
    "probe": Style("#fff2a8", 1.2, fill=0.26, mark="eye"),
    "table": Style("#6ee7d2", 1.8, (18, 7), text=11),
    "ping": Style(theme.ACCENT, 3.5, glow=True, mark="rings", text=14),
}
