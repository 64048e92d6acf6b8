"""Compiles the HTML report's page, style and script into the text around its data.

Usage: page.py PAGE.html STYLE.css... MODULE.js... TEXT.c
"""

import base64
import hashlib
import re
import sys
from pathlib import Path

from c_source import string


def digest(text: str) -> str:
    """How a content security policy names the one inline style or script that it allows."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def joined(sources: list[Path], suffix: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sources if path.suffix == suffix)


def main() -> None:
    *sources, target = map(Path, sys.argv[1:])
    page, style = joined(sources, ".html"), joined(sources, ".css")
    style = style.replace('@import "page.css";', "")
    # The modules become one, so no two of them may declare the same name.
    script = re.sub(r"^import .*\n", "", joined(sources, ".js"), flags=re.MULTILINE)
    for placeholder, text in {
        "@STYLE_DIGEST@": digest(style),
        "@SCRIPT_DIGEST@": digest(script),
        '<link rel="stylesheet" href="report.css">': f"<style>{style}</style>",
        '<script type="module" src="page.js"></script>': f'<script type="module">{script}</script>',
    }.items():
        head, tail = page.split(placeholder)
        page = head + text + tail
    before, after = page.split("@DATA@")
    target.write_text(
        '#include "report/page.h"\n\n'
        f"const char PAGE_BEFORE_DATA[] = {string(before)};\n"
        f"const char PAGE_AFTER_DATA[] = {string(after)};\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
