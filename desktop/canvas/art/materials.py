"""How each material looks."""

from dataclasses import dataclass

SECRET = "#c792ff"
"""The colour of what only the GM knows."""


@dataclass(frozen=True)
class MaterialLook:
    """The colour and thickness in which a material is drawn."""

    colour: str
    thickness: float
    """Of a wall, in metres."""


LOOKS = {
    "brick": MaterialLook("#c39a86", 0.24),
    "block": MaterialLook("#b9bcc0", 0.26),
    "stone": MaterialLook("#b7b0a0", 0.34),
    "plasterboard": MaterialLook("#ddd9cf", 0.13),
    "wood": MaterialLook("#b98c5a", 0.14),
    "heavy_wood": MaterialLook("#96683f", 0.22),
    "steel": MaterialLook("#93a6b8", 0.14),
    "car_body": MaterialLook("#8496ab", 0.12),
    "engine_block": MaterialLook("#6f7680", 0.3),
    "tree": MaterialLook("#7d6040", 0.3),
    "glass": MaterialLook("#9fdcf0", 0.09),
    "railing": MaterialLook("#c9cfd6", 0.04),
    "curtain": MaterialLook("#b8425a", 0.07),
    "clutter": MaterialLook("#a9a58c", 0.14),
}
