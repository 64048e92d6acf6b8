"""Runs the examples in rules/. A good one draws nothing. A bad one draws its rule alone, with the
message, span and fix in the `output` fence below it, which UPDATE_FIXTURES=1 writes anew."""

import json
import os
import re

import pytest
from harness import objects
from rule_pages import PAGES, examples, head

pytestmark = pytest.mark.usefixtures("registry")

OUTPUT = re.compile(r"\n\n```output\n(?s:.*?)^```$", re.MULTILINE)


def findings_of(rule, example, folder):
    example.write(folder)
    options = example.options + ["--pedantic"] * (head(rule, "Level") == "note")
    return objects("--format", "jsonl", "--from", example.format, *options, "example", cwd=folder)


def spelt(text):
    text = json.dumps(text, ensure_ascii=False).replace("\\\\", "\\")
    return "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in text)


def described(finding, folder):
    data = (folder / finding["path"]).read_bytes()

    def source(place):
        text = data[place["offset"]:place["offset"] + place["length"]]
        return spelt(text.decode(errors="backslashreplace"))

    lines = [f"{finding['severity']}: {finding['message']}"]
    lines.append(f"  at {finding['line']}:{finding['column']}, {source(finding)}")
    if fix := finding.get("fix"):
        kind = "safe" if fix["safe"] else "unsafe"
        lines += [f"  {kind} fix: {source(edit)} → {spelt(edit['text'])}" for edit in fix["edits"]]
    return "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize("rule", PAGES)
def test_bad_examples(rule, tmp_path):
    written = PAGES[rule].read_text(encoding="utf-8")
    page = OUTPUT.sub("", written)
    for example in reversed(examples(page, "Bad")):
        found = findings_of(rule, example, tmp_path)
        assert {finding["rule"] for finding in found} == {rule}
        output = "".join(described(finding, tmp_path) for finding in found)
        page = f"{page[:example.end]}\n\n```output\n{output}```{page[example.end:]}"
    if os.environ.get("UPDATE_FIXTURES"):
        PAGES[rule].write_text(page, encoding="utf-8")
    else:
        assert page == written


@pytest.mark.parametrize("rule", PAGES)
def test_good_examples(rule, tmp_path):
    for example in examples(PAGES[rule].read_text(encoding="utf-8"), "Good"):
        assert findings_of(rule, example, tmp_path) == []
