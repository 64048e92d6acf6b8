"""Real editors, set up with the lines in docs/editors.md. Each reports what it shows as JSON."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import CITEVET, ENVIRONMENT, ROOT, run

SCRIPTS = Path(__file__).parent / "editors"
NAME = "mes réfs.bib"
DOI = "https://doi.org/10.5555/moss.7"
FAULTY = f"@misc{{varga2019,\n\ttitle = {{Moss 𝒜 café}}, doi = {{{DOI}}},\n}}\n"
FIXED = FAULTY.replace("https://doi.org/", "")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def documented(phrase):
    page = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```.*\n((?s:.*?))^```$", page, re.MULTILINE)
    return next(block for block in blocks if phrase in block)


def drive(folder, command, setup, text):
    """`setup` is the name of the editor's settings file, and a phrase of what goes in it."""
    (folder / setup[0]).write_text(documented(setup[1]), encoding="utf-8")
    (folder / NAME).write_bytes(text.encode())
    environment = {name: value for name, value in ENVIRONMENT.items() if "XDG_" not in name}
    path = f"{Path(CITEVET).parent}:{os.environ['PATH']}"
    result = subprocess.run(
        command,
        cwd=folder,
        env={**environment, "PATH": path, "HOME": str(folder), "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr.decode()
    return json.loads((folder / "report.json").read_text(encoding="utf-8"))


def assert_shown_and_fixed(folder, report, line_end):
    assert report["marked"] == [DOI]
    assert "Why it matters" in report["hover"]
    assert report["left"] == 0
    assert (folder / NAME).read_bytes().decode() == FIXED.replace("\n", line_end)


def drive_neovim(folder, name, text):
    version = subprocess.check_output(["nvim", "--version"], text=True)
    is_recent = tuple(map(int, re.search(r"v(\d+)\.(\d+)", version).groups())) >= (0, 11)
    setup = "init.lua", "vim.lsp.enable" if is_recent else "start_client"
    command = ["nvim", "--headless", "-n", "-u", "init.lua", name, "-S", SCRIPTS / "neovim.lua"]
    return drive(folder, command, setup, text)


@needs("nvim")
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_neovim_shows_a_finding_and_fixes_it(tmp_path, line_end):
    report = drive_neovim(tmp_path, NAME, FAULTY.replace("\n", line_end))
    assert_shown_and_fixed(tmp_path, report, line_end)


@needs("nvim")
@pytest.mark.parametrize("name, files", [
    ("one.tex", {"one.tex": "𝒜 café \\cite{vagra2019}\n",
                 "main.tex": r"\documentclass{book}\input{one}\addbibresource{%s}" % NAME}),
    ("paper.md", {"paper.md": f"---\nbibliography: {NAME}\n---\n𝒜 café [@vagra2019]\n"}),
])
def test_neovim_mends_a_citation_and_goes_to_its_entry(tmp_path, name, files):
    for file, text in files.items():
        (tmp_path / file).write_text(text, encoding="utf-8")
    report = drive_neovim(tmp_path, name, "% Mosses\n" + FIXED)
    assert (report["marked"], report["left"]) == (["vagra2019"], 0)
    assert (tmp_path / name).read_text(encoding="utf-8") == files[name].replace("vagra", "varga")
    assert "Moss 𝒜 café" in report["entry"] and report["definition"] == [NAME, 2, 7]


def emacs(function):
    loads = ["-f", "package-initialize", "-l", "./init.el", "-l", SCRIPTS / "emacs.el"]
    return ["emacs", "--batch", *loads, NAME, "-f", function]


@needs("emacs")
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_eglot_shows_a_finding_and_fixes_it(tmp_path, line_end):
    probe = ["emacs", "--batch", "-f", "package-initialize", "-l", "eglot"]
    if subprocess.run(probe, capture_output=True).returncode != 0:
        pytest.skip("needs Eglot")
    text = FAULTY.replace("\n", line_end)
    report = drive(tmp_path, emacs("try-eglot"), ("init.el", "eglot-ensure"), text)
    assert_shown_and_fixed(tmp_path, report, line_end)


@needs("emacs")
def test_emacs_compile_goes_to_the_finding(tmp_path):
    report = drive(tmp_path, emacs("try-compile"), ("init.el", "compile-command"), FAULTY)
    assert report["rest"] == DOI + "},"


@needs("vim")
def test_vim_quickfix_goes_to_the_finding(tmp_path):
    command = ["vim", "-N", "-n", "-es", "-i", "NONE", "--cmd", "filetype on", "-u", "vimrc", NAME]
    command += ["-S", SCRIPTS / "quickfix.vim"]
    report = drive(tmp_path, command, ("vimrc", "makeprg"), FAULTY.replace("𝒜 café", "walls"))
    assert (report["rest"], report["types"]) == (DOI + "},", ["w"])


def test_the_problem_matcher_reads_a_finding(tmp_path):
    (task,) = json.loads(documented("problemMatcher"))["tasks"]
    pattern = task["problemMatcher"]["pattern"]
    (tmp_path / NAME).write_text(FAULTY, encoding="utf-8")
    match = re.match(pattern["regexp"], run(*task["command"].split()[1:], cwd=tmp_path).stdout)
    parts = [match[pattern[part]] for part in ["file", "line", "column", "severity", "code"]]
    assert parts == [NAME, "2", "32", "warning", "doi-not-bare"]
