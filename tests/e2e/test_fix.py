"""--fix and --diff change what they should, and nothing else."""

import gzip
import json
import os
import random
import resource
import struct
import subprocess
from urllib.parse import quote

import pytest
from harness import CITEVET, ENVIRONMENT, entry, records, run, work

FAULTY = entry(author="Müller, Ilse", doi="https://doi.org/10.5555%2Fmoss.4", pages="45--41")
MENDED = FAULTY.replace("https://doi.org/10.5555%2F", "10.5555/")


def fix(folder, data, *options, name="refs.bib"):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    result = run("--fix", *options, name, cwd=folder)
    return result, (folder / name).read_bytes()


def test_the_findings_and_status_are_those_that_remain(tmp_path):
    result, fixed = fix(tmp_path, FAULTY)
    assert fixed.decode() == MENDED
    assert (result.returncode, result.stdout.count("\n")) == (1, 1)
    assert "fixed 1" in result.stderr
    assert os.listdir(tmp_path) == ["refs.bib"]


@pytest.mark.parametrize(
    "faulty, mended",
    [
        ("doi = {10.5555/moss\u20104}", "doi = {10.5555/moss-4}"),
        ("volume = {3} number = {4}", "volume = {3}, number = {4}"),
        ("volume = {3},\n  volume = {3},", "volume = {3},"),
        ("note = {Moss on stone walls Moss on stone walls}", "note = {Moss on stone walls}"),
        ("note = {Moss & peat}", r"note = {Moss \& peat}"),
        ("note = {ZÃ¼rich}", "note = {Zürich}"),
        ("month = sept", "month = sep"),
        ("pages = {41 - 45}", "pages = {41--45}"),
        ("pagse = {41--45}", "pages = {41--45}"),
    ],
)
def test_everyday_faults(tmp_path, faulty, mended):
    around = (entry().removesuffix("}\n") + "  ", "\n}\n")
    result, fixed = fix(tmp_path, faulty.join(around), "--pedantic", "--unsafe")
    assert (fixed.decode(), result.stdout) == (mended.join(around), "")


def test_a_fix_that_may_change_the_meaning_needs_unsafe(tmp_path):
    text = entry(doi="doi:10.5555/moss.4.")
    assert fix(tmp_path, text)[1].decode() == entry(doi="10.5555/moss.4.")
    assert fix(tmp_path, text, "--unsafe")[1].decode() == entry(doi="10.5555/moss.4")


def test_what_is_ignored_or_has_no_fix_is_not_touched(tmp_path):
    text = "% citevet: ignore doi\n" + FAULTY + entry("book", "b", isbn="978-0-306-40615-8")
    (tmp_path / "refs.bib").write_text(text, encoding="utf-8")
    before = (tmp_path / "refs.bib").stat()
    run("--fix", "--unsafe", cwd=tmp_path)
    assert (tmp_path / "refs.bib").stat().st_ino == before.st_ino
    assert (tmp_path / "refs.bib").read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    "save, options",
    [
        (lambda text: text.replace("\n", "\r\n").encode(), []),
        (lambda text: text.encode("utf-8-sig"), []),
        (lambda text: ("\ufeff" + text).encode("utf-16-be"), []),
        (lambda text: text.encode("cp1252"), ["--encoding", "cp1252"]),
        (lambda text: text.encode("cp1252"), []),
    ],
)
def test_every_other_byte_stays(tmp_path, save, options):
    assert fix(tmp_path, save(FAULTY), *options)[1] == save(MENDED)


def test_text_that_the_encoding_cannot_hold_is_not_added(tmp_path):
    data = entry(author="Å\u0081ukasz Varga", title="Moss Ã©", note="Zürich").encode("latin-1")
    result, fixed = fix(tmp_path, data, "--unsafe", "--encoding", "latin1")
    assert fixed == data.replace("Ã©".encode("latin-1"), b"\xe9")
    assert result.stderr.endswith("; fixed 1; 1 could not be fixed\n")


