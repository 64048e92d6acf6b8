"""Real exports are read whole: each has as many records as an independent reader counts.

They are not part of the project. CITEVET_SHARED names a folder with exports/KIND/, and without it
these tests are skipped.
"""

import csv
import io
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from harness import run

EXPORTS = Path(os.environ.get("CITEVET_SHARED", "/nonexistent")) / "exports"
FILES = sorted(path for path in EXPORTS.glob("*/*/*") if path.is_file())

pytestmark = pytest.mark.skipif(not FILES, reason="CITEVET_SHARED names no exports")

# The headings of titles, in the order in which they are tried.
TITLES = [
    "Title", "title", "Article Title", "Document Title", "Item Title", "publication_title", "TI"
]
RECORD_ELEMENTS = {
    "mods": "mods", "qdc": "qualifieddc", "oai-openaire": "resource", "unimarc": "rec"
}


def text_of(path):
    data = path.read_bytes()
    return data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")


def is_table(path):
    return path.suffix in (".csv", ".tsv", ".txt") and not text_of(path).startswith("FN ")


def titles_in_table(path):
    csv.field_size_limit(1 << 24)
    tabs = {} if path.suffix == ".csv" else {"delimiter": "\t", "quoting": csv.QUOTE_NONE}
    rows = csv.reader(io.StringIO(text_of(path), newline=""), **tabs)
    rows = [row for row in rows if "".join(row).strip()]
    top = next(number for number, row in enumerate(rows) if set(row) & set(TITLES))
    column = rows[top].index(next(title for title in TITLES if title in rows[top]))
    return [row[column] for row in rows[top + 1:]]


def count_of(path):
    if is_table(path):
        return len(titles_in_table(path))
    if path.suffix == ".mrc":
        return path.read_bytes().count(b"\x1d")
    if path.suffix != ".xml":
        return len(re.findall(r"^ER\b", text_of(path), re.MULTILINE))
    # With a prefix that is not declared, an element's local name is its whole name.
    name = RECORD_ELEMENTS[path.relative_to(EXPORTS).parts[0]]
    query = f"count(//*[local-name()='{name}' or substring-after(name(), ':')='{name}'])"
    return int(subprocess.run(["xmllint", "--xpath", query, path], capture_output=True).stdout)


def name_of(path):
    return str(path).removeprefix(f"{EXPORTS}{os.sep}")


def dump(path):
    lines = run("--no-config", "--dump", path).stdout.split("\n")
    return [json.loads(line) for line in lines if line]


@pytest.mark.parametrize("path", FILES, ids=name_of)
def test_every_record_is_read(path):
    assert run("--no-config", path).returncode in (0, 1)
    assert len(dump(path)) == count_of(path) > 0


@pytest.mark.parametrize("path", list(filter(is_table, FILES)), ids=name_of)
def test_every_title_of_a_table_is_read(path):
    def letters(text):
        return re.sub(r"\W", "", text)

    read = [
        next((field["value"] for field in record["fields"] if field["role"] == "title"), "")
        for record in dump(path)
    ]
    assert list(map(letters, read)) == list(map(letters, titles_in_table(path)))
