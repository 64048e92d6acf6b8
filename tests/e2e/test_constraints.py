"""Formats other than BibTeX are held to their data model."""

import json
import shutil
import subprocess

import pytest
from harness import findings, marked, rules, run

ARTICLE = {
    "id": "varga2019",
    "type": "article-journal",
    "title": "Moss on old walls",
    "container-title": "Bog Letters",
    "author": [{"family": "Varga", "given": "Ilse"}],
    "issued": {"date-parts": [[2019]]},
}
REFUSED = [
    {"author": {"family": "Varga"}},
    {"author": "Varga, Ilse"},
    {"editor": None},
    {"author": [{"family": 7}]},
    {"author": [{"family": ["Varga"]}]},
    {"title": ["Moss", "Peat"]},
    {"ISSN": ["0317-8471", "0378-5955"]},
    {"publisher": {"name": "Fern Press"}},
    {"volume": True},
    {"DOI": None},
    {"issued": 2019},
    {"issued": [{"date-parts": [[2019]]}]},
]
READ = [
    {},
    {"author": ["Ilse Varga"]},
    {"author": [{"family": "Varga", "given": None}]},
    {"author": [{"literal": "Fern Society"}]},
    {"volume": 7},
    {"issued": "2019-05"},
    {"categories": ["moss", "walls"]},
]


def csl(changes):
    return json.dumps([ARTICLE | changes])


def ris(**changes):
    tags = {"TY": "JOUR", "TI": "Moss on old walls", "T2": "Bog Letters", "PY": "2019"} | changes
    return "".join(f"{tag}  - {text}\n" for tag, text in tags.items() if text) + "ER  - \n"


def marc(leader="00000nam a2200000 a 4500", more=""):
    return f"=LDR  {leader}\n=001  1\n=245  00$aMoss\n{more}"


@pytest.mark.parametrize("changes", REFUSED + READ, ids=str)
def test_a_structure_is_reported_once_if_pandoc_refuses_it(changes):
    assert rules(csl(changes), "--from", "csl-json") == ["field-shape"] * (changes in REFUSED)


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize("changes", REFUSED + READ, ids=str)
def test_pandoc_agrees(changes):
    command = ["pandoc", "-f", "csljson", "-t", "csljson"]
    result = subprocess.run(command, input=csl(changes).encode(), capture_output=True)
    assert (result.returncode != 0) == (changes in REFUSED)


@pytest.mark.parametrize(
    "text, message",
    [
        (csl({"author": [{"lastName": "Varga"}]}), "author has no family or literal"),
        (csl({"issued": {"year": 2019}}), "issued has no date-parts or raw"),
        (csl({"container-title": ""}), "container-title is empty"),
        (csl({"type": "chapter", "container-title": " "}), "container-title is empty"),
        (ris(T2=None), "has no T2 or JO"),
        (ris(PY=None), "has no PY or Y1"),
        (ris(TY="CHAP", T2=None), "has no T2 or BT"),
        (ris(EP="45"), 'has the last page "45" but no first page'),
        ("%0 Journal Article\n%T Moss\n%D 2019\n", "has no J or B"),
    ],
)
def test_what_a_citation_needs(text, message):
    (finding,) = findings(text, "--select", "field-missing")
    assert message in finding["message"]


@pytest.mark.parametrize(
    "text",
    [
        ris(T2=None, JO="Bog Lett."),
        ris(PY=None, Y1="2019///"),
        ris(TY="ELEC", T2=None, PY=None),
        ris(SP="41", EP="45"),
        marc(),
        marc("     nam  22        4500"),
        marc("-----nam--22------a-4500"),
    ],
)
def test_what_is_complete(text):
    assert rules(text) == []


@pytest.mark.parametrize(
    "text, meant",
    [
        (ris(TY="undefined"), None),
        (ris(TY="JUOR"), "JOUR"),
        (csl({"type": "journal-article"}), "article-journal"),
        (csl({"type": "chaptre"}), "chapter"),
    ],
)
def test_unknown_types(text, meant):
    options = ["--from", "csl-json"] * text.startswith("[")
    (finding,) = findings(text, *options)
    assert finding["rule"] == "type-unknown"
    fixed = run("--no-config", "--fix", "--unsafe", *options, "-", text=text).stdout
    assert fixed == text.replace(marked(text, finding), meant or marked(text, finding))


@pytest.mark.parametrize(
    "leader, rule, part",
    [
        ("00000xam a2200000 a 4500", "value-unknown", "x"),
        ("00000nax a2200000 a 4500", "value-unknown", "x"),
        ("00000nam u2200000 a 4500", "value-unknown", "u"),
        ("00000nam a4400000 a 4500", "marc-structure", "44"),
        ("00000nam a2200000 a 5400", "marc-structure", "54"),
        ("0000nam a2200000 a 4500", "marc-structure", "0000nam a2200000 a 4500"),
    ],
)
def test_leader_values(leader, rule, part):
    (finding,) = findings(marc(leader))
    assert (finding["rule"], marked(marc(leader), finding)) == (rule, part)