@pytest.mark.parametrize(
    "text, options",
    [
        ("% café\n" + entry(title="Größe", doi="doi:10.5555/moss.4"), ["--encoding", "latin1"]),
        (
            "<?xml version='1.0' encoding='ISO-8859-1'?><article><front><article-meta>"
            "<article-id pub-id-type='doi'>doi:10.5555/moss.4</article-id><title-group>"
            "<article-title>Größe</article-title></title-group></article-meta></front>"
            "<body><p>café</p></body></article>",
            [],
        ),
    ],
)
def test_utf8_under_another_name_stays_utf8(tmp_path, text, options):
    result, fixed = fix(tmp_path, text, "--unsafe", *options, name="refs.txt")
    assert fixed == text.replace("doi:", "").encode()
    assert "text-mojibake" in result.stdout


def test_a_file_that_does_not_decode_is_left_alone(tmp_path):
    data = FAULTY.encode("cp1252") + b"% \x81\n"
    result, fixed = fix(tmp_path, data, "--encoding", "cp1252")
    assert (result.returncode, fixed) == (2, data)
    assert "not fixed" in result.stderr


@pytest.mark.parametrize(
    "title, encoding", [("ダム", "shift_jis"), ("能", "shift_jis"), ("颅骨", "gbk"), ("功", "big5")]
)
def test_a_character_in_an_unnamed_encoding_is_not_cut(tmp_path, title, encoding):
    data = entry(title=title + " moss", doi="doi:10.5555/moss.4").encode(encoding)
    assert fix(tmp_path, data, "--unsafe")[1] == data.replace(b"doi:", b"")


def test_iso_2022_is_fixed_only_when_it_is_named(tmp_path):
    data = entry(title="ウィンドウ", doi="doi:10.5555/moss.4").encode("iso2022_jp")
    result, fixed = fix(tmp_path, data, "--unsafe")
    assert (result.returncode, fixed) == (2, data)
    assert "--encoding ISO-2022-JP" in result.stderr
    assert fix(tmp_path, data, "--encoding", "ISO-2022-JP")[1] == data.replace(b"doi:", b"")


def test_permissions_and_links_stay(tmp_path):
    (tmp_path / "real").mkdir()
    real = tmp_path / "real/refs.bib"
    real.write_text(FAULTY, encoding="utf-8")
    real.chmod(0o640)
    (tmp_path / "link.bib").symlink_to("real/refs.bib")
    run("--fix", "link.bib", cwd=tmp_path)
    assert (tmp_path / "link.bib").is_symlink()
    assert (real.read_text(encoding="utf-8"), real.stat().st_mode & 0o777) == (MENDED, 0o640)


def list_that_lets_write(user):
    """An access control list as Linux stores it: owner, that user, group, mask and others."""
    entries = [(1, 6, -1), (2, 6, user), (4, 4, -1), (16, 6, -1), (32, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


@pytest.mark.parametrize(
    "own, inherited",
    [
        ({"user.origin": b"the library"}, {}),
        ({"system.posix_acl_access": list_that_lets_write(1001)}, {}),
        ({}, {"system.posix_acl_default": list_that_lets_write(1002)}),
    ],
)
def test_attributes_and_access_control_lists_stay(tmp_path, own, inherited):
    file = tmp_path / "refs.bib"
    file.write_text(FAULTY, encoding="utf-8")
    try:
        for path, attributes in [(file, own), (tmp_path, inherited)]:
            for name, value in attributes.items():
                os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip("this file system has no such attributes")
    mode = file.stat().st_mode
    run("--fix", file)
    assert (file.read_text(encoding="utf-8"), file.stat().st_mode) == (MENDED, mode)
    names = [name for name in os.listxattr(file) if not name.startswith("security.")]
    assert {name: os.getxattr(file, name) for name in names} == own


def test_a_failed_write_loses_nothing(tmp_path):
    (tmp_path / "refs.bib").write_text(FAULTY, encoding="utf-8")
    result = subprocess.run(
        [CITEVET, "--fix"],
        cwd=tmp_path,
        env=ENVIRONMENT,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)),
    )
    assert result.returncode == 2 and b"not fixed" in result.stderr
    assert (tmp_path / "refs.bib").read_text(encoding="utf-8") == FAULTY
    assert os.listdir(tmp_path) == ["refs.bib"]


