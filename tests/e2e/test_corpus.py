"""Real files beside independent readers. They are not part of the project: CITEVET_SHARED names a
folder with corpus/FORMAT/ and reference/, and without it these tests are skipped."""

import gzip
import os
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from harness import objects, run

SHARED = Path(os.environ.get("CITEVET_SHARED", "/nonexistent"))
CORPUS = SHARED / "corpus"
FORMATS = sorted(path.name for path in CORPUS.glob("*") if path.is_dir())

pytestmark = pytest.mark.skipif(not FORMATS, reason="CITEVET_SHARED names no corpus")

REFUSED = {
    "cr_citation_count_fails_well-05d9-0.xml": "found nothing",
}


def files_of(form):
    return sorted(path for path in (CORPUS / form).rglob("*") if path.is_file())


def content(path):
    data = path.read_bytes()
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def tool(*command, data=b""):
    """What a program writes, or None if it finds fault with its input."""
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    result = subprocess.run(list(map(str, command)), input=data, capture_output=True, timeout=120)
    return result.stdout if result.returncode == 0 else None


def dumped_formats(paths):
    """For each file, the format of each record in it. Dumps are large, so they are not parsed."""
    output = run("--no-config", "--dump", *paths).stdout
    found = {str(path): [] for path in paths}
    for path, form in re.findall(r'^\{"path": ?"(.*?)",.*?"format": ?"(.*?)"', output, re.M):
        found[path].append(form)
    return [found[str(path)] for path in paths]


def count_by_xpath(expression):
    """Names in the expression match with any namespace."""
    expression = re.sub(r"<([\w-]+)>", r"*[local-name()='\1']", expression)

    def count(data):
        output = tool("xmllint", "--nonet", "--xpath", f"count({expression})", "-", data=data)
        return output and int(output)

    return count


def count_by_jq(records):
    def count(data):
        program = f"[inputs | if type == \"array\" then .[] else . end | {records}] | length"
        output = tool("jq", "--null-input", program, data=data.removeprefix(b"\xef\xbb\xbf"))
        return output and int(output)

    return count


def count_lines(pattern):
    return lambda data: len(re.findall(rb"(?:^|[\r\n]|\xef\xbb\xbf)" + pattern, data))


def count_record_numbers(data):
    numbers = re.findall(rb"^(?:\xef\xbb\xbf)?(\d+) \w{3}", data, re.M)
    return sum(number != before for number, before in zip(numbers, [None, *numbers]))


def count_by_yaz(data):
    """yaz-marcdump gives up or loses its place at some damage, and says so in comments."""
    output = tool("yaz-marcdump", "-o", "marcxml", "/dev/stdin", data=data)
    return None if not output or b"<!--" in output else output.count(b"<record")


def count_by_pybtex(data):
    reader = pytest.importorskip("pybtex.database.input.bibtex")
    errors = pytest.importorskip("pybtex.exceptions")

    class AnyMacro(dict):
        def __missing__(self, name):
            return name

    try:
        commands = list(reader.LowLevelParser(data.decode("latin-1"), macros=AnyMacro()))
    except errors.PybtexError:
        return None
    return sum(name.lower() not in ("string", "preamble", "comment") for name, _ in commands)


CROSSREF_XML_WORKS = (
    "//<journal_article> | //<conference_paper> | //<dissertation> | //<posted_content>"
    " | //<peer_review> | //<dataset> | //<content_item>[not(parent::<content_item>)]"
    " | //<sa_component>//<component> | //<database>/<component_list>/<component> | //<grant>"
    " | //<pending_publication> | //<doi_citations> | //<doi_resources> | //<crossmark_data>"
    " | //<fundref_data> | //<lic_ref_data> | //<doi_relations>"
    " | //<query>[not(<doi_record>)]"
    " | (//<book> | //<report-paper> | //<standard>)[not(<content_item>)]"
    " | //<journal>[not(<journal_article>)] | //<conference>[not(<conference_paper>)]"
    " | //<database>[not(<dataset> | <component_list>)]"
)

