"""One large document is shared among threads, and gives what reading it in one go gives.

Text that is converted from another encoding is never cut by guessing, and one thread reads no
BibTeX ahead. So the documents are ASCII, and one thread that reads them as Latin-1 is the oracle.
"""

import gzip
import json
import os
import random

import pytest
from harness import run, work

SEEDS = range(int(os.environ.get("CITEVET_SEEDS", "4")))
SIZE = 700_000


def pages(chance, dash="-"):
    return dash.join(("45", "41") if chance.random() < 0.1 else ("41", "45"))


def title(number):
    return f"Moss survey {number} " + "of the northern bogs " * 12 + "and fens"


def rarely(chance, rate, *choices):
    return chance.choice(choices) if chance.random() < rate else ""


def many(make):
    """As many of `make(number)` as fill several batches."""
    items, size = [], 0
    while size < SIZE:
        items.append(make(len(items)))
        size += len(items[-1])
    return items


def json_list(chance):
    indent = chance.choice([None, 1])
    rate = chance.choice([0, 0.002, 0.3])

    def item(number):
        decoy = rarely(chance, rate, "}", "{", '},{"DOI":', "}]}", "\\")
        cited = [{"key": f"r{n}", "first-page": "4"} for n in range(chance.choice([0, 0, 30]))]
        fields = {"DOI": f"10.5555/m.{number}", "title": [title(number) + decoy]}
        return json.dumps(work(**fields, page=pages(chance), reference=cited), indent=indent)

    start, end = chance.choice(
        [("[", "]"), ('{"items":[', "]}"), ('{"status":"ok","message":{"items":[', '],"n":{}}}')]
    )
    return start + (",\n" if indent else ",").join(many(item)) + end + "\n"


def marc_json(chance):
    def item(number):
        isbn = {"subfields": [{"a": f"978030640615{chance.choice('7778')}"}]}
        name = {"ind1": "0", "ind2": "0", "subfields": [{"a": title(number)}]}
        fields = [{"001": str(number)}, {"020": isbn}, {"245": name}]
        return json.dumps({"leader": "00000nam a2200000 a 4500", "fields": fields})

    return "[" + ",\n".join(many(item)) + "]\n"


def xml_decoy(chance, rate, name):
    """Text that looks like the place between two records."""
    between = f"</{name}>\n<{name}>" * 20
    return rarely(chance, rate, f"<!--{between}-->", f"<![CDATA[{between}]]>", f"<?x {between}?>")


def marcxml(chance):
    p = chance.choice(["", "marc:"])
    rate = chance.choice([0, 0.02, 0.5])
    is_harvest = chance.random() < 0.4
    doctype, entity = chance.choice(
        [
            ("", "&amp;"),
            ('<!DOCTYPE c SYSTEM "c.dtd">', "&eacute;"),
            ('<!DOCTYPE c [<!ENTITY bog "Bog">]>', "&bog;"),
        ]
    )
    outer = "record" if is_harvest else f"{p}record"

    def field(tag, text):
        return (
            f'<{p}datafield tag="{tag}" ind1=" " ind2=" ">'
            f'<{p}subfield code="a">{text}</{p}subfield></{p}datafield>\n'
        )

    def item(number):
        record = (
            f'<{p}record><{p}controlfield tag="001">{number}</{p}controlfield>\n'
            + field("020", f"978030640615{chance.choice('7778')}")
            + field("245", f"{title(number)} {entity}")
            + field("500", "Note" + xml_decoy(chance, rate, outer))
            + f"</{p}record>"
        )
        if is_harvest:
            header = f"<header{rarely(chance, 0.1, ' status=%r' % 'deleted')}/>"
            record = f"<record>{header}<metadata>{record}</metadata></record>"
        return f"  {record}\n{xml_decoy(chance, rate / 4, outer)}"

    start, end = (
        ("<OAI-PMH {}><ListRecords>", "</ListRecords></OAI-PMH>")
        if is_harvest
        else (f"<{p}collection {{}}>", f"</{p}collection>")
    )
    start = start.format(f'xmlns{":marc" if p else ""}="http://www.loc.gov/MARC21/slim"')
    return f'<?xml version="1.0"?>\n{doctype}{start}\n{"".join(many(item))}{end}\n'


def deposit(chance):
    new_journal, new_issue = chance.choice([(1, 0), (0.2, 0.1), (0.002, 0.002), (0, 0)])

    def issue(number):
        date = f"<publication_date><year>{1900 + number % 100}</year></publication_date>"
        return f"<journal_issue>{date}<issue>{number}</issue></journal_issue>\n"

    def journal(number):
        name = f"<journal_metadata><full_title>Bog Letters {number}</full_title></journal_metadata>"
        return f"<journal>{name}\n{issue(number)}"

    def item(number):
        first, last = pages(chance).split("-")
        return (
            (rarely(chance, new_journal, "</journal>\n" + journal(number)) if number else "")
            + rarely(chance, new_issue, issue(number))
            + f"<journal_article><titles><title>{title(number)}</title></titles>\n"
            f"<pages><first_page>{first}</first_page><last_page>{last}</last_page></pages>\n"
            f"<doi_data><doi>10.5555/m.{number}</doi></doi_data></journal_article>\n"
            + xml_decoy(chance, 0.01, "journal_article")
        )

    return (
        '<doi_batch xmlns="http://www.crossref.org/schema/5.3.1">\n'
        "<head><doi_batch_id>b</doi_batch_id></head>\n"
        f"<body>{journal(0)}{''.join(many(item))}</journal></body></doi_batch>\n"
    )


