"""npm's visibility-polygon as a baseline, installed into a temporary folder."""

import json
import shutil
import subprocess

PACKAGE = "visibility-polygon@1.1.0"

_SCRIPT = """
const library = require("visibility-polygon");
const { walls, eyes } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const round = () => {
  const start = process.cpuUsage();
  for (const eye of eyes) library.compute(eye, walls);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / eyes.length;
};
console.log(Math.min(round(), round(), round()));
"""


def install(folder):
    """Whether it is there to be run."""
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        return False
    command = [npm, "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", PACKAGE]
    return subprocess.run(command, capture_output=True).returncode == 0


def compute_ms(folder, walls, eyes):
    """Its best round, so after its compiler has warmed up. The walls must not cross."""
    given = json.dumps({"walls": walls, "eyes": eyes})
    done = subprocess.run(["node", "-e", _SCRIPT], cwd=folder, input=given, capture_output=True, text=True, check=True)
    return float(done.stdout)
