"""The official schemas as judges of real deposits, whole and damaged. Run with -s for the figures,
and with CITEVET_SEED for other damage."""

import json
import os
import random
import re
import shutil
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest
from damage import damaged, places
from harness import ROOT, run
from test_corpus import FORMATS, SHARED, content, files_of

pytestmark = pytest.mark.skipif(
    not FORMATS or not shutil.which("xmllint"), reason="needs CITEVET_SHARED and xmllint"
)

SCHEMAS = {
    "5.3.1": ("crossref-xml", "crossref-5.3.1/crossref5.3.1.xsd"),
    "5.4.0": ("crossref-xml", "crossref-5.4.0/crossref5.4.0.xsd"),
    "kernel-4": ("datacite-xml", "datacite-kernel-4/metadata.xsd"),
}
HEAD = (
    "<head><doi_batch_id>batch</doi_batch_id><timestamp>1</timestamp><depositor><depositor_name>"
    "Fern</depositor_name><email_address>a@fernpress.org</email_address></depositor>"
    "<registrant>Fern</registrant></head>"
)
FAULTS = 1500
LEAST_CAUGHT = 0.97
LARGEST = 60_000


def as_deposit(text, version):
    """Older deposits and the registry's answers, in the version whose schema is at hand."""
    body = re.search(r"<(body|crossref)\b[^>]*>(\s*<(?!query|doi_|error).*)</\1>", text, re.S)
    prefixes = dict(re.findall(r'xmlns:(\w+)="([^"]*)"', text))
    declarations = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in prefixes.items())
    namespace = f"http://www.crossref.org/schema/{version}"
    root = f'doi_batch xmlns="{namespace}" version="{version}" {declarations}'
    return body and f"<{root}>{HEAD}<body>{body[2]}</body></doi_batch>"


def documents(version):
    """ElementTree would drop the prefix that the value of an xsi:type needs."""
    form = SCHEMAS[version][0]
    texts = [content(path).decode(errors="replace") for path in files_of(form)]
    texts = [re.sub(r'\sxsi:type="[^"]*"', "", text) for text in texts]
    texts = [as_deposit(text, version) for text in texts] if form == "crossref-xml" else texts
    return [text.encode() for text in texts if text and len(text) < LARGEST]


def judge(version, texts, folder):
    """For each text, whether the schema refuses it, and what stops our gate."""
    folder.mkdir()
    names = [f"{number}.xml" for number in range(len(texts))]
    for name, text in zip(names, texts):
        (folder / name).write_bytes(text)
    schema = SHARED / "reference" / SCHEMAS[version][1]
    report = subprocess.run(
        ["xmllint", "--nonet", "--noout", "--schema", schema, *names],
        capture_output=True,
        cwd=folder,
        env={**os.environ, "XML_CATALOG_FILES": str(schema.parent / "catalog.xml")},
    ).stderr.decode(errors="replace")
    valid = set(re.findall(r"^(.*) validates$", report, re.M))
    errors = {name: [] for name in names}
    result = run("--no-config", "-f", "jsonl", *names, cwd=folder)
    for name, message in re.findall(r"^citevet: (\d+\.xml): (.*)", result.stderr, re.M):
        errors[name].append({"rule": None, "message": message})
    for line in result.stdout.split("\n")[:-1]:
        if (finding := json.loads(line))["severity"] == "error":
            errors[finding["path"]].append(finding)
    return [(name not in valid, errors[name]) for name in names]


def names_read(form):
    """Every element and attribute that the format's description names."""
    names = set()
    for path in (f"{form}.json", "common/datacite.json"):
        shapes = json.loads((ROOT / "schemas/formats" / path).read_text())["shapes"]
        names.update(*(re.split("[|/]", paths) for shape in shapes.values() for paths in shape))
    return names


def is_false_alarm(finding):
    """A schema lets a required text be empty, which is no value all the same."""
    is_blank = re.search("is empty|has no (title|creators|publisher),", finding["message"])
    demands = ("field-missing", "field-shape", "value-unknown", "duplicate-field")
    return finding["rule"] in demands and not is_blank


@pytest.mark.parametrize("version", SCHEMAS)
def test_what_the_schema_refuses_is_an_error(version, tmp_path):
    texts = documents(version)
    verdicts = judge(version, texts, tmp_path / "whole")
    alarms = [item for refused, errors in verdicts if not refused for item in errors]
    assert [item for item in alarms if is_false_alarm(item)] == []

    # Each path is damaged equally often, however many times it occurs.
    holders = {}
    for text in (text for text, verdict in zip(texts, verdicts) if verdict == (False, [])):
        for path in places(ElementTree.fromstring(text)):
            holders.setdefault(path, []).append(text)
    chance = random.Random(os.environ.get("CITEVET_SEED", "1"))
    paths = chance.choices(sorted(holders), k=FAULTS)
    texts, kinds = zip(*(damaged(chance.choice(holders[path]), path, chance) for path in paths))

    read, counts, alarms = names_read(SCHEMAS[version][0]), Counter(), []
    verdicts = judge(version, texts, tmp_path / "damaged")
    for path, kind, (refused, errors) in zip(paths, kinds, verdicts):
        is_read = set(path.split("/")) <= read
        if not refused:
            alarms += [(path, kind, item["message"]) for item in errors if is_false_alarm(item)]
            continue
        counts[is_read, bool(errors)] += 1
        if is_read and not errors:
            print("missed:", kind, path)
    for name, group in (("in what is read", [True]), ("in all", [True, False])):
        caught, missed = (sum(counts[each, found] for each in group) for found in (True, False))
        print(f"{version}, {name}: {caught} of {caught + missed} refusals caught")
    assert not alarms, "\n".join(map(str, alarms))
    refusals = counts[True, True] + counts[True, False]
    assert refusals > FAULTS / 5 and counts[True, True] >= LEAST_CAUGHT * refusals
