"""--format csv and --format summary."""

import csv
import gzip
import io
import json

import jsonschema
import pytest
from harness import FIXTURES, ROOT, entry, objects, run, work


def rows(*arguments, **options):
    text = run("--no-config", "--format", "csv", *arguments, **options).stdout
    assert text.startswith("\ufeffpath,line,record,title,field,value,severity,rule,message,sugg")
    return list(csv.DictReader(io.StringIO(text[1:], newline=""), strict=True))


def summary(*arguments, **options):
    figures = json.loads(run("--no-config", "--format", "summary", *arguments, **options).stdout)
    jsonschema.validate(figures, json.loads((ROOT / "schemas/summary.schema.json").read_text()))
    return figures


EVERY_FORMAT = [FIXTURES / folder for folder in ("bibtex", "json", "marc", "tagged", "xml")]


def test_the_rows_are_the_findings():
    found = objects("--no-config", "--format", "jsonl", "--pedantic", *EVERY_FORMAT)
    columns = ["path", "line", "severity", "rule", "record", "field"]
    assert len(found) > 100
    listed = rows("--pedantic", *EVERY_FORMAT)
    assert [[row[name].removeprefix("'") for name in columns] for row in listed] == [
        [str(item[name] or "") for name in columns] for item in found
    ]


@pytest.mark.parametrize(
    "changes, field, value, suggestion",
    [
        ({"doi": "https://doi.org/10.5555/a"}, "doi", "https://doi.org/10.5555/a", "10.5555/a"),
        ({"journal": "Bog &\n  Fen"}, "journal", "Bog & Fen", r"Bog \& Fen"),
        ({"note": "word " * 300 + "& so"}, "note", "&", r"\&"),
        ({"pages": "45--41"}, "pages", "45--41", ""),
        ({"year": None}, "", "", ""),
    ],
)
def test_a_row_gives_the_value_and_what_it_should_be(changes, field, value, suggestion):
    (row,) = rows("-", text=entry(title=r"{\"U}ber \emph{Moos}", **changes))
    assert (row["record"], row["title"]) == ("varga2019", "Über Moos")
    assert (row["field"], row["value"], row["suggestion"]) == (field, value, suggestion)


def test_a_catalogue_title_comes_with_its_subtitle():
    record = "=LDR  00000nam a2200000 a 4500\n=020  \\\\$a123\n=245  00$aMoss :$ba life /$cVarga.\n"
    assert rows("--select", "isbn", "-", text=record)[0]["title"] == "Moss: a life"


def test_a_fix_that_is_no_new_value_is_described():
    (row,) = rows("-", text=entry(publsher="Fern Press"))
    assert row["suggestion"] == "Correct the field's name"


@pytest.mark.parametrize("title", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", "\r\n =1+1"])
def test_no_cell_begins_a_formula(title):
    row = rows("--select", "pages", "-", text=json.dumps(work(title=[title], page="45-41")))[0]
    assert row["title"] == "'" + title.strip()


def test_a_file_that_was_not_checked_has_a_row(tmp_path):
    (row,) = rows("gone.bib", cwd=tmp_path)
    assert (row["path"], row["severity"], row["rule"]) == ("gone.bib", "error", "")
    assert summary("gone.bib", cwd=tmp_path)["problems"] == 1


def test_a_clean_run_has_headings_and_zeros():
    assert rows("-", text=entry()) == []
    figures = summary("-", text=entry())
    assert [figures[name] for name in ("files", "records", "findings", "rules")] == [1, 1, 0, {}]


def test_the_summary_counts_a_record_once(tmp_path):
    """Records without keys, or with one key, at the same place of different files."""
    record = "TY  - JOUR\nSP  - 45-41\nSN  - 0028-0837\nSN  - 0028-0838\nER  - \n"
    for name in ("a.ris", "b.ris"):
        (tmp_path / name).write_text(record * 2 + "TY  - JOUR\nSP  - 7\nER  - \n")
    figures = summary("--select", "pages,issn", cwd=tmp_path)
    assert [figures[name] for name in ("records", "findings", "records_affected")] == [6, 12, 4]
    issn = figures["rules"]["issn-checksum"]
    assert (issn["findings"], issn["records_affected"]) == (8, 4)
    assert figures["levels"]["error"] == {"findings": 12, "records_affected": 4}


def test_a_rule_with_two_levels_has_one_entry(tmp_path):
    for name, level in (("a", "warning"), ("b", "error")):
        (tmp_path / name).mkdir()
        (tmp_path / name / ".citevet.json").write_text(json.dumps({"rules": {"pages": level}}))
        (tmp_path / name / "refs.bib").write_text(entry(pages="45--41"))
    (figures,) = objects("--format", "summary", "--select", "pages-reversed", cwd=tmp_path)
    rule = figures["rules"]["pages-reversed"]
    assert (rule["severity"], rule["findings"], rule["records_affected"]) == ("error", 2, 2)


def test_the_summary_counts_the_baseline_and_only_fixes_that_can_be_made(tmp_path):
    text = entry(journal="Bog & Fen").encode()
    (tmp_path / "a.bib").write_bytes(text)
    (tmp_path / "b.bib.gz").write_bytes(gzip.compress(text))
    figures = summary(cwd=tmp_path)
    assert (figures["findings"], figures["safe_fixes"]) == (2, 1)
    run("--write-baseline", "old.json", "a.bib", cwd=tmp_path)
    figures = summary("--baseline", "old.json", cwd=tmp_path)
    assert (figures["findings"], figures["in_baseline"]) == (1, 1)


def test_the_summary_counts_what_was_not_read(tmp_path):
    (tmp_path / "a.bib").write_text(entry())
    (tmp_path / "b.json").write_text(f"[{json.dumps(work())}, {{")
    (tmp_path / "package.json").write_text('{"name": "moss"}')
    figures = summary(cwd=tmp_path)
    assert figures.items() >= {("files", 2), ("files_passed_over", 1), ("files_partly_read", 1)}
