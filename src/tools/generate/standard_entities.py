"""Writes the W3C's named characters, which HTML, MathML and JATS share, as a C table.

Usage: standard_entities.py TABLE.c
"""

import sys
from html.entities import html5
from pathlib import Path

characters = {name[:-1]: text for name, text in html5.items() if name.endswith(";")}
lines = ['#include "parse/xml/standard_entities.h"', "const StandardEntity STANDARD_ENTITIES[] = {"]
for name, text in sorted(characters.items()):
    escaped = "".join(f"\\x{byte:02x}" for byte in text.encode())
    lines.append(f'    {{"{name}", "{escaped}"}},')
lines += ["};", f"const size_t STANDARD_ENTITY_COUNT = {len(characters)};"]
Path(sys.argv[1]).write_text("\n".join(lines) + "\n", encoding="ascii")
