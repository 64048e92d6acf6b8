"""The work-* findings: where they point, what they say and offer, and what they leave alone."""

import json

import pytest
from harness import entry, marked, objects, run
from harness import work as crossref_work

TITLE = "Moss and lichen on old northern walls"
DOI = "10.1234/moss.7"
RIGHT = {
    "author": "Varga, Ilse and van Holm, Per and Okafor, Ada",
    "title": TITLE,
    "journal": "Journal of Bog Research",
    "volume": "12",
    "pages": "411--419",
    "doi": DOI,
}
PEOPLE = [("Ilse", "Varga"), ("Per", "van Holm"), ("Ada", "Okafor")]
PAPER = {"kind": "inproceedings", "journal": None, "publisher": None, "volume": None, "doi": None}


def work(**changes):
    return json.dumps(crossref_work(**changes))


def registered(**changes):
    people = [{"given": given, "family": family} for given, family in PEOPLE]
    fields = {"DOI": DOI, "title": [TITLE], "author": people, "volume": "12", "page": "411-419"}
    return work(**fields | {"container-title": [RIGHT["journal"]]} | changes)


def cited(**changes):
    return entry(**RIGHT | changes)


@pytest.fixture(name="compare")
def compare_fixture(tmp_path):
    """Returns the work-* findings for a text, and the text as their fixes leave it."""

    def compare(text, source=None):
        (tmp_path / "source").write_text(source or registered(), encoding="utf-8")
        options = ["--no-config", "--against", tmp_path / "source", "--select", "work", "-"]
        found = objects("--format", "jsonl", *options, text=text)
        assert run("--fix", *options, text=text).stdout == text
        return found, run("--fix", "--unsafe", *options, text=text).stdout

    return compare


@pytest.mark.parametrize(
    "change, span, value",
    [
        ({"title": TITLE.replace("old", "new")}, "new", TITLE),
        ({"title": TITLE.replace("old ", "")}, "northern", TITLE),
        ({"title": TITLE.replace("lichen", "lichin")}, "lichin", TITLE),
        ({"year": "2016"}, "2016", "2019"),
        ({"journal": "Fen Letters"}, "Fen Letters", RIGHT["journal"]),
        ({"volume": "21"}, "21", "12"),
        ({"pages": "511--519"}, "511--519", "411-419"),
        ({"pages": "411--491"}, "491", "411-419"),
        ({"author": "Varga, Ilse and Silva, Rui and Okafor, Ada"}, "Silva, Rui", "Per van Holm"),
        ({"author": RIGHT["author"] + " and Silva, Rui"}, "Silva, Rui", "Ilse Varga"),
        ({"author": "Varga, Ilse and Okafor, Ada"}, "Varga, Ilse and Okafor, Ada", "Per van Holm"),
        ({"author": "Okafor, Ada and Varga, Ilse and van Holm, Per"}, "Okafor, Ada", "Ilse Varga"),
        ({"author": "Silva, Rui"}, "Silva, Rui", "Ilse Varga, Per van Holm, Ada Okafor"),
        ({"doi": "10.1234/moss.8"}, "10.1234/moss.8", DOI),
    ],
)
def test_one_difference_is_one_finding_and_its_fix_restores_the_entry(compare, change, span, value):
    text = cited(**change)
    [finding], fixed = compare(text)
    assert (finding["rule"], marked(text, finding)) == ("work-differs", span)
    assert value in finding["message"] and f"(https://doi.org/{DOI})" in finding["message"]
    assert fixed == cited()


def test_words_that_are_only_divided_differently_are_not_marked(compare):
    title = "Moss-and lichen on new north ern walls"
    text = cited(title=title)
    [finding], fixed = compare(text)
    assert marked(text, finding) == "new"
    assert fixed == cited(title=title.replace("new", "old"))


@pytest.mark.parametrize(
    "change",
    [
        {"author": "I. Varga and P. van Holm and A. Okafor", "journal": "J. Bog Res."},
        {"author": "Varga, I. and others", "pages": "411-9"},
        {"title": "{M}oss \\& Lichen on Old Northern Walls: {A} Survey", "pages": "411"},
        {"year": "2018", "volume": None, "pages": None},
        {"doi": "10.2307/1234567"},
        {"doi": "10.1234/moss-2019-0007"},
        {"author": RIGHT["author"] + " and IEEE and Assoc Comp Machinery"},
        {"doi": "https://doi.org/10.1234/MOSS.7", "pages": "411--420"},
    ],
)
def test_what_right_citations_differ_in_is_left_alone(compare, change):
    assert compare(cited(**change))[0] == []


