"""Encodings whose converters need care, and MARC-8 where its library is missing."""

import shutil
import subprocess
import unicodedata

import pytest

from harness import CITEVET, ENVIRONMENT, FIXTURES, entry, records, rules, run


def title_of(data, *options):
    [record] = records(data, *options)
    return next(field["value"] for field in record["fields"] if field["role"] == "title")


@pytest.mark.parametrize("encoding, title", [("windows-1258", "Moss"), ("windows-1255", "טחב")])
def test_a_letter_that_waits_for_an_accent_is_not_lost_at_the_end(encoding, title):
    assert title_of(f"%0 Book\n%T {title}".encode(encoding), "--encoding", encoding) == title


@pytest.mark.parametrize("encoding", ["Shift_JIS", "sjis", "CP932"])
def test_shift_jis_keeps_backslash_and_tilde(encoding):
    title = r"表 \& 苔~1"
    assert title_of(entry(title=title).encode("cp932"), "--encoding", encoding) == title
    faulty, mended = (entry(title=title, doi=doi) for doi in ["doi:10.5555/a", "10.5555/a"])
    result = subprocess.run(
        [CITEVET, "--no-config", "--pedantic", "--fix", "--encoding", encoding, "-"],
        input=faulty.encode("cp932"),
        capture_output=True,
        env=ENVIRONMENT,
    )
    assert result.stdout == mended.encode("cp932")


def test_marc8_without_its_library_is_refused(tmp_path):
    [source] = (FIXTURES / "marc").glob("marc8-and-damage*.mrc")
    program = shutil.copy(CITEVET, tmp_path / "citevet")
    program.write_bytes(program.read_bytes().replace(b"libyaz.", b"libyxz."))
    result = subprocess.run([program, source], capture_output=True, text=True, env=ENVIRONMENT)
    assert result.returncode == 2 and "it has text in MARC-8, but" in result.stderr
    assert "MARC-8, but the library" not in run(source).stderr


def unimarc(sets, title):
    """In ISO 2709, with the title's bytes as they are."""
    fields = [
        (b"100", b"  \x1fa20190506d2019    km y0frey%s    ba\x1e" % sets),
        (b"200", b"1 \x1fa%s\x1e" % title),
    ]
    directory, data = b"", b""
    for tag, content in fields:
        directory += b"%s%04d%05d" % (tag, len(content), len(data))
        data += content
    base = 25 + len(directory)
    return b"%05dnam0 22%05d   450 %s\x1e%s\x1d" % (base + len(data) + 1, base, directory, data)


@pytest.mark.parametrize("sets, title", [
    (b"50  ", "Fougères".encode()),
    (b"0103", "Fougères".encode()),
    (b"0103", b"Foug\xc1eres"),
])
def test_unimarc_says_its_character_set_in_field_100(sets, title):
    data = unimarc(sets, title)
    assert unicodedata.normalize("NFC", title_of(data)) == "Fougères"
    assert rules(data) == []


def test_unimarc_in_a_character_set_that_it_does_not_name():
    data = unimarc(b"50  ", "Fougères".encode("latin-1"))
    assert rules(data) == ["encoding-invalid"]
    assert title_of(data, "--encoding", "latin1") == "Fougères"
