"""The duplicate-* and reference-* rules, and their fixes."""

import json
import random

import pytest
from harness import entry, findings, marked, rules, run, work

TITLE = "Moss and lichen on old northern walls"
PLACE = {"volume": "12", "pages": "411--419"}
DOI = {"doi": "10.5555/moss.7"}
CHAPTER = {"kind": "incollection", "booktitle": "Walls"}


def duplicates(text, *options):
    return rules(text, "--select", "duplicate", *options)


def fixed(text, *options):
    return run("--no-config", "--fix", "--select", "duplicate", *options, "-", text=text).stdout


def pair(first, second):
    return entry(**{"key": "a", "title": TITLE, **first}) + entry(
        **{"key": "b", "title": TITLE, **second}
    )


def fields(*lines):
    return "@misc{a,\n" + "".join(f"  {line},\n" for line in ["title = {Moss}", *lines]) + "}\n"


def marc(*lines):
    return "=LDR  00000nam a2200000 a 4500\n" + "".join(f"={line}\n" for line in lines) + "\n"


ONE_WORK = [
    ({"author": "Müller, Ilse"}, {"author": r"I. M{\"u}ller", "title": TITLE.upper() + "."}),
    ({"author": "Ilse van Berg and Tam Okoro"}, {"author": "{van Berg}, I. AND Okoro, T."}),
    ({"author": "Berg IJ"}, {"author": "I. J. Berg"}),
    ({"title": "The colour of moss in centres"}, {"title": "The color of moss in centers"}),
    ({}, {"title": TITLE + ". [Review] [16 refs]"}),
    ({"number": "3"}, {"number": "3, SI"}),
    ({"title": "Multi-layer moss on walls"}, {"title": "Multilayer moss on walls"}),
    ({}, {"title": TITLE.replace("and", r"\&")}),
    ({}, {"title": TITLE.replace("and", r"\&amp;")}),
    ({"language": "en-GB"}, {"language": "English"}),
    ({"language": "french"}, {}),
    ({"language": "de", **PLACE}, {"language": "German", **PLACE}),
    ({"journal": "Bog Research Letters"}, {"journal": "Bog Res. Lett."}),
    ({}, {"year": None, "date": "2019-05", **DOI}),
    (PLACE, {"volume": "A12", "pages": "411", "journal": "BRL"}),
    (PLACE, {**PLACE, "kind": "inproceedings"}),
    (PLACE, {**PLACE, "year": None}),
    (PLACE, {**PLACE, "year": "2020"}),
    (PLACE, {**PLACE, "author": "Ilse, V."}),
    ({"title": "Moss on old walls"}, {"title": "Moss on old walls", **PLACE}),
    ({"eprint": "1905.00001"}, {"eprint": "arXiv:1905.00001v2"}),
    (
        {"kind": "misc", "url": "https://example.org/moss", "note": "Seen in May"},
        {"kind": "misc", "url": "https://example.org/moss", "note": "Seen in June"},
    ),
    ({"kind": "book", "edition": "2"}, {"kind": "book", "edition": "Second"}),
    ({"kind": "book", "isbn": "0-306-40615-2"}, {"kind": "book", "isbn": "9780306406157"}),
]


@pytest.mark.parametrize("first, second", ONE_WORK)
def test_one_work_is_found_however_it_is_written(first, second):
    assert duplicates(pair(first, second)) == ["duplicate-record"]
    assert duplicates(pair(second, first)) == ["duplicate-record"]


TWO_WORKS = [
    ({"kind": "book"}, {"kind": "book", "edition": "2"}),
    ({"kind": "book", "volume": "1"}, {"kind": "book", "volume": "2"}),
    ({"kind": "book", "part": "1"}, {"kind": "book", "part": "2"}),
    ({"kind": "inbook", "chapter": "1"}, {"kind": "inbook", "chapter": "2"}),
    ({"kind": "book", "titleaddon": "Lowlands"}, {"kind": "book", "titleaddon": "Uplands"}),
    ({"kind": "book", "translator": "Tam Okoro"}, {"kind": "book", "translator": "Wei Holm"}),
    ({"kind": "book", "language": "german"}, {"kind": "book", "language": "french"}),
    ({"kind": "manual", "note": "Version 2.0"}, {"kind": "manual", "note": "Version 2.1"}),
    ({"kind": "misc", "howpublished": "In Oslo"}, {"kind": "misc", "howpublished": "In Rome"}),
    ({"eprint": "1905.00001"}, {"eprint": "1905.00002"}),
    ({"title": "Counting moss with C"}, {"title": "Counting moss with C++"}),
    (PLACE, {**PLACE, "pages": "980"}),
    (DOI, {"doi": "10.5555/moss.8"}),
    ({"date": "2019-05-03"}, {"date": "2019-05-10"}),
    ({"title": "Editorial", "number": "1"}, {"title": "Editorial"}),
    ({"pages": "1--12"}, {"pages": "1--12", "journal": "arXiv preprint arXiv:1905.00001"}),
    ({"pages": "1--12"}, {"pages": "1--120", "kind": "phdthesis"}),
    ({"journal": "Nature"}, {"journal": "Neuron"}),
    ({"pages": "22--23"}, {"pages": "22--23", "author": "Okoro, Tam"}),
    (PLACE, {**PLACE, "year": "2009"}),
    (
        {"kind": "inproceedings", "year": None, "crossref": "bog2018"},
        {"kind": "inproceedings", "year": None, "crossref": "bog2019"},
    ),
    ({**CHAPTER, **DOI}, {**CHAPTER, **DOI, "title": "Ferns"}),
    ({**CHAPTER, **DOI}, {"kind": "book", **DOI, "title": "Walls"}),
    (
        {**DOI, "volume": "3", "number": "Suppl. 1"},
        {**DOI, "volume": "3", "number": "Suppl. 1", "title": "Ferns"},
    ),
]


