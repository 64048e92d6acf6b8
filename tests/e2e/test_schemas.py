"""How --schema and the key "schema" choose among several schemas."""

import json

import pytest
from harness import entry, objects, run

SCHEMA = """<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:{0}"
  elementFormDefault="qualified"><element name="dc"><complexType><sequence>
  <element name="title" type="string"/><element name="{0}" type="string"/>
</sequence></complexType></element></schema>"""
PART = '<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:creator"/>'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "xsd/more").mkdir(parents=True)
    (tmp_path / "data").mkdir()
    (tmp_path / "xsd/a-part.xsd").write_text(PART)
    for name, path in (("creator", "xsd/c.xsd"), ("subject", "xsd/more/s.XSD")):
        (tmp_path / path).write_text(SCHEMA.format(name))
        for state, child in (("good", name), ("bad", "source")):
            text = f'<dc xmlns="urn:{name}"><title>Moss</title><{child}>Fen</{child}></dc>'
            (tmp_path / f"data/{name}-{state}.xml").write_text(text)
    return tmp_path


def refused(folder, *options):
    found = objects("--format", "jsonl", "--select", "schema", *options, "data", cwd=folder)
    return [finding["path"].removeprefix("data/") for finding in found]


@pytest.mark.parametrize(
    "paths", [["xsd/c.xsd", "xsd/more/s.XSD"], ["xsd"], ["xsd/more", "xsd/c.xsd", "./xsd"]]
)
def test_each_file_gets_the_schema_of_its_namespace(folder, paths):
    expected = ["creator-bad.xml", "subject-bad.xml"]
    assert refused(folder, *(f"--schema={path}" for path in paths), "--jobs=4") == expected
    (folder / ".citevet.json").write_text(json.dumps({"schema": paths}))
    assert refused(folder) == expected


def test_a_file_without_a_schema_does_not_pass(folder):
    result = run("--schema", "xsd/c.xsd", "data/subject-good.xml", cwd=folder)
    assert result.returncode == 1 and "urn:subject" in result.stdout


def test_the_key_goes_by_path_and_the_option_wins(folder):
    config = {"overrides": [{"path": "creator-*", "schema": "xsd/c.xsd"}]}
    (folder / ".citevet.json").write_text(json.dumps(config))
    assert refused(folder) == ["creator-bad.xml"]
    assert refused(folder, "--schema", "xsd") == ["creator-bad.xml", "subject-bad.xml"]


def test_of_two_schemas_for_one_file_neither_is_dropped_in_silence(folder):
    (folder / "xsd/copy.xsd").write_text(SCHEMA.format("creator"))
    for options in (["--schema=xsd"], ["--schema=xsd/c.xsd", "--schema=xsd/copy.xsd"]):
        result = run(*options, "data/creator-good.xml", cwd=folder)
        assert result.returncode == 2 and "xsd/c.xsd and xsd/copy.xsd" in result.stderr
    chosen = run("--schema=xsd", "--schema=xsd/c.xsd", "data/creator-good.xml", cwd=folder)
    assert chosen.returncode == 0


@pytest.mark.parametrize("text", ["<schema", SCHEMA.format("creator").replace("string", "strung")])
def test_a_broken_schema_stops_only_the_files_that_may_need_it(folder, text):
    (folder / "xsd/c.xsd").write_text(text)
    (folder / ".citevet.json").write_text('{"schema": "xsd"}')
    (folder / "refs.bib").write_text(entry())
    assert run("refs.bib", "data/subject-good.xml", cwd=folder).returncode == 0
    result = run("data/creator-good.xml", cwd=folder)
    assert result.returncode == 2 and "xsd/c.xsd" in result.stderr


def test_a_folder_without_schemas_is_refused(folder):
    result = run("--schema", "data", "data", cwd=folder)
    assert result.returncode == 2 and "no .xsd file" in result.stderr
