"""Types, required fields, inheritance and misspelt names."""

import pytest
from harness import entry, findings, marked, rules

MODEL = ("--from", "bibtex", "--select", "type,field-missing,field-typo,link-missing,link-cycle")
PAPER = "@inproceedings{a, author = {A}, title = {T}, %s}\n"
VOLUME = "@proceedings{p, title = {P}, year = 2019, %s}\n"
MISSING = ["field-missing"]


@pytest.mark.parametrize(
    "text, lenient, bibtex, biblatex",
    [
        (entry(journal=None), MISSING, MISSING, MISSING),
        (entry(journal=" "), MISSING, MISSING, MISSING),
        (entry(journal=None, journaltitle="Bog"), [], MISSING, []),
        (entry(journal=None, eprint="1901.00001"), [], MISSING, MISSING),
        (entry(year=None, date="2019"), [], MISSING, []),
        (entry("book", publisher=None), [], MISSING, []),
        (entry("phdthesis", institution="Fen College"), [], MISSING, []),
        (entry("phdthesis", school="Fen College"), [], [], []),
        (entry("misc", title=None), [], [], MISSING),
        (entry(author=None, options="useauthor=false"), [], MISSING, []),
        (PAPER % "crossref = {p}" + VOLUME % "", [], MISSING, []),
        (PAPER % "crossref = {P}" + VOLUME % "booktitle = {P}", [], [], ["link-missing"]),
        (PAPER % "crossref = {p}, year = {}" + VOLUME % "booktitle = {P}", [], MISSING, []),
        (PAPER % "crossref = {q}" + VOLUME % "ids = {r, q}", [], ["link-missing"], []),
        (
            "@inproceedings{a, author = {A}, crossref = {p}}" + VOLUME % "booktitle = {P}",
            [], [], MISSING,
        ),
        (
            PAPER % "crossref = {p}" + VOLUME % "crossref = {g}" + "@misc{g, booktitle = {G}}",
            [], MISSING, [],
        ),
        (
            PAPER % "xdata = {x, y}" + "@xdata{x, year = 2019} @xdata{y, booktitle = {B}}",
            [], MISSING * 2, [],
        ),
        (entry(related="nobody"), ["link-missing"], [], ["link-missing"]),
        (entry(crossref="varga2019"), *[["link-cycle"]] * 3),
        ("@xdata{x, xdata = {z, y}} @xdata{y, xdata = {x}} @xdata{z,}",
         ["link-cycle"], [], ["link-cycle"]),
    ],
)
def test_each_program_has_its_own_model(text, lenient, bibtex, biblatex):
    assert rules(text, *MODEL) == lenient
    assert rules(text, *MODEL, "--dialect", "bibtex") == bibtex
    assert rules(text, *MODEL, "--dialect", "biblatex") == biblatex


def test_a_circle_as_long_as_the_file_is_one_finding():
    text = "".join(f"@book{{k{n}, crossref = {{k{(n + 1) % 20000}}}}}\n" for n in range(20000))
    assert rules(text, *MODEL) == ["link-cycle"]


@pytest.mark.parametrize(
    "typed, meant",
    [("jounral", "journal"), ("Autor", "author"), ("authors", "author"), ("yaer", "year"),
     ("titel", "title"), ("page", "pages"), ("dio", "doi"), ("ttitle", "title"),
     ("vol", "volume")],
)
def test_a_slip_is_one_finding(typed, meant):
    text = entry(**{meant: None, typed: "1"})
    for dialect in ("bibtex", "biblatex"):
        [found] = findings(text, *MODEL, "--dialect", dialect)
        assert (found["rule"], marked(text, found)) == ("field-typo", typed)
        assert f'"{meant}"' in found["message"]


@pytest.mark.parametrize("name", ["xurl", "_doi", "note2", "optpages", "data", "eissn", "titel"])
def test_other_names_are_no_slips(name):
    assert rules(entry(**{name: "1"}), *MODEL) == []


def test_types():
    [found] = findings(entry("inproceeding"), *MODEL)
    assert found["rule"] == "type-unknown" and '"inproceedings"' in found["message"]
    assert rules(entry("Software") + entry("IEEEtranBSTCTL"), *MODEL) == []


@pytest.mark.parametrize(
    "typed, meant",
    [("masterthesis", "mastersthesis"), ("web_page", "online"), ("PhD", "phdthesis")],
)
def test_a_type_by_another_name(typed, meant):
    [found] = findings(entry(typed), *MODEL)
    assert f'did you mean "{meant}"' in found["message"]


def test_a_field_in_place_of_the_required_one_is_named():
    [found] = findings(entry("conference", journal="Wall Ecology Meeting"), *MODEL)
    assert "its journal does not count" in found["message"]


def test_a_type_is_corrected_only_if_the_entry_fits_it():
    for changes, has_fix in (({"booktitle": "Old Walls"}, True), ({}, False)):
        [found] = findings(entry("book_section", **changes), *MODEL)
        assert bool(found["fix"]) == has_fix


def test_a_short_name_with_a_wrong_letter_is_a_typo_only_where_the_field_is_needed():
    assert rules(entry(year=None, yeer="2019")) == ["field-typo"]
    assert rules(entry(data="counts")) == []


@pytest.mark.parametrize("year", ["19xx", "YYYY"])
def test_a_year_left_to_be_filled_in(year):
    assert rules(entry(year=year)) == ["field-placeholder"]
