"""The pages-* rules, and their fixes."""

import json
import random

import pytest
from harness import entry, findings, marked, rules, run, work

SOUND = r"""3955--3964|1–6|115600|e2023JB027646|L93-L97|59:1--10|xv, 63 p.|xxiv + 852|Cover 3|vii-ix
|M-1--M-14|308+|68,70--2,74--5,87|14,169-14,240|77--7|1625-31|295-308.e4|3-1-3-22|109b-109|xii--14
|604.4-604|2165-a-2166|111-128_1|SP542--2023--12|13-1 to 13-2|8-es|775--784 vol.2|012001-9|P3-1
|Section 7, p. 50|227; author reply 228-229|P.309|12:9--13:2|98 123|O1-12|1--1--10|23--ff."""

FAULTY = {
    "pages-reversed": r"485--405|1003--997|14--2|S49--S41|xii--iv|13:12--13:5|13:1--12:25|19--11."
    r"|19\textendash 11|11--19, 45--41",
    "pages-format": r"95--+|167-\&|735-U183|432-|69--??|--19|1----5|pp. 11--19|pp11-19|S. 11--19"
    r"|11 19|11~19|11--l9|1O--19|11--19--25|Jan-15|5-Mar",
    "field-misplaced": "(1 September 2016)|2019-05-03|www.example.org/moss",
    "pages-implausible": "1234--12345|0-0",
    "duplicate-value": "11--19, 11--19",
}


def ris(first, last):
    return f"TY  - JOUR\nTI  - Moss\nJO  - Bog\nSP  - {first}\nEP  - {last}\nER  - \n"


def fixed(text, *options):
    return run("--no-config", "--fix", "--select", "pages", *options, "-", text=text).stdout


@pytest.mark.parametrize("pages", SOUND.replace("\n", "").split("|"))
def test_real_forms_are_left_alone(pages):
    assert rules(entry(pages=pages), "--select", "pages", "--ignore", "pages-style") == []


@pytest.mark.parametrize(
    "rule, pages", [(rule, pages) for rule, forms in FAULTY.items() for pages in forms.split("|")]
)
def test_a_fault_gives_one_finding(rule, pages):
    assert rules(entry(pages=pages)) == [rule]


def test_a_label_and_a_reversed_range_are_two_faults():
    assert rules(entry(pages="pp. 19--11")) == ["pages-format", "pages-reversed"]


def test_the_faulty_item_of_a_list_is_marked():
    text = entry(pages="11--19, 45--41, 50")
    assert [marked(text, finding) for finding in findings(text)] == ["45--41"]


def test_first_and_last_page_in_two_fields():
    text = ris(485, 405)
    (finding,) = findings(text, "--select", "pages")
    assert (finding["rule"], marked(text, finding)) == ("pages-reversed", "405")
    assert finding["related"][0]["line"] == 4
    assert rules(ris(95, "+"), "--select", "pages") == []  # Web of Science: it goes on elsewhere
    assert rules(ris(95, "&"), "--select", "pages") == ["pages-format"]
    for first, last in [(1625, 31), ("549-565", 565), (104512, 12), ("e1234", 12), ("xii", 4)]:
        assert rules(ris(first, last), "--select", "pages") == []


def test_only_a_contribution_can_be_too_long():
    assert rules(entry("book", pages="1--1400")) == []
    assert rules(json.dumps(work(page="1-1400"))) == ["pages-implausible"]


@pytest.mark.parametrize(
    "kind, pages, count, is_wrong",
    [
        ("article", "11--19", 9, False),
        ("article", "11--19", 10, False),
        ("article", "11--19", 11, True),
        ("article", "4:1--4:22", 12, True),
        ("article", "1625--31", 7, False),
        ("article", "11--19, 40", 20, False),
        ("inproceedings", "11--19", 25, True),
        ("incollection", "1--20", 350, False),
        ("book", "11--19", 25, False),
    ],
)
def test_the_count_is_compared_with_the_range(kind, pages, count, is_wrong):
    text = entry(kind, pages=pages, pagetotal=count)
    assert rules(text, "--select", "pages") == ["pages-count-mismatch"] * is_wrong


@pytest.mark.parametrize(
    "before, safe, unsafe",
    [
        ("pp. 11-19", "11--19", "11--19"),
        ("E94----E101", "E94--E101", "E94--E101"),
        ("11 – 19., 440--440", "11--19, 440", "11--19, 440"),
        ("3-1-3-22", "3-1--3-22", "3-1--3-22"),
        ("3-3", "3-3", "3"),
        ("95--+", "95--+", "95"),
        ("11--l9", "11--l9", "11--19"),
        ("11 19", "11 19", "11--19"),
        ("M-1", "M-1", "M-1"),
        ("19-11", "19-11", "19-11"),
    ],
)
def test_a_fix_is_safe_only_if_the_pages_stay_the_same(before, safe, unsafe):
    assert fixed(entry(pages=before)) == entry(pages=safe)
    assert fixed(entry(pages=before), "--unsafe") == entry(pages=unsafe)


def test_outside_tex_a_range_gets_a_hyphen():
    assert json.loads(fixed(json.dumps(work(page="pp. 11--19"))))["page"] == "11-19"


def test_fixes_settle_and_keep_the_numbers():
    chance = random.Random(1)
    before, after = "", ""
    for number in range(300):
        first = chance.randint(1, 5000)
        last = first + chance.randint(1, 90)
        label = chance.choice(["", "", "pp. ", "p.~", "pages "])
        dash = chance.choice(["-", "--", "---", " - ", "–", " -- ", "----", r"{\textendash}"])
        before += entry(key=f"k{number}", pages=f"{label}{first}{dash}{last}")
        after += entry(key=f"k{number}", pages=f"{first}--{last}")
    assert fixed(before) == after
    assert rules(after, "--select", "pages") == []


@pytest.mark.parametrize(
    "citation, reversed_ranges",
    [
        ("Moss / ed.: I. Varga. - Leeds, 2019. - S. 628 - 617", ["628 - 617"]),
        ("Vol. 3 (2019), p. 45-12.", ["45-12"]),
        ("Vol. 3 (2019), p. 617-628", []),
        ("Vol. 3 (2019), p. 102-14", []),
        ("Vol. 3 (2019), p. 98-02", []),
        ("Vol. 3 (2019), p. 192901-1", []),
        ("Vol. 3 (2019), p. 12-10 to 12-15", []),
        ("Vol. 3 (2019), p. 12-10-12-15", []),
        ("Vol. 3 (2019), p. 45-12.3", []),
        ("May 30-02, 2019", []),
    ],
)
@pytest.mark.parametrize("field", ["29510 $$a", "773__ $$g"])
def test_pages_in_a_host_citation(field, citation, reversed_ranges):
    text = f"000000042 001__ 42\n000000042 245__ $$aMoss\n000000042 {field}{citation}\n"
    found = [(finding["rule"], marked(text, finding)) for finding in findings(text)]
    assert found == [("pages-reversed", each) for each in reversed_ranges]


def test_a_buried_range_is_checked_too():
    text = entry("inproceedings", booktitle="Bogs, pp. 521--513")
    assert sorted(rules(text)) == ["field-buried", "pages-reversed"]


@pytest.mark.parametrize("pages, level", [
    ("47-1", "warning"), ("47--1", "warning"), ("147-12", "warning"),
    ("14--2", "error"), ("47-12", "error"),
])
def test_what_may_be_a_page_of_an_article_is_no_error(pages, level):
    assert [finding["severity"] for finding in findings(entry(pages=pages))] == [level]
