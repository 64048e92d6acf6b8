"""Compressed files, and the members of zip and tar archives."""

import bz2
import gzip
import io
import json
import lzma
import random
import shutil
import subprocess
import tarfile
import zipfile

import pytest

from harness import CITEVET, ENVIRONMENT, entry, findings, objects, run

FAULTY = entry(pages="45--41")
FIXABLE = entry(doi="doi:10.5555/moss.4")
RIS = "TY  - BOOK\nTI  - Ferns\nSN  - 9780306406158\nER  - \n"


def zstd(data):
    if not shutil.which("zstd"):
        pytest.skip("zstd is not installed")
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return out.getvalue()


PACKERS = {
    "zip": zipped,
    "stored.zip": lambda files: zipped(files, zipfile.ZIP_STORED),
    "tar": tarred,
    **{f"tar.{end}": lambda files, pack=pack: pack(tarred(files))
       for end, pack in COMPRESSORS.items()},
}


def places(data, *options):
    found = findings(data, "--stdin-name", "a", *options)
    return [(finding["path"], finding["rule"]) for finding in found]


def long_ris(count):
    chance = random.Random(5)
    return "".join(RIS.replace("Ferns", f"Ferns {chance.random()}") for _ in range(count))


@pytest.mark.parametrize("end", COMPRESSORS)
def test_a_compressed_file_gives_the_findings_of_the_plain_one(end):
    first, second = as_bytes(long_ris(4000)), as_bytes(RIS)
    packed = COMPRESSORS[end](first) + COMPRESSORS[end](second)
    assert findings(packed) == findings(first + second)


@pytest.mark.parametrize("end", PACKERS)
def test_each_finding_names_its_member(end):
    data = PACKERS[end]({
        "paper/refs.bib": FAULTY,
        "paper/figure.png": b"\x89PNG" + bytes(100_000),
        "__MACOSX/paper/._refs.bib": b"\0\5\x16\7",
        "Zürich.ris.gz": gzip.compress(as_bytes(RIS)),
        "../../up.ris.xz": lzma.compress(as_bytes(RIS)),
        "wide.txt": RIS.encode("utf-16"),
    })
    assert places(data) == [
        ("a/paper/refs.bib", "pages-reversed"),
        ("a/Zürich.ris.gz", "isbn-checksum"),
        ("a/up.ris.xz", "isbn-checksum"),
        ("a/wide.txt", "isbn-checksum"),
    ]


def test_members_are_checked_apart_as_the_files_of_a_folder_are():
    uses = entry(key="b", title="Ferns").replace("{Bog Letters}", "bog")
    data = zipped({
        "a.bib": '@string{bog = "Bog Letters"}\n' + entry(key="a", crossref="c"),
        "b.bib": uses + entry(key="a", title="Fens"),
        "c.bib": entry(key="c", title="Bogs"),
    })
    assert places(data) == [("a/a.bib", "link-missing"), ("a/b.bib", "macro-undefined")]
    assert places(data, "--together") == [("a/b.bib", "duplicate-key")]


def test_the_number_of_threads_changes_nothing():
    data = PACKERS["tar.gz"]({f"{n}.ris": long_ris(3000 if n % 50 == 0 else 2) for n in range(200)})
    one = findings(data, "-j1", "--select", "isbn")
    assert len(one) == 4 * 3000 + 196 * 2 and findings(data, "-j4", "--select", "isbn") == one


@pytest.mark.parametrize("end", [*COMPRESSORS, *PACKERS])
def test_what_is_cut_off_never_passes(end):
    text = long_ris(6000)
    if end in COMPRESSORS:
        data = COMPRESSORS[end](as_bytes(text))
    else:
        picture = random.Random(1).randbytes(9999)
        data = PACKERS[end]({"a.ris": RIS, "b.png": picture, "c.ris": text})
    for size in [12, 300, 1024, 5000, len(data) // 2, len(data) * 9 // 10]:
        result = run("--no-config", "--select", "doi", "-", text=data[:size])
        assert result.returncode == 2, size


@pytest.mark.parametrize("end", [*COMPRESSORS, *PACKERS])
@pytest.mark.parametrize("more", [b"x", as_bytes(FAULTY), bytes(200_000) + as_bytes(FAULTY)],
                         ids=["byte", "entry", "far"])
def test_what_is_appended_never_passes(end, more):
    text = as_bytes(entry())
    data = PACKERS[end]({"a.bib": text}) if end in PACKERS else COMPRESSORS[end](text)
    assert run("--no-config", "-", text=data).returncode == 0
    assert run("--no-config", "-", text=data + more).returncode == 2


def test_two_zips_in_a_row_do_not_pass():
    data = zipped({"a.bib": entry()}) + zipped({"b.bib": FAULTY})
    assert run("--no-config", "-", text=data).returncode == 2


def test_padding_comments_and_zip64_are_no_other_data(monkeypatch):
    plain = zipped({"a.bib": entry(), "b.png": random.Random(1).randbytes(1 << 20)})
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 0)
    large = zipped({"a.bib": entry()})
    assert b"PK\6\7" in large
    for data in [plain + bytes(9999), plain[:-2] + b"\4\0Moss", large,
                 bz2.compress(as_bytes(entry())) + bytes(200_000)]:
        assert run("--no-config", "-", text=data).returncode == 0


