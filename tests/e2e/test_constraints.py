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


@pytest.mark.parametrize(
    "added, is_repeated",
    [
        ("$aHolm, Wei,$eauthor", True),
        ("$aHolm, Wei,$eillustrator.", False),
        ("$aHolm, Wei.$tPeat.", False),
        ("$aHolm, Per,$eauthor.", False),
    ],
)
def test_a_main_entry_is_not_added_again(added, is_repeated):
    text = marc(more=f"=100  1\\$aHolm, Wei,$eauthor.\n=700  1\\{added}\n")
    assert rules(text) == ["duplicate-value"] * is_repeated


@pytest.mark.parametrize("end, expected", [([0], []), ([0, 0, 0], []), ([1998], ["date-order"])])
def test_a_csl_range_is_left_open_with_zero(end, expected):
    assert rules(csl({"issued": {"date-parts": [[1999], end]}})) == expected


@pytest.mark.parametrize(
    "date, is_ours",
    [
        ('<pub-date calendar="Thai Buddhist"><year>2556</year></pub-date>', False),
        ("<pub-date><year>25</year><era>平成</era></pub-date>", False),
        ('<pub-date><year calendar="Hebrew">5773</year></pub-date>', False),
        ('<pub-date calendar="Gregorian"><year>2556</year></pub-date>', True),
    ],
)
def test_a_year_of_another_calendar_is_not_judged(date, is_ours):
    text = f"<article><front><article-meta>{date}</article-meta></front></article>"
    assert bool(rules(text, "--from", "jats", "--select", "date")) == is_ours


@pytest.mark.parametrize("version, expected", [(2, []), (1, ["duplicate-key"])])
def test_the_versions_of_an_article_share_its_pmid(version, expected):
    article = '<PubmedArticle><MedlineCitation><PMID Version="%d">20029614</PMID>'
    article += "</MedlineCitation></PubmedArticle>"
    text = f"<PubmedArticleSet>{article % 1}{article % version}</PubmedArticleSet>"
    assert rules(text, "--select", "duplicate-key") == expected


def test_a_crossref_dataset_may_have_a_description_in_each_language():
    text = (
        "<doi_batch><body><database><dataset><description>Moss</description>"
        "<description>Moos</description></dataset></database></body></doi_batch>"
    )
    assert rules(text, "--select", "duplicate") == []