COUNTERS = {
    "bibtex": count_by_pybtex,
    "crossref-json": count_by_jq("(.message // .) | if .items then .items[] else . end"),
    "crossref-xml": count_by_xpath(CROSSREF_XML_WORKS),
    "csl-json": count_by_jq("if .items then .items[] else . end"),
    "datacite-json": count_by_jq('if .data | type == "array" then .data[] else . end'),
    "datacite-xml": count_by_xpath("//<resource>"),
    "endnote-xml": count_by_xpath("//<record>"),
    "enw": count_lines(rb"%0 "),
    "jats": count_by_xpath("//<article>"),
    "marc-iso2709": count_by_yaz,
    "marc-json": count_by_jq("if .records then .records[] else . end"),
    "marc-mrk": count_lines(rb"=(?:LDR|000) "),
    "marc-text": count_record_numbers,
    "marcxml": count_by_xpath("//<record>[<leader> | <controlfield> | <datafield>]"),
    "medline": count_lines(rb"PMID- "),
    "oai-dc": count_by_xpath("//<dc>"),
    "pubmed-xml": count_by_xpath("//<PubmedArticle> | //<PubmedBookArticle>"),
    "ris": count_lines(rb"TY +-"),
}


@pytest.mark.parametrize("form", FORMATS)
def test_recognised_without_a_name_and_counted_as_others_count(form, tmp_path):
    paths = files_of(form)
    hidden = [tmp_path / str(number) for number in range(len(paths))]
    for path, link in zip(paths, hidden):
        link.symlink_to(path)

    problems = run("--no-config", "--pedantic", "--output", os.devnull, *hidden).stderr
    reasons = dict(re.findall(r"^citevet: \S*/(\d+): (.*)", problems, re.M))
    refused = {paths[int(number)].name: reason for number, reason in reasons.items()}
    assert set(refused) == {path.name for path in paths} & set(REFUSED)
    assert all(REFUSED[name] in reason for name, reason in refused.items())

    ours, theirs = {}, {}
    for path, formats in zip(paths, dumped_formats(hidden)):
        assert set(formats) <= {form}, path
        count = None if path.name in REFUSED else COUNTERS[form](content(path))
        if count is not None:
            ours[str(path)], theirs[str(path)] = len(formats), count
    assert ours == theirs
    assert len(theirs) >= len(paths) * 0.6


def verdicts(path):
    found = objects("--no-config", "--pedantic", "--format", "jsonl", path)
    return Counter((item["rule"], item["field"], item["message"]) for item in found)


def test_marc_findings_do_not_depend_on_the_serialisation(tmp_path):
    compared = 0
    for path in files_of("marc-iso2709"):
        if path.name in REFUSED:
            continue
        coding = "utf8" if path.read_bytes()[9:10] == b"a" else "marc8"
        xml = tool("yaz-marcdump", "-f", coding, "-t", "utf8", "-o", "marcxml", path)
        # XML cannot hold damaged bytes, and ISO 2709 cannot hold a very long record.
        if not xml or b"<!--" in xml or tool("xmllint", "--noout", "-", data=xml) is None:
            continue
        (tmp_path / "marcxml").write_bytes(xml)
        expected = verdicts(tmp_path / "marcxml")
        for form in ("marc", "json"):
            converted = tool("yaz-marcdump", "-i", "marcxml", "-o", form, tmp_path / "marcxml")
            (tmp_path / form).write_bytes(converted)
            assert verdicts(tmp_path / form) == expected, (path, form)
        compared += expected.total()
    assert compared > 1000


@pytest.mark.parametrize(
    "form, schema, namespace",
    [
        ("crossref-xml", "crossref-5.3.1/crossref5.3.1.xsd", "crossref.org/schema/5.3.1"),
        ("datacite-xml", "datacite-kernel-4/metadata.xsd", "datacite.org/schema/kernel-4"),
    ],
)
def test_schema_refuses_the_files_that_xmllint_refuses(form, schema, namespace, tmp_path):
    if not shutil.which("xmllint"):
        pytest.skip("xmllint is not installed")
    schema = SHARED / "reference" / schema
    catalogue = {"XML_CATALOG_FILES": str(schema.parent / "catalog.xml")}
    paths = [path for path in files_of(form) if f'{namespace}"'.encode() in content(path)]
    assert paths
    for number, path in enumerate(paths[:10]):
        paths.append(tmp_path / f"damaged-{number}.xml")
        paths[-1].write_bytes(re.sub(rb"(</?title)\b", rb"\1x", content(path)))

    options = ["--no-config", "--format", "jsonl", "--schema", schema]
    found = objects(*options, *paths)
    ours = {item["path"] for item in found if item["rule"] == "schema-invalid"}
    report = subprocess.run(
        ["xmllint", "--nonet", "--noout", "--schema", schema, *paths],
        capture_output=True,
        env={**os.environ, **catalogue},
        timeout=120,
    ).stderr.decode(errors="replace")
    assert ours == set(re.findall(r"^(.*) fails to validate$", report, re.M))
    assert 0 < len(ours) < len(paths)
