"""How each kind of figure looks. No two differ by colour alone."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from desktop.base import theme
from desktop.canvas.art.materials import SECRET
from rules.model.view import Role

Sign: TypeAlias = Literal["none", "dot", "square", "arrow", "bar", "cross", "alert", "rings", "eye", "circle", "pin"]


@dataclass(frozen=True)
class Style:
    """The line, filling and signs with which figures of one role are drawn."""

    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    fill: float = 0.0
    """The opacity of the inside."""
    hatched: bool = False
    stripes: float = 0.5
    """The opacity of the hatching."""
    glow: bool = False
    hairlines: bool = False
    """Its outline has thousands of corners, so it is built of one-pixel lines, which Qt draws far faster."""
    ends: tuple[Sign, Sign] = ("none", "none")
    """How a line starts and finishes."""
    mark: Sign = "dot"
    text: float = 12


LASTING: set[Role] = {
    "reach",
    "walk",
    "range",
    "facing",
    "aim",
    "declared",
    "tracer",
    "zone",
    "hold",
    "standoff",
    "ruling",
    "unaware",
    "suspicious",
    "alert",
    "own view",
    "patrol",
    "trigger",
    "table",
    "slab",
    "roof",
    "ghost",
    "door",
    "wall",
    "window",
    "found wall",
    "found door",
    "trail",
}
"""These seldom follow the pointer, so they are drawn once, under the others."""

STYLES: dict[Role, Style] = {
    "reach": Style("#63c7ff", 1.4, fill=0.08, hairlines=True),
    "walk": Style("#a9e0ff", 1.0, (7, 5), fill=0.08),
    "path": Style("#ffffff", 3.0, ends=("none", "arrow")),
    "warning": Style(theme.DANGER, 3.0, (9, 7), fill=0.16, ends=("none", "arrow"), mark="alert"),
    "range": Style("#d5dbe6", 1.0, (3, 6), text=10),
    "facing": Style("#ffe9b0", 1.0, fill=0.09),
    "fire": Style(theme.ACCENT, 2.2, (12, 6), fill=0.12, ends=("none", "dot"), mark="cross"),
    "declared": Style("#ff9f6b", 2.0, (3, 5), fill=0.12, ends=("dot", "arrow"), mark="cross", text=11),
    "aim": Style("#ffb3a7", 2.2, (2, 4), fill=0.1, ends=("none", "cross"), mark="cross", text=11),
    "tracer": Style("#ffdf80", 1.0, (14, 4), fill=0.2, ends=("none", "dot"), mark="cross"),
    "template": Style("#ff8a3d", 2.4, fill=0.24, mark="cross"),
    "zone": Style("#ff5d73", 1.8, fill=0.08, hatched=True),
    "hold": Style("#f78fd0", 3.0, (0.1, 6), fill=0.1, ends=("dot", "dot")),
    "standoff": Style("#c792ff", 2.2, (12, 5, 1, 5), fill=0.1, ends=("arrow", "arrow")),
    "ruling": Style("#9be28f", 1.5, (10, 4, 2, 4), fill=0.06, text=11),
    "unaware": Style("#f4f7ff", 1.0, fill=0.05, hatched=True, stripes=0.2),
    "suspicious": Style("#ffd84d", 1.4, (8, 4), fill=0.08, hatched=True, stripes=0.3),
    "alert": Style("#ff6b5e", 2.0, fill=0.08, hatched=True, stripes=0.3),
    "own view": Style(theme.ACCENT, 1.6, (2, 3), fill=0.12),
    "patrol": Style("#ffb3a7", 1.6, (9, 4, 1, 4), ends=("bar", "bar")),
    "errand": Style("#ffd84d", 1.6, (2, 5), ends=("none", "arrow")),
    "trigger": Style(SECRET, 1.6, (4, 3), fill=0.1, mark="circle", text=11),
    "ruler": Style("#7fe7e0", 2.0, ends=("bar", "bar"), text=13),
    "selection": Style(theme.ACCENT, 2.0, (5, 4), fill=0.12, mark="square"),
    "handle": Style("#ffffff", 1.4, mark="square"),
    "draft": Style("#8fd4ff", 2.6, fill=0.18, ends=("dot", "dot")),
    "found wall": Style("#38e8ff", 3.0),
    "found door": Style("#ff6fe0", 5.0, (7, 8)),
    "left out": Style(theme.DANGER, 1.6, (2, 6), ends=("cross", "cross")),
    "probe": Style("#fff2a8", 1.2, fill=0.26, mark="eye"),
    "door": Style("#e0a35a", 2.2, fill=0.5),
    "wall": Style("#b4bccb", 1.4),
    "window": Style("#6fd3f5", 2.0, (14, 3)),
    "lamp": Style("#ffe9b0", 1.3, (8, 5), text=11),
    "wire": Style("#7dffb0", 2.0, (0.1, 5), mark="circle", text=11),
    "chosen": Style(theme.ACCENT, 2.0, mark="circle"),
    "slab": Style("#7dffb0", 2.0, fill=0.1, mark="none", text=11),
    "roof": Style("#ffab7a", 1.8, (10, 4), fill=0.22, hatched=True),
    "ghost": Style("#b9c8ff", 2.4, (5, 6)),
    "table": Style("#6ee7d2", 1.8, (18, 7), text=11),
    "ping": Style(theme.ACCENT, 3.5, glow=True, mark="rings", text=14),
    "trail": Style("#ffffff", 3.4, (0.1, 9), ends=("dot", "arrow")),
    "note": Style(SECRET, 1.6, mark="pin"),
}