def test_gzip_is_checked_but_not_rewritten(tmp_path):
    data = gzip.compress(FAULTY.encode())
    result, fixed = fix(tmp_path, data, name="refs.bib.gz")
    assert fixed == data
    assert "doi-not-bare" in result.stdout and "not rewritten" in result.stderr
    assert "mends" not in result.stderr


def test_standard_input_is_a_filter():
    result = run("--no-config", "--fix", "-", text=FAULTY)
    assert (result.returncode, result.stdout) == (1, MENDED)
    assert "pages-reversed" in result.stderr
    assert run("--no-config", "--fix", "-", text="Dear diary\n").stdout == "Dear diary\n"


@pytest.mark.parametrize("option", ["--config", "--baseline", "--rules"])
def test_a_filter_that_cannot_start_hands_the_text_back(tmp_path, option):
    result = run("--fix", option, "gone.json", "-", text=FAULTY, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, FAULTY)


def test_json_edits_are_escaped_and_keep_the_commas_right(tmp_path):
    item = work(reference=[{"key": "r", "DOI": "https://doi.org/10.5555/a%22b"}], page="3")
    text = json.dumps(item).replace('"page": "3"', '"page": "3", ' * 5 + '"page": "3"')
    fixed = fix(tmp_path, text, name="work.json")[1]
    item["reference"][0]["DOI"] = '10.5555/a"b'
    assert fixed.decode() == json.dumps(item)


@pytest.mark.parametrize(
    "template",
    [
        "@misc{a, doi = {LINK}}",
        '@misc{a, doi = "LINK"}',
        '[{"id": "a", "type": "book", "title": "Moss", "DOI": "LINK"}]',
        "<article><front><article-meta><article-id pub-id-type='doi'>LINK</article-id>"
        "</article-meta></front></article>",
        "<article><front><article-meta><article-id pub-id-type='doi'><![CDATA[LINK]]></article-id>"
        "</article-meta></front></article>",
        "000000001 001__ 1\n000000001 0247_ $$2doi$$aLINK\n",
        "=LDR  00000nam a2200000 a 4500\n=001  1\n=024  7\\$aLINK$2doi\n",
    ],
)
def test_an_edit_is_escaped_for_its_syntax_or_not_made(template):
    def fixed_value(doi):
        link = "https://doi.org/" + quote(doi)
        text = run("--no-config", "--fix", "-", text=template.replace("LINK", link)).stdout
        (value,) = [item["value"] for item in records(text)[0]["fields"] if item["role"] == "doi"]
        return value.replace(link, "left alone")

    assert fixed_value("10.5555/a(1)b") == "10.5555/a(1)b"
    for odd in ["<b>", "&b", '"', "\\", "{", "}", "$b", "$$b", "[[]]>", "\n", "é"]:
        assert fixed_value(f"10.5555/a{odd}c") in (f"10.5555/a{odd}c", "left alone")


@pytest.mark.parametrize("note", ["Moss \\\u200bwalls", "Moss \\\u200b& peat"])
def test_no_edit_makes_a_new_command_of_a_backslash(tmp_path, note):
    text = entry(note=note)
    assert fix(tmp_path, text, "--select", "text-invisible")[1].decode() == text


def test_fixing_does_not_hide_why_a_path_failed(tmp_path):
    (tmp_path / "loop").symlink_to(".")
    assert "loop: this symbolic link makes a loop" in run("--fix", cwd=tmp_path).stderr