@pytest.mark.parametrize("first, second", TWO_WORKS)
def test_different_works_are_left_alone(first, second):
    assert duplicates(pair(first, second), "--ignore", "duplicate-preprint") == []
    assert duplicates(pair(second, first), "--ignore", "duplicate-preprint") == []


def test_a_doi_is_compared_without_its_dress():
    second = {"title": "Ferns", "doi": "https://doi.org/10.5555%2FMOSS.7"}
    assert duplicates(pair(DOI, second)) == ["duplicate-doi"]
    other_book = {**CHAPTER, **DOI, "title": "Ferns", "booktitle": "Roofs", "year": "2001"}
    assert duplicates(pair({**CHAPTER, **DOI}, other_book)) == ["duplicate-doi"]


def test_a_copy_gives_one_finding_whichever_rules_are_on():
    text = entry(title=TITLE, **DOI) * 2
    (finding,) = findings(text)
    assert (finding["rule"], marked(text, finding)) == ("duplicate-key", "varga2019")
    assert (finding["related"][0]["line"], finding["related"][0]["column"]) == (1, 10)
    assert rules(text, "--ignore", "duplicate-key") == []
    assert rules(text, "--select", "duplicate-record") == []


def test_the_case_of_keys_follows_the_dialect():
    text = entry(key="moss") + entry(key="Moss", title="Ferns")
    assert duplicates(text, "--dialect", "bibtex") == ["duplicate-key"]
    assert duplicates(text, "--dialect", "biblatex") == []


def test_a_control_number_belongs_to_its_library():
    first = marc("001  17", "003  DLC")
    assert duplicates(first * 2) == ["duplicate-key"]
    assert duplicates(first + marc("001  17", "003  DE-101")) == []


def test_exactly_the_copies_are_found_among_many_works_of_one_title():
    chance = random.Random(1)
    works = [
        {"title": chance.choice([TITLE, f"{TITLE} {n}"]), "pages": str(n + 2)} for n in range(2000)
    ]
    copied = chance.sample(range(len(works)), 200)
    text = "".join(entry(key=f"k{n}", **changes) for n, changes in enumerate(works))
    text += "".join(entry(key=f"copy{n}", **works[n]) for n in copied)
    found = findings(text, "--select", "duplicate")
    assert [finding["record"] for finding in found] == [f"copy{n}" for n in copied]
    assert [finding["message"].split()[-1] for finding in found] == [f"k{n}" for n in copied]


def test_every_copy_points_at_the_first():
    found = findings((json.dumps(work()) + "\n") * 3000)
    assert [finding["related"][0]["line"] for finding in found] == [1] * 2999


def test_a_repeated_field_says_which_value_is_kept():
    text = fields("note = {One}", "NOTE = {Two}")
    assert "bibtex keeps the first, biblatex keeps the last" in findings(text)[0]["message"]
    assert fixed(text, "--unsafe") == text


def test_a_field_of_your_own_may_repeat():
    assert duplicates(fields("plainname = {Muller}", "plainname = {Mueller}")) == []


@pytest.mark.parametrize("name, second", [("plainname", "A"), ("owner", "B")])
def test_no_field_repeats_its_value_and_an_exporters_field_stands_once(name, second):
    assert duplicates(fields(f"{name} = {{A}}", f"{name} = {{{second}}}")) == ["duplicate-field"]


def test_a_subject_stands_once_but_an_isbn_for_each_medium():
    assert duplicates(json.dumps(work(subject=["Moss", "Fern", "Moss"]))) == ["duplicate-value"]
    assert duplicates(json.dumps(work(ISBN=["9780306406157"] * 2))) == []


