"""A run never passes what it did not read."""

import gzip
import json

import pytest
from harness import entry, run, work
from marc_records import book, iso2709, mrk

RIS = "TY  - JOUR\nAU  - Varga, Ilse\nTI  - Moss on walls\nJO  - Bog Letters\nPY  - 2019\nER  - \n"
MARC = '<collection xmlns="http://www.loc.gov/MARC21/slim">%s</collection>\n'
RECORD = ('\n<record><datafield tag="245" ind1="0" ind2="0"><subfield code="a">%s</subfield>'
          "</datafield></record>\n")
OTHER = json.dumps(work(DOI="10.5555/fern.1", title=["Ferns of the north"]))
LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
PAGE = "<!DOCTYPE html>\n<html><style>@media print {}</style><h1>502 Bad Gateway</h1></html>\n"
CONFLICT = "<<<<<<< HEAD\n%s=======\n%s>>>>>>> theirs\n"


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


BROKEN = {
    "ampersand.xml": MARC % (RECORD % "Moss & lichen" + RECORD % "Ferns"),
    "cut.xml": (MARC % (RECORD % "Moss" + RECORD % "Ferns"))[:-40],
    "cut.jsonl": json.dumps(work()) + "\n" + OTHER[:70],
    "middle.jsonl": OTHER[:70] + "\n" + json.dumps(work()) + "\n",
    "unclosed.json": "[" + json.dumps(work()) + ",\n",
    "cut.ris": RIS + RIS[:40],
    "cut.bib": entry() + entry(key="berg")[:60],
    "cut-after-field.bib": entry()[:-2],
    "cut-in-head.bib": entry() + "@artic",
    "headless.bib": "@book berg,\n  isbn = {978-0-306-40615-8},\n}\n" + entry(),
    "skipped.bib": "@book{berg,\n  title {Ferns},\n  isbn = {978-0-306-40615-8},\n}\n" + entry(),
    "macro.bib": '@string{bog "Bog Letters"}\n' + entry(),
    "cut.mrc": iso2709(book(), book(number="43"))[:-30],
    "line.mrk": as_bytes(mrk(book())).replace(b"=245", b"=24"),
}
FAULTS = ["syntax-error", "marc-structure"]


@pytest.fixture(params=BROKEN)
def broken(request, tmp_path):
    (tmp_path / request.param).write_bytes(as_bytes(BROKEN[request.param]))
    return request.param


def assert_unread(result, name):
    assert result.returncode == 2
    assert f"{name}: " in result.stderr and "what was not read" in result.stderr


