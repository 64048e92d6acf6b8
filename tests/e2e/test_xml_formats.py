"""The XML formats: what is recognised, where records are, and validation against a schema."""

import re

import pytest
from harness import FIXTURES, findings, marked, records, rules, run

SAMPLES = {path.stem: path.read_text("utf-8") for path in (FIXTURES / "xml").glob("*.xml")}


def oai(*payloads, header="<header>"):
    items = "".join(
        f"<record>{header}<identifier>oai:bog:{number}</identifier></header>"
        f"<metadata>{payload}</metadata></record>"
        for number, payload in enumerate(payloads)
    )
    return f"<OAI-PMH><request/><ListRecords>{items}</ListRecords></OAI-PMH>"


def sru(payload):
    return (
        '<s:searchRetrieveResponse xmlns:s="http://www.loc.gov/zing/srw/"><s:records><s:record>'
        f"<s:recordData>{payload}</s:recordData></s:record></s:records></s:searchRetrieveResponse>"
    )


def prefixed(text):
    return re.sub(r"<(/?)(?=\w)", r"<\1p:", text).replace(">", ' xmlns:p="urn:p">', 1)


def deposit(body):
    return f"<doi_batch><body>{body}</body></doi_batch>"


def registered(number):
    return f"<doi_data><doi>10.5555/{number}</doi></doi_data>"


@pytest.mark.parametrize("name", sorted(SAMPLES))
@pytest.mark.parametrize("change", [oai, sru, prefixed, lambda text: text.replace("\n", "\r")])
def test_envelopes_prefixes_and_line_ends_change_nothing(name, change):
    text = SAMPLES[name]
    assert {record["format"] for record in records(change(text))} == {name}
    assert rules(change(text)) == rules(text) != []


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_deleted_records_are_no_records(name):
    deleted = oai(SAMPLES[name], header='<header status="deleted">')
    result = run("--no-config", "-", text=deleted)
    assert result.returncode == 0 and " 0 records" in result.stderr


@pytest.mark.parametrize(
    "text, reason",
    [
        ('<OAI-PMH><request>x</request><error code="badVerb"/></OAI-PMH>', "error response"),
        ("<searchRetrieveResponse><diagnostic></diagnostic>", "error response"),
        ("<eFetchResult><ERROR>Empty id list</ERROR></eFetchResult>", "error response"),
        ('<crossref_result><query status="unresolved"/></crossref_result>', "found nothing"),
        ("<searchRetrieveResponse><numberOfRecords>0</numberOfRecords>", "found nothing"),
        ('<collection xmlns="http://www.loc.gov/MARC21/slim"/>', "no records"),
        (sru("&lt;record/&gt;"), "recordPacking=xml"),
    ],
)
def test_refusals(text, reason):
    result = run("--no-config", "-", text=text)
    assert result.returncode == 2
    assert reason in result.stderr


def test_front_matter_alone():
    front = re.search("<front>.*</front>", SAMPLES["jats"], re.S)[0]
    assert rules(front) == ["issn-checksum", "date-order", "doi-syntax"]


def test_a_jats_reference_has_the_key_of_its_ref():
    twice = SAMPLES["jats"].replace('"r2"', '"r1"')
    [finding] = findings(twice, "--select", "duplicate")
    assert (finding["rule"], marked(twice, finding)) == ("duplicate-key", "r1")
    two_in_one = SAMPLES["jats"].replace('</ref>\n        <ref id="r2">', "")
    assert two_in_one != SAMPLES["jats"]
    assert rules(two_in_one, "--select", "duplicate") == []


def test_a_conference_that_ends_before_it_starts():
    days = 'start_year="2019" start_month="5" start_day="9" end_year="2019" end_month="5"'
    event = f'<event_metadata><conference_date {days} end_day="3"/></event_metadata>'
    text = f"<doi_batch><body><conference>{event}</conference></body></doi_batch>"
    assert rules(text) == ["date-order"]
    assert rules(text.replace('"3"', '"12"')) == []