@pytest.mark.parametrize(
    "change",
    [
        {"journal": "Fen Letters", "year": "2021", "volume": "3", "pages": "20--45"},
        {**PAPER, "booktitle": "Workshop on Walls", "pages": None},
        {"kind": "phdthesis", "year": "2021", "journal": None, "volume": None, "pages": None},
        {"pages": "716--716"},
        {"author": "Silva, Rui", "journal": "Fen Letters", "pages": "20--21"},
        {"title": "Erratum: " + TITLE, "pages": "980"},
    ],
)
def test_another_version_is_not_held_to_the_sources(compare, change):
    assert compare(cited(**{"doi": None} | change))[0] == []


def test_a_year_of_print_may_follow_the_only_year_that_is_registered(compare):
    online = registered(published_online={"date-parts": [[2019, 5]]})
    assert compare(cited(year="2020"), online)[0] == []
    assert len(compare(cited(year="2020"))[0]) == 1


def test_another_works_doi_is_replaced_by_the_right_one(compare):
    other = work(DOI="10.1234/peat.1", title=["Peat cores"], author=[{"family": "Silva"}])
    text = cited(doi="10.1234/peat.1")
    [finding], fixed = compare(text, registered() + "\n" + other)
    assert finding["rule"] == "work-other" and '"Peat cores"' in finding["message"]
    assert fixed == cited()


def test_a_doi_is_suggested_only_where_more_than_the_title_agrees(compare):
    [finding], fixed = compare(cited(doi=None))
    assert finding["rule"] == "work-doi-missing" and fixed == cited()
    assert compare(cited(doi=None, author=None, pages=None))[0] == []


def test_a_doi_where_the_publisher_gives_none(compare):
    paper = PAPER | {"booktitle": "Conference on Bogs"}
    for url, expected in [("https://proceedings.mlr.press/v1/a", 1), ("https://example.org/a", 0)]:
        found, _ = compare(cited(**paper | {"doi": DOI}), cited(**paper, url=url))
        assert len(found) == expected


def test_a_badly_written_value_is_not_also_a_difference(compare):
    source = registered(author=[{"given": "Ilse", "family": "Müller"}])
    assert compare(cited(author="MÃ¼ller, Ilse", pages="419--411"), source)[0] == []


def test_a_sources_text_stays_text(compare):
    source = registered(container_title=["Bogs &amp; <i>Fens</i> 100% \\input{x}\x1b[2J"])
    [finding], fixed = compare(cited(), source)
    assert "\x1b" not in finding["message"] and "Bogs & Fens 100%" in finding["message"]
    assert "Bogs \\& Fens 100\\% {\\textbackslash}input{\\textbraceleft}x" in fixed


def ris(title, family):
    people = "".join(f"AU  - {family if f == 'Okafor' else f}, {g}\n" for g, f in PEOPLE)
    return f"TY  - JOUR\n{people}TI  - {title}\nPY  - 2019\nDO  - {DOI}\nER  - \n"


def csl(title, family):
    people = [{"family": family if f == "Okafor" else f, "given": g} for g, f in PEOPLE]
    item = {"id": "a", "type": "article-journal", "title": title, "author": people, "DOI": DOI}
    return json.dumps([item])


def medline(title, family):
    people = "".join(f"FAU - {family if f == 'Okafor' else f}, {g}\n" for g, f in PEOPLE)
    return f"PMID- 1\nTI  - {title}\n{people}DP  - 2019\nAID - {DOI} [doi]\n"


def table(title, family):
    people = "; ".join(f"{family if f == 'Okafor' else f}, {g}" for g, f in PEOPLE)
    return f'Title,Authors,Year,DOI\n{title},"{people}",2019,{DOI}\n'


def jats(title, family):
    people = "".join(
        f"<name><surname>{family if f == 'Okafor' else f}</surname>"
        f"<given-names>{g}</given-names></name>"
        for g, f in PEOPLE
    )
    return (
        '<article><back><ref-list><ref id="r1"><element-citation publication-type="journal">'
        f'<person-group person-group-type="author">{people}</person-group>'
        f'<article-title>{title}</article-title><pub-id pub-id-type="doi">{DOI}</pub-id>'
        "</element-citation></ref></ref-list></back></article>"
    )


