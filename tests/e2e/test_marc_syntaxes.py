"""What is particular to each serialisation of MARC."""

import json
import subprocess
import unicodedata

import pytest
from harness import findings, marked, records, rules, run
from marc_records import LEADER, aleph, book, invenio, iso2709, keyed_json, mrk

MARC8_LEADER = LEADER.replace("nam a", "nam  ")
FAULTY = book(("020", "  ", "$a9780306406158"), number="43", title="Ferns.")
SOUND = iso2709(book())


def title_of(text, *options):
    (record,) = records(text, *options)
    return next(field["value"] for field in record["fields"] if field["role"] == "title")


def places(text):
    return [(found["rule"], found["line"]) for found in findings(text)]


DAMAGE = {
    "length too great": b"00999" + SOUND[5:],
    "length too small": b"00050" + SOUND[5:],
    "length not a number": b"     " + SOUND[5:],
    "base address": SOUND[:12] + b"00042" + SOUND[17:],
    "directory entry": SOUND[:27] + b"0009" + SOUND[31:],
    "directory size": SOUND[:30] + SOUND[31:],
    "byte lost in a field": SOUND.replace(b"Moss", b"Mos"),
    "no terminator": SOUND[:-1],
    "cut in the leader": SOUND[:10],
    "cut in the directory": SOUND[:40],
    "cut in a field": SOUND[:-20],
    "no indicators": iso2709(book(("500", "", "$aA note."))),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_record_is_one_finding_and_reading_resumes(damage):
    first = iso2709(book(number="41", title="Lichen."))
    assert places(first + DAMAGE[damage]) == [("marc-structure", 2)]
    assert places(first + DAMAGE[damage] + iso2709(FAULTY)) == [
        ("marc-structure", 2),
        ("isbn-checksum", 3),
    ]


def test_terminator_inside_a_field_does_not_split_the_record():
    text = SOUND.replace(b"Moss", b"Mo\x1ds") + iso2709(FAULTY)
    assert places(text) == [("text-invisible", 1), ("isbn-checksum", 2)]


def test_wrong_lengths_lose_no_field():
    assert rules(iso2709(FAULTY).replace(b"Varga", b"Varg")) == ["marc-structure", "isbn-checksum"]


@pytest.mark.parametrize("padding", [b"\n", b"\r\n", b"\0\0", b"\x1a"])
def test_padding_between_records(padding):
    (found,) = findings(SOUND + padding + iso2709(FAULTY) + padding)
    assert (found["line"], found["column"]) == (2, iso2709(FAULTY).index(b"978") + 1)


@pytest.mark.parametrize("title", ["Mössé på Łódź", "Мох на стенах", "H₂O and α", "苔 moss"])
def test_marc8_as_yaz_writes_it(title, tmp_path):
    title = unicodedata.normalize("NFD", title)
    (tmp_path / "in.mrc").write_bytes(iso2709(book(title=title)))
    command = ["yaz-marcdump", "-f", "utf8", "-t", "marc8", "-l", "9=32", "-o", "marc"]
    coded = subprocess.check_output([*command, tmp_path / "in.mrc"])
    assert title.encode() not in coded
    assert (title_of(coded), rules(coded)) == (title, [])


def test_span_after_marc8_accent():
    note = ("500", "  ", "$aR\udce2esum\udce2e, ISBN 0306406153")
    text = iso2709(book(note, leader=MARC8_LEADER))
    assert [marked(text, found) for found in findings(text)] == ["0306406153"]


def test_encoding_flag_that_the_bytes_contradict():
    said_marc8 = iso2709(book(leader=MARC8_LEADER, title="Möss."))
    assert (rules(said_marc8), title_of(said_marc8)) == (["marc-structure"], "Möss.")
    assert rules(iso2709(book(title="M\udce8oss \udce2e."))) == ["marc-structure"]


def test_named_encoding_overrides_the_leader():
    text = iso2709(book(title="M\udcf6ss."))
    assert title_of(text, "--encoding", "latin1") == "Möss."
    assert rules(text, "--encoding", "latin1") == []


@pytest.mark.parametrize(
    "written, value",
    [
        ("{dollar}5 {lcub}x{rcub}", "$5 {x}"),
        ("Caf{acute}e {Lstrok}{acute}od{acute}z", "Cafe\u0301 Ło\u0301dz\u0301"),
        ("Vi{dotb}{circ}et {acute}{aelig}", "Vie\u0323\u0302t æ\u0301"),
        ("{unknown} {", "{unknown} {"),
        ("Moss on\n old walls", "Moss on old walls"),
    ],
)
def test_mrk_values(written, value):
    assert title_of(mrk(book(title=written))) == value


def test_mrk_records_without_leaders():
    assert [record["id"] for record in records(mrk(book()[1:], FAULTY[1:]))] == ["42", "43"]


@pytest.mark.parametrize("value", ["$$\\sigma$$ in moss", "Moss for 5$", "$$E=mc^2$$ in moss"])
def test_dollars_that_are_no_invenio_delimiter(value):
    assert title_of(f"000000001 245__ $$a{value}$$bA study\n") == value


def test_record_written_twice_under_one_number():
    assert rules(invenio(book()[1:]) * 2, "--ignore", "duplicate-record") == ["duplicate-key"]


@pytest.mark.parametrize(
    "write, good, bad",
    [
        (invenio, "000000001 260__ ", "260__ "),
        (invenio, "260__ $$a", "260__ "),
        (aleph, "260   L", "260  L"),
        (mrk, "=260  \\\\", "=260  "),
        (mrk, "=260  ", "=26  "),
    ],
)
def test_broken_line_is_one_finding(write, good, bad):
    text = write(book(), FAULTY).replace(good, bad, 1)
    assert places(text) == [("syntax-error", 6), ("isbn-checksum", text.count("\n"))]


@pytest.mark.parametrize("write, tag", [(invenio, " 260"), (mrk, "260 ")])
def test_no_break_space_beside_a_tag_is_named(write, tag):
    [finding] = findings(write(book()).replace(tag, tag.replace(" ", "\u00a0")))
    assert "no-break space" in finding["message"]


def test_broken_tag_is_not_also_a_missing_field():
    assert rules(SOUND.replace(b"245", b"2 4")) == ["marc-structure"]


@pytest.mark.parametrize("write", [invenio, aleph, mrk])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", " \t \n"),
        lambda text: "Exported by Fern Library\n\n" + text + "\n\n\x1a",
    ],
)
def test_as_people_save_it(write, save):
    assert rules(save(write(book(), FAULTY))) == ["isbn-checksum"]


