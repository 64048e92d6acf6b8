"""The names of files, as each system's users write them."""

import json
import os

import pytest
from harness import ON_WINDOWS, entry, objects, run

FAULTY = entry(pages="45--41")
FIXABLE = entry(doi="doi:10.5555/moss.4")
windows_only = pytest.mark.skipif(not ON_WINDOWS, reason="only Windows has such names")


def write(folder, name, text=FAULTY):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode())
    return folder / name


def paths(folder, *arguments):
    return [finding["path"] for finding in objects("-f", "jsonl", *arguments, cwd=folder)]


@pytest.mark.parametrize("name", ["Müller & Söhne.bib", "文献/литература.bib", "🌿 moss/refs.bib"])
def test_names_in_any_script(tmp_path, name):
    file = write(tmp_path, name, FAULTY + FIXABLE.replace("varga2019", "b").replace("Moss", "Peat"))
    assert set(paths(tmp_path, name)) == set(paths(tmp_path)) == {name}
    run("--fix", name, "--report", f"html={name}.html", cwd=tmp_path)
    assert b"{10.5555/moss.4}" in file.read_bytes()
    assert sorted(os.listdir(file.parent)) == [file.name, f"{file.name}.html"]


def test_patterns_that_the_shell_left_alone(tmp_path):
    for name in ["b.bib", "a.bib", ".c.bib", "one/x.bib", "two/x.bib", "two/y.bib"]:
        write(tmp_path, name)
    assert paths(tmp_path, "*.bib") == ["a.bib", "b.bib"]
    assert paths(tmp_path, "*/x.bib") == ["one/x.bib", "two/x.bib"]
    assert paths(tmp_path, "t?o/[!x]*") == ["two/y.bib"]
    result = run("*.ris", cwd=tmp_path)
    assert result.returncode == 2 and "*.ris" in result.stderr


def test_line_ends_and_control_z_pass_through_the_streams():
    text = FIXABLE.replace("\n", "\r\n") + "% \x1a\n" + entry(key="b", title="Peat")
    assert run("--fix", "-", text=text).stdout == text.replace("doi:10", "10")


@pytest.mark.skipif(os.name == "nt", reason="Python cannot make such a path there by default")
def test_a_path_past_260_characters(tmp_path):
    name = "/".join(["chapter" * 10] * 5) + "/refs.bib"
    file = write(tmp_path, name, FIXABLE)
    assert paths(tmp_path) == [name]
    assert run("--fix", cwd=tmp_path).returncode == 0
    assert b"doi:" not in file.read_bytes()


@windows_only
def test_backslashes_drives_and_case(tmp_path):
    file = write(tmp_path, "paper/refs/a.bib")
    write(tmp_path, "paper/old/b.bib")
    write(tmp_path, "paper/.citevet.json", json.dumps({"exclude": ["o?d"]}))
    for argument in ["paper\\refs\\a.bib", "paper\\", "paper\\refs\\*.BIB"]:
        assert paths(tmp_path, argument) == ["paper/refs/a.bib"]
    absolute = str(file) if os.name == "nt" else "Z:" + str(file).replace("/", "\\")
    assert paths(tmp_path, absolute) == [absolute.replace("\\", "/")]
    log = json.loads(run("-f", "sarif", absolute, cwd=tmp_path).stdout)
    (place,) = log["runs"][0]["results"][0]["locations"]
    assert place["physicalLocation"]["artifactLocation"]["uri"] == "paper/refs/a.bib"