@pytest.mark.parametrize("write", [ris, csl, medline, table, jats])
def test_every_format_is_compared_and_fixed(compare, write):
    assert compare(write(TITLE, "Okafor"))[0] == []
    text = write(TITLE.replace("old", "new"), "Silva")
    found, fixed = compare(text)
    assert sorted(marked(text, finding).split(",")[0] for finding in found) == ["Silva", "new"]
    assert fixed == write(TITLE, "Okafor")


def deposit_json(year):
    reference = {"key": "r1", "author": "Varga", "volume": "12", "first-page": "411", "year": year}
    return work(DOI="10.1234/citing", reference=[reference | {"DOI": DOI}])


def deposit_xml(year):
    return (
        '<doi_batch xmlns="http://www.crossref.org/schema/5.3.1"><body><journal><journal_article>'
        "<titles><title>Peat cores</title></titles><doi_data><doi>10.1234/citing</doi></doi_data>"
        '<citation_list><citation key="r1"><author>Varga</author><volume>12</volume>'
        f"<first_page>411</first_page><cYear>{year}</cYear><doi>{DOI}</doi></citation>"
        "</citation_list></journal_article></journal></body></doi_batch>"
    )


@pytest.mark.parametrize("write", [deposit_json, deposit_xml])
def test_the_references_in_a_deposit_are_compared(compare, write):
    assert compare(write("2019"))[0] == []
    [finding], fixed = compare(write("2009"))
    assert "reference r1: the year is" in finding["message"] and fixed == write("2019")


@pytest.mark.parametrize(
    "ours, theirs, pages, count",
    [
        ("Archives of Bog Medicine", "JAMA Bog Medicine", "411--419", 0),
        ("Z. Bog Phys. C", "European Bog Physics Journal C", "411--419", 0),
        ("Archives of Bog Medicine", "JAMA Bog Medicine", None, 1),
        ("Bog Review A", "Bog Review B", "411--419", 1),
    ],
)
def test_a_journal_may_have_been_renamed(compare, ours, theirs, pages, count):
    found, _ = compare(cited(journal=ours, pages=pages), registered(container_title=[theirs]))
    assert len(found) == count


@pytest.mark.parametrize(
    "ours, theirs, count",
    [
        (f"Correction to: {TITLE}", f"Erratum: {TITLE}", 0),
        (f"{TITLE} (vol 11, pg 3, 2018)", f"Corrigendum to {TITLE}", 0),
        ("Correction of old northern walls", "Correction of new northern walls", 1),
    ],
)
def test_a_correction_is_titled_in_many_ways(compare, ours, theirs, count):
    assert len(compare(cited(title=ours), registered(title=[theirs]))[0]) == count


def test_a_volume_that_is_a_year_is_another_way_to_count(compare):
    assert compare(cited(), registered(volume="2021"))[0] == []


@pytest.mark.parametrize(
    "meeting, pages, count",
    [("CVPR", "2011--2019", 0), ("NIPS", "402--410", 0), ("CVPR", "2011--2031", 1),
     ("Conference on Bogs", "2011--2019", 1)],
)
def test_some_proceedings_are_paged_twice(compare, meeting, pages, count):
    paper = PAPER | {"booktitle": meeting}
    assert len(compare(cited(**paper, pages=pages), cited(**paper))[0]) == count


def test_a_teams_next_paper_is_not_a_wrong_citation_of_its_last(compare):
    change = {"title": TITLE.replace("old", "new"), "author": RIGHT["author"] + " and Silva, Rui"}
    assert compare(cited(**change, journal=None, volume=None, pages=None, doi=None))[0] == []


@pytest.mark.parametrize(
    "text, confirmed",
    [(None, 1), ("Varga I et al., J Bog Res", 1), (f"{TITLE}.", 1), ("Silva R, Peat cores", 0)],
)
def test_a_doi_does_not_confirm_the_free_text_beside_it(tmp_path, text, confirmed):
    (tmp_path / "source").write_text(registered(), encoding="utf-8")
    reference = {"key": "r1", "DOI": DOI} | ({"unstructured": text} if text else {})
    citing = work(DOI="10.1234/fen.1", title=["Fens"], reference=[reference])
    [summary] = objects("--against", tmp_path / "source", "-f", "summary", "-", text=citing)
    assert summary["references"] == {
        "confirmed": confirmed, "differing": 0, "unchecked": 2 - confirmed
    }
