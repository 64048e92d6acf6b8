"""What citevet knows of biblatex is what biber does."""

import re
import shutil
import subprocess

import pytest
from harness import entry, findings, rules, run

BIBLATEX = ("--dialect", "biblatex")
needs_biber = pytest.mark.skipif(
    not (shutil.which("biber") and shutil.which("pdflatex")), reason="needs biber and pdflatex"
)

# Each date that biber drops, and the spelling that it reads, if there is one.
DROPPED = {
    "1723?~": "1723%",
    "1723??": "1723?",
    "199u": "199X",
    "1999-uu": "1999-XX",
    "unknown/2006": "/2006",
    "2004/open": "2004/..",
    "y17000": "Y17000",
    "{2019-03}": "2019-03",
    "2019-03-07t10:20:30": "2019-03-07T10:20:30",
    "2019-03-07T10:20:30+0200": "2019-03-07T10:20:30+02:00",
    "2019-03-07T24:00:00": None,
    "2019-03-07?T10:20:30": None,
    "1990/199X": None,
    "a:b": None,
}
READ = ["1723~?", "2001~/2005?", "1999-21", "2019-03-07T10:20:30Z", *filter(None, DROPPED.values())]
PARENTS = "book mvbook collection mvcollection reference proceedings periodical misc".split()
HEIRS = "inbook bookinbook incollection inreference inproceedings conference article".split()
PAPER = r"""\documentclass{article}\usepackage{biblatex}\addbibresource{refs.bib}
\begin{document}\nocite{*}\end{document}"""


def biber(text, folder):
    """Its log, and each entry as it reads it."""
    (folder / "refs.bib").write_text(text, encoding="utf-8")
    (folder / "paper.tex").write_text(PAPER)
    for command in ["pdflatex", "-interaction=batchmode", "paper"], ["biber", "paper"]:
        log = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    output = (folder / "paper.bbl").read_text(encoding="utf-8")
    entries = re.findall(r"\\entry\{(.+?)\}(.*?)\\endentry", output, re.DOTALL)
    return log, dict(entries)


@pytest.mark.parametrize("date", [*DROPPED, *READ])
def test_a_date_that_biber_drops_is_reported_and_mended(date):
    text = entry(year=None, date=date)
    assert rules(text) == ["date-format"] * (date in DROPPED)
    fixed = run("--no-config", "--fix", "-", text=text).stdout
    assert fixed == entry(year=None, date=DROPPED.get(date) or date)


@needs_biber
def test_biber_drops_those_dates(tmp_path):
    dates = [*DROPPED, *READ]
    text = "".join(f"@misc{{k{n}, date = {{{date}}}}}\n" for n, date in enumerate(dates))
    dropped = re.findall(r"'k(\d+)'.*Invalid format", biber(text, tmp_path)[0])
    assert {dates[int(number)] for number in dropped} == set(DROPPED)


@needs_biber
def test_a_title_is_inherited_as_biber_has_it(tmp_path):
    text = "".join(
        f"@{heir}{{{heir}-{parent}, author = {{Varga, Ilse}}, crossref = {{{parent}}}}}\n"
        for heir in HEIRS
        for parent in PARENTS
    )
    text += "".join(f"@{kind}{{{kind}, title = {{Walls}}, date = 2019}}\n" for kind in PARENTS)
    expected = set()
    for key, fields in biber(text, tmp_path)[1].items():
        container = "journaltitle" if key.startswith("article") else "booktitle"
        container += "|maintitle" * key.startswith(("inbook", "bookinbook", "inreference"))
        for name in ("title", container) if "-" in key else ():
            if not re.search(rf"field{{({name})}}", fields):
                expected.add((key, name.split("|")[0]))
    found = findings(text, *BIBLATEX, "--select", "field-missing")
    assert {(f["record"], re.search(r"has no (\w+)", f["message"])[1]) for f in found} == expected


@needs_biber
def test_every_field_and_type_of_the_data_model_is_known():
    path = subprocess.run(["kpsewhich", "blx-dm.def"], capture_output=True, text=True).stdout
    with open(path.strip(), encoding="utf-8") as file:
        model = file.read()

    def declared(what, options=""):
        pattern = rf"^\\DeclareDatamodel{what}(?:\[[^]]*{options}[^]]*\]){'?' * (not options)}"
        return re.findall(r"\w+", " ".join(re.findall(pattern + r"\{([^}]*)", model, re.M)))

    parts = re.findall(r"\w+", " ".join(re.findall(r"\\def\\blx@\w+dateparts\{([^}]*)", model)))
    names = declared("Fields") + [d[:-4] + p for d in declared("Fields", "=date") for p in parts]
    assert len(names) > 180 and len(declared("Entrytypes")) > 40
    text = "".join(f"@misc{{f{name}, {name} = {{1}}}}\n" for name in names)
    text += "".join(f"@{kind}{{t{kind},}}\n" for kind in declared("Entrytypes"))
    assert findings(text, "--select", "field-unknown,field-typo,type-unknown") == []


def test_a_publication_state_stands_for_the_year():
    assert rules(entry(year=None, pubstate="inpress")) == []


def test_a_value_may_be_taken_from_an_xdata_entry():
    text = "@xdata{x, author = {Holm, Per}, isbn = {9780306406157}, pages = {1--3}}\n"
    text += entry(author="Varga, Ilse and xdata=x-author-1", isbn="xdata=x-isbn")
    assert rules(text) == rules(text, *BIBLATEX) == []
    assert "isbn-format" in rules(text, "--dialect", "bibtex")


def test_crossref_takes_one_key():
    text = entry(crossref="a,b") + "@book{a, title = {A}}\n@book{b, title = {B}}\n"
    (finding,) = findings(text, "--select", "link")
    assert "takes one key" in finding["message"]


def test_keys_that_differ_in_case_matter_unless_biber_reads_them():
    text = entry() + entry(key="VARGA2019", title="Peat")
    assert (rules(text), rules(text, *BIBLATEX)) == (["key-case"], [])
    assert rules(text, "--dialect", "bibtex") == ["duplicate-key"]


def test_a_repeated_field_that_says_nothing_is_a_note():
    text = entry(OPTnote="").replace("  year", "  OPTnote = {},\n  year")
    assert rules(text) == []
    assert [f["severity"] for f in findings(text, "--select", "duplicate-field")] == ["note"]
