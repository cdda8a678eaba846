"""npm's visibility-polygon as a baseline, installed into a temporary folder."""

import shutil
import subprocess

import shapely

PACKAGE = "visibility-polygon@1.1.0"

_SCRIPT = """
const library = require("visibility-polygon");
let walls;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (!walls) return void (walls = JSON.parse(line));
  const eyes = JSON.parse(line), start = process.cpuUsage();
  for (const eye of eyes) library.compute(eye, walls);
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) / 1000 / eyes.length);
});
"""

COMMAND = ["node", "-e", _SCRIPT]
"""Reads a line of walls. It then answers each line of eyes with the processor milliseconds that one eye took."""


def install(folder):
    """Whether it is there to be run."""
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        return False
    command = [npm, "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", PACKAGE]
    return subprocess.run(command, capture_output=True).returncode == 0


def uncrossed(walls, map):
    """The walls and the map's edge, split where they cross, as the library needs them."""
    lines = shapely.union_all([*shapely.linestrings(walls), shapely.box(0, 0, map.width, map.height).exterior])
    return [list(line.coords[i : i + 2]) for line in lines.geoms for i in range(len(line.coords) - 1)]
