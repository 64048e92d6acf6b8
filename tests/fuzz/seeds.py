"""Fills a folder for each fuzz target from the fixtures and the rules' examples.

Usage: seeds.py CITEVET FOLDER
"""

import json
import re
import subprocess
import sys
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
            found[form["name"]] = form["syntax"]
    return found


def framed(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def main():
    citevet, folder = sys.argv[1], Path(sys.argv[2])
    syntax_of = syntaxes()
    seeds = [("framing", framed({"id": 1, "method": "initialize"}, {"method": "exit"}))]
    for data in inputs():
        dump = subprocess.run([citevet, "--dump", "-"], input=data, capture_output=True).stdout
        records = [json.loads(line) for line in dump.splitlines()]
        if records:
            seeds += [(syntax_of[records[0]["format"]], data), ("fixer", data)]
        values = {field["value"].encode() for record in records for field in record["fields"]}
        seeds += [("values", bytes([len(seeds) % 16]) + value) for value in sorted(values)]
    for number, (target, data) in enumerate(dict.fromkeys(seeds)):
        (folder / target).mkdir(parents=True, exist_ok=True)
        (folder / target / f"seed-{number}").write_bytes(data)


if __name__ == "__main__":
    main()
