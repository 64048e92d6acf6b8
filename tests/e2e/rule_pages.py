"""The examples on the pages in rules/. docs/extending.md says how they are written."""

import re
from typing import NamedTuple

from harness import ROOT

FENCE = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
PAGES = {f"{path.parent.name}-{path.stem}": path for path in sorted(ROOT.glob("rules/*/*.md"))}


class Example(NamedTuple):
    format: str
    options: list[str]
    data: bytes
    files: dict[str, str]  # which the options may name
    end: int  # of its fence, in the page

    def write(self, folder, name="example"):
        for other, text in self.files.items():
            (folder / other).write_text(text, encoding="utf-8")
        (folder / name).write_bytes(self.data)


def head(rule, key):
    """What the line "KEY: …" at the head of the rule's page says, or None."""
    lines = PAGES[rule].read_text(encoding="utf-8").split("\n\n")[1].splitlines()
    return dict(line.split(": ", 1) for line in lines).get(key)


def with_bytes(text):
    return re.sub(rb"\\x([0-9A-F]{2})", lambda hit: bytes([int(hit[1], 16)]), text.encode())


def examples(page, heading):
    start = page.index(f"\n## {heading}\n")
    end = (page + "\n## ").index("\n## ", start + 1)
    found, files = [], {}
    for fence in FENCE.finditer(page, 0, end):
        form, *words = fence[1].split() or [""]
        if words and words[0].startswith("file="):
            files = files | {words[0].removeprefix("file="): fence[2]}
        elif form != "output" and fence.start() > start:
            data = with_bytes(fence[2]) if "bytes" in words else fence[2].encode()
            options = [word for word in words if word != "bytes"]
            found.append(Example(form, options, data, files, fence.end()))
    assert found, f"no example under '{heading}'"
    return found


def bad_examples(rule):
    return examples(PAGES[rule].read_text(encoding="utf-8"), "Bad")
