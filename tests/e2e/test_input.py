"""However a file is saved, padded or cut, its findings stay the same and stay inside it."""

import gzip
import json
import random
import resource
import subprocess
from pathlib import Path
import re

import pytest
from harness import CITEVET, ENVIRONMENT, FIXTURES, entry, findings, marked, rules, run, work
from samples import SAMPLES, json_lines

EACH_SAMPLE = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.__name__)


def places(text, *options):
    keys = ["rule", "record", "line", "column", "end_line", "end_column", "message"]
    return [[finding[key] for key in keys] for finding in findings(text, *options)]


def position(data, offset):
    lines = re.split(r"\r\n|\r|\n", data[:offset].decode("utf-8-sig", "surrogateescape"))
    return len(lines), len(lines[-1]) + 1


@EACH_SAMPLE
def test_the_way_a_file_is_saved_changes_no_finding(sample):
    text = sample(25)
    expected = places(text)
    assert len(expected) == 3
    chance = random.Random(1)
    half = len(text) // 2
    for data in [
        text.rstrip("\n"),
        text.replace("\n", "\r\n"),
        text.replace("\n", "\r"),
        re.sub("\n", lambda _: chance.choice(["\n", "\r\n"]), text),
        text.encode("utf-8-sig"),
        ("\ufeff" + text).encode("utf-16-le"),
        ("\ufeff" + text).encode("utf-16-be"),
        text.encode("utf-32"),
        gzip.compress(text.encode("utf-16")),
        gzip.compress(text[:half].encode()) + gzip.compress(text[half:].encode()) + b"\0" * 9,
    ]:
        assert places(data) == expected
    assert places(text.encode("cp1252"), "--encoding", "windows-1252") == expected
    assert places(text.encode("utf-8-sig"), "--encoding", "windows-1252") == expected


@EACH_SAMPLE
def test_where_batches_are_cut_changes_no_finding(sample):
    text = sample(1500).replace("\n", "\r\n")
    for padding in random.Random(2).sample(range(400), 4):
        data = (text.replace("Moss survey 0", "Moss survey " + "0" * (padding + 1))).encode()
        found = findings(data)
        assert len(found) == 150
        for finding in found[::7]:
            assert marked(data, finding) in ("45-41", "978-0-306-40615-8")
            assert (finding["line"], finding["column"]) == position(data, finding["offset"])


@EACH_SAMPLE
def test_bytes_that_do_not_decode_are_one_finding(sample):
    drawn = rules(sample(1500).encode("cp1252"))
    assert (drawn.count("encoding-invalid"), len(drawn)) == (1, 151)


def test_bytes_outside_a_named_encoding():
    data = entry(title="Moss é", pages="45--41").encode("cp1252").replace(b"\xe9", b"\x81")
    assert rules(data, "--encoding", "cp1252") == ["encoding-invalid", "pages-reversed"]


@pytest.mark.parametrize("ending, reason", [(b"", "cut off"), (b"\xff" * 8, "damaged")])
def test_a_broken_gzip_stream_fails_after_the_findings_so_far(ending, reason):
    data = gzip.compress(json_lines(3000).encode())
    result = run("-", text=data[:-8] + ending)
    assert result.returncode == 2
    assert f"the gzip stream is {reason}" in result.stderr
    assert "pages-reversed" in result.stdout


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


@pytest.mark.parametrize("start, filler", [
    (json_lines(1) + '{"abstract": [', " "),
    (json_lines(1) + '{"reference": [', '{"key": "r1", "year": "2019"},'),
    ("@book{a, title = {", "moss "),
], ids=["spaces", "references", "bibtex"])
def test_a_gzip_bomb_or_endless_record_is_refused_under_a_memory_cap(start, filler):
    block = gzip.compress(filler.encode() * ((1 << 22) // len(filler)))
    result = subprocess.run(
        [CITEVET, "-j1", "-"],
        input=gzip.compress(start.encode()) + block * 1000,
        capture_output=True,
        env=ENVIRONMENT,
        # The sanitizers reserve terabytes of addresses.
        preexec_fn=None if b"__asan_init" in Path(CITEVET).read_bytes() else cap_memory,
    )
    assert result.returncode == 2
    assert b"256 MiB" in result.stderr


def test_a_long_record_below_the_limit_is_read_whole():
    references = [{"key": f"r{n}", "year": "2019", "volume": "1"} for n in range(120000)]
    text = json.dumps(work(reference=references, page="45-41")) + "\n" + json_lines(4)
    assert rules(text) == ["pages-reversed"] * 2


def test_an_oversized_bibliography_is_refused_unread(tmp_path):
    with (tmp_path / "a.bib").open("w") as file:
        file.write(entry() * 2000)
        file.truncate(3 << 30)
    result = run(tmp_path / "a.bib")
    assert result.returncode == 2 and "2 GiB" in result.stderr


def damaged_copies(data, chance):
    for _ in range(12):
        at = chance.randrange(len(data))
        yield data[:at]
        yield data[:at] + data[at + chance.randrange(1, 30):]
        yield data[:at] + bytes([chance.choice(b'{}[]<>"\\@$&\n\0\xc3\x1d')]) + data[at:]


def test_cutting_or_damaging_a_file_crashes_nothing_and_spans_stay_inside(tmp_path):
    chance = random.Random(3)
    sources = [sample(5).encode() for sample in SAMPLES]
    sources += [
        path.read_bytes()
        for path in sorted(FIXTURES.rglob("*"))
        if path.is_file() and path.suffix != ".expected" and 0 < path.stat().st_size < 20000
    ]
    copies = [copy for source in sources for copy in damaged_copies(source, chance)]
    for number, copy in enumerate(copies):
        (tmp_path / str(number)).write_bytes(copy)
    result = run("--pedantic", "-f", "jsonl", "-o", tmp_path / ".found", tmp_path)
    assert "records of" in result.stderr
    found = list(map(json.loads, (tmp_path / ".found").read_bytes().splitlines()))
    assert len(found) > len(sources)
    for finding in found:
        size = len(copies[int(finding["path"].rsplit("/")[-1])])
        edits = finding["fix"]["edits"] if finding["fix"] else []
        for place in [finding, *finding["related"], *edits]:
            assert place["offset"] + place["length"] <= size, finding
            assert (place["line"], place["column"]) <= (place["end_line"], place["end_column"])
