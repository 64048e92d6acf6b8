"""What holds for MARC in every serialisation."""

import subprocess

import pytest
from harness import findings, marked, records, rules, run
from marc_records import FIXED, LEADER, WRITERS, book, invenio, iso2709, mrk

BAD_ISBN = "9780306406158"
UNIMARC = [
    ("LDR", "00000nam0 2200000   450 "),
    ("001", "7"),
    ("020", "  ", "$aRO$b12"),
    ("100", "  ", "$a20190506d2019    km y0rumy0103    ba"),
    ("200", "1 ", "$aMoss on old walls"),
]

# A record, and the rule and source text of each finding.
CASES = {
    "clean": (book(("020", "  ", "$a9780306406157 (pbk.) :$z0306406153")), []),
    "isbn": (book(("020", "  ", f"$a{BAD_ISBN} (pbk.) :")), [("isbn-checksum", BAD_ISBN)]),
    "series": (book(("490", "0 ", "$aBogs,$x1234-5678 ;$v4")), [("issn-checksum", "1234-5678")]),
    "cancelled": (book(("022", "  ", "$y1234-5678$z1234-5677")), []),
    "noted": (book(("500", "  ", "$aErroneously printed ISSN 1234-5678.")), []),
    "listed": (book(("020", "  ", f"$z{BAD_ISBN}"), ("500", "  ", f"$aISBN {BAD_ISBN}.")), []),
    "unlisted": (
        book(("020", "  ", "$z0306406153"), ("500", "  ", f"$aISBN {BAD_ISBN}.")),
        [("isbn-checksum", BAD_ISBN)],
    ),
    "typed": (book(("024", "7 ", "$a1234-5678$2ISSN")), [("issn-checksum", "1234-5678")]),
    "untyped": (book(("024", "7 ", "$a1234-5678$2shelf")), []),
    "cited": (book(("999", "C5", f"$o1$i{BAD_ISBN}")), [("isbn-checksum", BAD_ISBN)]),
    "local": (book(("949", "  ", f"$i{BAD_ISBN}"), ("949", "  ", f"$i{BAD_ISBN}")), []),
    "short-008": (book(fixed="190506s2019"), [("marc-structure", "190506s2019")]),
    "two-thesauri": (book(("650", " 0", "$aMosses."), ("650", " 2", "$aMosses.")), []),
    "continued": (book(("245", "10", "$9^^$aand on new ones.")), []),
    "deleted": (book(leader=LEADER.replace("nam", "dam"), title=None), []),
    "holdings": (book(leader=LEADER.replace("nam", "nx "), fixed=FIXED[:32], title=None), []),
    "authority": (
        book(("020", "  ", f"$a{BAD_ISBN}"), leader=LEADER.replace("nam", "nz "), title=None),
        [],
    ),
}


@pytest.fixture(params=WRITERS)
def write(request):
    return WRITERS[request.param]


@pytest.mark.parametrize("case", CASES)
def test_findings(write, case):
    record, expected = CASES[case]
    text = write(record)
    assert [(found["rule"], marked(text, found)) for found in findings(text)] == expected


@pytest.mark.parametrize(
    "record, rule",
    [
        (book(title=None), "field-missing"),
        (book(("245", "10", "$aFerns.")), "duplicate-field"),
        (book(("250", "  ", "$aSecond$aThird")), "duplicate-field"),
        (book(fixed=FIXED.replace("2019", "1991")), "date-mismatch"),
    ],
)
def test_faults_of_the_whole_record(write, record, rule):
    assert rules(write(record)) == [rule]


def test_dump(write):
    (record,) = records(write(book(("999", "C5", "$y2001"), title="Mosses – é 苔.")))
    values = {field["role"]: field["value"] for field in record["fields"]}
    assert (record["id"], record["type"], values["title"]) == ("42", "book", "Mosses – é 苔.")
    assert [field["value"] for field in record["references"][0]["fields"]] == ["2001"]


def test_many_batches(write):
    text = write(*(book(("020", "  ", f"$a{BAD_ISBN}"), number=str(n)) for n in range(1500)))
    found = findings(text, "--select", "isbn,marc,syntax", "--jobs", "2")
    assert [(each["record"], marked(text, each)) for each in found] == [
        (str(n), BAD_ISBN) for n in range(1500)
    ]


def test_unimarc_is_read_by_its_own_tags(write):
    record = [*UNIMARC[:2], ("010", "  ", f"$a{BAD_ISBN}"), *UNIMARC[2:]]
    assert rules(write(UNIMARC), "--pedantic") == []
    assert rules(write(record), "--pedantic") == ["isbn-checksum"]


def test_stray_unimarc_record_is_one_finding(write):
    last = book(("020", "  ", f"$a{BAD_ISBN}"), number="43", title="Ferns.")
    assert rules(write(book(), UNIMARC, last)) == ["marc-structure", "isbn-checksum"]


@pytest.mark.parametrize(
    "field, culprit",
    [
        (("248", "  ", "$aMoss"), "248"),
        (("250", "7 ", "$aSecond"), "7"),
        (("250", "  ", "$zSecond"), "z"),
        (("264", "  ", "$aLeeds"), "264"),
        (("250", "  ", "$aSecond$9local"), None),
        (("590", "77", "$zLocal"), None),
    ],
)
def test_undefined(field, culprit):
    text = mrk(book(field))
    found = findings(text, "--select", "marc-undefined")
    assert [marked(text, each) for each in found] == ([culprit] if culprit else [])


def test_dialect_follows_the_leader_unless_named():
    record = book(("773", "  ", "$pBog Lett.$c19-11$y2019"))
    assert rules(mrk(record)) == rules(invenio(record), "--dialect", "marc21") == []
    assert rules(mrk(record[1:])) == rules(invenio(record)) == ["pages-reversed"]
    assert rules(mrk(record), "--dialect", "invenio") == ["pages-reversed"]
    assert rules(mrk([("LDR", "00000coc  2200000uu 4500"), *record[1:]])) == ["pages-reversed"]


@pytest.mark.parametrize("form", ["marc", "marcxml", "json"])
def test_conversion_by_yaz_changes_no_finding(form, tmp_path):
    def essence(text):
        found = findings(text, "--pedantic")
        return [(each["record"], each["rule"], each["field"], each["message"]) for each in found]

    sources = [record for record, _ in CASES.values()] + [book(title="MÃ¶ss & <ferns>.")]
    original = iso2709(*([r[0], ("001", str(n)), *r[2:]] for n, r in enumerate(sources)))
    (tmp_path / "in.mrc").write_bytes(original)
    converted = subprocess.check_output(["yaz-marcdump", "-o", form, tmp_path / "in.mrc"])
    assert len(essence(original)) >= 6
    assert essence(converted) == essence(original)
    assert len(records(converted)) == len(sources)


def test_cutting_anywhere_crashes_nothing(write, tmp_path):
    text = write(book(("999", "C5", "$y2001"), title="Mössé."))
    data = text.encode() if isinstance(text, str) else text
    for size in range(len(data)):
        (tmp_path / f"{size:04}").write_bytes(data + data[:size])
    form = records(data)[0]["format"]
    result = run("--no-config", "--from", form, "--pedantic", *sorted(tmp_path.iterdir()))
    assert result.returncode == 1, result.stderr
