"""CITATION.cff and Hayagriva: what cffconvert and Typst refuse is an error, and nothing else is."""

import shutil
import subprocess

import pytest
from harness import run

CFF = "cff-version: 1.2.0\nmessage: Cite it.\ntitle: Mosscount\nauthors:\n- family-names: Varga\n"
WORK = "references:\n- type: article\n  title: Moss\n  authors: [{name: Bog Survey}]\n  "
CFF_CHANGES = [
    "",
    "  alias: ivarga\n- alias: pholm",
    "  orcid: 0000-0002-1825-0097",
    "  orcid: https://orcid.org/0000-0002-1825-0097",
    "  name: Bog Survey",
    "  country: NO",
    "  email: ilse",
    "- family-names: Varga",
    "abstract: ''",
    "abstract:",
    "contact: []",
    "date-released: 2020-05",
    "date-released: 2020-05-29T10:00:00Z",
    "doi: 10.5555/a<1>",
    "identifiers: [{type: doi, value: 10.5555/moss.7}]",
    "identifiers: [{type: swh, value: x}]",
    "keywords: moss",
    "license: [MIT, Apache-2.0]",
    "license: mit",
    "preferred-citation: [{type: book, title: Moss, authors: [{name: Bog Survey}]}]",
    "title: Ferns",
    "type: article",
    "url: www.example.org",
    "version: 1.10",
    WORK + "volume: 1.5",
    WORK + "issue: 1.5",
    WORK + "month: May",
    WORK + "isbn: 9780306406157",
    WORK + "publisher: {name: Fern Press}",
    WORK + "publisher: {city: Oslo}",
]
HAYAGRIVA_CHANGES = [
    "type: Article",
    "type: ARTICLE",
    "note: 12",
    "note: {value: Dry, short: D}",
    "note: {short: D}",
    "date: ~2020",
    "date: 2020-5-3",
    "date: {year: 2020, month: 1}",
    "date: May 2020",
    "date: 2020-02-30",
    "date: 2020-02-03T10:00:00",
    "date: null",
    "editor: {given-name: Ana}",
    "editor: []",
    "volume: 1.5",
    "volume: [1]",
    "page-total: many",
    "publisher: {name: Fern Press, location: Oslo}",
    "publisher: [Fern Press]",
    "parent: Bog Letters",
    "parent: {type: journal, title: Bog Letters}",
    "parent: [{title: Bog Letters, parent: {title: Wetlands}}]",
    "affiliated: {role: translator, names: 'Berg, Ana'}",
    "affiliated: {role: Translator, names: 'Berg, Ana'}",
    "serial-number: {arxiv: 2003.13720}",
    "url: example.org",
    "doi: 10.5555/moss.7",
    "shelf: top",
    "title: Ferns",
]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def agree(command, name, folder):
    accepted = subprocess.run(command, cwd=folder, capture_output=True).returncode == 0
    ours = run("--no-config", name, cwd=folder)
    assert ours.returncode == (0 if accepted else 1), ours.stdout + ours.stderr


@needs("cffconvert")
@pytest.mark.parametrize("change", CFF_CHANGES)
def test_cff(change, tmp_path):
    (tmp_path / "CITATION.cff").write_text(CFF + change + "\n")
    agree(["cffconvert", "--validate"], "CITATION.cff", tmp_path)


@needs("typst")
@pytest.mark.parametrize("change", HAYAGRIVA_CHANGES)
def test_hayagriva(change, tmp_path):
    lines = ["title: Moss", "author: Varga, Ilse", change]
    lines += [] if change.startswith("type") else ["type: article"]
    first = "b:\n  type: book\n  title: Bogs\n  date: 2019\n"
    (tmp_path / "refs.yml").write_text(first + "a:\n  " + "\n  ".join(lines) + "\n")
    (tmp_path / "paper.typ").write_text('#bibliography("refs.yml", full: true)')
    agree(["typst", "compile", "paper.typ"], "refs.yml", tmp_path)
