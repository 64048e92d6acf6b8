"""On real files, --fix --unsafe settles, adds no finding, loses no record and breaks no reader."""

import json
import os
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from harness import CITEVET, ENVIRONMENT, run

SHARED = os.environ.get("CITEVET_SHARED")
EVERY_FIX = ["--no-config", "--pedantic", "--unsafe"]
STYLE = "ENTRY {} {} {}\nFUNCTION {key} { cite$ write$ newline$ }\nREAD\nITERATE {key}\n"

pytestmark = pytest.mark.skipif(not SHARED, reason="needs the corpus, from CITEVET_SHARED")


@pytest.fixture(scope="module")
def corpus():
    return Path(SHARED, "corpus")


@pytest.fixture(scope="module")
def fixed(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixed") / "corpus"
    shutil.copytree(corpus, folder, copy_function=shutil.copyfile)
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    assert "not fixed" not in run("--fix", *EVERY_FIX, "--statistics", cwd=folder).stderr
    return folder


@pytest.fixture(scope="module")
def changed(corpus, fixed):
    names = sorted(path.relative_to(corpus) for path in corpus.rglob("*") if path.is_file())
    names = [name for name in names if (corpus / name).read_bytes() != (fixed / name).read_bytes()]
    assert len(names) > 100
    return names


def lines(folder, *arguments):
    return run("--no-config", *arguments, cwd=folder).stdout.split("\n")[:-1]


def test_a_second_run_has_nothing_to_change(fixed, changed):
    assert lines(fixed, "--diff", *EVERY_FIX, *changed) == []


def test_no_finding_is_added(corpus, fixed, changed):
    def tally(folder):
        found = map(json.loads, lines(folder, "--pedantic", "--format", "jsonl", *changed))
        # A journal's name can be compared with others only once the pages are out of it.
        return Counter((f["path"], f["rule"]) for f in found if f["rule"] != "journal-inconsistent")

    assert tally(fixed) - tally(corpus) == Counter()


def test_no_record_is_lost_but_copies(corpus, fixed, changed):
    def paths(folder):
        return Counter(json.loads(line)["path"] for line in lines(folder, "--dump", *changed))

    found = map(json.loads, lines(corpus, "--select", "duplicate-key", "--format=jsonl", *changed))
    assert paths(corpus) - paths(fixed) == Counter(f["path"] for f in found if f.get("fix"))


def test_git_applies_the_patch_and_gets_the_same_files(corpus, fixed, changed, tmp_path):
    marks = (b"\xff\xfe", b"\xfe\xff")
    names = [name for name in changed if not (corpus / name).read_bytes().startswith(marks)]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(corpus / name, tmp_path / name)
    command = [CITEVET, "--diff", *EVERY_FIX, *names]
    patch = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True).stdout
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, cwd=tmp_path, check=True)
    assert [n for n in names if (tmp_path / n).read_bytes() != (fixed / n).read_bytes()] == []


@pytest.mark.parametrize(
    "command, folders",
    [("jq empty", "json"), ("xmllint --noout --nonet", "xml|jats|oai-dc")],
)
def test_json_and_xml_stay_readable(corpus, fixed, changed, command, folders):
    def is_readable(path):
        return subprocess.run([*command.split(), path], capture_output=True).returncode == 0

    names = [name for name in changed if re.search(folders, name.parts[0])]
    assert names
    assert [n for n in names if not is_readable(fixed / n) and is_readable(corpus / n)] == []


@pytest.mark.skipif(not shutil.which("bibtex"), reason="needs bibtex")
def test_bibtex_finds_every_key_and_no_more_errors(corpus, fixed, changed, tmp_path):
    (tmp_path / "keys.bst").write_text(STYLE)
    (tmp_path / "paper.aux").write_text("\\citation{*}\n\\bibstyle{keys}\n\\bibdata{refs}\n")

    def read(path):
        shutil.copyfile(path, tmp_path / "refs.bib")
        log = subprocess.run(["bibtex", "paper"], cwd=tmp_path, capture_output=True).stdout
        return set((tmp_path / "paper.bbl").read_bytes().split()), log.count(b"---line ")

    keys = 0
    for name in (name for name in changed if name.parts[0] == "bibtex"):
        (before, errors_before), (after, errors_after) = read(corpus / name), read(fixed / name)
        assert before <= after and errors_after <= errors_before, name
        keys += len(after)
    assert keys > 10_000
