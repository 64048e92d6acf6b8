"""Faults that a record itself proves, each beside the sound values that are most like it."""

import pytest
from harness import entry, findings, rules, run

BOOK = {"kind": "book", "journal": None, "volume": None, "number": None, "pages": None,
        "publisher": "Bog Press"}
UNNUMBERED = {"volume": None, "number": None}
MEETING = "Proceedings of the 4th Conference on Moss (ICOM)"


def ris(*lines, kind="JOUR"):
    common = [f"TY  - {kind}", "AU  - Varga, Ilse", "TI  - Moss", "T2  - Bog Letters", "PY  - 2019"]
    return "\n".join([*common, *(f"{line[:2]}  - {line[3:]}" for line in lines), "ER  - \n"])


@pytest.mark.parametrize("rule, base, field, faulty, sound", [
    ("field-misplaced", {}, "number", "March", "3 March"),
    ("field-misplaced", {}, "number", "December 2019", "Suppl 2"),
    ("field-misplaced", {}, "volume", "2019-Octob", "12 Part A"),
    ("field-misplaced", {"pages": None}, "number", "515--522", "23--24"),
    ("field-misplaced", {"kind": "inproceedings", "journal": None, "booktitle": MEETING},
     "number", "Icom", "Special"),
    ("field-misplaced", {}, "journal", "https://example.org/moss", "Moss/Fern"),
    ("field-misplaced", BOOK, "address", "https://example.org/moss", "Biel/Bienne"),
    ("field-misplaced", BOOK, "address", "I. Varga, Bog Institute, Fernby", "S. Paulo, Brazil"),
    ("field-misplaced", BOOK, "publisher", "Bog Press. Tel: 555-0100", "Tel Aviv 21"),
    ("duplicate-value", BOOK, "address", "London, UK, UK", "Harlem, New York, New York"),
    ("field-placeholder", {}, "volume", "0", "10"),
    ("field-placeholder", {}, "author", "Doe, John", "Doe, Chris"),
    ("field-placeholder", {}, "author", "Ilse Varga and Jane Doe", "{John} Doe"),
    ("field-placeholder", {}, "journal", "Journal Name", "Names"),
    ("field-placeholder", BOOK, "isbn", "0123456789", "0306406152"),
    ("field-placeholder", {}, "doi", "10.1017/CBO9781107415324.004", "10.1017/CBO9781107415324"),
    ("name-implausible", {}, "author", "Varga, Ilse and per@example.org", "{per@example.org}"),
    ("name-implausible", {}, "author", "Varga, Ilse and Member, Senior", "Member, Ilse"),
    ("name-implausible", {}, "author", "Fellow, Ieee", "Senior, Fellow"),
    ("name-implausible", {}, "author", "Ilse Varga (ed.)", "Ed Varga"),
    ("name-implausible", {}, "author", "edited by Ilse Varga", "Edith Varga"),
    ("name-implausible", {}, "author", "Varga, I..", "Varga, I."),
    ("name-implausible", {}, "author", "Mr. Per Holm", "Holm, MR"),
    ("name-organisation", {}, "author", "Fernby Instruments", "{Fernby Instruments}"),
    ("type-mismatch", UNNUMBERED, "journal", "Technical Report 7, Bog University", "Bog Reports"),
    ("type-mismatch", UNNUMBERED, "journal", "Bog University Press", "Moss Express"),
    ("type-mismatch", {**UNNUMBERED, "isbn": "0306406152"}, "journal", MEETING, "Bog Letters"),
    ("type-mismatch", {**BOOK, "booktitle": "Mosses"}, "pages", "225--247", "1--247"),
    ("url-invalid", {}, "url", "https://example.org/ahttps://example.org/b",
     "https://example.org/web/2019/https://example.org/b"),
    ("url-invalid", {}, "url", "https://example.org/a%0Ahttps://example.org/b",
     "https://example.org/a?to%3Dhttps://example.org/b"),
    ("url-invalid", {}, "url", "https://doi.org/", "https://example.org/"),
    ("text-lost-character", {}, "title", "The nullgreen wallnull of moss", "A nullity, or null"),
    ("text-lost-character", {}, "title", "Moss in [Formula presented]", "Formula feeding of moss"),
    ("text-fragment", {}, "journal", "Bog Letters (Fernby", "Bog Letters (Fernby)"),
    ("text-fragment", {}, "title", "Moss (and ferns", "Moss on (a, b]"),
    ("text-fragment", {}, "title", "Moss on walls " * 6 + "in …", "Moss on …"),
    ("text-markup", {}, "title", "Moss{$<$}/{{Sub}}{$>$}", "Moss {$<$} ferns"),
])
def test_a_fault_and_its_sound_twin(rule, base, field, faulty, sound):
    assert rules(entry(**{**base, field: faulty})) == [rule]
    assert rules(entry(**{**base, field: sound})) == []