def test_tagged_lines_keep_their_ends(tmp_path):
    text = "TY  - JOUR\r\nTI  - Moss of Zürich\r\nUR  - https://example.org/a\r\nER  - \r\n"
    faulty = text.replace("ü", "Ã¼").replace("UR  -", "UR  - https://example.org/a\r\nUR  -")
    assert fix(tmp_path, faulty, "--pedantic", name="refs.ris")[1].decode() == text


def test_a_collection_is_fixed_with_what_its_other_files_define(tmp_path):
    (tmp_path / "abbrev.bib").write_text('@string{sept = "Sept."}\n')
    text = entry(doi="doi:10.5555/moss.4").replace("  year", "  month = sept,\n  year")
    assert fix(tmp_path, text, "--together", "abbrev.bib")[1].decode() == text.replace("doi:", "")


def test_git_applies_a_patch_that_was_made_in_a_subfolder(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    paper = tmp_path / "paper"
    paper.mkdir()
    (paper / "refs.bib").write_text(FAULTY, encoding="utf-8")
    patch = run("--diff", paper / "refs.bib", cwd=paper).stdout
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=paper, check=True)
    assert (paper / "refs.bib").read_text(encoding="utf-8") == MENDED


@pytest.mark.parametrize("name", ["../common/refs.bib", "{top}/common/refs.bib", "link.bib"])
def test_git_applies_a_patch_that_reaches_outside_the_working_folder(tmp_path, name):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    files = [tmp_path / "paper/own.bib", tmp_path / "common/refs.bib"]
    for file in files:
        file.parent.mkdir()
        file.write_text(FAULTY, encoding="utf-8")
    (tmp_path / "paper/link.bib").symlink_to("../common/refs.bib")
    result = run("--diff", "own.bib", name.format(top=tmp_path), cwd=tmp_path / "paper")
    assert f"apply the patch in {tmp_path.resolve()}\n" in result.stderr
    subprocess.run(["git", "apply"], input=result.stdout.encode(), cwd=tmp_path, check=True)
    assert [file.read_text(encoding="utf-8") for file in files] == [MENDED, MENDED]


def random_bibliography(chance):
    entries = []
    for number in range(chance.randrange(1, 12)):
        doi = chance.choice(["", "doi:", "https://doi.org/"]) + f"10.5555/moss.{number}"
        title = chance.choice(["Moss", "Moss & lichen", "Moss &amp;amp; peat"]) + f" {number}"
        text = entry(key=f"k{number}", title=title, doi=doi + chance.choice(["", "."]))
        text = text.replace("  year", "  note = {x},\n" * chance.randrange(4) + "  year")
        entries.append(text.replace("\n", " ") if chance.random() < 0.3 else text)
    text = "".join(entries) + entry(key="last", doi="doi:10.5555/last")
    return text.rstrip().replace("\n", chance.choice(["\n", "\r\n"])) + chance.choice(["", "\n"])


def test_git_applies_the_patch_and_gets_what_fix_writes(tmp_path):
    chance = random.Random(4)
    names = [f"{number}.bib" for number in range(40)] + ["my refs.bib", 'ü\t"x".bib']
    files = {name: random_bibliography(chance).encode() for name in names}
    files["latin.bib"] = FAULTY.encode("cp1252")
    for folder in ("patched", "fixed"):
        (tmp_path / folder).mkdir()
        for name, data in files.items():
            (tmp_path / folder / name).write_bytes(data)
    patch = subprocess.run(
        [CITEVET, "--diff", "--unsafe"], cwd=tmp_path / "patched", capture_output=True
    ).stdout
    assert all((tmp_path / "patched" / name).read_bytes() == files[name] for name in files)
    subprocess.run(["git", "apply"], input=patch, cwd=tmp_path / "patched", check=True)
    run("--fix", "--unsafe", cwd=tmp_path / "fixed")
    for name, data in files.items():
        fixed = (tmp_path / "fixed" / name).read_bytes()
        assert data != fixed == (tmp_path / "patched" / name).read_bytes(), name
    assert run("--diff", "--unsafe", cwd=tmp_path / "fixed").stdout == ""
