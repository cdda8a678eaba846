"""Files past the real limits are refused by a process that has too little memory to take them in."""

import json
import os
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

import pytest

from maps.base import limits
from tests.maps.formats.builders import line, uvtt
from tests.maps.formats.test_pictures import claiming

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to this cap")

CAP = 250 * limits.MEGABYTE
CAPPED = f"""
import resource, runpy
resource.setrlimit(resource.RLIMIT_DATA, ({CAP}, {CAP}))
runpy.run_module("desktop", run_name="__main__")
"""


def too_long(path):
    with path.open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)


def swelling(member, path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        for _ in range(CAP // limits.MEGABYTE + 1):
            file.write(b" " * limits.MEGABYTE)


def too_many_walls(path):
    points = ((number % 4, number % 3) for number in range(limits.WALLS + 2))
    path.write_text(json.dumps(uvtt(line_of_sight=[line(*points)])))


FILES = {
    "long.dd2vtt": (too_long, "500 MB"),
    "swelling.enfilade": (partial(swelling, "encounter.json"), "200 MB"),
    "swelling.xlsx": (partial(swelling, "xl/workbook.xml"), "30 MB"),
    "deep.json": (lambda path: path.write_text('{"a":' * 1_000_000), "100"),
    "values.json": (lambda path: path.write_text(f'{{"a":[{"[]," * limits.JSON_VALUES}[]]}}'), "10,000,000"),
    "wide.png": (lambda path: path.write_bytes(claiming(60_000, 60_000)), "270 million"),
    "walls.dd2vtt": (too_many_walls, "250,000 walls"),
}


@pytest.mark.parametrize("name", FILES)
def test_the_refusal_is_one_line_that_names_the_file_and_the_limit(tmp_path, name):
    write, limit = FILES[name]
    write(tmp_path / name)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, "info", str(tmp_path / name), "--cell", "1"],
        cwd=Path(__file__).parents[3],
        # Each of numpy's threads would take its own share of the cap.
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1, done.stderr
    assert name in done.stderr and limit in done.stderr.partition(name)[2]
