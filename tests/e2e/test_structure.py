"""Holds the sources to what docs/architecture.md says of them."""

import graphlib
import re
from collections import Counter

import pytest
from harness import ROOT
from rule_pages import PAGES, head

SOURCES = {
    path.relative_to(ROOT / "src").as_posix(): path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "src").rglob("*.[ch]"))
}
CHECKS = {name: text for name, text in SOURCES.items() if name.startswith("check/")}


def test_no_files_depend_on_each_other():
    """A header and the C file of the same name count as one."""
    uses = {}
    for name, text in SOURCES.items():
        included = set(re.findall(r'^#include "(.+)\.h"', text, re.MULTILINE))
        uses.setdefault(name[:-2], set()).update(included - {name[:-2]})
    uses["report/report"].discard("report/writer")  # which is its own private header
    graphlib.TopologicalSorter(uses).prepare()


def reports(text, rule):
    constant = "RULE_" + rule.upper().replace("-", "_")
    mentions = r"RULE_LIST\([^)]*\)|#define \w+_RULES(.*\\\n)*.*|is_worth_seeking\([^)]*\)"
    return re.search(rf"\b{constant}\b", re.sub(mentions, "", text))


@pytest.mark.parametrize("rule", sorted(set(PAGES) - {"ignore-unused"}))
def test_a_rule_is_reported_from_one_place(rule):
    """Readers report what only the source text shows, and the filter its unused ignores."""
    places = [name for name, text in CHECKS.items() if reports(text, rule)]
    assert len(places) == 1 or (not places and head(rule, "Found")), places


def test_each_set_of_roles_is_defined_once():
    names = Counter(re.findall(r"\n#define (\w+_ROLES)\b", "".join(SOURCES.values())))
    assert [name for name, count in names.items() if count > 1] == []