@pytest.mark.parametrize("write", [invenio, aleph, mrk, keyed_json])
def test_fixes_change_nothing_else(write):
    subject = ("650", " 0", "$aMosses.")
    faulty = book(("024", "7 ", "$adoi:10.5555/moss$2doi"), subject, subject)
    mended = book(("024", "7 ", "$a10.5555/moss$2doi"), subject)
    options = ["--no-config", "--pedantic", "--fix", "--unsafe"]
    assert run(*options, "-", text=write(faulty)).stdout == write(mended)


@pytest.mark.parametrize("wrap", [lambda all: all, lambda all: {"records": all}])
def test_json_collections(wrap):
    both = [json.loads(keyed_json(record)) for record in (book(), FAULTY)]
    assert rules(json.dumps(wrap(both), indent=2)) == ["isbn-checksum"]


@pytest.mark.parametrize("item", ["7", "{}", "[]", '{"500": {"subfields": [7]}}', '{"003": []}'])
def test_json_item_that_is_no_field(item):
    text = keyed_json(FAULTY).replace('{"245"', item + ', {"245"')
    assert rules(text) == ["marc-structure", "isbn-checksum"]


def test_json_with_unquoted_names():
    assert rules(f'{{\n  leader : "{LEADER}",\n  datafield : []\n}}\n') == ["syntax-error"]
