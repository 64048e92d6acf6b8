"""What a rule pack can see, and what is said of rules that check nothing."""

import json

import pytest
from harness import FIXTURES, entry, marked, records, run, work

DEPOSIT = (FIXTURES / "deposits/clean.xml").read_text()
ORCID = "https://orcid.org/0000-0002-2225-3987"


@pytest.fixture
def check(tmp_path):
    def with_rule(text, top=None, **rule):
        pack = {"rules": [{"id": "house-rule", "severity": "error"} | rule]} | (top or {})
        (tmp_path / "pack.json").write_text(json.dumps(pack))
        options = ["--no-config", "--rules=pack.json", "--select=house", "--format=jsonl", "-"]
        result = run(*options, text=text, cwd=tmp_path)
        result.marked = [marked(text, json.loads(line)) for line in result.stdout.splitlines()]
        return result

    return with_rule


def datacite(*creators):
    fields = {"doi": "10.5555/a", "titles": [{"title": "Moss"}], "publicationYear": 2019}
    return json.dumps(fields | {"creators": creators})


VARGA = {"family": "Varga"}
WITH_ORCID = {"nameIdentifiers": [{"nameIdentifier": ORCID, "nameIdentifierScheme": "ORCID"}]}


@pytest.mark.parametrize(
    "text",
    [
        DEPOSIT.replace("<ORCID>https://orcid.org/0000-0003-0614-7225</ORCID>", ""),
        json.dumps(
            work(
                author=[VARGA, {"family": "Okoro", "ORCID": ORCID}, {"name": "Fern Society"}],
                editor=[{"family": "Berg"}],
            )
        ),
        datacite(
            {"name": "Varga"},
            {"name": "Okoro"} | WITH_ORCID,
            {"name": "Fern Society", "nameType": "Organizational"},
        ),
    ],
)
def test_every_author_has_an_orcid(check, text):
    result = check(text, kind="present", role="orcid", each="author")
    assert result.marked == ["Varga"] and r"author \"Varga\" has no orcid" in result.stdout


def test_each_may_name_any_group(check):
    text = json.dumps(work(funder=[{"name": "Fen Fund", "award": ["7"]}, {"name": "Bog Fund"}]))
    result = check(text, kind="present", field="funder.award", each="funder")
    assert result.marked == ['{"name": "Bog Fund"}']


def test_a_pack_sees_the_head_of_a_deposit_as_the_dump_does(check):
    (record,) = records(DEPOSIT)
    head = {field["name"]: field["value"] for field in record["parents"][-1]["fields"]}
    assert head["depositor.email_address"] == "meta@fernpress.org"
    assert [parent["type"] for parent in record["parents"]][:2] == [
        "journal_issue",
        "journal_metadata",
    ]
    result = check(DEPOSIT, kind="require", field="depositor.email_address", pattern="^desk@")
    assert result.marked == ["meta@fernpress.org"]
    for parent in record["parents"]:
        names = [field["name"] for field in parent["fields"]]
        assert all(check(DEPOSIT, kind="present", field=name).returncode == 0 for name in names)


@pytest.mark.parametrize(
    "text, rule, complaint",
    [
        (entry(), {"field": "titel"}, 'field "titel"; did you mean "title"?'),
        (entry(), {"field": "qqqzzz"}, 'field "qqqzzz"'),
        (entry(), {"field": ["doi", "titel"]}, 'field "titel"'),
        (entry(), {"field": "doi", "types": ["artcle"]}, 'type "artcle"; did you mean "article"?'),
        (entry(), {"field": "doi", "types": "qqqzzz"}, 'type "qqqzzz"'),
        (json.dumps(work()), {"field": "author.famly"}, 'did you mean "family"?'),
    ],
)
def test_a_name_that_no_format_has_is_refused(check, text, rule, complaint):
    result = check(text, kind="require", pattern=".", **rule)
    assert result.returncode == 2
    assert complaint in result.stderr and "pack.json:1:12: " in result.stderr


@pytest.mark.parametrize(
    "text, top, rule, is_idle",
    [
        (entry(qqqzzz="7"), {}, {"field": "qqqzzz"}, False),
        (entry(), {"fields": "titel"}, {"field": "titel"}, True),
        (entry(), {"types": "artcle"}, {"field": "year", "types": "artcle"}, True),
        (entry(), {}, {"field": "qqqzzz", "kind": "forbid"}, True),
        (entry(), {}, {"field": "949$q"}, True),
        (entry(), {}, {"field": "year", "types": "book"}, True),
        (entry(), {}, {"field": "titel", "formats": "ris"}, True),
        (json.dumps(work()), {}, {"field": "qqqzzz"}, True),
    ],
)
def test_a_name_that_may_be_real_passes_and_an_idle_rule_is_named(check, text, top, rule, is_idle):
    result = check(text, top, **{"kind": "require", "pattern": "."} | rule)
    assert result.returncode == 0
    assert ("never applied: house-rule" in result.stderr) == is_idle
