"""Work grows no faster than the job. It is counted in instructions, which do not vary with load."""

import json
import re
import shutil
import subprocess

import pytest
from harness import CITEVET, ENVIRONMENT

pytestmark = pytest.mark.skipif(not shutil.which("valgrind"), reason="needs valgrind")


def instructions(files, folder):
    """Of a run on these files, which must pass."""
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    command = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=.counts"]
    command += [CITEVET, "-j1"]
    result = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return int(re.search(r"refs: +([\d,]+)", result.stderr)[1].replace(",", ""))


def faulty(number):
    return f"@misc{{k{number}, pages = {{9--3}}}}\n"


def configured(**keys):
    return {".citevet.json": json.dumps(keys)}


def ignores_by_record(numbers):
    ignores = [{"record": f"k{n}", "rule": "pages"} for n in numbers]
    return {"a.bib": "".join(map(faulty, numbers))} | configured(ignore=ignores)


def ignores_by_path(numbers):
    ignores = [{"path": f"**/{n}-*.bib"} for n in numbers]
    return {f"{n}-a.bib": faulty(n) for n in numbers} | configured(ignore=ignores)


def comments_on_the_file(numbers):
    return {"a.bib": "".join(f"% citevet: ignore-file pages\n{faulty(n)}" for n in numbers)}


def exclusions(numbers):
    files = {f"{n}.bib": faulty(n) for n in numbers} | {"a.bib": ""}
    return files | configured(exclude=[f"{n}.bib" for n in numbers])


def overrides(numbers):
    layers = [{"path": f"{n}.bib", "fail-on": "never"} for n in numbers]
    return {f"{n}.bib": faulty(n) for n in numbers} | configured(overrides=layers)


@pytest.mark.parametrize(
    "make, count",
    [
        (ignores_by_record, 500),
        (ignores_by_path, 100),
        (comments_on_the_file, 500),
        (exclusions, 100),
        (overrides, 100),
    ],
)
def test_four_times_as_many_take_four_times_the_work(make, count, tmp_path):
    few = instructions(make(range(count)), tmp_path / "few")
    many = instructions(make(range(4 * count)), tmp_path / "many")
    assert many < 5 * few