def test_a_zip_that_is_cut_off_between_members_does_not_pass():
    data = zipped({"a.ris": RIS, "b.ris": RIS})
    result = run("--no-config", "--select", "doi", "-", text=data[:data.rindex(b"PK\3\4")])
    assert result.returncode == 2 and "cut off" in result.stderr


def test_a_member_with_a_wrong_check_sum_does_not_pass():
    data = zipped({"a.bib": entry()}, zipfile.ZIP_STORED).replace(b"Moss", b"Mass")
    result = run("--no-config", "-", text=data)
    assert result.returncode == 2 and "a.bib: it cannot be unpacked" in result.stderr


@pytest.mark.parametrize("files, cause", [
    ({"notes.txt": "Moss"}, "no citation file in this archive"),
    ({"a.bib": entry(), "b.ris": ""}, "b.ris: it is empty"),
    ({"a.bib": entry(), "b.zip": zipped({"c.bib": FAULTY})}, "b.zip: an archive inside an archive"),
    ({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<a/>"}, "Excel workbook"),
])
def test_what_cannot_be_read_is_named(files, cause):
    result = run("--no-config", "-", text=zipped(files))
    assert result.returncode == 2 and cause in result.stderr


@pytest.mark.parametrize("make", [
    lambda: bz2.compress(tarred({"a.ris": RIS})[:1024]) + bz2.compress(bytes(8 << 20)) * 400,
    lambda: lzma.compress(tarred({f"{n}": "" for n in range(2000)}), preset=0) * 40,
], ids=["bytes", "members"])
def test_the_limit_on_unpacking(make):
    result = run("--no-config", "-", text=make())
    assert result.returncode == 2 and "1,100 times its size" in result.stderr


def test_in_a_folder(tmp_path):
    (tmp_path / "export.zip").write_bytes(zipped({"a.bib": FAULTY, "old/a.bib": FAULTY}))
    (tmp_path / "figures.zip").write_bytes(zipped({"a.png": b"\x89PNG"}))
    (tmp_path / "program.jar").write_bytes(zipped({"test.bib": FAULTY}))
    (tmp_path / ".citevet.json").write_text(json.dumps({"exclude": ["export.zip/old"]}))
    found = objects("--format", "jsonl", ".", cwd=tmp_path)
    assert [finding["path"] for finding in found] == ["export.zip/a.bib"]
    assert run("--write-baseline", "old.json", ".", cwd=tmp_path).returncode == 0
    assert run("--baseline", "old.json", ".", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("end", [*COMPRESSORS, *PACKERS])
def test_a_fix_leaves_a_packed_file_as_it_is(end, tmp_path):
    text = FIXABLE.encode()
    data = PACKERS[end]({"a.bib": text}) if end in PACKERS else COMPRESSORS[end](text)
    (tmp_path / f"a.{end}").write_bytes(data)
    (tmp_path / "b.bib").write_text(entry(key="b", title="Ferns", doi="doi:10.5555/fern.2"))
    result = run("--fix", "--unsafe", "--together", f"a.{end}", "b.bib", cwd=tmp_path)
    assert "1 file checked but not rewritten" in result.stderr
    assert (tmp_path / f"a.{end}").read_bytes() == data and len(list(tmp_path.iterdir())) == 2
    assert "doi:" not in (tmp_path / "b.bib").read_text()
    command = [CITEVET, "--fix", "-"]
    piped = subprocess.run(command, input=data, capture_output=True, env=ENVIRONMENT)
    assert piped.stdout == data


def test_no_report_is_written_over_an_archive_that_is_read(tmp_path):
    data = zipped({"a.bib": FAULTY})
    (tmp_path / "a.zip").write_bytes(data)
    assert run("-o", "a.zip", ".", cwd=tmp_path).returncode == 2
    assert (tmp_path / "a.zip").read_bytes() == data


def test_an_index_takes_an_archive_as_one_file(tmp_path):
    files = {f"{n}.bib": entry(key=f"k{n}", doi=f"10.5555/moss.{n}") for n in range(3)}
    (tmp_path / "a.zip").write_bytes(zipped(files))
    (tmp_path / "b.bib").write_text(entry(doi="10.5555/moss.2", year="2011"))
    assert run("--write-index", "index", "a.zip", cwd=tmp_path).returncode == 0
    for source in ["index", "a.zip"]:
        assert "[work-differs]" in run("--against", source, "b.bib", cwd=tmp_path).stdout


@pytest.mark.parametrize("data", [zipped({"a.bib": FAULTY}), lzma.compress(FAULTY.encode())],
                         ids=["zip", "xz"])
def test_without_libarchive_such_a_file_is_refused(data, tmp_path):
    program = shutil.copy(CITEVET, tmp_path / "citevet")
    program.write_bytes(program.read_bytes().replace(b"libarchive.", b"libarchivx."))
    result = subprocess.run([program, "-"], input=data, capture_output=True, env=ENVIRONMENT)
    assert result.returncode == 2 and b"libarchive" in result.stderr