def test_removing_a_twin_never_changes_the_first_or_the_last_value():
    chance = random.Random(2)
    lists = [[chance.choice("AB") for _ in range(chance.randint(2, 5))] for _ in range(60)]

    def bibliography(lists):
        entries = (fields(*(f"note = {{{note}}}" for note in notes)) for notes in lists)
        return "".join(text.replace("{a,", f"{{k{n},") for n, text in enumerate(entries))

    runs = [[note for n, note in enumerate(notes) if notes[n - 1:n] != [note]] for notes in lists]
    assert fixed(bibliography(lists)) == bibliography(runs)


def test_keyword_fields_are_joined():
    text = fields(*(f'keywords = "word {n}"' for n in range(20)))
    joined = ", ".join(f"word {n}" for n in range(20))
    assert fixed(text) == text
    assert fixed(text, "--unsafe") == fields(f'keywords = "{joined}"')
    unlike = fields('keywords = "moss"', "keywords = {walls}")
    assert fixed(unlike, "--unsafe") == unlike


@pytest.mark.parametrize(
    "lines, expected",
    [
        (["245  00$aMoss", "245  00$aFerns"], ["duplicate-field"]),
        (["245  00$aMoss$aFerns"], ["duplicate-field"]),
        (["650  \\0$aMosses", "650  \\0$aMosses"], ["duplicate-value"]),
        (["650  \\0$aMosses", "650  \\2$aMosses"], []),
        (["924  \\\\$bDE-25", "924  \\\\$bDE-25"], []),
        (["700  1\\$aUrban, L.", "700  1\\$aUrban, L."], []),
    ],
)
def test_marc_fields(lines, expected):
    assert duplicates(marc(*lines)) == expected


def test_line_ends_and_indentation_do_not_hide_a_twin():
    field = '<datafield tag="650" ind1=" " ind2="0">\n<subfield code="a">Mosses</subfield>\n'
    field += "</datafield>"
    twins = field + field.replace("\n", "\r\n\t")
    text = f'<record xmlns="http://www.loc.gov/MARC21/slim">{twins}</record>'
    assert duplicates(text) == ["duplicate-value"]


def test_a_subfield_is_removed_only_beside_its_twin():
    assert fixed(marc("651  \\0$aWales$aWales$xMosses")) == marc("651  \\0$aWales$xMosses")
    run_together = marc("651  \\0$aWales$xMosses$aWales$xFerns")
    assert fixed(run_together, "--unsafe") == run_together


@pytest.mark.parametrize(
    "before, after",
    [
        ("moss, walls, moss, bog, walls", "moss, walls, bog"),
        ("Moss;Old walls;Moss", "Moss;Old walls"),
        ("Moss, Walls, Moss", "Moss, Walls"),
        ("moss,walls, old,moss", "moss,walls, old"),
        ("moss; Sun; moss; walls", "moss; Sun; walls"),
        ("Botany, general,Ecology, general", None),
        ("Models, Animal, Models, Genetic, Humans, Male, Mice", None),
        ("{moss, old, wet}, {fern, old, dry}", None),
        ("moss (wet, old, green), fern (dry, old, brown)", None),
        ("Art &amp; Design; Moss &amp; Design", None),
    ],
)
def test_items_of_a_list(before, after):
    assert duplicates(entry(keywords=before)) == (["duplicate-value"] if after else [])
    assert fixed(entry(keywords=before)) == entry(keywords=before)
    assert fixed(entry(keywords=before), "--unsafe") == entry(keywords=after or before)


def test_one_long_text_in_two_fields():
    long = "Proceedings of the Ninth Meeting on Moss and Walls"
    assert duplicates(entry("inproceedings", booktitle=long, comment=long)) == ["duplicate-value"]
    assert duplicates(entry("inproceedings", title=long, booktitle=long)) == ["duplicate-value"]
    assert duplicates(entry("proceedings", title=long, booktitle=long)) == []
    assert duplicates(entry("conference", title=long, journal=long, author=None)) == []
    assert duplicates(entry(title=long, shorttitle=long)) == []


def test_authors_may_share_a_name_but_not_an_orcid():
    person = {"given": "Wei", "family": "Wang"}
    known = {**person, "ORCID": "https://orcid.org/0000-0002-1825-0097"}
    assert duplicates(json.dumps(work(author=[person, known]))) == []
    assert duplicates(json.dumps(work(author=[known, known]))) == ["duplicate-value"]


