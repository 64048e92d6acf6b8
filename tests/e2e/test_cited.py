"""--cited: the keys in .tex, .aux and .bcf files against those of the bibliography."""

import pytest
from harness import objects, run


def compare(folder, files, bibliography="@misc{a,}\n@misc{b,}\n", *options):
    """The keys that are missing, and those that are unused."""
    for name, text in {**files, "refs.bib": bibliography}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    found = objects("--no-config", "-f", "jsonl", "--select", "cite", *options,
                    "--cited", next(iter(files)), "refs.bib", cwd=folder)
    missing = [
        (folder / f["path"]).read_text()[f["offset"]:][:f["length"]]
        for f in found if f["rule"] == "cite-missing"
    ]
    return " ".join(missing), " ".join(f["record"] for f in found if f["rule"] == "cite-unused")


@pytest.mark.parametrize(
    "text, missing, unused",
    [
        (r"\cite{a, x} \cite{x}", "x", "b"),
        (r"\Citep*[see][{p.~[7]}]{a}\textcite {b}", "", ""),
        ("\\cite{a,% x\n  b}", "", ""),
        (r"\cites(all)()[1]{a}[2]{b}{x}", "x", ""),
        (r"\volcite[see]{3}[7]{a} \citefield{b}{title}", "", ""),
        (r"\cite<e.g.,>{a}{\em x}", "", "b"),
        ("% \\cite{x}\n50\\% \\cite{a} \\url{a%20b} \\cite{b}", "", ""),
        (r"\verb|\cite{x}| \begin{verbatim}\cite{y}\end{verbatim} \cite{a}", "", "b"),
        (r"\iffalse \cite{x} \fi \cite{a,y} \end{document} \cite{z}", "y", "b"),
        (r"\newcommand\mycite[1]{\cite{#1}} \mycite{a} \setcitestyle{round}", "", "b"),
        (r"\nocite{*}\cite{x}", "x", ""),
        (r"\cite{a,b,x} \bibitem[X]{x}", "", ""),
        (r"\input{\chapters/one}", "", ""),
        (r"\citation{a,x}\bibcite{b}{1}", "x", "b"),
        (r"\citation{REVTEX42Control}\citation{Note1}\citation{a}", "", "b"),
        (r"\abx@aux@cite{0}{a}\abx@aux@cite{b}", "", ""),
        ('<?xml?><bcf:citekey order="1">a</bcf:citekey><bcf:citekey>x</bcf:citekey>', "x", "b"),
        ('<?xml?><bcf:citekey type="set" members="a,b">s</bcf:citekey>', "", ""),
    ],
)
def test_commands(text, missing, unused, tmp_path):
    assert compare(tmp_path, {"paper": text}) == (missing, unused)


def test_includes_are_followed_once(tmp_path):
    files = {
        "main.tex": r"\include{parts/one} \input glyphtounicode \subimport{parts/}{three}",
        "parts/one.tex": r"\cite{a} \input{parts/two.tex} \input{main}",
        "parts/two.tex": r"\cite{x} \input{parts/one}",
        "parts/three.tex": r"\cite{b}",
    }
    assert compare(tmp_path, files) == ("x", "")


def test_what_a_cited_entry_needs_is_used(tmp_path):
    bibliography = (
        "@misc{p,} @misc{a, ids = {alias}, crossref = {p}, note = {see \\cite{n}}} @misc{n,}\n"
        "@set{s, entryset = {m}} @misc{m,} @misc{u, crossref = {v}} @misc{v,}\n"
    )
    assert compare(tmp_path, {"x.tex": r"\cite{alias,s}"}, bibliography) == ("", "u v")


def test_case_matters_to_biber_alone(tmp_path):
    files = {"x.tex": r"\cite{A}"}
    assert compare(tmp_path, files, "@misc{a,}") == ("", "")
    assert compare(tmp_path, files, "@misc{a,}", "--dialect", "biblatex") == ("A", "")


def test_a_document_that_cannot_be_read_is_a_failure(tmp_path):
    result = run("--no-config", "--cited", "gone.tex", "-", text="@misc{a,}", cwd=tmp_path)
    assert result.returncode == 2 and "gone.tex" in result.stderr


def test_a_mistyped_key_is_offered_the_uncited_one(tmp_path):
    (tmp_path / "x.tex").write_text(r"\cite{vagra2019}")
    result = run("--no-config", "--cited", "x.tex", "-", text="@misc{varga2019,}", cwd=tmp_path)
    assert 'did you mean "varga2019"? [cite-missing]' in result.stdout


def test_a_key_in_a_bcf_file_is_escaped_as_xml(tmp_path):
    files = {"paper.bcf": "<?xml?><bcf:citekey>2019A&amp;A..7K</bcf:citekey>"}
    assert compare(tmp_path, files, "@misc{2019A&A..7K,}\n") == ("", "")
