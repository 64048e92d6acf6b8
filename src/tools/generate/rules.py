"""Compiles rules/FAMILY/NAME.md into the rule table.

Usage: rules.py RULES_FOLDER TABLE.c IDS.h DEPFILE
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from c_source import constant, string, write_depfile, write_if_changed

LAYOUT = re.compile(
    r"# (?P<name>[a-z-]+)\n\nLevel: (?P<level>error|warning|note)\n\n"
    r"(?P<help>(?P<summary>.+?)\n\n.*^## Bad\n.*^## Good\n.*)",
    re.DOTALL | re.MULTILINE,
)


class Rule(NamedTuple):
    name: str
    level: str
    summary: str
    help: str


def read_rule(path: Path) -> Rule:
    name = f"{path.parent.name}-{path.stem}"
    parts = LAYOUT.fullmatch(path.read_text(encoding="utf-8"))
    if not parts or parts["name"] != name:
        sys.exit(f"{path}: expected '# {name}', 'Level: …', a summary, '## Bad' and '## Good'")
    summary = " ".join(parts["summary"].replace("`", "").split())
    return Rule(name, parts["level"], summary, parts["help"])


def table(rules: list[Rule]) -> str:
    rows = "".join(
        f"    {{{string(rule.name)}, {constant('LEVEL', rule.level)},"
        f" {string(rule.summary)}, {string(rule.help)}}},\n"
        for rule in rules
    )
    return f'#include "model/rule.h"\n\nconst Rule RULES[RULE_COUNT] = {{\n{rows}}};\n'


def ids(rules: list[Rule]) -> str:
    rows = "".join(f"    {constant('RULE', rule.name)},\n" for rule in rules)
    return f"#pragma once\n\ntypedef enum {{\n{rows}    RULE_COUNT\n}} RuleId;\n"


def main() -> None:
    folder, table_path, ids_path, depfile = map(Path, sys.argv[1:])
    paths = list(folder.glob("*/*.md"))
    rules = sorted(map(read_rule, paths))
    table_path.write_text(table(rules), encoding="utf-8")
    write_if_changed(ids_path, ids(rules))
    write_depfile(depfile, table_path, {folder, *paths, *(path.parent for path in paths)})


if __name__ == "__main__":
    main()
