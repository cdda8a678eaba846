"""What maps are made of: materials, props, terrains and floor textures."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator


@dataclass(frozen=True)
class Material:
    """What a wall or a prop is made of, and what that does to sight, fire and movement."""

    label: str
    hides: bool = True
    """Sight does not pass it."""
    stops: bool = True
    """It is in a bullet's way. How much is for each rule system to say."""
    blocks: bool = True
    """Nobody walks through it."""


@dataclass(frozen=True)
class PropKind:
    """A prop as the palette first offers it. Its length lies along its facing."""

    label: str
    length: float
    width: float
    height: float
    material: str
    round: bool = False
    vehicle: bool = False
    paint: str = ""
    """The usual colour of one that can be painted."""
    fuel: Literal["", "tank", "volatile"] = ""
    """One with a tank explodes when it is wrecked, and a volatile one at any damage."""
    words: str = ""
    """What a search finds it by besides its label: the places where it belongs, and its other names."""


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files(__name__).joinpath(name).read_text(encoding="utf-8"))


_DATA = _read("library.toml")

MATERIALS = {name: Material(**fields) for name, fields in _DATA["materials"].items()}
PROPS = {name: PropKind(**fields) for name, fields in _read("props.toml").items()}
TERRAINS: dict[str, str] = _DATA["terrains"]
UPSTREAM = "upstream"
"""Among the costs of terrains, that of a metre straight against a river's flow."""
TEXTURES: dict[str, str] = _DATA["textures"]


def props_matching(search: str) -> list[str]:
    """The kinds of prop in whose label or other words every word of a search starts a word.

    >>> props_matching("flat BED")
    ['bed', 'double_bed']
    """
    wanted = search.lower().split()
    words = {name: f"{kind.label} {kind.words}".lower().split() for name, kind in PROPS.items()}
    return [name for name in PROPS if all(any(word.startswith(part) for word in words[name]) for part in wanted)]


def _one_of(known: Mapping[str, object], what: str) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"there is no {what} called {name!r}")
        return name

    return AfterValidator(check)


MaterialName: TypeAlias = Annotated[str, _one_of(MATERIALS, "material")]
PropName: TypeAlias = Annotated[str, _one_of(PROPS, "prop")]
TerrainName: TypeAlias = Annotated[str, _one_of(TERRAINS, "terrain")]
TextureName: TypeAlias = Annotated[str, _one_of(TEXTURES, "texture")]