def test_a_reported_error_is_status_1(broken, tmp_path):
    result = run(broken, cwd=tmp_path)
    assert result.returncode == 1 and "1 file read only in part" in result.stderr
    assert run("--fail-on", "never", broken, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("options", [["--select", "isbn"], ["--ignore", "syntax,marc"]])
def test_no_option_passes_an_unread_part(broken, tmp_path, options):
    assert_unread(run(*options, broken, cwd=tmp_path), broken)


@pytest.mark.parametrize("config", [{"rules": dict.fromkeys(FAULTS, "warning")},
                                    {"ignore": [{"rule": rule} for rule in FAULTS]}])
def test_no_configuration_passes_it(broken, tmp_path, config):
    (tmp_path / ".citevet.json").write_text(json.dumps(config))
    assert_unread(run(broken, cwd=tmp_path), broken)


def test_no_baseline_is_written_over_it(broken, tmp_path):
    assert_unread(run("--write-baseline", "old.json", broken, cwd=tmp_path), broken)
    assert not (tmp_path / "old.json").exists()


def test_no_stored_baseline_passes_it(tmp_path):
    (tmp_path / "a.bib").write_text(BROKEN["skipped.bib"])
    accepted = {"path": "a.bib", "record": "berg", "rule": "syntax-error", "field": "title",
                "fingerprint": "917ab100f7ec53d3", "count": 1}
    (tmp_path / "old.json").write_text(json.dumps({"version": 1, "findings": [accepted]}))
    result = run("--baseline", "old.json", "a.bib", cwd=tmp_path)
    assert_unread(result, "a.bib")
    assert result.stdout == "" and "lines 2 to 4" in result.stderr


def test_no_comment_passes_it():
    result = run("-", text="% citevet: ignore-file syntax\n" + BROKEN["skipped.bib"])
    assert_unread(result, "<stdin>")


@pytest.mark.parametrize("text", [entry().replace("walls},", "walls}"),
                                  "Write to ilse@example.org\n" + entry(),
                                  entry()[:-2] + entry(key="berg"),
                                  "[" + json.dumps(work()) + ",]",
                                  json.dumps(work())[:-1] + ",}\n"])
def test_a_slip_that_hides_nothing_may_be_ignored(text):
    assert run("--select", "syntax", "-", text=text).returncode == 1
    assert run("--select", "isbn", "-", text=text).returncode == 0


@pytest.mark.parametrize("output", ["sarif", "github", "gitlab", "html"])
def test_reports_carry_it(output):
    result = run("--select", "isbn", "-f", output, "-", text=BROKEN["cut.ris"])
    assert "it is cut off at line 9" in result.stdout


def test_the_editor_carries_it(client):
    uri = client.open("a.bib", "% citevet: ignore-file syntax\n" + BROKEN["skipped.bib"])
    (diagnostic,) = client.diagnostics(uri)
    assert "lines 3 to 5 could not be read" in diagnostic["message"]


UNREADABLE = [
    ("a.mrc", "", "it is empty"),
    ("a.ris", "\n", "it is empty"),
    ("a.bib", CONFLICT % (entry(), entry()), "line 1 starts a merge conflict"),
    ("b.bib", entry() + CONFLICT % (entry(key="b"), ""), "line 7 starts a merge conflict"),
    ("b.ris", RIS + CONFLICT % (RIS, ""), "line 7 starts a merge conflict"),
    ("a.jsonl", CONFLICT % (OTHER + "\n", ""), "line 1 starts a merge conflict"),
    ("c.bib", PAGE, "an HTML page"),
    ("a.nbib", PAGE, "an HTML page"),
    ("d.bib", LFS, "Git LFS pointer"),
    ("a.MRC.gz", LFS, "Git LFS pointer"),
    ("e.bib", "\0" * 500, "NUL bytes"),
    ("f.bib", entry() + "\0" * 500, "line 7 starts a run of NUL bytes"),
    ("g.bib", "Resource not found.", "it holds no records"),
    ("h.bib", entry().encode("utf-16-le"), "--encoding UTF-16LE"),
    ("i.bib", b"%PDF-1.4\n%\xe2\xe3\n", "a PDF document"),
    ("a.ris.gz", gzip.compress(RIS.encode())[:14], "gzip"),
    ("a.json", '{"data": {"id": "10.5555/moss.7", "type": "dois", "attri', "cut off"),
    ("b.json", '{"doi": "10.5555/moss.7", "creators": [{"name": "Var', "cut off"),
    ("a.xml", MARC % "", "it holds no records"),
    ("b.xml", MARC % "\n<!-- nothing today -->\n", "it holds no records"),
    ("c.xml", (MARC % "<record><leader>00000")[:-14], "cut off"),
]


@pytest.mark.parametrize("name, data, cause", UNREADABLE, ids=[row[0] for row in UNREADABLE])
@pytest.mark.parametrize("named", [False, True])
def test_citation_data_that_cannot_be_read_fails_with_its_cause(tmp_path, name, data, cause, named):
    (tmp_path / "good.bib").write_text(entry())
    (tmp_path / name).write_bytes(as_bytes(data))
    result = run(name if named else ".", cwd=tmp_path)
    assert result.returncode == 2
    assert any(name in line and cause in line for line in result.stderr.splitlines()), result.stderr


def test_other_files_are_counted_and_can_be_listed(tmp_path):
    others = {"package.json": '{"name": "moss", "doi": "10.5555/moss.7"}',
              "pom.xml": "<project></project>", "notes.txt": "", "plot.png": LFS,
              "half.json": '{"name": ', "index.html": PAGE}
    for name, text in {**others, "good.bib": entry()}.items():
        (tmp_path / name).write_text(text)
    result = run(cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "")
    assert result.stderr.count("\n") == 1 and "6 other files passed over" in result.stderr
    listed = run("--verbose", cwd=tmp_path).stderr
    assert all(f"{name}: passed over" in listed for name in others)


@pytest.mark.parametrize("text", ["", "% To do\n\n", '@string{bog = "Bog"}\n', "@Comment{jabref}"])
def test_a_bibliography_may_be_empty(tmp_path, text):
    (tmp_path / "a.bib").write_text(text)
    assert run("a.bib", cwd=tmp_path).returncode == run(cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("text, name", [(RIS, "RIS"), ("%0 Book\n%T Moss\n", "EndNote")])
def test_another_format_is_not_clean_bibtex(text, name):
    result = run("--from", "bibtex", "-", text=text)
    assert result.returncode == 2 and f"it seems to be {name}" in result.stderr


@pytest.mark.parametrize("data, name", [(b"PK\3\4" + bytes(26) + b"word/a.xml", "a Word document"),
                                        (b"7z\xBC\xAF\x27\x1C", "a 7-Zip archive"),
                                        ("<html><p>Moss</p></html>", "an HTML page"),
                                        ('{"name": "moss"}', "JSON of another kind")])
def test_an_unknown_format_is_named(data, name):
    assert f"no known format; it seems to be {name}" in run("-", text=data).stderr


def test_a_page_of_deleted_records_is_clean(tmp_path):
    (tmp_path / "page.xml").write_text(
        '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords><record>'
        '<header status="deleted"><identifier>oai:example.org:1</identifier></header>'
        "</record></ListRecords></OAI-PMH>")
    assert run("page.xml", cwd=tmp_path).returncode == run(cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("total, status", [(120, 0), (0, 2)])
def test_the_page_that_ends_a_harvest_is_clean(total, status):
    page = {"next-cursor": "x", "total-results": total, "items": []}
    text = json.dumps({"status": "ok", "message-type": "work-list", "message": page})
    assert run("-", text=text).returncode == status


@pytest.mark.parametrize("name, text, cause", [
    ("CITATION.cff", "version https://git-lfs.github.com/spec/v1\nsize 9\n", "Git LFS"),
    ("works.csv", "title,doi\n<<<<<<< HEAD\nMoss,\n=======\nFern,\n>>>>>>> main\n", "conflict"),
    ("works.csv", "title,doi\nMoss,10.5555/moss\n" + "\0" * 64 + ",\n", "NUL")])
def test_damage_that_breaks_no_syntax(name, text, cause, tmp_path):
    (tmp_path / "good.bib").write_text("@misc{moss, title = {Moss}}")
    (tmp_path / name).write_text(text)
    result = run("--select", "isbn", ".", cwd=tmp_path)
    assert result.returncode == 2 and cause in result.stderr


def test_a_conflict_just_below_the_first_line_does_not_hide_the_file(tmp_path):
    (tmp_path / "good.bib").write_text(entry())
    (tmp_path / "a.json").write_text("[\n" + CONFLICT % (OTHER + "\n", "") + "]\n")
    (tmp_path / "package.json").write_text("{\n" + CONFLICT % ('"name": "moss"\n', "") + "}\n")
    result = run(".", cwd=tmp_path)
    assert result.returncode == 2 and "a.json: it holds a merge conflict" in result.stderr
    assert "package.json" not in result.stderr
