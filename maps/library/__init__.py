"""What maps are made of: materials, props, terrains and floor textures."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from typing import Annotated, TypeAlias

from pydantic import AfterValidator


@dataclass(frozen=True)
class Material:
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


_DATA = tomllib.loads(resources.files(__name__).joinpath("library.toml").read_text(encoding="utf-8"))

MATERIALS = {name: Material(**fields) for name, fields in _DATA["materials"].items()}
PROPS = {name: PropKind(**fields) for name, fields in _DATA["props"].items()}
TERRAINS: dict[str, str] = _DATA["terrains"]
TEXTURES: dict[str, str] = _DATA["textures"]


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
