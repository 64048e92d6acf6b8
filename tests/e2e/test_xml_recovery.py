"""After a fault, every XML format is read on from its next record."""

import random
import re

import pytest

from harness import findings, marked, run

WRONG_ISBN = "9780306406158"
OAI = "<record><header><identifier>oai:%d</identifier></header><metadata>{}</metadata></record>"
MARC = (
    '<{0}record><{0}controlfield tag="001">%d</{0}controlfield>'
    '<{0}datafield tag="245" ind1="0" ind2="0">'
    '<{0}subfield code="a">%s</{0}subfield></{0}datafield>'
    '<{0}datafield tag="020" ind1=" " ind2=" "><{0}subfield code="a">ISBN</{0}subfield>'
    "</{0}datafield></{0}record>"
)

# What stands around the records, and a record with its number and title to be filled in.
FORMATS = {
    "marcxml": ("<collection>{}</collection>", MARC.format("")),
    "prefixed": ('<m:collection xmlns:m="urn:m">{}</m:collection>', MARC.format("m:")),
    "harvested": (
        "<OAI-PMH><ListRecords>{}</ListRecords></OAI-PMH>",
        OAI.replace("%d", "1").format(MARC.format("")),
    ),
    "oai-dc": (
        "<OAI-PMH><ListRecords>{}</ListRecords></OAI-PMH>",
        OAI.format("<dc><title>%s</title><identifier>urn:isbn:ISBN</identifier></dc>"),
    ),
    "crossref": (
        "<doi_batch><head><registrant>Fern</registrant></head><body>{}</body></doi_batch>",
        "<book><book_metadata><doi_data><doi>10.5555/%d</doi></doi_data>"
        "<titles><title>%s</title></titles><isbn>ISBN</isbn></book_metadata></book>",
    ),
    "endnote": (
        "<xml><records>{}</records></xml>",
        "<record><rec-number>%d</rec-number><titles><title>%s</title></titles>"
        "<isbn>ISBN</isbn></record>",
    ),
    "jats": (
        "<ref-list>{}</ref-list>",
        '<ref id="r%d"><element-citation><source>%s</source>'
        '<isbn>ISBN</isbn></element-citation></ref>',
    ),
}
FAULTS = ["A & B", "R&D", "a < b", "<i>a", "a</i>", "<i a=b>a</i>", "a\x1b", "&moss;", "<![CDATA[a"]
SELECT = ("--select", "syntax,isbn-checksum")


def records_of(name, titles):
    return [FORMATS[name][1].replace("ISBN", WRONG_ISBN) % item for item in enumerate(titles)]


def around(name, records):
    """The records stand on lines 2 and up."""
    return FORMATS[name][0].format("\n" + "\n".join(records) + "\n")


def lines_of(text, rule):
    return [finding["line"] for finding in findings(text, *SELECT) if finding["rule"] == rule]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", FORMATS)
def test_a_fault_costs_only_its_record(name, fault):
    text = around(name, records_of(name, [fault, "Moss", "Fern", fault, "Fen"]))
    found = [(finding["line"], finding["rule"][:4]) for finding in findings(text, *SELECT)]
    assert found == [(2, "synt"), (3, "isbn"), (4, "isbn"), (5, "synt"), (6, "isbn")]


@pytest.mark.parametrize("name", ["marcxml", "oai-dc"])
def test_faults_all_over_a_long_file(name):
    chance = random.Random(4)
    titles = [chance.choice(FAULTS[:-1]) if chance.random() < 0.3 else "Moss" for _ in range(1500)]
    titles[700] = "A & " + "é" * 300_000
    found = findings(around(name, records_of(name, titles)), "--select", "syntax,isbn,encoding")
    assert [(finding["line"] - 2, finding["rule"]) for finding in found] == [
        (number, "isbn-checksum" if title == "Moss" else "syntax-error")
        for number, title in enumerate(titles)
    ]


