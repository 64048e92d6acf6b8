"""Typeset bibliographies: thebibliography, and the .bbl files of BibTeX and biber."""

import shutil
import subprocess

import pytest
from harness import FIXTURES, entry, findings, marked, objects, records, rules, run

BIBLATEX = (FIXTURES / "bbl/biblatex.bbl").read_text()
SOURCE = entry(
    author="Varga, Ilse and van Holm, Per and M{\\\"u}ller, Ana B.",
    volume="12",
    pages="41--45",
    doi="10.5555/moss_7",
) + entry("book", "berg2020", author="Berg, Ana", title="Ferns of the northern bogs")


def listed(*items):
    body = "".join(f"\\bibitem{{k{number}}} {item}\n" for number, item in enumerate(items))
    return f"\\begin{{thebibliography}}{{9}}\n{body}\\end{{thebibliography}}\n"


def taken(item, name):
    fields = records(listed(item))[0]["fields"]
    return [field["value"] for field in fields if field["name"] == name]


@pytest.mark.parametrize(
    "text, name, expected",
    [
        ("Moss, doi:10.5555/moss(7)-1.", "doi", ["10.5555/moss(7)-1"]),
        ("Moss (10.5555/moss.7).", "doi", ["10.5555/moss.7"]),
        (r"\href{https://doi.org/10.5555/a_}{10.5555/a\_}", "doi", ["https://doi.org/10.5555/a_"]),
        ("\\doi{10.5555/mo%\nss.7}", "doi", ["10.5555/moss.7"]),
        (r"\url{https://example.org/10.5555/a/full}", "doi", []),
        (r"\url{https://a.org/a%20b} % \url{https://x.org}", "url", ["https://a.org/a%20b"]),
        (r"\href{\doibase 10.5555/a}{Bogs}", "doi", ["10.5555/a"]),
        (r"arXiv preprint arXiv:2101.00001v2, 2021.", "arxiv", ["2101.00001v2"]),
        (r"\arxiv{hep-th/9901001}", "arxiv", ["hep-th/9901001"]),
        ("arXiv e-prints, 2021", "arxiv", []),
        (r"Varga, I., \& Holm, P.\ 2012, \apj, 753, 148", "author", ["Varga, I.", "Holm, P."]),
        (r"Varga, I., et al.\ 2012, \apj, 753, 148", "author", ["Varga, I.", "others"]),
        (r"Castro Ruiz, Ana. \newblock Moss. \newblock 2012.", "author", []),
        (r"I.~Varga, ``Moss,'' {\em Bogs}, vol.~3, 2012.", "title", ["Moss"]),
        (r"I.~Varga. \newblock {\em Bogs} {\bf 3}, 41. \newblock 2012.", "title", []),
        (r"Moss Society. Old Walls. Fern Press, 2012.", "title", []),
        (r"\bibinfo{title}{Moss}, \bibinfo{year}{2012}", "title", ["Moss"]),
        (r"I.~Varga, Bogs 2011, 1999--2005 (2012).", "year", []),
        (r"I.~Varga, Bogs 3, 1999--2005 (2012), accessed 2020.", "year", ["2012"]),
    ],
)
def test_only_what_is_certain_is_taken_from_an_item(text, name, expected):
    assert taken(text, name) == expected


def test_only_the_items_of_a_document_are_read():
    text = (
        "\\newcommand{\\entry}[1]{\\bibitem{#1}} A & B.\n% \\bibitem{comment} x\n"
        "\\begin{verbatim}\\bibitem{code} x\\end{verbatim} \\verb|\\bibitem{verb}|\n"
        "\\iffalse \\bibitem{false} x \\fi\n"
        + listed("Moss.").replace("{k0}", "[{Varga [sic]}(2019)]%\n {k0}")
        + "C & D. \\end{document}\n\\bibitem{after} x"
    )
    assert [record["id"] for record in records(text)] == ["k0"] and rules(text) == []


def test_a_key_may_recur_in_another_list_but_not_in_one():
    assert rules(listed("Moss.") * 2) == []
    assert rules(listed("Moss.", "Ferns.").replace("k1", "k0")) == ["duplicate-key"]
    assert rules(listed("Moss.").replace("k0", "")) == ["key-missing"]


def test_a_later_list_is_checked_even_where_its_keys_recur():
    assert "tex-unescaped" in rules(listed("Moss.") + listed("Ferns & bogs."))


