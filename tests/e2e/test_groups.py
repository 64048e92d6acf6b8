"""--format duplicates, and what is noticed across a whole collection or run."""

import csv
import io
import random

import pytest
from harness import entry, findings, rules, run
from test_duplicates import ONE_WORK, TWO_WORKS, pair

TITLE = "Moss and lichen on old northern walls"
PLACE = {"volume": "12", "pages": "411--419"}


def article(key, **changes):
    return entry(key=key, **{"title": TITLE, **PLACE, **changes})


def table(result):
    return list(csv.DictReader(io.StringIO(result.stdout.removeprefix("\ufeff"), newline="")))


def groups(*entries):
    found = {}
    for row in table(run("--no-config", "--format", "duplicates", "-", text="".join(entries))):
        found.setdefault(row["group"], []).append(row["record"])
    return list(found.values())


def test_groups_span_files_and_formats_and_are_counted(tmp_path):
    other = article("peat", title="Peat cores as a record of fire", pages="40--52")
    (tmp_path / "a.bib").write_text(article("short", pages=None) + article("again") + other)
    (tmp_path / "b.ris").write_text(
        f"TY  - JOUR\nID  - full\nAU  - Varga, I.\nTI  - {TITLE}: a survey\nT2  - Bog Lett\n"
        "PY  - 2019\nVL  - 12\nSP  - 411\nEP  - 419\nDO  - 10.5555/moss.7\nER  - \n"
    )
    result = run("--format", "duplicates", "a.bib", "b.ris", cwd=tmp_path)
    assert [list(row.values()) for row in table(result)] == [
        ["1", "b.ris", "2", "full", f"{TITLE}: a survey", "keep"],
        ["1", "a.bib", "1", "short", TITLE, "same title, and nothing tells them apart"],
        ["1", "a.bib", "8", "again", TITLE, "same work on the same pages"],
    ]
    assert list(table(result)[0]) == ["group", "path", "line", "record", "title", "reason"]
    assert result.stderr.splitlines()[:5] == [
        "records   unique  only here  file",
        "      3        2          1  a.bib",
        "      1        1          0  b.ris",
        "a.bib and b.ris share 1 work",
        "2 unique of 4 records: 2 duplicates in 1 group",
    ]
    assert run("-q", "--format", "duplicates", "a.bib", cwd=tmp_path).stderr == ""


def test_abstracts_that_share_their_supplements_doi_are_not_one_work():
    shared = {"doi": "10.5555/suppl.1", "pages": "S14"}
    assert groups(
        article("a", **shared),
        article("b", **shared, title="Peat cores as a record of fire"),
        article("c", **shared, title="Moss and lichen on new roofs", author="Holm, Per"),
        article("d", **shared, title=TITLE.upper()),
    ) == [["a", "d"]]


def test_a_record_without_pages_does_not_join_an_abstract_to_its_article():
    found = groups(article("a"), article("bare", pages=None), article("abstract", pages="S14"))
    assert found == [["a", "bare"]]


@pytest.mark.parametrize("first, second", ONE_WORK)
def test_what_a_plain_run_reports_is_grouped(first, second):
    assert len(groups(pair(first, second))) == 1


@pytest.mark.parametrize("first, second", TWO_WORKS)
def test_what_a_plain_run_tells_apart_is_not_grouped(first, second):
    assert groups(pair(first, second)) == []


def test_a_title_is_no_formula():
    text = article("a", title="=HYPERLINK(1) of moss") + article("b", title="=HYPERLINK(1) of moss")
    rows = table(run("--no-config", "--format", "duplicates", "-", text=text))
    assert len(rows) == 2 and not any(row["title"].startswith("=") for row in rows)


def test_exactly_the_copies_are_grouped_among_many_works_of_one_title():
    works = [(n, copy) for n in range(150) for copy in range(1 + n % 3)]
    random.Random(1).shuffle(works)
    entries = [article(f"{n}-{c}", pages=f"{n * 10 + 2}--{n * 10 + 9}") for n, c in works]
    expected = [[f"{n}-{copy}" for copy in range(1 + n % 3)] for n in range(150) if n % 3]
    assert sorted(map(sorted, groups(*entries))) == sorted(expected)


def test_a_thousand_copies_are_one_group():
    assert [len(group) for group in groups(*(article(f"k{n}") for n in range(1000)))] == [1000]


def test_files_checked_apart_that_share_a_work_suggest_together(tmp_path):
    (tmp_path / "a.bib").write_text(article("a"))
    (tmp_path / "b.bib").write_text(article("b"))
    (tmp_path / "c.bib").write_text(article("c", pages="90--99") + article("d", pages="90--99"))
    assert "--together" in run("a.bib", "b.bib", cwd=tmp_path).stderr
    assert "--together" not in run("a.bib", "c.bib", cwd=tmp_path).stderr
    together = run("--together", "a.bib", "b.bib", cwd=tmp_path)
    assert "--together" not in together.stderr
    assert f'b: "{TITLE}" is already entered, as a' in together.stdout


@pytest.mark.parametrize(
    "first, second, expected",
    [
        ("Physical Review Letters", "Phys. Rev. Lett.", 1),
        ("J Bog Res", "The Journal of Bog Research", 1),
        ("Bogs and Fens", r"Bogs \& fens", 1),
        ("Bog Letters", "{Bog} Letters", 0),
        ("Physical Review", "Physiological Review", 0),
        ("Journal of Psychology", "Journal of Psychopharmacology", 0),
        ("J. Phys.", "J. Physiol.", 0),
        ("Phys. Rev. A", "Physical Review B", 0),
        ("Cell", "Cells", 0),
        ("arXiv", "ArXiv", 0),
    ],
)
def test_each_further_name_of_a_journal_is_reported_once(first, second, expected):
    text = "".join(entry(key=f"k{n}", journal=j) for n, j in enumerate([first, second] * 2))
    assert len(rules(text, "--select", "journal-inconsistent")) == expected


@pytest.mark.parametrize(
    "preprint",
    [
        {"journal": "arXiv preprint arXiv:1811.01234"},
        {"kind": "misc", "eprint": "1811.01234", "archiveprefix": "arXiv"},
    ],
)
def test_a_preprint_beside_its_article_is_a_note(preprint):
    early, late = entry(key="early", title=TITLE, year="2018", **preprint), article("late")
    assert rules(early + late) == []
    for text, words in [(early + late, "preprint of"), (late + early, "published version of")]:
        [finding] = findings(text, "--select", "duplicate")
        assert finding["rule"] == "duplicate-preprint" and words in finding["message"]
    assert rules(early + article("late", author="Holm, Per"), "--select", "duplicate") == []
