"""How each material looks."""

from dataclasses import dataclass

SECRET = "#c792ff"
"""The colour of what only the GM knows."""


@dataclass(frozen=True)
class Look:
    colour: str
    thickness: float
    """Of a wall, in metres."""


LOOKS = {
    "brick": Look("#c39a86", 0.24),
    "block": Look("#b9bcc0", 0.26),
    "stone": Look("#b7b0a0", 0.34),
    "plasterboard": Look("#ddd9cf", 0.13),
    "wood": Look("#b98c5a", 0.14),
    "heavy_wood": Look("#96683f", 0.22),
    "steel": Look("#93a6b8", 0.14),
    "car_body": Look("#8496ab", 0.12),
    "engine_block": Look("#6f7680", 0.3),
    "tree": Look("#7d6040", 0.3),
    "glass": Look("#9fdcf0", 0.09),
    "railing": Look("#c9cfd6", 0.04),
    "curtain": Look("#b8425a", 0.07),
}
