"""ISBNs, ISSNs, DOIs, links and the smaller identifiers, as people and programs write them."""

import json
import random

import pytest
from harness import entry, findings, marked, rules, run, work
from stdnum import isbn, ismn, issn
from stdnum.iso7064 import mod_11_2

CLEAN = {
    "isbn": [
        "0-306-40615-2", "080442957x", "978 0 306 40615 7", "978 0306406157", "{9780306406157}",
        "ISBN-13: 978-0-306-40615-7", "ISBN10 0306406152", "0306406152pbk", "(0-306-40615-2)",
        "0306406152 (v. 1, 1984) : 12.95", "0306406152 9780306406157", "9780306406157;",
        "0306406152 (hbk){\\textbackslash}r080442957X (pbk)", "SBN 306-40615-2",
        "0-306-40615-3 (invalid checksum)", "979-10-90636-07-1", "978~0~306~40615~7",
        "978\\,0\\,306\\,40615\\,7", "0306406152 [set, 1999-2001]", "pbk [0306406152]",
        "http://id.crossref.org/isbn/9780306406157", "0-8044-2957-{X}", "978-0-306-\\-40615-7",
        "978{-}0{-}306{-}40615{-}7", "978-\\allowbreak 0-306-40615-7", "0\\ 306\\ 40615\\ 2",
    ],
    "issn": [
        "03785955", "0378 5955", "2010-376x", "ISSN 0378-5955", "e-ISSN: 0378-5955",
        "0378-5955,18785891", "0378-5955 1878-5891", "0378-5955 (Print) 0378-5955 (Linking)",
        "http://id.crossref.org/issn/0378-5955", "2010-376{X}", "0378\\hyp{}5955",
    ],
    "doi": [
        "10.1002/(SICI)1522-2683(20000101)21:1<27::AID-ELPS27>3.0.CO;2-C", "10/abc12",
        "10.5555/a\\_b", "{10.5555/a}", "10.5555/a/b/", " 10.5555/a ",
    ],
    "url": [
        "https://example.org", "www.example.org/moss", "\\url{https://example.org/a_b}",
        "<Go to ISI>://WOS:000333949200008", "file:///My Papers/moss.pdf", "mailto:a@example.org",
        "https://example.org/a; https://example.org/b", "https://doi.org/abc12",
        "https://web.archive.org/web/2019/https://example.org/", "html/moss.htm", "sftp://a.org",
        "\\href{https://example.org}{the page}",
    ],
    "eprint": ["2101.00001v2", "hal-01234567", "12345", "https://example.org/moss.pdf"],
    "pmid": ["25977294", "PMID: 25977294", "https://pubmed.ncbi.nlm.nih.gov/25977294/"],
    "coden": ["NATUAS", "NATUA"],
    "number": ["arXiv:2101.00001"],
    "note": [
        "Call 1-800-555-1212", "doi:10.1007/978-0-306-40615-8", "ISBN 0-306-40615-2, 2019",
        "Report 12-345-6789-1", "The cover has the wrong ISBN 0-306-40615-3",
        "ISBN 978-0306406.157",
    ],
}

BROKEN_URLS = [
    "://example.org", "hhtp://example.org", "httpshttps://example.org", "ftp:/example.org",
    "https://http//example.org", "http://:80/a", "https://example,org/a", "www.example.org/a b.pdf",
]

