"""SARIF 2.1.0, as the standard and GitHub code scanning need it."""

import json
import os
import re
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import unquote_to_bytes

import jsonschema
import pytest
import samples
from harness import FIXTURES, entry, findings, peak_memory, run

FAULTY = (FIXTURES / "output/faulty.bib").read_text(encoding="utf-8")
SHARED = os.environ.get("CITEVET_SHARED")
MOST_RESULTS = 25000


def log_of(*arguments, **options):
    return json.loads(run("--no-config", "--format", "sarif", *arguments, **options).stdout)


def results(text, *options):
    return log_of(*options, "-", text=text)["runs"][0]["results"]


def place(result):
    return result["locations"][0]["physicalLocation"]


def notifications(log):
    return log["runs"][0]["invocations"][0]["toolExecutionNotifications"]


@pytest.fixture
def logs(tmp_path):
    """One with findings of every kind and a missing file, and one with nothing."""
    (tmp_path / "my réfs.bib").write_text(FAULTY, encoding="utf-8")
    for sample in samples.SAMPLES:
        (tmp_path / sample.__name__).write_text(sample(5), encoding="utf-8")
    rule = {"id": "house-year", "kind": "forbid", "field": "year", "pattern": "2020"}
    rule |= {"severity": "warning", "message": "too new"}
    (tmp_path / "pack.json").write_text(json.dumps({"rules": [rule]}))
    full = log_of("--pedantic", "--rules", "pack.json", ".", "gone.bib", cwd=tmp_path)
    assert "house-year" in [result["ruleId"] for result in full["runs"][0]["results"]]
    return full, log_of("-", text=entry())


@pytest.mark.skipif(not SHARED, reason="needs the official schema, from CITEVET_SHARED")
def test_the_official_schema(logs):
    schema = json.loads(Path(SHARED, "reference/sarif/sarif-schema-2.1.0.json").read_text())
    validator = jsonschema.validators.validator_for(schema)(schema)
    for log in logs:
        validator.validate(log)


def test_what_github_requires(logs):
    for log in logs:
        assert log["$schema"] and log["version"] == "2.1.0"
        (only,) = log["runs"]
        rules = only["tool"]["driver"]["rules"]
        assert only["tool"]["driver"]["name"] == "citevet"
        assert len({rule["id"] for rule in rules}) == len(rules) > 0
        for rule in rules:
            assert rule["help"]["text"] and rule["help"]["markdown"]
            assert 0 < len(rule["shortDescription"]["text"]) <= 1024
            assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        for result in only["results"]:
            assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
            assert result["partialFingerprints"]["primaryLocationLineHash"]
            assert len(place(result)["region"]) == 4 and "suppressions" not in result


def test_a_file_that_could_not_be_checked_fails_the_invocation(logs):
    invocations = [log["runs"][0]["invocations"][0] for log in logs]
    assert [item["executionSuccessful"] for item in invocations] == [False, True]
    (note,) = notifications(logs[0])
    assert place(note)["artifactLocation"]["uri"] == "gone.bib"


def test_the_results_are_the_findings_with_errors_first():
    order = ["error", "warning", "note"].index
    expected = sorted(findings(FAULTY, "--pedantic"), key=lambda item: order(item["severity"]))
    assert [
        (result["ruleId"], result["level"], *place(result)["region"].values())
        for result in results(FAULTY, "--pedantic")
    ] == [
        tuple(item[key] for key in ("rule", "severity", "line", "column", "end_line", "end_column"))
        for item in expected
    ]


def test_the_message_links_to_each_related_place():
    (result,) = results(FAULTY, "--select", "duplicate-key")
    (related,) = result["relatedLocations"]
    assert related["physicalLocation"]["region"]["startLine"] == 1
    assert f"[{related['message']['text']}]({related['id']})" in result["message"]["text"]


def test_a_record_cannot_write_a_link_or_a_placeholder():
    text = json.dumps([{"id": "[here](1){0}", "type": "book", "title": "Moss", "page": "45-41"}])
    (result,) = results(text, "--from", "csl-json", "--select", "pages")
    assert result["message"]["text"].startswith(r"\[here\](1){{0}}: ")


