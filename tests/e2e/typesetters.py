"""The keys that the real programs miss when they build a document, and those that citevet does."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import objects


def output_of(folder, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                          timeout=300)
    return (done.stdout + done.stderr).decode(errors="replace")


def missed_by_latex(folder, name):
    stem = Path(name).stem
    output_of(folder, "pdflatex", "-interaction=batchmode", "-draftmode", name)
    program = "biber" if (folder / f"{stem}.bcf").exists() else "bibtex"
    said = output_of(folder, program, stem)
    return set(re.findall(r"didn't find a database entry for [\"'](.+?)[\"']", said)
               + re.findall(r"Case mismatch error between cite keys (\S+)", said))


def missed_by_pandoc(folder, *arguments):
    said = output_of(folder, "pandoc", "--citeproc", "-f", "markdown", "-o", "out.html", *arguments)
    return set(re.findall(r"citation (.+) not found", said))


def missed_by_typst(folder, name):
    said = output_of(folder, "typst", "compile", "--diagnostic-format", "short", name)
    return set(re.findall(r"label `<(.+?)>` does not exist", said)
               + re.findall(r"citation key `(.+?)` is not present", said))


def missed_by_program(folder, name):
    programs = {".tex": missed_by_latex, ".md": missed_by_pandoc, ".typ": missed_by_typst}
    return programs[Path(name).suffix](folder, name)


def missed_by_citevet(folder, *arguments):
    found = objects("--no-config", "-f", "jsonl", "--select", "cite-missing", *arguments,
                    cwd=folder)
    return {re.match(r'"(.*?)" is cited', finding["message"])[1] for finding in found}