FAULTY = [
    *(("url", url, "url-invalid", url) for url in BROKEN_URLS),
    ("isbn", "978-0-306-406", "isbn-format", "978-0-306-406"),
    ("isbn", "978-123-456-1", "isbn-checksum", "978-123-456-1"),
    ("issn", "0378-595{X}", "issn-checksum", "0378-595{X}"),
    ("isbn", "0{-}306{-}40615{-}3", "isbn-checksum", "0{-}306{-}40615{-}3"),
    ("journal", "The Wrong Moss, ISSN 0378-5954", "issn-checksum", "0378-5954"),
    ("eprint", "2113.00001", "arxiv-invalid", "2113.00001"),
    ("eprint", "arXiv:2101.001", "arxiv-invalid", "arXiv:2101.001"),
    ("doi", "https://doi.org/fg6rf9", "doi-not-bare", "https://doi.org/fg6rf9"),
    ("year", "1123--1145", "field-misplaced", "1123--1145"),
    ("note", "ISBN (print): 9780306406158", "isbn-checksum", "9780306406158"),
    ("issn", "http://id.crossref.org/issn/0378-5954", "issn-checksum", "0378-5954"),
    ("isbn", "0306406152, 978-0-306-40615-8 (pbk)", "isbn-checksum", "978-0-306-40615-8"),
    ("isbn", "978 0 306 40615 8", "isbn-checksum", "978 0 306 40615 8"),
    ("isbn", "978-0-306-4O615-7", "isbn-format", "978-0-306-4O615-7"),
    ("isbn", "978-0-306-40615-X", "isbn-format", "978-0-306-40615-X"),
    ("isbn", "030640X152", "isbn-format", "030640X152"),
    ("isbn", "306406152", "isbn-format", "306406152"),
    ("isbn", "12345", "isbn-format", "12345"),
    ("isbn", "paperback", "isbn-format", "paperback"),
    ("isbn", "978–0–306–40615–7", "isbn-format", "978–0–306–40615–7"),
    ("isbn", "978.0306406157", "isbn-format", "978.0306406157"),
    ("isbn", "0306406152, LCCN 2001012345", "field-misplaced", "2001012345"),
    ("isbn", "LCCN: 68-12345", "field-misplaced", "68-12345"),
    ("issn", "OCLC #12345678", "field-misplaced", "12345678"),
    ("isbn", "0306406152; 0378-5955", "field-misplaced", "0378-5955"),
    ("isbn", "10.5555/moss.4", "field-misplaced", "10.5555/moss.4"),
    ("isbn", "0306406152, 0-306-40615-2", "duplicate-value", "0-306-40615-2"),
    ("issn", "0378-5955 (Print) 1878-5892 (Online)", "issn-checksum", "1878-5892"),
    ("issn", "0378--5955", "issn-format", "0378--5955"),
    ("issn", "0378-59555", "issn-format", "0378-59555"),
    ("note", "Also as ISBN 9780306406158.", "isbn-checksum", "9780306406158"),
    ("note", "Fern Press (0-306-40615-3)", "isbn-checksum", "0-306-40615-3"),
    ("note", "ISSN: 0378-5954", "issn-checksum", "0378-5954"),
    ("doi", "https://doi.org/1O.5555/a", "doi-syntax", "https://doi.org/1O.5555/a"),
    ("doi", "10.5555/a10.5555/a", "doi-syntax", "10.5555/a10.5555/a"),
    ("doi", "10.5555/a(1", "doi-suspect", "10.5555/a(1"),
    ("doi", "10.5555/moss.7/abstract", "doi-suspect", "10.5555/moss.7/abstract"),
    ("doi", "10.5555%2Fa", "doi-suspect", "10.5555%2Fa"),
    ("doi", "https://example.org/moss", "field-misplaced", "https://example.org/moss"),
    ("url", "10.5555/moss.4", "field-misplaced", "10.5555/moss.4"),
    ("url", "https://https://example.org", "url-invalid", "https://https://example.org"),
    ("url", "http//example.org", "url-invalid", "http//example.org"),
    ("url", "https:///moss", "url-invalid", "https:///moss"),
    ("url", "https://doi.org/10.5555", "doi-syntax", "https://doi.org/10.5555"),
    ("pages", "arXiv:2101.00001", "field-misplaced", "arXiv:2101.00001"),
    ("year", "6898-6904", "field-misplaced", "6898-6904"),
    ("journal", "Bog Letters 12(3):45--67", "field-buried", "45--67"),
    ("journal", "Bog Letters, doi:10.5555/moss.4.", "field-buried", "10.5555/moss.4"),
]


@pytest.mark.parametrize("field, value", [(f, v) for f in CLEAN for v in CLEAN[f]])
def test_accepted_forms(field, value):
    assert rules(entry(**{field: value})) == []