@pytest.mark.parametrize(
    "before, safe, unsafe",
    [
        ("X X", "X", "X"),
        ("X. X. X. X.", "X.", "X."),
        (r"\emph{X} \emph{X}", r"\emph{X}", r"\emph{X}"),
        ("X , 1-9 X, 1--9", "X , 1-9 X, 1--9", "X, 1--9"),
        ("[X] X", "[X] X", "[X] X"),
        ("X (X)", "X (X)", "X (X)"),
        ("X {X}", "X {X}", "X {X}"),
    ],
)
def test_doubled_text_is_cut_only_where_one_whole_copy_remains(before, safe, unsafe):
    def noted(note):
        return entry(note=note.replace("X", TITLE))

    assert duplicates(noted(before)) == ["duplicate-text"]
    assert fixed(noted(before)) == noted(safe)
    assert fixed(noted(before), "--unsafe") == noted(unsafe)


def test_a_doubled_title_needs_unsafe():
    text = entry(title="Moss on old walls Moss on old walls")
    assert (fixed(text), fixed(text, "--unsafe")) == (text, entry())


@pytest.mark.parametrize(
    "title",
    ["Walla Walla", "Here we go again, here we go again", "Москва Москва", f"{TITLE} {TITLE} II"],
)
def test_a_repeat_that_is_short_or_partial_is_left_alone(title):
    assert duplicates(entry(title=title)) == []


def test_fixes_of_any_values_settle_and_leave_the_syntax_whole():
    chance = random.Random(3)
    pieces = "1|19|2019|05|-|--|–| |,|;|/|.|?|pp. |May|O|{a}|{a,b}|{1;|(|)|\\,|&amp;".split("|")
    pieces.append(TITLE)
    names = ["pages", "month", "urldate", "keywords", "keywords", "note", "note"]

    def value():
        text = "".join(chance.choices(pieces, k=chance.randint(1, 5)))
        return text + "}" * (text.count("{") - text.count("}"))

    text = "".join(
        fields(*(f"{name} = {{{value()}}}" for name in names)).replace("{a,\n", f"{{k{n},\n", 1)
        for n in range(1500)
    )
    options = ["--no-config", "--fix", "--unsafe", "--select", "date,pages,duplicate", "-"]
    once = run(*options, text=text).stdout
    assert once != text
    assert run(*options, text=once).stdout == once
    assert rules(once, "--select", "syntax") == []


def cites(*references, **changes):
    return json.dumps(work(reference=list(references), **changes))


def test_a_key_that_many_references_share_is_reported_once():
    assert rules(cites(*[{"key": "r", "unstructured": "Moss"}] * 5)) == ["duplicate-key"]


def test_the_list_of_references_as_a_whole():
    reference = {"key": "r1", "DOI": "10.5555/moss.1"}
    assert rules(cites(reference, reference_count=2, references_count=2)) == ["reference-count"]
    assert rules(json.dumps(work(references_count=2))) == []
    assert rules(cites(reference, {"key": "r2"})) == ["reference-empty"]
    assert rules(cites({"key": "r2", "year": "2001"})) == []
    for doi in ("10.5555/MOSS.1", "10.5555/moss.7"):
        text = cites(reference, {"key": "r2", "DOI": doi})
        assert (rules(text), rules(text, "--select", "reference")) == ([], ["reference-repeated"])


@pytest.mark.parametrize("pages, expected", [("11-19", ["duplicate-record"]), ("11", [])])
def test_one_article_under_two_dois(pages, expected):
    works = (work(DOI=doi, volume="3", page=pages) for doi in ("10.5555/a", "10.5555/b"))
    assert duplicates("\n".join(map(json.dumps, works))) == expected


@pytest.mark.parametrize("dialect, expected", [("invenio", ["duplicate-record"]), ("marc21", [])])
def test_a_repository_has_one_record_for_a_work_and_a_library_several(dialect, expected):
    lines = ("1001_ $$aVarga, I.", "245__ $$aMoss on old walls", "260__ $$c2019")
    text = "".join(f"{n:09} {line}\n" for n in (1, 2) for line in (f"001__ {n}", *lines))
    assert rules(text, "--select", "duplicate", "--dialect", dialect) == expected


def test_records_that_have_run_together_lose_nothing_to_a_safe_fix():
    lines = ["TY  - JOUR", "TI  - Moss", "PY  - 2019", "KW  - walls", "TI  - Ferns"]
    kept = "".join(f"{line}\n" for line in lines)
    text = kept + "PY  - 2019\nKW  - walls\nER  - \n"
    assert fixed(text) == text
    assert fixed(text, "--unsafe") == kept + "ER  - \n"


@pytest.mark.parametrize("text", [
    fields("keywords = {moss}", "keywords = {walls}"),
    "TY  - GEN\nTI  - Moss\nKW  - moss\nKW  - moss\nER  - \n",
    entry(title=f"{TITLE}, and elsewhere", abstract=f"{TITLE}, and elsewhere"),
])
def test_a_repeat_that_is_never_cited_is_a_note(text):
    assert [found["severity"] for found in findings(text, "--select", "duplicate")] == ["note"]
