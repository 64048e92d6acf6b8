"""What a value is found to be does not depend on which rules are on. The inputs are all fixtures
and all bad examples, and these again with a second fault in each faulty value."""

import json
import shutil

import pytest
from harness import FIXTURES, entry, findings, rules, run
from rule_pages import PAGES, bad_examples, head

ZERO_WIDTH = "\u200b".encode()

# It is about the other rules, and so does depend on them.
DEPENDENT = "ignore-unused"


def plain_examples(rule):
    return [example for example in bad_examples(rule) if not example.options]


def with_second_fault(example, rule):
    """With a zero-width space after the faulty text, if that is the whole of a BibTeX value."""
    data = example.data
    for finding in findings(data, "--from", example.format, "--select", rule):
        start, end = finding["offset"], finding["offset"] + finding["length"]
        if data[:start].endswith(b"= {") and data[end:].startswith(b"}"):
            return data[:end] + ZERO_WIDTH + data[end:]
    return None


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """Runs on all inputs with some options, and returns the findings."""
    folder = tmp_path_factory.mktemp("inputs")
    shutil.copytree(FIXTURES, folder / "fixtures", ignore=shutil.ignore_patterns("*.expected"))
    paths = ["fixtures"]
    for rule in PAGES:
        for number, example in enumerate(plain_examples(rule)):
            forms = [example.data, with_second_fault(example, rule)]
            for kind, data in enumerate(filter(None, forms)):
                paths.append(f"{rule}.{number}.{kind}")
                (folder / paths[-1]).write_bytes(data)

    def check(*options):
        output = run("--no-config", "--format", "jsonl", *options, *paths, cwd=folder).stdout
        found = [json.loads(line) for line in output.split("\n") if line]
        return [finding for finding in found if finding["rule"] != DEPENDENT]

    return check


@pytest.fixture(scope="module")
def everything(check):
    return check("--pedantic")


@pytest.mark.parametrize("rule", sorted(set(PAGES) - {DEPENDENT}))
def test_ignoring_or_selecting_a_rule_only_filters(rule, check, everything):
    own = [finding for finding in everything if finding["rule"] == rule]
    assert own or not plain_examples(rule)
    assert check("--select", rule) == own
    others = [finding for finding in everything if finding["rule"] != rule]
    assert check("--pedantic", "--ignore", rule) == others


def test_a_note_hides_nothing(check, everything):
    assert check() == [finding for finding in everything if finding["severity"] != "note"]


def test_fixes_are_as_safe_as_their_pages_say(everything):
    for finding in everything:
        if fix := finding.get("fix"):
            stated = (head(finding["rule"], "Fixes") or "").split(" or ")
            assert ("safe" if fix["safe"] else "unsafe") in stated, finding


# With the character, a placeholder, a link's target or a repeated DOI is another value.
@pytest.mark.parametrize(
    "rule",
    sorted(set(PAGES) - {"field-placeholder", "link-cycle", "link-fragile", "duplicate-doi"}),
)
def test_an_invisible_character_hides_no_other_fault(rule):
    for example in plain_examples(rule):
        if data := with_second_fault(example, rule):
            assert {rule, "text-invisible"} <= set(rules(data, "--pedantic"))


@pytest.mark.parametrize("field, value, expected", [
    ("title", "MÃ¼ller & Sons", "text-mojibake tex-unescaped"),
    ("title", "DNA of <i>Bryum</i> at 5% light", "tex-unprotected-caps text-markup tex-unescaped"),
    ("title", "M?ller on Lo¨sener", "text-lost-character text-stray-accent"),
    ("author", "Varga, I. and and Holm, P. et al.", "name-malformed name-et-al"),
    ("author", "I. VÃ¡rga; P. Holm", "name-separator text-mojibake"),
    ("isbn", "0-306-40615-3, 0-306-4061", "isbn-checksum isbn-format"),
    ("isbn", "0-306-40615-3, 0378-5955", "isbn-checksum field-misplaced"),
    ("issn", "0378–5956", "issn-format issn-checksum"),
    ("doi", "https://doi.org/10.5555/moss.7.", "doi-not-bare doi-suspect"),
    ("pages", "pp. 19--11", "pages-format pages-reversed"),
    ("pages", "19--11, 45--", "pages-reversed pages-format"),
    ("date", "2091-02-30", "date-implausible date-invalid"),
])
def test_two_faults_in_one_value_give_two_findings(field, value, expected):
    assert sorted(rules(entry(**{field: value}), "--pedantic")) == sorted(expected.split())