@pytest.mark.parametrize("field, value, rule, part", FAULTY)
def test_fault_is_reported_once_at_its_place(field, value, rule, part):
    text = entry(**{field: value})
    assert [(f["rule"], marked(text, f)) for f in findings(text)] == [(rule, part)]


@pytest.mark.parametrize("field, value, option, right", [
    ("doi", "http://dx.doi.org/10.5555%2Fa%28b%29", "--fix", "10.5555/a(b)"),
    ("doi", "doi: 10.5555/a\\_b", "--fix", "10.5555/a\\_b"),
    ("doi", "https://doi.org/10.5555/a.", "--fix", "10.5555/a."),
    ("doi", "https://doi.org/10.5555/a.", "--unsafe", "10.5555/a"),
    ("doi", "https://doi.org/10.5555/a?b=c", "--fix", "https://doi.org/10.5555/a?b=c"),
    ("doi", "https://doi.org/10.5555/a%7Bb", "--unsafe", "https://doi.org/10.5555/a%7Bb"),
    ("doi", "10.5555/a‐b", "--unsafe", "10.5555/a-b"),
    ("doi", "https://example.org/doi/10.5555/a", "--unsafe", "10.5555/a"),
    ("issn", "0378 -- 5955", "--fix", "0378-5955"),
    ("issn", "0378.5955", "--fix", "0378-5955"),
    ("isbn", "978.0.306.40615.7", "--fix", "978-0-306-40615-7"),
    ("isbn", "978.0.306.40615.8", "--unsafe", "978.0.306.40615.8"),
    ("isbn", "9780306406158", "--unsafe", "9780306406158"),
    ("isbn", "0306406152; 0306406152", "--fix", "0306406152"),
    ("url", "htps:/example.org", "--unsafe", "https://example.org"),
])
def test_fixes(field, value, option, right):
    fixed = run("--no-config", "--fix", option, "-", text=entry(**{field: value})).stdout
    assert fixed == entry(**{field: right})


def test_misplaced_number_is_not_judged_as_the_kind_it_is_not():
    assert rules(entry(isbn="0378-5955"), "--ignore", "field-misplaced") == []


def test_misplaced_field_is_renamed_only_if_its_place_is_free():
    def fixed(text):
        return run("--no-config", "--fix", "--unsafe", "-", text=text).stdout

    assert fixed(entry(isbn="0378-5955")) == entry(issn="0378-5955")
    both = entry(isbn="0378-5955", issn="1878-5891")
    assert fixed(both) == both


@pytest.mark.parametrize("url, expected", [
    ("https://doi.org/10.5555%2FMOSS_7", []),
    ("https://doi.org/10.5555/moss\\_7?locatt=mode", []),
    ("https://example.org/10.5555/other", []),
    ("https://doi.org/10.5555/moss_71", ["doi-url-mismatch"]),
])
def test_link_against_doi(url, expected):
    assert rules(entry(doi="10.5555/moss_7", url=url)) == expected


@pytest.mark.parametrize("doi", ["10.5555/cmp.", "10.5555/http://dx.doi.org/10.5555/a"])
def test_a_registered_doi_may_be_odd_but_a_cited_one_not(doi):
    assert rules(json.dumps(work(DOI=doi))) == []
    assert len(rules(json.dumps(work(reference=[{"key": "r1", "DOI": doi}])))) == 1


@pytest.mark.parametrize("kind, number, expected", [
    ("JOUR", "0378-5954", ["issn-checksum"]),
    ("JOUR", "03785954 (ISSN)", ["issn-checksum"]),
    ("BOOK", "0306406153", ["isbn-checksum"]),
    ("RPRT", "2019-0042", []),
    ("JOUR", "TR-2019-0042", []),
    ("PAT", "20190042", []),
])
def test_a_field_that_may_hold_any_number(kind, number, expected):
    text = f"TY  - {kind}\nAU  - Varga, Ilse\nTI  - Moss\nPY  - 2019\nSN  - {number}\nER  - \n"
    selected = "isbn-checksum,isbn-format,issn-checksum,issn-format"
    assert rules(text, "--select", selected) == expected


