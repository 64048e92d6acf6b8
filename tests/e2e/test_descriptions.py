"""Format descriptions: their schema, what the build refuses in one, and their manual."""

import json
import re
import shutil
import subprocess
import sys

import jsonschema
import pytest

from harness import ROOT

SCHEMA = json.loads((ROOT / "schemas/format.schema.json").read_text())
FACTS = SCHEMA["definitions"]["facts"]["propertyNames"]["enum"]
MANUAL = (ROOT / "docs/descriptions.md").read_text()
EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", MANUAL, re.S)[1])


def generate(folder, description):
    (folder / "formats").mkdir()
    (folder / "formats/new.json").write_text(json.dumps(description))
    shutil.copy(ROOT / "schemas/format.schema.json", folder)
    command = [sys.executable, "-B", ROOT / "src/tools/generate/formats.py", "formats"]
    command += [ROOT / "src/model/vocabulary.h", "tables.c", "tables.d"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_every_description_fits_the_schema():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    for path in (ROOT / "schemas/formats").rglob("*.json"):
        jsonschema.validate(json.loads(path.read_text()), SCHEMA)


def test_the_example_in_the_manual_builds(tmp_path):
    assert generate(tmp_path, EXAMPLE).returncode == 0


@pytest.mark.parametrize("change, complaint", [
    ({"recognize": [["a"]]}, "'recognize' is not in format.schema.json; is it 'recognise'?"),
    ({"syntax": "jsno"}, "/syntax: 'jsno'"),
    ({"facts": {"extension": "x"}}, "is it 'extensions'?"),
    ({"dialects": {"old": {"habit": "tex"}}}, "/dialects/old/habit"),
    ({"recognise": ["a"]}, "/recognise/0: must be of type array"),
    ({"refuse": [{"if": ["a"]}]}, "lacks 'because'"),
    ({"name": "Moss JSON"}, "must match"),
    ({"shapes": {"document": {"a": {"by": "b", "cases": {}, "els": "doi"}}}}, "is it 'else'?"),
])
def test_the_build_refuses_what_the_schema_does(tmp_path, change, complaint):
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid(EXAMPLE | change)
    result = generate(tmp_path, EXAMPLE | change)
    assert result.returncode == 1 and complaint in result.stderr


@pytest.mark.parametrize("change, complaint", [
    ({"recognise": [["(a"]]}, "missing closing parenthesis"),
    ({"refuse": [{"if": ["[a"], "because": "b"}]}, "missing terminating ]"),
    ({"habits": "last-win"}, "'last-win' is no habit"),
    ({"shapes": {"document": {"": "record", "a": "isbm"}}}, "'isbm' is no role"),
    ({"shapes": {"document": {"": "record +sheat"}}}, "no shape 'sheat'"),
    ({"extends": "nothing"}, "nothing.json"),
])
def test_the_build_refuses_broken_patterns_and_unknown_words(tmp_path, change, complaint):
    result = generate(tmp_path, EXAMPLE | change)
    assert result.returncode == 1 and complaint in result.stderr
    assert "Traceback" not in result.stderr


def test_the_facts_are_those_that_the_code_reads():
    code = "".join(path.read_text() for path in (ROOT / "src").rglob("*.c"))
    assert set(re.findall(r'format_fact\([^,()]+, "([^"]+)"', code)) <= set(FACTS)
    assert [fact for fact in FACTS if f'"{fact}"' not in code] == []
