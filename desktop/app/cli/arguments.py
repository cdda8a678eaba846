"""How the commands are spelled."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from desktop import __version__
from maps.base.errors import Refusal
from maps.base.files import signature_of
from maps.base.words import sentence
from rules.engine.system_names import FIRST_SYSTEM, NAMES

_COMMANDS = {
    "samples": "list the samples",
    "import": "convert a map to an encounter, or stack several as its floors",
    "info": "describe a map, a roster or a weapon list",
    "sight": "measure what is seen from points on the first floor",
    "shot": "measure the distance, cover and light from one standing figure to another",
    "export": "write a picture, a PDF to print, a Universal VTT file, or a report for the players",
    "simulate": "rehearse the fight many times",
}
_FILE = "a saved encounter, a map that imports, or a sample's name"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")

    def take_negative_points(self) -> None:
        """Lets "-1,2" be a point, which would otherwise be taken for an option."""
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


def _spot(text: str) -> tuple[float, float] | tuple[float, float, int]:
    if text.count(",") < 2:
        return _point(text)
    point, _, floor = text.rpartition(",")
    if point.count(",") > 1 or not re.fullmatch("0*[1-9][0-9]{0,8}", floor.strip()):
        raise ArgumentTypeError(f"{text!r} is not a point with a floor counted from 1, like 4.5,12,2")
    return *_point(point), int(floor)


def _stroke(text: str) -> tuple[float, ...]:
    ends = tuple(map(_number, text.split(",")))
    if len(ends) != 4 or not all(map(math.isfinite, ends)):
        raise ArgumentTypeError(f"{text!r} is not two points in the picture's pixels, like 140,70,420,70")
    return ends


def _existing(text: str) -> Path:
    if signature_of(Path(text)) is None:
        raise ArgumentTypeError(f"there is no folder or zip called {text!r}")
    return Path(text)


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch("([0-9]{1,9})[xX×]([0-9]{1,9})", text)):
        raise ArgumentTypeError(f"{text!r} is not a size in pixels, like 1920x1080")
    return int(found[1]), int(found[2])


def _add_file_options(parser: ArgumentParser) -> None:
    parser.add_argument("--cell", type=_positive, metavar="METRES", help="the size of a square, where FILE has none")
    parser.add_argument("--encounter", metavar="NAME", help="one encounter of a campaign (default: the current one)")


def _add_choices(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for a map from another program").add_argument
    add("--scene", metavar="NAME", help="one scene of a Foundry pack (default: the first)")
    add("--pictures", type=_existing, metavar="FOLDER", help="a folder or a module's zip that holds its pictures")
    add("--pixels", type=_positive, metavar="N", help="how many pixels a square is, in a plain picture")
    add("--objects", choices=("tall", "low"), help="whether objects can be seen over (default: tall)")
    add("--portals", choices=("windows", "doorways"), help="what open portals are (default: windows)")
    add("--terrain", choices=("clutter", "solid"), help="whether terrain walls stop bullets (default: clutter)")
    add("--squares", choices=("written", "usual"), help="usual makes a building's squares of 4 m or more 1.5 m")
    add("--slabs", choices=("shaped", "whole"), help="whether upper floors have open air round them (default: shaped)")


def _app() -> ArgumentParser:
    listed = "\n".join(f"  {name:<10}{does}" for name, does in _COMMANDS.items())
    parser = _Parser(
        prog="enfilade",
        description="A battle map for miniatures that knows the rules. With no command, it opens the app.",
        epilog=f"commands (enfilade COMMAND --help says more):\n{listed}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help=_FILE)
    parser.add_argument("--version", action="version", version=f"Enfilade {__version__}")
    parser.add_argument(
        "--phones", action="store_true", help="allow players' phones, and print the address for joining"
    )
    _add_file_options(parser)
    parser.set_defaults(run="open_window")
    return parser


def _command(name: str) -> ArgumentParser:
    parser = _Parser(prog=f"enfilade {name}", description=f"{sentence(_COMMANDS[name])}.")
    parser.set_defaults(run="convert" if name == "import" else name)
    add = parser.add_argument
    if name != "samples":
        add("file", metavar="FILE", help=_FILE)
        _add_file_options(parser)
        _add_choices(parser)
    if name in ("import", "shot", "export", "simulate"):
        add("--ambient", choices=("bright", "dim", "dark"), help="the light on every floor, in place of the file's")
    if name in ("import", "export"):
        add("-o", "--output", type=Path, required=True, metavar="OUT", help="a .png, .pdf, .dd2vtt or .html file")
    if name in ("info", "simulate"):
        add("--json", action="store_true", help="print JSON")
    if name == "info":
        add("--skip-bad-rows", action="store_true", help="of a spreadsheet, give the rows that can be read")
    if name == "import":
        add("above", nargs="*", metavar="FILE", help="more maps, which become floors from the bottom up")
        traces = "add the walls that look like the one along this stroke, in the picture's pixels; it can be repeated"
        add("--trace", type=_stroke, action="append", metavar="X0,Y0,X1,Y1", help=traces)
        keys = [f"{key} (the default)" if key == FIRST_SYSTEM else key for key in NAMES]
        add("--system", metavar="KEY", help=f"the rule system: {', '.join(keys[:-1])} or {keys[-1]}")
    if name == "sight":
        add("points", type=_point, nargs="+", metavar="X,Y", help="in metres from the top-left corner")
        add("--shape", action="store_true", help="add the shape, as GeoJSON")
        parser.take_negative_points()
    if name == "shot":
        add("start", type=_spot, metavar="X,Y[,FLOOR]", help="the shooter, in metres; floors count from 1, upwards")
        add("end", type=_spot, metavar="X,Y[,FLOOR]", help="the target")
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
        add("--margin", type=_count, metavar="POINTS", help="stop once every chance is known to so many points in 100")
        add("--workers", type=_count, metavar="N", help="how many processes (default: one a core)")
    return parser


def parse(arguments: Sequence[str]) -> Namespace:
    """Reads the command line. The result's `run` names a function of `commands`."""
    if arguments and arguments[0] in _COMMANDS:
        return _command(arguments[0]).parse_intermixed_args(arguments[1:])
    return _app().parse_args(arguments)