@pytest.mark.parametrize("number, valid", [
    ("0704.0001", True), ("1412.6980v9", True), ("1501.00001 [cs.CL]", True),
    ("math.AG/0307200", True), ("1501.0001", False), ("1412.69801", False), ("1913.00001", False),
    ("0210091", False), ("hep-th/0801001", False), ("0612.0001", False),
])
def test_arxiv(number, valid):
    assert rules(entry(eprinttype="arxiv", eprint=number)) == ([] if valid else ["arxiv-invalid"])


@pytest.mark.parametrize("language, valid", [
    ("en_US", True), ("ger", True), ("yue", True), ("Fran\\c{c}ais", True), ("ngerman", True),
    ("langlatin and langgerman", True), ("English, Deutsch", True), ("русский", True),
    ("xx", False), ("English, Germn", False),
])
def test_languages(language, valid):
    assert (rules(entry(language=language), "--select", "language") == []) == valid


def digits(chance, count):
    return "".join(chance.choices("0123456789", k=count))


def reported_keys(field, numbers, *options):
    text = "".join(entry(key=f"k{i}", **{field: number}) for i, number in enumerate(numbers))
    return {int(f["record"][1:]): f for f in findings(text, "--select", *options)}


@pytest.mark.parametrize("field, oracle, make", [
    ("isbn", isbn, lambda c: digits(c, 9) + c.choice("0123456789X")),
    ("isbn", isbn, lambda c: c.choice(["978", "9791", "9798"]).ljust(4, "3") + digits(c, 9)),
    ("issn", issn, lambda c: f"{digits(c, 4)}-{digits(c, 3)}{c.choice('0123456789X')}"),
    ("ismn", ismn, lambda c: c.choice(["M", "9790"]) + digits(c, 9)),
])
def test_check_digits_agree_with_stdnum(field, oracle, make):
    chance = random.Random(1)
    numbers = [make(chance) for _ in range(3000)]
    wrong = {i for i, number in enumerate(numbers) if not oracle.is_valid(number)}
    assert 0 < len(wrong) < len(numbers)
    assert set(reported_keys(field, numbers, field)) == wrong


def test_orcid_agrees_with_stdnum():
    chance = random.Random(2)
    numbers = [digits(chance, 15) + chance.choice("0123456789X") for _ in range(2000)]
    written = ["-".join(number[i:i + 4] for i in (0, 4, 8, 12)) for number in numbers]
    text = json.dumps(work(author=[{"family": "Varga", "ORCID": orcid} for orcid in written]))
    found = {marked(text, f) for f in findings(text, "--select", "orcid")}
    assert found == {w for w, number in zip(written, numbers) if not mod_11_2.is_valid(number)}


def test_hyphens_agree_with_stdnum_in_the_oldest_ranges():
    chance = random.Random(3)
    starts = ["978" + chance.choice(["2", "3", "4", "7"]) + digits(chance, 8) for _ in range(500)]
    numbers = [start + isbn.ean.calc_check_digit(start) for start in starts]
    found = reported_keys("isbn", [f"{n[:3]}-{n[3:]}" for n in numbers], "isbn-hyphenation")
    same = sum(f["message"].endswith(isbn.format(numbers[i])) for i, f in found.items())
    # The two tables are of different dates, and the agency splits a range now and then.
    assert len(found) == len(numbers) and same > 0.95 * len(numbers)


def test_an_entity_at_the_end_of_a_doi_keeps_its_semicolon():
    (finding,) = findings(entry(doi="10.5555/a&amp;lt;1&amp;gt;"))
    assert finding["message"].endswith("write 10.5555/a<1>")


def test_a_huge_value_is_judged_but_not_edited():
    assert rules(entry(doi="doi:" * 500_000)) == ["doi-syntax"]
    (finding,) = findings(entry(doi="doi:10.5555/" + "d" * 300_000), "--select", "doi")
    assert (finding["rule"], finding["fix"]) == ("doi-not-bare", None)
