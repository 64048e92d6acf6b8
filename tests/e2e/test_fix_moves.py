"""Fixes that remove a whole entry, or move a value into its own field."""

import pytest
from harness import entry, findings, rules, run


def fixed(text, *options):
    result = run("--no-config", "--fix", *options, "-", text=text)
    assert result.returncode != 2, result.stderr
    return result.stdout


def with_macro(**fields):
    return entry(**fields).replace("{%s}" % fields["month"], fields["month"])


@pytest.mark.parametrize(
    "copy",
    [
        entry(),
        entry().replace("\n", " ") + "\n",
        '@ARTICLE{varga2019, Journal = "Bog Letters", year = 2019, title = {Moss on\n old walls},\n'
        "  author = {Varga, Ilse}}\n",
    ],
)
def test_a_copy_goes_however_it_is_laid_out(copy):
    other = entry(key="holm", title="Peat")
    assert fixed(entry() + other + copy) == entry() + other


def test_a_library_that_was_imported_three_times():
    library = "".join(entry(key=f"k{n}", title=f"Moss {n}") + "\n" for n in range(300))
    assert fixed(library * 3).rstrip() == library.rstrip()


@pytest.mark.parametrize(
    "first, second",
    [
        (entry(), entry(note="Read it")),
        (entry(note="Read it"), entry()),
        (entry(), entry(title="{Moss} on old walls")),
        (entry(), entry().replace("article", "online")),
        (entry(), "% citevet: ignore isbn\n" + entry()),
        ("@misc{a, note = one}\n", "@misc{a, note = two}\n"),
        ("@misc{a, note = {1}, note = {2}}\n", "@misc{a, note = {2}, note = {1}}\n"),
        ('@string{m = "1"}\n@misc{a, note = m}\n', '@string{m = "2"}\n@misc{a, note = m}\n'),
    ],
)
def test_an_entry_that_differs_stays(first, second):
    assert "duplicate-key" in rules(first + second)
    assert fixed(first + second, "--unsafe", "--select", "duplicate-key") == first + second


def test_the_copy_of_a_parent_may_be_the_one_that_bibtex_needs():
    parent = "@proceedings{p, title = {Walls}, year = 2019}\n"
    child = "@inproceedings{a, author = {Varga, Ilse}, title = {Moss}, crossref = {p}}\n"
    assert fixed(parent + child + parent) == parent + child + parent
    assert fixed(parent + child + parent, "--unsafe") == parent + child


def test_a_file_may_be_used_without_the_other_that_has_its_entry(tmp_path):
    kept = entry(key="holm", title="Peat")
    (tmp_path / "a.bib").write_text(entry())
    (tmp_path / "b.bib").write_text(entry() + kept)
    run("--fix", "--together", cwd=tmp_path)
    assert (tmp_path / "b.bib").read_text() == entry() + kept
    run("--fix", "--together", "--unsafe", cwd=tmp_path)
    assert [(tmp_path / name).read_text() for name in ("a.bib", "b.bib")] == [entry(), kept]


@pytest.mark.parametrize(
    "before, after",
    [
        (entry(year="2016-01-01"), with_macro(year="2016", month="jan", day="1")),
        (entry(year="June 1992"), with_macro(year="1992", month="jun")),
        (entry(year="2016-05-31", month="5"), entry(year="2016", month="5", day="31")),
        (entry(year="2016-05-31", month="6"), None),
        (entry(year="05.06.2016"), None),
        (entry(year="May--June 2016"), None),
    ],
)
def test_a_date_in_the_year_is_taken_apart(before, after):
    assert fixed(before) == (after or before)
    assert rules(after or before) == ([] if after else ["date-format"])


@pytest.mark.parametrize(
    "before, after",
    [
        ({"pages": "https://doi.org/10.5555/moss.4"}, {"doi": "10.5555/moss.4"}),
        ({"volume": "10.5555/moss.4", "doi": "10.5555/MOSS.4"}, {"doi": "10.5555/MOSS.4"}),
        ({"volume": "10.5555/moss.4", "doi": "10.5555/moss.5"}, None),
        ({"doi": "https://example.org/moss"}, {"url": "https://example.org/moss"}),
        ({"doi": "978-0-306-40615-7"}, {"isbn": "978-0-306-40615-7"}),
        ({"isbn": "0317-8471 (Print)", "issn": "03178471"}, {"issn": "03178471"}),
        ({"isbn": "0317-8471", "issn": "0378-5955"}, None),
        ({"journal": "10.5555/moss.4"}, None),
        ({"journal": "Bog Lett., pp. 11 - 19"}, {"journal": "Bog Lett.", "pages": "11--19"}),
        ({"journal": "Bog Letters (doi: 10.5555/moss.4)"}, {"doi": "10.5555/moss.4"}),
        (
            {"journal": "Bog Letters, ISBN 978-0-306-40615-7, pp. 11--19, Leeds"},
            {"journal": "Bog Letters, Leeds", "isbn": "978-0-306-40615-7", "pages": "11--19"},
        ),
        ({"journal": "Bog Letters, pp. 11--19 of the supplement"}, None),
    ],
)
def test_a_value_moves_to_its_own_field(before, after):
    assert fixed(entry(**before)) == entry(**before)
    assert fixed(entry(**before), "--unsafe") == entry(**(after or before))
    assert bool(findings(entry(**(after or before)))) == (after is None)


def test_ris_has_a_field_for_each_end_of_the_pages():
    text = "TY  - JOUR\nTI  - Moss\nPY  - 2019\nT2  - Bog Letters%s\nER  - \n"
    assert fixed(text % ", pp. 11-19", "--unsafe") == text % "\nSP  - 11\nEP  - 19"
