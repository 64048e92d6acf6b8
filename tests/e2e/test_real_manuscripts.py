"""Published papers and theses. With every third key taken out of their bibliographies, citevet
misses the keys that the real program does."""

import os
import re
import shutil
from pathlib import Path

import pytest
import yaml
from typesetters import missed_by_citevet, missed_by_pandoc, missed_by_program, missed_by_typst
from typesetters import output_of

SHARED = os.environ.get("CITEVET_SHARED")
pytestmark = pytest.mark.skipif(not SHARED, reason="needs CITEVET_SHARED")

KEY = re.compile(r"(^@\w+\{|^ *- id: |\\bibitem\[.*?\]\{|^(?=[\w.-]+:\n +type))"
                 r"([^\s,}]+?)(?=[,}]|:?$)", re.MULTILINE)


@pytest.fixture
def project(request, tmp_path):
    shutil.copytree(Path(SHARED, "manuscripts/projects", request.param), tmp_path / "copy",
                    copy_function=shutil.copyfile)
    for path in (tmp_path / "copy").rglob("*"):
        path.chmod(0o755)
        if path.suffix in (".bib", ".yaml") or path.name in ("bibliography.yml", "ms.tex"):
            turns = iter(range(10**6))
            text = KEY.sub(lambda key: key[0] + "gone" * (next(turns) % 3 == 0), path.read_text())
            path.write_text(text)
    return tmp_path / "copy"


def make_buildable(folder, name):
    """Its classes, fonts and pictures are not here. LaTeX goes on past what it does not know."""
    preamble, body = (folder / name).read_text().split("\n\\begin{document}", 1)
    resources = "\n".join(re.findall(r"^\\addbibresource.*", preamble, re.MULTILINE))
    packages = "amsmath,listings,url," + ("biblatex" if resources else "natbib")
    (folder / name).write_text(
        f"\\documentclass{{book}}\\usepackage{{{packages}}}\n{resources}\n"
        "\\newcommand\\includegraphics[2][]{}\\renewcommand\\lstinputlisting[2][]{}\n"
        f"\\begin{{document}}{body}")


@pytest.mark.parametrize("project, name", [("latex-natbib-hallmark", "main.tex"),
                                           ("latex-biblatex-respvis", "thesis.tex")],
                         indirect=["project"])
def test_latex(project, name):
    ours = missed_by_citevet(project, name)
    make_buildable(project, name)
    assert ours and ours == missed_by_program(project, name)


@pytest.mark.parametrize("project", ["latex-thebibliography-emcee"], indirect=True)
def test_thebibliography(project):
    ours = missed_by_citevet(project, "ms.tex")
    make_buildable(project, "ms.tex")
    output_of(project, "pdflatex", "-interaction=batchmode", "-draftmode", "ms.tex")
    aux = (project / "ms.aux").read_text()
    cited = set(",".join(re.findall(r"\\citation\{(.*)\}", aux)).split(","))
    assert ours and ours == cited - set(re.findall(r"\\bibcite\{(.*?)\}", aux))


@pytest.mark.parametrize("project, ours, theirs", [
    ("pandoc-joss-emcee", "paper.md", "paper.md"),
    ("pandoc-opensym2014", "--cited document.txt references.bib",
     "document.txt --bibliography references.bib"),
    ("quarto-harts-tongue", "htf_commentary.Qmd", "htf_commentary.Qmd"),
    ("quarto-book-qa-catalogue", "intro.qmd", "intro.qmd --bibliography references.bib"),
], indirect=["project"])
def test_pandoc(project, ours, theirs):
    for path in project.glob("*.Qmd"):
        path.write_text(re.sub(r"^csl: .*\n", "", path.read_text(), flags=re.MULTILINE))
    missed = {key for key in missed_by_pandoc(project, *theirs.split())
              if not key.startswith(("fig-", "tbl-"))}
    assert missed and missed_by_citevet(project, *ours.split()) == missed


@pytest.mark.parametrize("project", ["quarto-book-qa-catalogue"], indirect=True)
def test_a_quarto_book(project):
    (project / "validate.qmd").write_text((project / "validate.qmd").read_text() + "\n\n@planted")
    book = yaml.safe_dump(yaml.safe_load((project / "_quarto.yml").read_text())["book"])
    chapters = re.findall(r"\S+\.qmd", book)
    missed = missed_by_pandoc(project, "--bibliography=references.bib", *chapters)
    assert "planted" in missed and missed_by_citevet(project, "_quarto.yml") == missed


@pytest.mark.parametrize("project, name", [("typst-dielectrics", "paper.typ"),
                                           ("typst-phd-pagerank", "main.typ")],
                         indirect=["project"])
def test_typst(project, name):
    """Their packages and pictures are not here, so Typst is given each text's lines of prose."""
    ours = missed_by_citevet(project, name)
    text = "\n".join(path.read_text() for path in sorted(project.rglob("*.typ")))
    labels = set(re.findall(r"(?<!cite\()<([\w:.-]+)>", text))
    lines = [re.sub(r"(?<!\\)\$.*?(?<!\\)\$|#[\w.-]+|[][$*<>`#]", " ", line)
             for line in text.splitlines() if "@" in line and "#import" not in line]
    lines = [re.sub(r"(?<![^\W_])_|_(?![^\W_])", " ", line) for line in lines]
    lines += re.findall(r"#cite\(<.*?>.*?\)", text)
    bibliography = re.search(r'#bibliography\((".*?")', text)[1]
    (project / "prose.typ").write_text("\n\n".join(lines) + f"\n\n#bibliography({bibliography})")
    assert ours and ours == missed_by_typst(project, "prose.typ") - labels
