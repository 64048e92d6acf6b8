"""The JSON reader: its shapes, spans, recovery and limits."""

import json

import pytest
from harness import findings, marked, records, rules, run, work


def numbered(number, **changes):
    return work(DOI=f"10.5555/moss.{number}", title=[f"Moss survey {number}"], **changes)


WORKS = [numbered(1), numbered(2, page="45-41"), numbered(3)]
SHAPES = {
    "list": lambda works: {"message-type": "work-list", "message": {"facets": {}, "items": works}},
    "items": lambda works: {"items": works},
    "array": lambda works: works,
}


def layouts(works):
    yield "".join(json.dumps(item) + "\n" for item in works)
    for shape in SHAPES.values():
        yield json.dumps(shape(works))
        yield json.dumps(shape(works), indent=2)


def test_every_shape_gives_the_same_records():
    wrapped = [{"status": "ok", "message-type": "work", "message": item} for item in WORKS]
    joined = ["\n".join(json.dumps(item, indent=1) for item in wrapped)]
    for text in [*layouts(WORKS), *joined, "".join("\ufeff" + json.dumps(w) for w in WORKS)]:
        assert [record["id"] for record in records(text)] == [item["DOI"] for item in WORKS]
        assert [marked(text, finding) for finding in findings(text)] == ["45-41"]


def test_a_span_maps_back_through_escapes():
    text = json.dumps(work(title=["\U0001F33F é"], ISBN=["é/ ISBN 978-0-306-40615-8"]))
    text = text.replace("/", "\\/").replace("978-", "978\\u002d")
    (finding,) = findings(text, "--select", "isbn-checksum")
    assert marked(text, finding) == "978\\u002d0-306-40615-8"
    values = {field["name"]: field["value"] for field in records(text)[0]["fields"]}
    assert values["title"] == "\U0001F33F é"


@pytest.mark.parametrize(
    "sound, broken",
    [
        ('"member": "1"', '"member": "1",'),
        ('"Crossref",', '"Crossref"'),
        ('"member": "1"', '"member": one'),
        ('"member": "1"', '"member": 01'),
        ('"member": "1"', '"member" "1"'),
        ('"member": "1"', "member: 1"),
        ("Bog Letters", 'Bog "Letters" Quarterly'),
        ("Bog Letters", "Bog \\Letters"),
        ("Bog Letters", "Bog\tLetters"),
    ],
)
def test_one_mistake_is_one_finding_and_later_records_are_checked(sound, broken):
    for text in layouts(WORKS):
        found = findings(text.replace(sound, broken, 1))
        assert [(f["rule"], f["record"]) for f in found] == [
            ("syntax-error", "10.5555/moss.1"),
            ("pages-reversed", "10.5555/moss.2"),
        ]


def test_a_line_that_is_cut_short_does_not_take_in_the_next():
    first, *others = (json.dumps(item) for item in WORKS)
    for size in range(30, len(first), 7):
        found = findings("\n".join([first[:size], *others]), "--from", "crossref-json")
        assert [(f["rule"], f["line"]) for f in found] == [
            ("syntax-error", 1),
            ("pages-reversed", 2),
        ], first[:size]


def test_faults_between_records():
    first, second = (json.dumps(item) for item in WORKS[:2])
    assert rules(f"[{first}\n{second}]") == ["syntax-error", "pages-reversed"]
    assert rules(f"[{first},{second},]") == ["pages-reversed", "syntax-error"]
    assert rules(f"[{first},{second}") == ["pages-reversed", "syntax-error"]
    assert rules(f"{first}\nBad Gateway\n{second}") == ["syntax-error", "pages-reversed"]


def test_an_error_response_among_records_is_a_failure():
    result = run("-", text=json.dumps(WORKS[1]) + '\n{"status": "failed", "message": []}\n')
    assert result.returncode == 2
    assert "pages-reversed" in result.stdout and "reported an error" in result.stderr


def test_a_name_is_repeated_in_any_object():
    wide = json.dumps({f"name{i}": i for i in range(500)})[:-1] + ', "name7": 0}'
    text = json.dumps(work(extra="WIDE")).replace('"WIDE"', wide)
    (finding,) = findings(text)
    assert (finding["rule"], marked(text, finding)) == ("duplicate-field", "name7")


@pytest.mark.parametrize(
    "value, limit", [("[" * 300 + "]" * 300, "256 levels"), (f'"{"x" * (17 << 20)}"', "16 MiB")],
    ids=["nesting", "value"],
)
def test_limits(value, limit):
    result = run("-", text=json.dumps(work(abstract="HUGE")).replace('"HUGE"', value))
    assert result.returncode == 2
    assert limit in result.stderr


def test_csl_json():
    item = {"id": "varga", "type": "article-journal", "title": "Moss", "page": "45-41"}
    item |= {"container-title": "Bog Letters", "issued": {"date-parts": [[2019]]}}
    text = json.dumps([item, item | {"page": "3", "issued": {"date-parts": [["2019", 2, 30]]}}])
    assert records(text)[0]["format"] == "csl-json"
    assert rules(text) == ["pages-reversed", "duplicate-key", "date-invalid"]


def test_datacite_json():
    related = {"relatedIdentifier": "0378-5954", "relatedIdentifierType": "ISSN"}
    related["relationType"] = "IsPartOf"
    resource = {
        "doi": "10.5555/moss.7",
        "creators": [{"name": "Varga, Ilse"}],
        "titles": [{"title": "Moss cover"}],
        "publisher": "Fern Press",
        "publicationYear": 2019,
        "types": {"resourceTypeGeneral": "Dataset"},
        "relatedIdentifiers": [related, related | {"relatedIdentifierType": "Handle"}],
    }
    item = {"id": "10.5555/moss.7", "type": "dois", "attributes": resource}
    for document in [resource, item, {"data": item}, {"data": [item], "meta": {"total": 1}}]:
        assert rules(json.dumps(document)) == ["issn-checksum"]
    assert rules(json.dumps(resource | {"publisher": None}), "--ignore=issn") == ["field-missing"]


@pytest.mark.parametrize("header", ["// export\n", "HTTP/2 200\r\nvary: Accept\r\n\r\n"])
@pytest.mark.parametrize("wrap", ["%s", "[%s]"])
def test_records_below_a_header_are_checked(header, wrap):
    text = header + wrap % json.dumps(work(ISSN=["0378-5954"]))
    assert rules(text) == ["syntax-error", "issn-checksum"]


@pytest.mark.parametrize(
    "old, new", [('"DOI": ', '"DOI": ['), ('"date-parts": [', '"date-parts": ')]
)
def test_a_bracket_too_many_or_too_few_is_one_finding(old, new):
    assert rules(json.dumps(work(), indent=2).replace(old, new)) == ["syntax-error"]