def test_a_fix_addresses_code_points():
    text = entry(title="🌿 Zürich moss & lichen")
    (result,) = results(text)
    (replacement,) = result["fixes"][0]["artifactChanges"][0]["replacements"]
    region = replacement["deletedRegion"]
    line = text.split("\n")[region["startLine"] - 1]
    head, tail = line[:region["startColumn"] - 1], line[region["endColumn"] - 1:]
    assert head + replacement["insertedContent"]["text"] + tail == line.replace("&", r"\&")


@pytest.mark.parametrize("name", [b"a b.bib", "é#?%41[1].bib".encode(), b"c:d.bib", b"\xe9.bib"])
def test_a_uri_is_encoded(tmp_path, name):
    (tmp_path / os.fsdecode(name)).write_text(entry(pages="45--41"))
    (tmp_path / "elsewhere").mkdir()
    inside, outside = (
        place(log_of(tmp_path, cwd=cwd)["runs"][0]["results"][0])["artifactLocation"]
        for cwd in (tmp_path, tmp_path / "elsewhere")
    )
    assert re.fullmatch(r"([\w.~-]|%[0-9A-F]{2})+", inside["uri"], re.ASCII)
    assert (unquote_to_bytes(inside["uri"]), inside["uriBaseId"]) == (name, "%SRCROOT%")
    assert outside == {"uri": (tmp_path.resolve() / os.fsdecode(name)).as_uri()}


def test_fingerprints_are_distinct_and_survive_moved_lines():
    def fingerprints(text):
        return {item["partialFingerprints"]["primaryLocationLineHash"] for item in results(text)}

    assert len(fingerprints(samples.json_one_line(50))) == 5
    assert fingerprints(samples.json_one_line(50)) == fingerprints(samples.json_pretty(50))
    assert len(fingerprints(FAULTY * 2)) == len(results(FAULTY * 2))
    assert fingerprints(FAULTY) == fingerprints(entry(key="new") + FAULTY.replace("  ", "\t"))


def ris(count, pages):
    return f"TY  - JOUR\nSP  - {pages}\nER  - \n" * count


@pytest.mark.parametrize("errors", [10, MOST_RESULTS + 7])
def test_errors_displace_warnings_at_the_limit(errors):
    text = ris(MOST_RESULTS, "45-") + ris(errors, "45-41")
    log = log_of("--select", "pages", "-", text=text)
    kept = min(errors, MOST_RESULTS)
    levels = Counter(result["level"] for result in log["runs"][0]["results"])
    assert levels == Counter(error=kept, warning=MOST_RESULTS - kept)
    (note,) = notifications(log)
    assert note["message"]["text"].startswith(f"{errors} of {MOST_RESULTS + errors} findings")


@pytest.mark.skipif(not shutil.which("time"), reason="needs GNU time")
def test_memory_does_not_grow_with_the_findings(tmp_path):
    def peak(count):
        (tmp_path / "a.ris").write_text(ris(count, "45-"))
        return peak_memory("-j1", "--select=pages", "-fsarif", "a.ris", cwd=tmp_path)

    # To hold the 150,000 further results would take 75 MB.
    assert peak(200_000) - peak(50_000) < 15 << 20


def test_braces_are_doubled_in_the_rules_texts(tmp_path):
    rule = {"id": "house-year", "kind": "forbid", "field": "year", "pattern": "2020"}
    rule |= {"severity": "warning", "message": "write {0} for {{none"}
    (tmp_path / "pack.json").write_text(json.dumps({"rules": [rule]}))
    log = log_of("--rules", tmp_path / "pack.json", "-", text=entry(year="2020"))
    rules = {rule["id"]: rule for rule in log["runs"][0]["tool"]["driver"]["rules"]}
    for rule in rules.values():
        for text in (*rule["help"].values(), *rule["fullDescription"].values()):
            assert not re.search("[{}]", re.sub("{{|}}", "", text)), rule["id"]
    assert "@article{{" in rules["pages-reversed"]["help"]["markdown"]
    assert "write {{0}} for {{{{none" in rules["house-year"]["shortDescription"]["text"]
