"""Fills a folder for each fuzz target from the fixtures and the rules' examples.

Usage: seeds.py CITEVET FOLDER
"""

import io
import json
import lzma
import re
import runpy
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def inputs():
    for path in sorted((ROOT / "fixtures").rglob("*")):
        if path.is_file() and path.suffix != ".expected":
            yield path.read_bytes()
    for path in sorted((ROOT / "rules").glob("*/*.md")):
        yield from re.findall(rb"^```.*\n((?s:.*?))^```$", path.read_bytes(), re.MULTILINE)


def syntaxes():
    found = {}
    for path in (ROOT / "schemas/formats").glob("*.json"):
        description = json.loads(path.read_text(encoding="utf-8"))
        for form in description.get("serialisations", [description]):
            form = description | form
            found[form["name"]] = form.get("syntax", "table")
    return found


def conversation(data):
    """An editor's messages about one text, one on each line."""
    uri = "file:///no/such/folder/refs.bib" if data.startswith(b"@") else "untitled:1"
    document = {"textDocument": {"uri": uri, "version": 2}}
    span = {"start": {"line": 1, "character": 2}, "end": {"line": 9, "character": 4}}
    capabilities = [
        {"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}},
        {"general": {"positionEncodings": ["utf-8"]}, "textDocument": {"diagnostic": {}}},
        {"workspace": {"workspaceEdit": {"documentChanges": True}}},
    ][len(data) % 3]
    text = data[:2000].decode(errors="replace")
    changes = [{"range": span, "text": "é"}]
    steps = [
        (1, "initialize", {"capabilities": capabilities}),
        (0, "textDocument/didOpen", {"textDocument": {"uri": uri, "version": 1, "text": text}}),
        (2, "textDocument/codeAction", {**document, "range": span}),
        (3, "codeAction/resolve", {"title": "", "data": {"uri": uri}}),
        (0, "textDocument/didChange", {**document, "contentChanges": changes}),
        (4, "textDocument/hover", {**document, "position": span["start"]}),
        (5, "textDocument/diagnostic", {**document, "previousResultId": "1"}),
        (0, "$/cancelRequest", {"id": 4}),
        (0, "textDocument/didClose", document),
        (6, "shutdown", None),
        (0, "exit", None),
    ]
    for number, method, params in steps:
        identity = {"id": number} if number else {}
        yield json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **identity})


def framing_seeds(data):
    bodies = [line.encode() for line in conversation(data)]
    framed = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    return [("framing", b"\n".join(bodies)), ("framing", framed)]


def reply_seeds():
    """After the number of the service, as src/verify/online/service.h has them."""
    for number, name in enumerate("crossref doi-org datacite pubmed dblp openalex".split()):
        (path,) = (ROOT / "tests/fuzz/replies").glob(f"{name}.*")
        yield "reply", bytes([number]) + path.read_bytes()


def archive_seeds(data):
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr(zipfile.ZipInfo("a/b.txt"), data)
    with tarfile.open(fileobj=tarred, mode="w") as archive:
        member = tarfile.TarInfo("a.txt")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return [("archive", zipped.getvalue()), ("archive", lzma.compress(tarred.getvalue()))]


def manuscript_seeds():
    cases = runpy.run_path(str(ROOT / "tests/e2e/manuscript_cases.py"))["CASES"]
    return [("manuscript", text.encode()) for files, _ in cases for text in files.values()]


def main():
    citevet, folder = sys.argv[1], Path(sys.argv[2])
    syntax_of = syntaxes()
    seeds = list(reply_seeds()) + manuscript_seeds()
    for data in inputs():
        seeds += framing_seeds(data)
        dump = subprocess.run([citevet, "--dump", "-"], input=data, capture_output=True).stdout
        records = [json.loads(line) for line in dump.splitlines()]
        if records:
            seeds += [(syntax_of[records[0]["format"]], data), ("fixer", data)]
            seeds += archive_seeds(data)
        values = {field["value"].encode() for record in records for field in record["fields"]}
        seeds += [("values", bytes([len(seeds) % 16]) + value) for value in sorted(values)]
    for number, (target, data) in enumerate(dict.fromkeys(seeds)):
        (folder / target).mkdir(parents=True, exist_ok=True)
        (folder / target / f"seed-{number}").write_bytes(data)


if __name__ == "__main__":
    main()
