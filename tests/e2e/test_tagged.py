"""RIS, MEDLINE and EndNote's tagged text."""

from textwrap import indent

import pytest
from harness import findings, marked, records, rules, run

RIS = """\
TY  - JOUR
AU  - Varga, Ilse
TI  - Moss on old walls {n}
T2  - Bog Letters
PY  - 2019/05//
SP  - {pages}
EP  -
SN  - 12345679 (ISSN)
ER  -

"""
MEDLINE = """\
PMID- 3100{n}
IS  - 1234-5679 (Print)
IS  - 1234-5679 (Linking)
DP  - 2019 May-Jun
TI  - Moss on old
      walls {n}
PG  - {pages}
FAU - Varga, Ilse
AU  - Varga I
JT  - Bog letters

"""
ENW = """\
%0 Journal Article
%A Varga, Ilse
%T Moss on old walls {n}
%J Bog Letters
%P {pages}
%D 2019

"""
TEMPLATES = {"ris": RIS, "medline": MEDLINE, "enw": ENW}


def export(template, *pages):
    return "".join(template.format(n=n, pages=each) for n, each in enumerate(pages, 1))


def ris(*lines):
    return export(RIS, "11-19").replace("ER  -", "\n".join([*lines, "ER  -"]))


def values(text, role):
    return [field["value"] for field in records(text)[0]["fields"] if field["role"] == role]


def spans(text, *options):
    return [(found["rule"], marked(text, found)) for found in findings(text, *options)]


@pytest.fixture(params=TEMPLATES)
def form(request):
    return request.param


def test_recognised_and_read(form):
    text = export(TEMPLATES[form], "11-19", "39-21")
    assert [record["format"] for record in records(text)] == [form, form]
    assert values(text, "title") == ["Moss on old walls 1"]
    assert spans(text) == [("pages-reversed", "39-21")]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n\n", "\n\n\ufeff"),
        lambda text: text.replace("\n\n", "\n\nRecord 2 of 2\n"),
        lambda text: text.replace("  - ", " - "),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text.encode("utf-16"),
        lambda text: "Provider: Fern Press\nContent: text/plain\n\n" + text,
    ],
)
def test_as_people_save_it(form, save):
    text = save(export(TEMPLATES[form], "11-19", "39-21"))
    assert (rules(text), len(records(text))) == (["pages-reversed"], 2)


def test_many_batches(form):
    text = export(TEMPLATES[form], *["39-21"] * 3000)
    found = spans(text, "--select", "pages,syntax,duplicate-field", "--jobs", "2")
    assert found == [("pages-reversed", "39-21")] * 3000


def test_further_lines_continue_a_text_or_a_list():
    text = ris("AB  - Moss\nUS - based\n\n  grows.", "KW  - moss\nwalls")
    assert values(text, "abstract") == ["Moss US - based grows."]
    assert values(text, "keywords") == ["moss", "walls"]


def test_span_on_a_further_line():
    text = ris("N1  - Also in print,\r\n   ISBN 0306406153")
    assert spans(text) == [("isbn-checksum", "0306406153")]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_file_with_no_end_tags_is_faulted_once(mark):
    text = mark + export(RIS, *["11-19"] * 3000, "39-21").replace("ER  -\n", "")
    assert rules(text, "--ignore", "duplicate") == ["syntax-error", "pages-reversed"]
    assert len(records(text)) == 3001


def test_only_record_is_cut_off():
    assert spans("TY  - JOUR\nAU  - Varga, Il") == [("syntax-error", "AU  - Varga, Il")]


@pytest.mark.parametrize("margin", ["    ", "\t"])
@pytest.mark.parametrize("template", [RIS, ENW], ids=["ris", "enw"])
def test_indented_as_a_whole(template, margin):
    text = indent(export(template, "11-19", "39-21").replace("\n\n", "\n\nNext\n"), margin)
    assert (spans(text), len(records(text))) == ([("pages-reversed", "39-21")], 2)


def test_indented_line_is_removed_whole():
    text = indent(ris("TI  - Moss on old walls 1"), "  ")
    assert spans(text) == [("duplicate-field", "TI")]
    assert run("--no-config", "--fix", "-", text=text).stdout == indent(ris(), "  ")


