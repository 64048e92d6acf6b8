"""--against and --write-index: the sources that are files."""

import gzip
import json
import os
import signal
import sqlite3
import subprocess

import pytest
from harness import CITEVET, ENVIRONMENT, marked, objects, run
from registry import MOSS, as_crossref, as_datacite, as_dblp, as_openalex, as_pubmed, cite

WRONG_YEAR = cite(MOSS, year=2015)
DBLP_XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<www mdate="2020-01-01" key="homepages/1"><author>Ilse Varga</author><title>Home Page</title></www>
<article mdate="2020-01-01" key="journals/bog/VargaH19">
<author orcid="0000-0002-1825-0097">Ilse Varga 0002</author><author>P&eacute;r Holm</author>
<title>Moss on <i>old</i> walls of the north.</title><pages>11-19</pages><year>2019</year>
<volume>8</volume><journal>Bog Lett.</journal><ee type="oa">https://doi.org/10.1234/moss.72</ee>
<url>db/journals/bog/bog8.html#VargaH19</url>
</article>
</dblp>
"""
WATCH_HEADER = (
    "Record ID,Title,Journal,Author,RetractionDate,RetractionDOI,RetractionPubMedID,"
    "OriginalPaperDate,OriginalPaperDOI,OriginalPaperPubMedID,RetractionNature,Reason,\n"
)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "wb") as file:
        file.write(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return name


def found(text, *sources):
    options = [word for source in sources for word in ("--against", source)]
    findings = objects("-f", "jsonl", *options, "-", text=text)
    return [finding for finding in findings if finding["rule"].startswith("work-")]


def rules(text, *sources):
    return [finding["rule"] for finding in found(text, *sources)]


def index(*paths):
    result = run("--write-index", "index", *paths)
    assert result.returncode == 0, result.stderr
    return result.stderr


SOURCES = {
    "master.bib": (cite(MOSS), "https://doi.org/10.1234/moss.72"),
    "lab.bib": (cite(MOSS, doi=None), "lab.bib:1"),
    "dump.jsonl.gz": (json.dumps(as_crossref(MOSS)), "https://doi.org/10.1234/moss.72"),
    "dblp.xml.gz": (DBLP_XML, "https://dblp.org/rec/journals/bog/VargaH19"),
    "hits.json": (
        json.dumps({"result": {"hits": {"@total": "1", "hit": [as_dblp(MOSS)]}}}),
        "https://dblp.org/rec/journals/bog/Varga19",
    ),
    "pubmed.xml": (as_pubmed({**MOSS, "pmid": "11"}), "https://pubmed.ncbi.nlm.nih.gov/11"),
    "datacite.json": (
        json.dumps(as_datacite({**MOSS, "datacite": {"types": {"resourceTypeGeneral": "Text"}}})),
        "https://doi.org/10.1234/moss.72",
    ),
}


@pytest.mark.parametrize("name", SOURCES)
def test_any_format_is_a_source_directly_in_a_folder_or_in_an_index(name):
    text, link = SOURCES[name]
    write(f"sources/{name}", text)
    index("sources")
    for source in (f"sources/{name}", "sources", "index"):
        assert "1 confirmed" in run("--against", source, "-", text=cite(MOSS)).stderr
        (finding,) = found(WRONG_YEAR, source)
        assert (finding["rule"], marked(WRONG_YEAR, finding)) == ("work-differs", "2015")
        assert name in finding["message"] and link in finding["message"]


def test_dblps_numbers_and_full_stops_are_not_offered_as_fixes():
    write("dblp.xml", DBLP_XML)
    wrong = [cite(MOSS, author="Holm, Per"), cite(MOSS, title="Moss on new walls of the north")]
    for text in wrong:
        fixed = run("--against", "dblp.xml", "--fix", "--unsafe", "-", text=text).stdout
        assert "Varga" in fixed and "old" in fixed
        assert "0002" not in fixed and "north." not in fixed


def test_openalex_only_confirms():
    write("works.jsonl", json.dumps(as_openalex(MOSS)))
    assert "1 confirmed" in run("--against", "works.jsonl", "-", text=cite(MOSS)).stderr
    assert rules(WRONG_YEAR, "works.jsonl") == []


def test_the_summary_counts_and_verbose_lists_the_unchecked():
    write("master.bib", cite(MOSS))
    other = cite(MOSS, "other", doi=None, title="Peat", author="Lund, Ana", pages="1--2")
    write("refs.bib", cite(MOSS, "right") + cite(MOSS, "wrong", year=2015) + other + "@misc{x,}\n")
    lines = run("--against", "master.bib", "-v", "refs.bib").stderr.splitlines()
    assert lines[:2] == [
        "citevet: refs.bib:19: other could not be checked; no source has it",
        "citevet: refs.bib:27: x could not be checked; it has neither an identifier nor a title",
    ]
    assert lines[-1] == "4 references: 1 confirmed, 1 differs, 2 could not be checked"
    (summary,) = objects("--against", "master.bib", "-f", "summary", "refs.bib")
    assert summary["references"] == {"confirmed": 1, "differing": 1, "unchecked": 2}


def test_what_papers_cite_is_verified_once_and_the_rest_not_at_all():
    write("master.bib", cite(MOSS))
    write("refs.bib", "".join(cite(MOSS, key, year=2015) for key in "abcd"))
    for name, keys in [("one.tex", "a,b"), ("two.tex", "b,c")]:
        body = f"\\cite{{{keys}}}\\bibliographystyle{{plain}}\\bibliography{{refs}}"
        write(name, f"\\documentclass{{article}}\\begin{{document}}{body}\\end{{document}}")
    result = run("--against", "master.bib", "--select", "work-differs", "one.tex", "two.tex")
    assert [line.split(": ")[2] for line in result.stdout.splitlines()] == ["a", "b", "c"]
    assert "3 references: 0 confirmed, 3 differ" in result.stderr


def test_no_file_vouches_for_itself():
    write("refs.bib", cite(MOSS))
    assert "0 confirmed" in run("--against", ".", "refs.bib").stderr


def test_the_configuration_names_sources_from_its_own_folder_and_the_option_replaces_them():
    write("paper/.citevet.json", '{"against": ["lab/master.bib"], "exclude": ["lab"]}')
    write("paper/lab/master.bib", cite(MOSS))
    write("paper/refs.bib", WRONG_YEAR)
    assert "work-differs" in run("paper").stdout
    assert run("--against", write("other.bib", WRONG_YEAR), "paper").stdout == ""


def test_an_ignore_is_not_called_unused_when_no_source_was_asked():
    text = "% citevet: ignore work-differs\n" + WRONG_YEAR
    assert found(text, write("master.bib", cite(MOSS))) == []
    assert "ignore-unused" not in run("--pedantic", "-", text=text).stdout


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("missing.bib", None),
        ("notes.txt", b"Nothing to cite.\n"),
        ("cut.bib.gz", gzip.compress(cite(MOSS).encode())[:-12]),
        ("empty/notes.txt", b"Nothing to cite.\n"),
    ],
)
def test_a_source_that_cannot_be_read_stops_the_run(name, data, tmp_path):
    (tmp_path / "empty").mkdir()
    if data:
        (tmp_path / name).write_bytes(data)
    source = name.split("/")[0]
    result = run("--against", source, "-", text=cite(MOSS))
    assert result.returncode == 2 and f"cannot compare with {source}" in result.stderr


def volume(count):
    return [
        {**MOSS, "doi": f"10.1234/v.{n}", "title": f"Plot {n}", "pages": f"{n}1-{n + 1}0"}
        for n in range(1, count)
    ]


def test_only_a_whole_volume_proves_an_absence():
    invented = cite(MOSS, doi=None, title="Quantum peat", author="Lund, Ana", pages="103--108")
    lines = [json.dumps(as_crossref(work)) + "\n" for work in volume(40)]
    assert rules(invented, write("whole.jsonl", "".join(lines))) == ["work-not-found"]
    assert rules(invented, write("some.jsonl", "".join(lines[::2]))) == []
    assert rules(invented.replace("{8}", "{9}"), "whole.jsonl") == []


def watch(*notices):
    rows = (
        f"{n},{MOSS['title']},Bog Letters,Ilse Varga;Per Holm,{date} 0:00,10.1234/notice.{n},0,"
        f"5/1/2019 0:00,{MOSS['doi']},0,{nature},+Error in Data;,\n"
        for n, (nature, date) in enumerate(notices)
    )
    return write("watch.csv", WATCH_HEADER + "".join(rows))


@pytest.mark.parametrize(
    ("notices", "said"),
    [
        ([("Retraction", "2/3/2020")], "retracted (https://doi.org/10.1234/notice.0)"),
        ([("Expression of concern", "2/3/2020")], "concern"),
        ([("Expression of concern", "2/3/2020"), ("Retraction", "4/3/2020")], "retracted"),
        ([("Correction", "2/3/2020")], None),
        ([("Reinstatement", "1/9/2021"), ("Retraction", "12/3/2020")], None),
        ([("Reinstatement", "12/3/2020"), ("Retraction", "1/9/2021")], "retracted"),
    ],
)
@pytest.mark.parametrize("doi", [MOSS["doi"], None])
def test_retraction_watch(notices, said, doi):
    messages = [finding["message"] for finding in found(cite(MOSS, doi=doi), watch(*notices))]
    assert [said in text and "Retraction Watch" in text for text in messages] == [True] * bool(said)


def test_a_reinstatement_cancels_another_sources_retraction():
    notice = {"DOI": "10.1234/n", "type": "retraction", "updated": {"date-parts": [[2020, 2, 3]]}}
    work = {**MOSS, "crossref": {"updated-by": [notice]}}
    write("dump.json", json.dumps(as_crossref(work)))
    assert rules(cite(MOSS), "dump.json") == ["work-retracted"]
    assert rules(cite(MOSS), "dump.json", watch(("Reinstatement", "1/9/2021"))) == []


def test_a_notice_tells_of_its_work_and_may_itself_be_cited():
    about = {"update-to": [{"DOI": MOSS["doi"], "type": "retraction"}]}
    notice = {**MOSS, "doi": "10.1234/n", "year": 2021, "pages": "90", "crossref": about}
    write("dump.json", json.dumps(as_crossref(notice)))
    assert rules(cite(MOSS), "dump.json") == ["work-retracted"]
    assert rules(cite(notice), "dump.json") == []


def test_an_index_can_be_added_to_and_brought_up_to_date():
    write("a.bib", WRONG_YEAR)
    write("b.bib", cite(volume(2)[0]))
    assert index("a.bib") == "added 1 record from 1 file; index holds 1\n"
    assert index("a.bib", "b.bib") == "added 1 record from 1 file; 1 unchanged; index holds 2\n"
    assert rules(WRONG_YEAR, "index") == []
    write("a.bib", cite(MOSS) + "\n")
    assert index("a.bib").endswith("index holds 2\n")
    assert rules(WRONG_YEAR, "index") == ["work-differs"]


def test_a_later_version_of_a_registrys_record_stands():
    index(write("2024.json", json.dumps(as_crossref({**MOSS, "year": 2015}))))
    index(write("2025.json", json.dumps(as_crossref(MOSS))))
    assert rules(WRONG_YEAR, "index") == ["work-differs"]


def test_a_file_that_cannot_be_read_to_its_end_adds_nothing(tmp_path):
    lines = "".join(json.dumps(as_crossref(work)) + "\n" for work in volume(3000))
    (tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(lines.encode())[:-900])
    result = run("--write-index", "index", "cut.jsonl.gz", write("a.bib", cite(MOSS)))
    assert result.returncode == 2 and result.stderr.endswith("index holds 1\n")


@pytest.mark.parametrize("exists", [True, False])
def test_an_index_survives_a_kill(exists):
    write("a.bib", cite(MOSS))
    if exists:
        index("a.bib")
    works = volume(2000)
    command = [CITEVET, "--write-index", "index", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=ENVIRONMENT) as writer:
        # More than SQLite keeps in memory, so that the file itself is changed.
        for work in works:
            record = as_crossref({**work, "crossref": {"publisher": "Fern " * 4000}})
            writer.stdin.write(json.dumps(record).encode() + b"\n")
        writer.stdin.flush()
        writer.send_signal(signal.SIGKILL)
    assert os.path.getsize("index") > 1 << 20
    result = run("--against", "index", "-", text=WRONG_YEAR)
    assert "work-differs" in result.stdout if exists else "never finished" in result.stderr
    assert index("a.bib").endswith("index holds 1\n")


def test_what_is_no_index_of_this_version_is_refused_and_left_alone(tmp_path):
    write("a.bib", cite(MOSS))
    index("a.bib")
    (tmp_path / "cut").write_bytes((tmp_path / "index").read_bytes()[:9000])
    for name, statement in [("index", "PRAGMA user_version = 7"), ("other", "CREATE TABLE t(a)")]:
        database = sqlite3.connect(name, isolation_level=None)
        database.execute(statement)
        database.close()
    for name, said in [("index", "another version"), ("other", "not an index"), ("cut", "damaged")]:
        before = (tmp_path / name).read_bytes()
        for option in ("--against", "--write-index"):
            result = run(option, name, "a.bib")
            assert result.returncode == 2 and said in result.stderr
        assert (tmp_path / name).read_bytes() == before


def test_nothing_is_written_over_a_source(tmp_path):
    write("a.bib", cite(MOSS))
    index("a.bib")
    assert run("--write-index", "a.bib", ".").returncode == 2
    assert run("--against", "index", "-o", "index", "a.bib").returncode == 2
    assert rules(WRONG_YEAR, "a.bib", "index") == ["work-differs"]