@pytest.mark.parametrize("field, value, mended", [
    ("address", "Delft, The Netherlands, The Netherlands", "Delft, The Netherlands"),
    ("doi", "10.1007/978-0-306-40615-7-12", "10.1007/978-0-306-40615-7_12"),
    ("title", "(PDF) Moss on walls", "Moss on walls"),
    ("title", "Moss on walls - ScienceDirect", "Moss on walls"),
    ("title", "Moss , ferns:: std::vector", "Moss, ferns: std::vector"),
    ("title", "Moss of the {\\{}Alps{\\}}", "Moss of the {Alps}"),
    ("title", "Moss \\&\\#38; ferns", "Moss \\& ferns"),
    ("url", "chrome-extension://abc/https://example.org/a.pdf", "https://example.org/a.pdf"),
])
def test_mended(field, value, mended):
    result = run("--no-config", "--fix", "--unsafe", "-", text=entry(**{field: value}))
    assert result.stdout == entry(**{field: mended})


@pytest.mark.parametrize("text, expected", [
    (ris("VL 4", "IS March"), ["field-misplaced"]),
    (ris("IS March"), []),
    (ris("VL Volume 4"), ["field-label"]),
    (ris("UR https://example.org/a https://example.org/b"), ["url-invalid"]),
    (ris("UR https://example.org/a; https://example.org/b"), []),
    (ris("AU per@example.org"), ["name-implausible"]),
    (ris("AU Holm, Per, Ed."), ["name-implausible"]),
    (ris("AU Holm, Ed"), []),
    (ris("AU , Per"), ["name-implausible"]),
    (ris("VL 4", "IS 2", "SP 1", "EP 9", kind="BOOK"), ["type-mismatch"]),
    (ris("VL 4", "SP 320", kind="BOOK"), []),
    (ris(kind="CONF").replace("PY  - 2019\n", ""), ["field-missing"]),
    ("@misc{moss, year = 2019}", ["field-missing"]),
    ("@misc{moss, url = {https://example.org/moss}}", []),
    ("@misc{moss, howpublished = {At a meeting}}", []),
    ('[{"id": "a", "type": "book", "title": "Moss", '
     '"author": [{"family": "Doe", "given": "Jane"}]}]', ["field-placeholder"]),
])
def test_records(text, expected):
    assert rules(text) == expected


def test_proceedings_as_a_journal_are_a_note_without_an_isbn():
    text = entry(**UNNUMBERED, journal=MEETING)
    assert rules(text) == []
    assert [f["severity"] for f in findings(text, "--select", "type-mismatch")] == ["note"]


def test_a_link_as_the_publisher_is_a_note_only_in_bibtex():
    link = "https://example.org/moss"
    text = entry(**BOOK | {"publisher": link})
    assert [f["severity"] for f in findings(text, "--select", "field-misplaced")] == ["note"]
    assert rules(ris(f"PB {link}")) == ["field-misplaced"]


def test_volume_zero_hides_no_second_fault():
    text = entry(volume="0", journal=MEETING, isbn="0306406152")
    assert sorted(rules(text)) == ["field-placeholder", "type-mismatch"]


def test_only_bibtex_minds_an_issue_with_no_volume():
    text = entry(volume=None, number="3")
    assert rules(text) == []
    assert rules(text, "--dialect", "bibtex") == ["field-missing"]


@pytest.mark.parametrize("end, expected", [("4500", []), ("4501", ["value-unknown"])])
def test_the_end_of_a_leader(end, expected):
    assert rules(f"=LDR  00000nam a2200000 a {end}\n=245  00$aMoss.\n") == expected


@pytest.mark.parametrize("value, expected", [
    ("application/pdf https://example.org/moss.pdf", ["field-shape"]),
    ("https://example.org/media-types/pdf", []),
])
def test_a_link_after_a_format(value, expected):
    text = f"<dc><title>Moss</title><format>{value}</format></dc>"
    assert rules(text) == expected
