"""CSV and TSV: however a table is saved, it gives the same records or says what is wrong."""

import csv
import io
import json
import random

import pytest

from harness import findings, marked, objects, records, run

HEADINGS = ["Title", "Authors", "Year", "ISBN"]
ROWS = [
    ['Moss, on "old" walls; a study', "Varga, Ilse; Holm, Per", "2019", "9780306406157"],
    ['"Ferns" of Zürich', "Lind, Maja", "2020", "9780306406158"],
]
READ = [
    [ROWS[0][0], "Varga, Ilse", "Holm, Per", "2019", "9780306406157"],
    ROWS[1],
]


def table(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return out.getvalue()


def values(text, *options, role=None):
    return [
        [field["value"] for field in record["fields"] if role in (None, field["role"])]
        for record in records(text, *options)
    ]


PLAIN = table([HEADINGS, *ROWS])
SAVED = {
    "plain": PLAIN,
    "semicolons": table([HEADINGS, *ROWS], delimiter=";", lineterminator="\r\n"),
    "tabs": table([HEADINGS, *ROWS], delimiter="\t"),
    "tabs-unquoted": "".join("\t".join(row) + "\n" for row in [HEADINGS, *ROWS]),
    "bars": table([HEADINGS, *ROWS], delimiter="|"),
    "all-quoted": table([HEADINGS, *ROWS], quoting=csv.QUOTE_ALL),
    "old-mac": table([HEADINGS, *ROWS], lineterminator="\r"),
    "marked": "\ufeff" + PLAIN,
    "utf-16": PLAIN.encode("utf-16"),
    "separator-line": "sep=;\n" + table([HEADINGS, *ROWS], delimiter=";"),
    "title-rows": '"Order list, 5" wide",,,\nISBN,,,\n,,,\n' + PLAIN,
    "empty-rows": table([HEADINGS, ROWS[0], [], [""] * 4, ROWS[1], [""] * 4]),
    "total": table([HEADINGS + ["Cost"], *ROWS, ["Grand Total:", "", "", "", "12"]]),
    "headings-reworded": table([HEADINGS, ROWS[0], [h.upper() for h in HEADINGS], ROWS[1]]),
    "empty-columns": table([["", *row, "", ""] for row in [HEADINGS, *ROWS]]),
    "headings-retyped": table([[" TITLE ", "Author(s)", "Publication\nYear", "isbn_13"], *ROWS]),
    "joined": table([HEADINGS, ROWS[0]]) + "\ufeff" + table([HEADINGS, ROWS[1]]),
    "from-markdown": f"```csv\n{PLAIN}```\n",
    "no-last-line-end": PLAIN.rstrip(),
    "guarded": PLAIN.replace("9780306406157", '="9780306406157"').replace(",2020", ",'2020"),
    "guarded-and-quoted": PLAIN.replace("9780306406157", '"=""9780306406157"""'),
    "data-frame": PLAIN.replace(",2019,", ",2019.0,"),
}


@pytest.mark.parametrize("way", SAVED)
def test_ways_to_save_a_table(way):
    assert values(SAVED[way]) == READ
    assert [finding["rule"] for finding in findings(SAVED[way])] == ["isbn-checksum"]


@pytest.mark.parametrize("cell, people", [
    ("Varga, Ilse", 1),
    ("van der Berg, Jan Peter", 1),
    ("Berg, Jr., Ilse", 1),
    ("Mu&ntilde;oz, Ana", 1),
    ("Varga I.; Holm P.; ", 2),
    ("Varga I., Holm P.A.", 2),
    ("Varga IK, Holm PA, O'Lind M.", 3),
    ("Varga I., Holm P., Jr., Lind M.", 3),
    ("Varga, I., Holm, P.", 2),
    ("Varga, I., Holm, P., & Lind, M.", 3),
    ("Varga, I. and Holm, P.", 2),
    ("Ilse Varga, Per Holm, Maja Lind and Tam Okoro", 4),
    ("Ilse Varga|Per Holm", 2),
])
def test_people_in_a_cell(cell, people):
    text = table([["Title", "Authors"], ["Moss", cell]])
    assert len(values(text, role="person")[0]) == people
    assert findings(text, "--select", "name") == []


EXPORTS = {
    "zotero": "Key,Item Type,Publication Year,Author,Title,Publication Title,ISBN,ISSN,DOI\n"
    'AB12,journalArticle,2019,"Varga, Ilse",Moss,Bog Letters,,0378-5955 2049-3630,10.5555/a\n',
    "pubmed": "PMID,Title,Authors,Citation,First Author,Journal/Book,Publication Year,DOI\n"
    "1234,Moss,Varga I.,Bog Letters. 2019;1:2.,Varga I,Bog Letters,2019,10.5555/a\n",
    "dimensions": '"About the data: Exported on May 03, 2024."\n'
    "Rank,Publication ID,DOI,Title,Source title,PubYear,Authors\n"
    '1,pub.1,10.5555/a,Moss,Bog Letters,2019,"Varga, Ilse"\n',
    "ieee": "Document Title,Authors,Publication Title,Publication Year,ISBNs,DOI\n"
    "Moss,I. Varga,Bog Letters,2019,,10.5555/a\n",
    "openalex": "id,doi,title,publication_year,primary_location.source.display_name,"
    "authorships.author.display_name,authorships.author.orcid\n"
    "W1,https://doi.org/10.5555/a,Moss,2019,Bog Letters,Ilse Varga,None\n",
    "springer": "Item Title,Publication Title,Item DOI,Authors,Publication Year\n"
    "Moss,Bog Letters,10.5555/a,Ilse VargaPer Holm,2019\n",
    "cochrane": "CENTRAL ID,Author(s),Title,Source,Year,PubMed ID,DOI\n"
    'CN-1,"Varga, I",Moss,Bog Letters,2019,PUBMED 1234,10.5555/a\n',
    "retraction-watch": "Title,Journal,RetractionDOI,OriginalPaperDate,OriginalPaperDOI,"
    "OriginalPaperPubMedID,RetractionNature\n"
    "Moss,Bog Letters,unavailable,5/3/2019 0:00,10.5555/a,0,Retraction\n",
}


@pytest.mark.parametrize("source", EXPORTS)
def test_an_export_gives_its_work(source):
    text = EXPORTS[source]
    assert values(text, role="title") == [["Moss"]]
    assert values(text, role="container") == [["Bog Letters"]]
    assert values(text, role="doi")[0][0].endswith("10.5555/a")
    assert findings(text) == []


def test_a_title_alone_is_no_row_in_one_cell():
    assert findings(PLAIN.replace("158", "157") + '"Moss, fern, fen, and bogs"\n') == []


@pytest.mark.parametrize("row, place, cause", [
    ("Moss, and ferns,Lind,2019,9780306406157", "9780306406157", "5 cells under 4 headings"),
    ('"Moss,Lind,2019,9780306406157', '"', "never closed"),
    ('"Moss,""Lind, Maja"",2019,9780306406157"', '"', "whole row is in one quoted cell"),
    ('"Moss; a study,Lind,2019,9780306406157",,,', '"', "whole row is in one quoted cell"),
    ('"Moss on "old" walls",Lind,2019,9780306406157', '"', "must be doubled"),
])
def test_a_broken_row_costs_only_itself(row, place, cause):
    text = table([HEADINGS]) + row + "\n" + table(ROWS)
    fault, later = findings(text)
    assert (fault["line"], marked(text, fault)) == (2, place) and cause in fault["message"]
    assert (later["line"], later["rule"]) == (4, "isbn-checksum")
    status = run("--no-config", "--select", "doi", "-", text=text).returncode
    assert status == (0 if "doubled" in cause else 2)


def test_a_table_that_is_cut_off_does_not_pass():
    text = table([HEADINGS, ROWS[0]]) + "Ferns,Lind,20"
    assert "cut short" in findings(text)[0]["message"]
    assert run("--no-config", "--select", "doi", "-", text=text).returncode == 2


@pytest.mark.parametrize("delimiter", ",\t")
def test_random_cells_come_back_across_batches(delimiter):
    chance = random.Random(3)
    words = ["moss", '"', ",", ";", "é", "a\nb", "a\r\nb", '""', "fern" * 40]
    titles = ["a" + "".join(chance.choices(words, k=9)) + "z" for _ in range(3000)]
    titles[900] = "a\n" * 200_000 + "z"
    rows = [["Title", "Year"], *([title, "2019"] for title in titles)]
    read = values(table(rows, delimiter=delimiter, lineterminator="\r\n"), role="title")
    assert read == [[" ".join(title.split())] for title in titles]


def test_a_date_as_a_spreadsheet_counts_it():
    [finding] = findings("Title,Date\nMoss,43588\nFerns,5/3/2019\nBogs,03.05.2019\n")
    assert finding["rule"] == "field-spreadsheet" and "count of days" in finding["message"]


@pytest.mark.parametrize(
    "row, field",
    [
        ("#NAME?;3;1-9", "Title"),
        ("Moss;#REF!;1-9", "Volume"),
        ("Moss;#WERT!;1-9", "Volume"),
        ("Moss;3;11. Dez", "Pages"),
    ],
)
def test_what_a_spreadsheet_leaves_of_a_formula_or_of_pages(row, field):
    [finding] = findings(f"Title;Volume;Pages;Year\n{row};2019\n#MeToo in moss;3;1-9;2019\n")
    assert (finding["rule"], finding["field"]) == ("field-spreadsheet", field)


def test_own_headings_are_mapped_in_the_configuration(tmp_path):
    (tmp_path / "a.csv").write_text("Werk;Nummer;Ort\nMoss;9780306406158;x\n")
    result = run("a.csv", cwd=tmp_path)
    assert result.returncode == 2 and '"columns"' in result.stderr
    config = tmp_path / ".citevet.json"
    config.write_text(json.dumps({"columns": {"werk": "title", "Nummer": "ISBN", "Ort": None}}))
    [finding] = objects("--format", "jsonl", ".", cwd=tmp_path)
    assert (finding["rule"], finding["field"]) == ("isbn-checksum", "Nummer")
    config.write_text(json.dumps({"columns": {"Nummer": "isbm"}}))
    assert 'unknown kind of column "isbm"' in run("a.csv", cwd=tmp_path).stderr


def test_other_tables_in_a_folder_stay_quiet(tmp_path):
    (tmp_path / "works.csv").write_text(table([HEADINGS, ROWS[0]]))
    (tmp_path / "films.csv").write_text("title,year,url\nMoss,20190,not a link\n")
    (tmp_path / "notes.txt").write_text("Ask for the\nISBN\nof each book.\n")
    result = run("--no-config", tmp_path)
    assert result.returncode == 0 and "1 record of 1 file" in result.stderr


def test_a_fix_changes_only_its_cell_and_makes_no_formula():
    text = 'Title,Year,ISSN\n"MÃ¼ller, ""moss""",2019,0378-5955\n\u200b=1+1,2020,\n'
    fixed = run("--no-config", "--fix", "--unsafe", "-", text=text).stdout
    assert fixed == text.replace("Ã¼", "ü")


def test_a_work_may_be_called_total():
    assert values("Title,Year,DOI\nTotal,2019,\n") == [["Total", "2019"]]


@pytest.mark.parametrize("second", ["Title,Year,ISBN", "DOI,Title"])
def test_a_second_table_neither_hides_the_first_nor_is_misread(second):
    result = run("--from", "csv", "-", text=f"Title,DOI\nMoss,ten\n\n{second}\nFerns,2019\n")
    assert result.returncode == 2 and "a second table" in result.stderr
    assert result.stdout.count("[doi-syntax]") == 1