def test_other_xml_is_passed_over(tmp_path):
    others = [
        "<project><build><resources><resource></resource></resources></build></project>",
        "<svg><metadata><dc:title>Moss</dc:title></metadata></svg>",
        "<!DOCTYPE html><html><article><h1>Moss & walls</h1></article>",
        "<article><title>DocBook</title></article>",
        f"<!-- <a> --><xsl:stylesheet>{SAMPLES['crossref-xml']}</xsl:stylesheet>",
    ]
    for number, text in enumerate([*others, SAMPLES["jats"]]):
        (tmp_path / f"{number}.xml").write_text(text, encoding="utf-8")
    result = run("--no-config", "--dump", tmp_path)
    assert (result.returncode, result.stdout.count("\n")) == (0, 1)


@pytest.mark.parametrize("chapters", [0, 2])
def test_a_book_is_a_work_unless_it_has_chapters(chapters):
    items = "".join(f"<content_item>{registered(n)}</content_item>" for n in range(chapters))
    text = deposit(f"<book><book_metadata>{registered('book')}</book_metadata>{items}</book>")
    assert f" {chapters or 1} record" in run("--no-config", "-", text=text).stderr


def test_a_parent_is_checked_once_however_many_batches_follow():
    articles = "".join(
        f"<journal_article><titles><title>{n}</title></titles>{registered(n)}</journal_article>"
        for n in range(5000)
    )
    journal = "<journal_metadata><issn>0317-8472</issn></journal_metadata>"
    text = deposit(f"<journal>{journal}{articles}</journal>")
    assert rules(text, "--jobs", "2") == ["issn-checksum"]


SCHEMA = """<schema xmlns="http://www.w3.org/2001/XMLSchema">{}
<element name="set"><complexType><sequence>
  <element name="dc" maxOccurs="unbounded"><complexType><sequence>
    <element name="title" type="string"/><element name="date" type="gYear"/>
  </sequence></complexType></element>
  <element name="end"/>
</sequence></complexType></element></schema>"""


def test_violations_stand_at_their_elements(tmp_path):
    (tmp_path / "set.xsd").write_text(SCHEMA.format(""))
    good = "<dc><title>Moss</title><date>2019</date></dc>"
    bad = good.replace("2019", "soon") + "<dc><title>Moss</title></dc>"
    text = f"<set>{(good * 2000 + bad) * 3}</set>"
    found = findings(text, "--schema", tmp_path / "set.xsd", "--select", "schema")
    assert [marked(text, finding) for finding in found] == ["<date>", "<dc>"] * 3 + ["</set>"]


def test_an_import_comes_from_a_catalogue_or_not_at_all(tmp_path):
    address = "http://example.invalid/more.xsd"
    importing = f'<import namespace="urn:more" schemaLocation="{address}"/>'
    (tmp_path / "set.xsd").write_text(SCHEMA.format(importing))
    (tmp_path / "more.xsd").write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:more"/>'
    )
    (tmp_path / "map.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">'
        f'<uri name="{address}" uri="more.xsd"/></catalog>'
    )
    text = "<set><dc><title>Moss</title><date>2019</date></dc><end/></set>"
    arguments = ["--no-config", "--schema", "set.xsd", "-"]
    refused = run(*arguments, text=text, cwd=tmp_path)
    assert refused.returncode == 2
    assert address in refused.stderr and "XML_CATALOG_FILES" in refused.stderr
    mapped = run(*arguments, text=text, cwd=tmp_path, env={"XML_CATALOG_FILES": "map.xml"})
    assert mapped.returncode == 0, mapped.stderr
    (tmp_path / "map.xml").rename(tmp_path / "catalog.xml")
    beside = run(*arguments, text=text, cwd=tmp_path)
    assert beside.returncode == 0, beside.stderr
