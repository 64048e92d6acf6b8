"""Compiles rules/FAMILY/NAME.md into the rule table.

Usage: rules.py RULES_FOLDER TABLE.c IDS.h DEPFILE
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from c_source import constant, string, write_depfile, write_if_changed

LAYOUT = re.compile(
    r"# (?P<name>[a-z-]+)\n\n(?P<head>(?:\w+: [^\n]+\n)+)\n"
    r"(?P<help>(?P<summary>.+?)\n\n.*^## Bad\n.*^## Good\n.*)",
    re.DOTALL | re.MULTILINE,
)

# The lines that may stand at the head of a page, and the members of Rule that each sets.
HEAD = {
    "Level: error": ".level = LEVEL_ERROR",
    "Level: warning": ".level = LEVEL_WARNING",
    "Level: note": ".level = LEVEL_NOTE",
    # The tests hold each rule's fixes to these.
    "Fixes: safe": "",
    "Fixes: unsafe": "",
    "Fixes: safe or unsafe": "",
    "Found: while reading": ".is_of_syntax = true",
    "Fingerprint: without the record": ".is_shared_by_records = true",
    "Fingerprint: without the text": ".has_no_subject = true",
    "Hint: --together": ".may_need_other_files = true",
}


class Rule(NamedTuple):
    name: str
    head: list[str]
    summary: str
    help: str


def read_rule(path: Path) -> Rule:
    name = f"{path.parent.name}-{path.stem}"
    parts = LAYOUT.fullmatch(path.read_text(encoding="utf-8"))
    if not parts or parts["name"] != name or not parts["head"].startswith("Level: "):
        sys.exit(f"{path}: expected '# {name}', 'Level: …', a summary, '## Bad' and '## Good'")
    head = parts["head"].splitlines()
    for line in head:
        if line not in HEAD:
            sys.exit(f"{path}: '{line}' is none of: {'; '.join(HEAD)}")
    summary = " ".join(parts["summary"].replace("`", "").split())
    return Rule(name, head, summary, parts["help"])


def row(rule: Rule) -> str:
    texts = {"name": rule.name, "summary": rule.summary, "help": rule.help}
    members = [f".{member} = {string(text)}" for member, text in texts.items()]
    members += [HEAD[line] for line in rule.head if HEAD[line]]
    return f"    {{{', '.join(members)}}},\n"


def table(rules: list[Rule]) -> str:
    rows = "".join(map(row, rules))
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
