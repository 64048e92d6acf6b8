"""Input that would take far more time or memory than its size suggests is refused, or is cheap."""

import gzip
import json
import resource
import subprocess
from pathlib import Path

import pytest

from harness import CITEVET, ENVIRONMENT, findings, rules, run, work

SANITIZED = b"__asan_init" in Path(CITEVET).read_bytes()
WORK = json.dumps(work())[:-1]
LEADER = "00000nam a2200000 a 4500"


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def run_packed(start, filler, end="", megabytes=21):
    block = gzip.compress(filler.encode() * ((1 << 20) // len(filler)))
    return subprocess.run(
        [CITEVET, "--no-config", "-j1", "-"],
        input=gzip.compress(start.encode()) + block * megabytes + gzip.compress(end.encode()),
        capture_output=True,
        env=ENVIRONMENT,
        preexec_fn=None if SANITIZED else limit_memory,  # sanitizers reserve terabytes of addresses
    )


TINY_FIELDS = {
    "bibtex": ("@book{a,", "a=1,", "}"),
    "bibtex-parts": ("@book{a,title=", '""#', '""}'),
    "json-values": (WORK + ',"ISSN":[', "1,", "1]}"),
    "json-references": (WORK + ',"reference":[', "{},", "{}]}"),
    "json-repeats": (WORK, ',"a":1', "}"),
    "xml": ("<oai_dc:dc>", "<title/>", "</oai_dc:dc>"),
    "ris": ("TY  - JOUR\n", "KW  - a\n", "ER  - \n"),
    "ris-continued": ("TY  - JOUR\nKW  - a\n", "a\n", "ER  - \n"),
    "table-cells": ("Title,DOI\n", "a,", "\n"),
    "table-items": ("Title,Authors\nMoss,", "a;", "\n"),
    "mrk": (f"=LDR  {LEADER}\n=245  00", "$a", "\n"),
    "marc-text": ("000000001 001__ 1\n000000001 245__ ", "$$a", "\n"),
    "marcxml": ('<record><controlfield tag="001">1</controlfield>', "<leader/>", "</record>"),
    "marc-json": ('{"record":[["001"," "," ","_","1"],["245","0","0"', ',"a",""', "]]}", 9),
}


@pytest.mark.parametrize("syntax", TINY_FIELDS)
def test_a_record_of_tiny_fields_is_refused(syntax):
    result = run_packed(*TINY_FIELDS[syntax])
    assert result.returncode == 2 and b"1 million fields" in result.stderr


@pytest.mark.parametrize("start, filler", [("", "@book{a,}\n"), ("@book{a,", ",")])
def test_a_bibliography_that_unpacks_to_millions_of_entries_or_faults_is_refused(start, filler):
    result = run_packed(start, filler)
    assert result.returncode == 2 and b"its size on disk" in result.stderr and not result.stdout


def dublin_core(inside, prolog=""):
    return f"{prolog}<oai_dc:dc><title>Moss</title>{inside}</oai_dc:dc>"


def test_default_attributes_cost_nothing():
    defaults = " ".join(f'a{n} CDATA ""' for n in range(2000))
    text = dublin_core("<i/>" * 200_000, f"<!DOCTYPE dc [<!ATTLIST i {defaults}>]>")
    assert rules(text) == []  # with the defaults applied, this takes many minutes


@pytest.mark.parametrize("text, limit", [
    (dublin_core("".join(f"<e{n}/>" for n in range(150_000))), "100,000 different names"),
    (dublin_core("", f"<!DOCTYPE dc [{'<!ELEMENT a ANY>' * 100_000}]>"), "1 MiB"),
], ids=["names", "declarations"])
def test_limits_of_xml(text, limit):
    result = run("--no-config", "-", text=text)
    assert result.returncode == 2 and limit in result.stderr


@pytest.mark.parametrize("ending", [',"author":[', ',"issued":{"date-parts":[[', ',"link":'])
def test_each_json_line_is_a_fresh_start(ending):
    text = (WORK + ending + "\n") * 300 + json.dumps(work(page="45-41")) + "\n"
    found = findings(text, "--select", "syntax,pages")
    assert [(finding["line"], finding["rule"]) for finding in found] == [
        *((line, "syntax-error") for line in range(1, 301)),
        (301, "pages-reversed"),
    ]


def test_millions_of_tiny_records_in_a_small_file(tmp_path):
    path = tmp_path / "works.csv.gz"
    path.write_bytes(gzip.compress(b"title,doi\n" + b"a\n" * 11_000_000))
    result = run("--select", "isbn", path)
    assert result.returncode == 2 and "more rows than the limit" in result.stderr