def test_repeated_keyword_and_resolver_are_mended():
    text = ris("KW  - moss", "KW  - moss", "DO  - https://doi.org/10.5555/a")
    assert rules(text) == ["doi-not-bare"]
    mended = ris("KW  - moss", "DO  - 10.5555/a")
    assert run("--no-config", "--fix", "--select=duplicate,doi", "-", text=text).stdout == mended


def test_medline_qualifier_says_what_a_value_is():
    text = export(MEDLINE.replace("JT ", "AID - S1 2 [pii]\nAID - 10.5555/a [doi]\nJT "), "1", "2")
    assert spans(text) == [("duplicate-doi", "10.5555/a")]


@pytest.mark.parametrize("start", ["PMC - PMC70{n}\nPMID- 3100{n}", "OWN - ERIC"])
def test_medline_from_other_databases(start):
    text = export(MEDLINE.replace("PMID- 3100{n}", start), "11-19", "39-21")
    assert (spans(text), len(records(text))) == ([("pages-reversed", "39-21")], 2)


def test_one_end_tag_missing():
    text = export(RIS, "11-19", "39-21").replace("ER  -\n", "", 1)
    assert spans(text) == [("syntax-error", "SN  - 12345679 (ISSN)"), ("pages-reversed", "39-21")]


def test_start_tag_missing_or_late():
    first, second = RIS.format(n=1, pages="1"), RIS.format(n=2, pages="2")
    assert spans(first + second.replace("TY  - JOUR\n", "")) == [
        ("syntax-error", "AU  - Varga, Ilse")
    ]
    late = first + "DB  - Ferns\n" + second
    assert (rules(late), len(records(late))) == ([], 2)


def test_files_joined_without_a_line_end():
    text = export(RIS, "11-19", "39-21").replace("ER  -\n\n", "ER  - ")
    assert (rules(text), len(records(text))) == (["pages-reversed"], 2)


@pytest.mark.parametrize("label", ["TI\u00a0\u00a0-\u00a0", "TI  \u2013 ", "TY \u00a0- "])
def test_tag_pasted_from_a_web_page(label):
    text = ris().replace(f"{label[:2]}  - ", label)
    assert spans(text) == [("syntax-error", label)]
    assert run("--no-config", "--fix", "-", text=text).stdout == ris()


def test_medline_line_without_tag_or_indent():
    text = export(MEDLINE, "11-19").replace("      walls", "walls")
    assert spans(text) == [("syntax-error", "walls 1")]


def test_fixes_change_nothing_else():
    faulty = ris("SP  - 11-19", "N1  - A note on\n  MÃ¶ss").replace("\n", "\r\n")
    mended = ris("N1  - A note on\n  Möss").replace("\n", "\r\n")
    assert run("--no-config", "--fix", "--unsafe", "-", text=faulty).stdout == mended


def test_files_that_quote_records_are_passed_over(tmp_path):
    record = export(RIS, "39-21")
    (tmp_path / "README.md").write_text(f"An example:\n\n{record}")
    (tmp_path / "notes.txt").write_text(f"An example:\n```\n{record}```\n")
    (tmp_path / "sample.py").write_text(f'RECORD = """\n{record}"""\n')
    (tmp_path / "paper.tex").write_text("%0 Draft\n%T odo\n\\documentclass{article}\n")
    (tmp_path / "table.txt").write_text("000000001 001   17\t4\n12 apples\n")
    (tmp_path / "export.txt").write_text(f"Provider: Fern Press\n\n{record}")
    result = run("--no-config", "--format", "text", cwd=tmp_path)
    assert [line.split(":")[0] for line in result.stdout.splitlines()] == ["export.txt"]


def test_cutting_anywhere_crashes_nothing(form, tmp_path):
    data = export(TEMPLATES[form], "39-21").encode()
    for size in range(len(data)):
        (tmp_path / f"{size:04}").write_bytes(data + data[:size])
    result = run("--no-config", "--from", form, "--pedantic", *sorted(tmp_path.iterdir()))
    assert result.returncode == 1, result.stderr