def bibtex(chance):
    rate = chance.choice([0, 0.002, 0.05])

    def entry(number):
        journal = chance.choice(["bog", "{Fen Notes}", 'bog # " B"', "shout"])
        other = f"k{chance.randrange(1500)}"
        return (
            f"@article{{k{number},\n  author = {{Varga, Ilse}},\n  title = {{{title(number)}}},\n"
            f"  journal = {rarely(chance, rate, 'fen', 'late') or journal},\n"
            f"  year = {rarely(chance, rate, '{20 19}') or 2019}, month = jan,\n"
            + rarely(chance, rate, f"  crossref = {{{other}}},\n", f"  xdata = {{{other}, k7}},\n")
            + rarely(chance, rate, "  note = {As in\n@misc{inner, title = {Moss}}},\n")
            + rarely(chance, rate, "  % citevet: ignore pages\n")
            + f"  pages = {{{pages(chance, '--')}}}\n}}\n"
        )

    def item(number):
        around = rarely(
            chance,
            rate,
            "@comment{{\n{}}}\n",
            "% {}",
            "% citevet: ignore pages\n{}",
            "% citevet: ignore-file date\n{}",
            "{0}{0}",
        )
        definition = rarely(chance, rate / 4, "@string{bog = {Bog  News}}", "@\nstring{late = {L}}")
        return definition + (around or "{}").format(entry(number)) + "\n"

    macros = '@string{bog = "Bog Letters"}\n@string{shout = "Bog &amp; Fen"}\n'
    return macros + "".join(many(item))


MAKERS = [json_list, marc_json, marcxml, deposit, bibtex]


def damage(chance, text):
    for _ in range(chance.choice([1, 1, 6])):
        at = chance.randrange(len(text) // 4, len(text))
        mark = text.find(chance.choice(["}", "</", '"', ",", "<", "{"]), at)
        text = chance.choice(
            [
                text[:at] + chance.choice(["<", "&", '"', "}", "{", "]", "<!--", "@"]) + text[at:],
                text[:mark] + text[mark + 1:],
                text[:at] + text[at + 300:],
            ]
        )
    return text[: chance.choice([None, None, chance.randrange(len(text) // 2, len(text))])]


def assert_same_as_in_one_go(*arguments, cwd):
    def result(*options):
        done = run("--no-config", *options, *arguments, cwd=cwd)
        return done.returncode, done.stderr, done.stdout.split("\n")

    expected = result("-j1", "--encoding", "iso-8859-1")
    for jobs in (1, 2, 7):
        assert result(f"-j{jobs}") == expected
    return expected


def each_maker(test):
    test = pytest.mark.parametrize("seed", SEEDS)(test)
    return pytest.mark.parametrize("make", MAKERS, ids=lambda make: make.__name__)(test)


@each_maker
def test_the_records_are_the_same(make, seed, tmp_path):
    (tmp_path / "a").write_text(make(random.Random(seed)))
    _, _, records = assert_same_as_in_one_go("--dump", "a", cwd=tmp_path)
    assert len(records) > 300


@each_maker
def test_the_findings_are_the_same_in_a_damaged_file(make, seed, tmp_path):
    chance = random.Random(1000 + seed)
    (tmp_path / "a").write_text(damage(chance, make(chance)))
    status, _, found = assert_same_as_in_one_go("-f", "jsonl", "a", cwd=tmp_path)
    assert status != 0 and len(found) > 5


@pytest.mark.parametrize("make", MAKERS, ids=lambda make: make.__name__)
def test_a_compressed_file_that_is_cut_off_still_fails(make, tmp_path):
    chance = random.Random(7)
    packed = gzip.compress(damage(chance, make(chance)).encode())
    (tmp_path / "a.gz").write_bytes(packed[: len(packed) * 9 // 10])
    status, _, found = assert_same_as_in_one_go("-f", "jsonl", "a.gz", cwd=tmp_path)
    assert status == 2 and len(found) > 5


def test_a_manuscript_keeps_the_same_entries(tmp_path):
    (tmp_path / "a.bib").write_text(bibtex(random.Random(5)))
    keys = ",".join(f"k{number}" for number in range(0, 1500, 3))
    (tmp_path / "a.tex").write_text(
        f"\\documentclass{{article}}\\begin{{document}}\\cite{{{keys}}}\n"
        "\\bibliographystyle{plain}\\bibliography{a}\\end{document}\n"
    )
    _, _, found = assert_same_as_in_one_go("-f", "jsonl", "a.tex", cwd=tmp_path)
    assert 20 < sum("pages" in line for line in found) < 120
