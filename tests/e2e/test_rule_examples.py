"""Runs the examples in rules/: a bad one draws its rule alone, and a good one draws nothing.

A fence's first word is its format, and any others are options. A fence marked `file=NAME` is a
file that the next example's options may name. In a fence marked `bytes`, \\xHH is one byte.
"""

import re

import pytest
from harness import ROOT, objects

FENCE = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
RULE_FILES = sorted((ROOT / "rules").glob("*/*.md"))


def examples(path, heading):
    section = path.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [(info.split(), text) for info, text in FENCE.findall(section)]


def as_bytes(text):
    return re.sub(rb"\\x([0-9A-F]{2})", lambda hit: bytes([int(hit[1], 16)]), text.encode())


def rules_drawn(path, heading, folder):
    is_note = "\nLevel: note\n" in path.read_text(encoding="utf-8")
    drawn = []
    for (form, *words), text in examples(path, heading):
        if words and words[0].startswith("file="):
            (folder / words[0].removeprefix("file=")).write_text(text, encoding="utf-8")
            continue
        options = [word for word in words if word != "bytes"] + ["--pedantic"] * is_note
        (folder / "example").write_bytes(as_bytes(text) if "bytes" in words else text.encode())
        found = objects("--format", "jsonl", "--from", form, *options, "example", cwd=folder)
        drawn.append({finding["rule"] for finding in found})
    assert drawn, f"no example under '{heading}'"
    return drawn


@pytest.mark.parametrize("path", RULE_FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_examples(path, tmp_path):
    for drawn in rules_drawn(path, "Bad", tmp_path):
        assert drawn == {f"{path.parent.name}-{path.stem}"}
    for drawn in rules_drawn(path, "Good", tmp_path):
        assert drawn == set()