@pytest.mark.parametrize("name", ["marcxml", "harvested", "oai-dc", "endnote"])
def test_a_lost_end_tag_is_reported_at_its_record(name):
    records = records_of(name, ["Moss"] * 4)
    records[1] = records[1].removesuffix("</record>")
    text = around(name, records)
    [fault] = [finding for finding in findings(text, *SELECT) if finding["rule"] == "syntax-error"]
    assert (fault["line"], marked(text, fault)) == (3, "<record>")
    assert lines_of(text, "isbn-checksum") == [2, 3, 4, 5]


@pytest.mark.parametrize(
    "between",
    ["A & B", "</moss>", "<note a=b>x</note>", "<note a=b/>", "<!-- a -- b -->", "<a>&</a>"]
)
def test_a_fault_between_records_costs_none(between):
    first, second = records_of("marcxml", ["Moss", "Fern"])
    text = around("marcxml", [first, between, second])
    assert (lines_of(text, "syntax-error"), lines_of(text, "isbn-checksum")) == ([3], [2, 4])


def test_a_fault_in_the_head_of_a_deposit():
    text = around("crossref", records_of("crossref", ["Moss"])).replace("Fern", "Fern & Sons")
    assert (lines_of(text, "syntax-error"), lines_of(text, "isbn-checksum")) == ([1], [2])


@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0"?>'])
def test_joined_documents_are_all_read(declaration):
    text = (declaration + around("marcxml", records_of("marcxml", ["Moss"])) + "\n") * 3
    assert (lines_of(text, "syntax-error"), lines_of(text, "isbn-checksum")) == ([4], [2, 5, 8])


def test_a_skipped_record_does_not_pass():
    text = around("marcxml", records_of("marcxml", ["Moss", "A & B", "Fern"]))
    result = run("--no-config", "--select", "doi", "-", text=text)
    assert result.returncode == 2 and "line 3 could not be read" in result.stderr


def test_random_damage_never_passes_with_a_record_unread():
    chance = random.Random(7)
    whole = around("harvested", records_of("harvested", ["Moss"] * 6))
    tags = list(re.finditer("<[^>]*>", whole))
    for tag in chance.sample(tags, 40):
        text = whole[:tag.start() + chance.choice([0, 3])] + whole[tag.end():]
        result = run("--no-config", "--from", "marcxml", *SELECT, "-", text=text)
        assert "syntax-error" in result.stdout, text
        assert result.stdout.count("[isbn-checksum]") >= 4 or tag.start() < 22, text


@pytest.mark.parametrize("short_of_the_cut", [5, 8, 12])
def test_a_faulty_tag_at_the_end_of_a_batch_is_marked_whole(short_of_the_cut):
    text = around("marcxml", records_of("marcxml", ["Moss", "PAD</b>" + "fern " * 9, "Fern"]))
    text = text.replace("PAD", "x" * ((128 << 10) - short_of_the_cut - text.index("PAD")))
    [fault] = findings(text, "--select", "syntax-error")
    assert (marked(text, fault), fault["end_column"] - fault["column"]) == ("</b>", 4)


@pytest.mark.parametrize("tag", ["<note", "</record", "</", '<note a="b', '<note a="b>c'])
def test_a_tag_that_is_not_closed_is_marked_and_not_the_next(tag):
    first, second = records_of("marcxml", ["Moss", "Fern"])
    text = around("marcxml", [first.replace("</record>", tag), second])
    [fault] = findings(text, "--select", "syntax-error")
    assert marked(text, fault) == tag.split()[0] and "does not end" in fault["message"]
    assert 3 in lines_of(text, "isbn-checksum")


def test_text_before_a_long_indented_record_is_marked_whole():
    text = "Notice\n  " + records_of("marcxml", ["fern " * 30000])[0]
    [fault] = findings(text, "--select", "syntax-error")
    assert (fault["end_line"], fault["end_column"]) == (2, 3)
