"""How the commands are spelled."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NoReturn

from maps.errors import Refusal
from maps.words import sentence

_COMMANDS = {
    "samples": "list the samples",
    "import": "convert a map to an encounter",
    "info": "describe a map, a roster or a weapon list",
    "sight": "measure what is seen from points on the first floor",
    "export": "write a picture, a PDF to print, or a Universal VTT file",
    "simulate": "rehearse the fight many times",
}
_FILE = "a saved encounter, a map that imports, or a sample's name"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")

    def take_negative_points(self) -> None:
        """Otherwise "-1,2" is taken for an option."""
        self._negative_number_matcher = re.compile(r"^-[0-9.]")


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _positive(text: str) -> float:
    if not 0 < (number := _number(text)) < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number above 0")
    return number


def _count(text: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,8}", text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _point(text: str) -> tuple[float, float]:
    x, _, y = text.partition(",")
    if not (math.isfinite(_number(x)) and math.isfinite(_number(y))):
        raise ArgumentTypeError(f"{text!r} is not a point in metres, like 4.5,12")
    return float(x), float(y)


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch("([0-9]{1,9})[xX×]([0-9]{1,9})", text)):
        raise ArgumentTypeError(f"{text!r} is not a size in pixels, like 1920x1080")
    return int(found[1]), int(found[2])


def _version() -> str:
    try:
        return f"Enfilade {version('enfilade')}"
    except PackageNotFoundError:
        return "Enfilade, not installed"


def _add_cell(parser: ArgumentParser) -> None:
    parser.add_argument("--cell", type=_positive, metavar="METRES", help="the size of a square, where FILE has none")


def _app() -> ArgumentParser:
    listed = "\n".join(f"  {name:<10}{does}" for name, does in _COMMANDS.items())
    parser = _Parser(
        prog="enfilade",
        description="A battle map for miniatures that knows the rules. With no command, it opens the app.",
        epilog=f"commands (enfilade COMMAND --help says more):\n{listed}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help=_FILE)
    parser.add_argument("--version", action="version", version=_version())
    _add_cell(parser)
    parser.set_defaults(run="open_window")
    return parser


def _command(name: str) -> ArgumentParser:
    parser = _Parser(prog=f"enfilade {name}", description=f"{sentence(_COMMANDS[name])}.")
    parser.set_defaults(run="convert" if name == "import" else name)
    add = parser.add_argument
    if name != "samples":
        add("file", metavar="FILE", help=_FILE)
        _add_cell(parser)
    if name in ("import", "export"):
        add("-o", "--output", type=Path, required=True, metavar="OUT", help="the file to write")
    if name in ("info", "simulate"):
        add("--json", action="store_true", help="print JSON")
    if name == "import":
        add("--system", metavar="KEY", help="the rule system: fnff (the default) or fudge")
    if name == "sight":
        add("points", type=_point, nargs="+", metavar="X,Y", help="in metres from the top-left corner")
        add("--shape", action="store_true", help="add the shape, as GeoJSON")
        parser.take_negative_points()
    if name == "export":
        add("--view", choices=("table", "gm"), default="table", help="whose picture (default: table)")
        add("--size", type=_size, metavar="WxH", help="of a PNG, in pixels")
        add("--no-fog", dest="fog", action="store_false", help="show all the ground")
        add("--diagonal", type=_positive, metavar="INCHES", help="what a display of this size shows at true scale")
        add("--floor", type=_count, metavar="N", help="counted from 1 (default: the table's)")
        add("--paper", choices=("a4", "letter"), default="a4", help="of a PDF (default: a4)")
    if name == "simulate":
        add("--runs", type=_count, default=200, metavar="N", help="how many fights (default: 200)")
        add("--seed", type=int, default=1, metavar="S", help="the same seed gives the same result (default: 1)")
        add("--workers", type=_count, metavar="N", help="how many processes (default: one a core)")
    return parser


def parse(arguments: Sequence[str]) -> Namespace:
    """Its `run` names a function of `commands`."""
    if arguments and arguments[0] in _COMMANDS:
        return _command(arguments[0]).parse_intermixed_args(arguments[1:])
    return _app().parse_args(arguments)