def test_a_percentage_is_no_comment():
    text = listed("A 50% rise in moss. % a remark & more")
    assert [marked(text, finding) for finding in findings(text)] == ["%"]


@pytest.mark.parametrize(
    "text",
    [
        listed("Moss.").partition("\\end")[0],
        listed("{\\em Moss.", "Ferns."),
        listed("Moss.", "Ferns.").replace("{k0}", "[Varga"),
        BIBLATEX.partition("\\range")[0],
        BIBLATEX.partition("\\enddatalist")[0],
        BIBLATEX.replace("{2019}", "{2019"),
    ],
)
def test_damage_is_never_passed(text):
    assert rules(text).count("syntax-error") == 1
    assert run("--no-config", "--select", "orcid", "-", text=text).returncode == 2


def test_a_folder_keeps_its_meaning(tmp_path):
    (tmp_path / "refs.bib").write_text(entry())
    shutil.copy(FIXTURES / "bbl/bibtex.bbl", tmp_path)
    assert objects("--format", "jsonl", ".", cwd=tmp_path) == []
    assert objects("--format", "jsonl", "bibtex.bbl", cwd=tmp_path) != []


def compare_with_its_source(folder):
    """It agrees with the file that it was made from, and with no other."""
    options = ["--no-config", "--format", "jsonl", "--against", "a.bib", "paper.bbl"]
    result = run(*options, cwd=folder)
    assert result.stdout == "" and " 0 confirmed" not in result.stderr, result.stderr
    (folder / "a.bib").write_text(SOURCE.replace("van Holm, Per", "Lind, Tor"))
    assert [finding["rule"] for finding in objects(*options, cwd=folder)] == ["work-differs"]


@pytest.mark.skipif(not shutil.which("bibtex"), reason="needs bibtex")
@pytest.mark.parametrize("style", ["plain", "abbrv", "alpha", "apalike", "ieeetr", "acm"])
def test_what_bibtex_writes(style, tmp_path):
    (tmp_path / "a.bib").write_text(SOURCE)
    (tmp_path / "paper.aux").write_text(f"\\citation{{*}}\n\\bibstyle{{{style}}}\n\\bibdata{{a}}\n")
    subprocess.run(["bibtex", "paper"], cwd=tmp_path, check=True, capture_output=True)
    compare_with_its_source(tmp_path)


CONFLICT = "<<<<<<< HEAD\n%s=======\n%s>>>>>>> theirs\n"
BEGIN, ITEM, END = listed("I. Varga. Moss.").splitlines(keepends=True)
ENTRY = BIBLATEX[BIBLATEX.rindex("\n", 0, BIBLATEX.index("\\entry{")) + 1:
                 BIBLATEX.index("\\endentry\n") + len("\\endentry\n")]


@pytest.mark.parametrize("name, text", [
    ("a.bbl", BEGIN + ITEM + CONFLICT % ("\\bibitem{b} Ferns.\n", "") + END),
    ("a.bbl", "%\n" + CONFLICT % (BEGIN, BEGIN.replace("9", "10")) + ITEM + END),
    ("a.bbl", CONFLICT % (BEGIN + ITEM + END, "")),
    ("a.bbl", BIBLATEX.replace(ENTRY, CONFLICT % (ENTRY, ""))),
    ("a.tex", "\\cite{k0}\n" + BEGIN + ITEM + CONFLICT % ("2019.\n", "2020.\n") + END),
    ("a.tex", "\\cite{k0}\n" + CONFLICT % ((BEGIN + ITEM + END,) * 2)),
    ("a.tex", "\\cite{k0}\n" + BEGIN + ITEM + ">>>>>>> theirs\n" + END),
])
def test_a_merge_conflict_does_not_pass(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    assert run("--select", "isbn", name, cwd=tmp_path).returncode == 2
    result = run(name, cwd=tmp_path)
    assert "merge conflict" in result.stdout + result.stderr


def test_a_paper_may_show_a_merge_conflict(tmp_path):
    shown = "\\begin{verbatim}\n" + CONFLICT % ("a\n", "b\n") + "\\end{verbatim}\n"
    (tmp_path / "a.tex").write_text(shown + "\\cite{k0}\n" + BEGIN + ITEM + END + shown)
    assert run("a.tex", cwd=tmp_path).returncode == 0
