"""What real bibtex and biber read before --fix, they read after it."""

import random
import re
import shutil
import subprocess

import pytest
from harness import run

HIDDEN = ["\u00a0", "\u200b", "\ufeff", "\u2009", "\u00ad", "\u2060", "\u200c"]
WORDS = (
    r"moss peat DNA & % # _ 50% \& \o \ss {\"u} {} {a&b} $x_1$ $a&b$ \emph{a&b} \verb|a&b| ~ -- , "
    r'&amp; &quot; &#123; &#125; &#92; &lt;i&gt; <i>bog</i> {"} Ã¼ â€™ √º Lo¨sener \alpha @ = ( )'
).split() + ["u\u0308", *HIDDEN]
VALUES = {
    "author": ["Varga, Ilse", "Varga, I.; Holm, P.", "I. Varga et al.", r"I.\,M. Varga and Holm"],
    "doi": ["doi:10.5555/a{}", "https://doi.org/10.5555/{}%7D", r"10.5555/a\_{}."],
    "url": ["http://dx.doi.org/10.5555/{}", "www.example.org/{}"],
    "pages": ["1-9", "pp. 3--3", "4 - 8", "12--"],
    "volume": ["vol. 3", "", "7"],
    "year": ["2019", "2016-01-01", "2O19"],
    "month": ["Febuary", "5"],
    "isbn": ["0306406152; 0306406152", "978 0 306 40615 7", "0317-8471"],
    "keywords": ["moss, peat, moss"],
    "pagse": ["1--2"],
    "title": None,
    "journal": None,
    "note": None,
    "funding_text_1": None,
}
STYLE = """ENTRY {title} {} {}
FUNCTION {line} { cite$ title empty$ {""} {"+"} if$ * write$ newline$ }
READ
ITERATE {line}
"""


def random_field(chance, name, number):
    if VALUES[name]:
        value = chance.choice(VALUES[name]).replace("{}", str(number))
    else:
        words = chance.choices(WORDS, k=chance.randrange(1, 6))
        value = "Moss " + chance.choice([" ", ""]).join(words)
    return name + " = " + chance.choice(["{%s}", "{%s}", '"%s"', '{%s} # ""']) % value


def random_entry(chance, number):
    """On one line, with hidden characters anywhere among its fields."""
    fields = [random_field(chance, name, number) for name in chance.sample(list(VALUES), 6)]
    body = ", ".join(fields + fields[: chance.randrange(2)])
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(body))
        body = body[:at] + chance.choice(HIDDEN) + body[at:]
    return f"@misc{{k{number}, {body}{chance.choice(['', ','])}}}\n"


def bibtex(folder):
    """The lines that it refuses, and each key that it reads, with a + if that has a title."""
    (folder / "keys.bst").write_text(STYLE)
    (folder / "paper.aux").write_text("\\citation{*}\n\\bibstyle{keys}\n\\bibdata{refs}\n")
    log = subprocess.run(["bibtex", "paper"], cwd=folder, capture_output=True).stdout
    lines = re.findall(rb"[^-]---line (\d+) of file", log)
    return set(map(int, lines)), set((folder / "paper.bbl").read_text().split())


def biber(folder):
    (folder / "out.bib").unlink(missing_ok=True)
    command = ["biber", "--tool", "--nolog", "--output-file", "out.bib", "refs.bib"]
    result = subprocess.run(command, cwd=folder, capture_output=True)
    if result.returncode != 0:
        lines = re.findall(rb"ERROR.*line (\d+)", result.stdout + result.stderr)
        assert lines, result.stdout
        return set(map(int, lines)), set()
    entries = (folder / "out.bib").read_text(encoding="utf-8").split("@MISC{")[1:]
    return set(), {text.split(",")[0] + "+" * ("\n  TITLE = " in text) for text in entries}


def without_refused(entries, program, folder):
    while True:
        (folder / "refs.bib").write_text("".join(entries) + "\n", encoding="utf-8")
        refused, keys = program(folder)
        if not refused:
            return entries, keys
        entries = [text for line, text in enumerate(entries, 1) if line not in refused]


@pytest.mark.parametrize(
    "options", [[], ["--pedantic"], ["--select", "text"], ["--pedantic", "--unsafe"]], ids=" ".join
)
@pytest.mark.parametrize("program, count", [(bibtex, 1500), (biber, 200)])
def test_what_was_read_is_still_read(program, count, options, tmp_path):
    if not shutil.which("bibtex") or not shutil.which(program.__name__):
        pytest.skip(f"needs {program.__name__}")
    chance = random.Random(" ".join(options))
    entries = [random_entry(chance, number) for number in range(count)]
    # biber stops at its first fault, so bibtex does most of the sifting.
    entries, _ = without_refused(entries, bibtex, tmp_path)
    entries, before = without_refused(entries, program, tmp_path)
    assert len(before) > count / 2

    result = run("--no-config", "--fix", *options, "refs.bib", cwd=tmp_path)
    assert "not fixed" not in result.stderr
    fixed = (tmp_path / "refs.bib").read_text(encoding="utf-8").splitlines(keepends=True)
    assert len(set(entries) - set(fixed)) > count / 5
    refused, after = program(tmp_path)
    assert [(entries[line - 1], fixed[line - 1]) for line in refused] == []
    assert {key for key in before - after if key + "+" not in after} == set()
