"""Refreshes the "tags" shape of the MARC description from an Avram schema of MARC 21.

Usage: marc_tags.py AVRAM_SCHEMA.json schemas/formats/marc.json

The build does not run this. Obsolete indicators and subfields count as defined, since old records
rightly hold them, and as repeatable, since the schema no longer says.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TAGS_SHAPE = re.compile(r'^(    "tags": \{\n).*?^(    \})', re.MULTILINE | re.DOTALL)


def may_repeat(subfield: Json) -> bool:
    return bool(subfield.get("repeatable") or subfield.get("deprecated"))


def describe(field: Json) -> Json | str:
    shape: Json = {"": "repeats"} if field["repeatable"] else {}
    for number in "12":
        codes = sorted((field.get(f"indicator{number}") or {}).get("codes", {}))
        if codes:
            shape[f"ind{number}"] = {"|".join(codes).replace(" ", "#"): ""}
    subfields = field.get("subfields", {})
    if not subfields:
        return "control repeats" if field["repeatable"] else "control"
    for meaning, repeats in (("", False), ("repeats", True)):
        codes = sorted(code for code in subfields if may_repeat(subfields[code]) == repeats)
        if codes:
            shape["|".join(codes)] = meaning
    return shape


def main() -> None:
    schema, description = map(Path, sys.argv[1:])
    fields = json.loads(schema.read_text(encoding="utf-8"))["fields"]
    rows = ",\n".join(f'      "{tag}": {json.dumps(describe(fields[tag]))}' for tag in fields)
    text = description.read_text(encoding="utf-8")
    description.write_text(TAGS_SHAPE.sub(rf"\1{rows}\n\2", text), encoding="utf-8")


if __name__ == "__main__":
    main()
