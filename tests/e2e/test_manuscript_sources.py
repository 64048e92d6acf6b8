"""Bibliographies that are not files beside the manuscript: inside it, or on TeX's paths."""

import shutil
from pathlib import Path

import pytest
from harness import entry, marked, objects, run
from manuscript_cases import latex, markdown, write

BAD_ISBN = "978-0-306-40615-8"
OWN = entry("book", "own", title="Ferns", isbn=BAD_ISBN, doi="doi:10.5555/fern")
UNCITED = entry("book", "idle", title="Bogs", isbn="1")
YAML = ("references:\n- id: idle\n  type: book\n  title: Bogs\n  ISBN: '1'\n"
        f"- id: own\n  type: book\n  title: Ferns\n  ISBN: {BAD_ISBN}\n  DOI: doi:10.5555/fern\n")
NAMES = r"\addbibresource{own.bib}"


def written(name, text, options=""):
    return f"\\begin{{filecontents*}}{options}{{{name}}}\n{text}\\end{{filecontents*}}\n"


def paper(preamble, body=r"\cite{own,gone}", **files):
    return latex(body, preamble, biblatex=True, **files)


def found_in(folder, name, **options):
    found = objects("-f", "jsonl", name, cwd=folder, **options)
    return [(f["rule"], marked((folder / f["path"]).read_bytes(), f)) for f in found]


INSIDE = [
    paper(written("own.bib", OWN + UNCITED) + NAMES),
    paper(NAMES + "% Zürich\n" + written("./own.bib", UNCITED + OWN)),
    paper(NAMES + r"\input{list}", list_tex=written("own.bib", OWN + UNCITED)),
    paper(written("b.bib", UNCITED) + written("own.bib", OWN) + NAMES + r"\addbibresource{b.bib}"),
    paper(written("own.bib", OWN + UNCITED, "[overwrite]") + NAMES, own_bib=entry(key="gone")),
    markdown("@own @known @gone", "title: Zürich\nauthor: [Ilse]\n" + YAML),
    markdown(f"@known @own\n\n---\n{YAML}...\n\n@gone"),
    {"main.qmd": "@own @gone", "_quarto.yml": YAML},
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("files", INSIDE)
def test_entries_inside_a_document_are_checked_and_fixed(files, line_end, tmp_path):
    mark = "\ufeff" * (line_end != "\n")
    files = {name: mark + text.replace("\n", line_end) for name, text in files.items()}
    name = write(tmp_path, files)
    assert sorted(found_in(tmp_path, name)) == [
        ("cite-missing", "gone"), ("doi-not-bare", "doi:10.5555/fern"),
        ("isbn-checksum", BAD_ISBN)]
    for finding in objects("-f", "jsonl", name, cwd=tmp_path):
        before = files[finding["path"]].encode()[:finding["offset"]]
        assert finding["line"] == before.count(b"\n") + 1
    summary = run("--fix", name, cwd=tmp_path).stderr
    assert "1 uncited entry left out" in summary and "not checked" not in summary
    for each, text in files.items():
        assert (tmp_path / each).read_bytes() == text.replace("doi:10", "10").encode()


def test_a_file_that_is_there_is_not_written_again(tmp_path):
    name = write(tmp_path, paper(written("own.bib", OWN) + NAMES, r"\cite{own}",
                                 own_bib=entry(key="own", title="Ferns", pages="9--1")))
    assert found_in(tmp_path, name) == [("pages-reversed", "9--1")]
    assert "the entries inside 1 document were not checked" in run(name, cwd=tmp_path).stderr


def test_they_share_macros_parents_and_duplicates_with_files(tmp_path):
    inner = ('@string{bog = "Bog Letters"}\n' + entry("book", "parent", title="Bogs")
             + entry(key="twin", doi="10.5555/moss"))
    outer = (entry("inbook", "known", title="Fens", crossref="parent")
             + entry(key="first", doi="10.5555/moss").replace("{Bog Letters}", "bog"))
    name = write(tmp_path, paper(written("own.bib", inner) + NAMES, r"\cite{twin,first}",
                                 refs_bib=outer))
    assert [rule for rule, _ in found_in(tmp_path, name)] == ["duplicate-doi"]


@pytest.mark.parametrize("text", [OWN[:-20] + "\n", f"<<<<<<< HEAD\n{OWN}=======\n>>>>>>> b\n"])
def test_damage_inside_does_not_pass(text, tmp_path):
    name = write(tmp_path, paper(written("own.bib", text) + NAMES))
    assert run("--select", "issn", name, cwd=tmp_path).returncode == 2


def test_a_chapter_that_the_document_writes_is_read(tmp_path):
    name = write(tmp_path, latex(r"\input{one}", written("one.tex", "\\cite{a}\\input{one}\n")))
    assert found_in(tmp_path, name) == [("cite-missing", "a")]


def test_a_bibliography_that_code_makes_may_be_absent(tmp_path):
    text = ("---\nbibliography: [refs.bib, bib/packages.bib]\n---\n@known @R-base\n\n"
            "```{r}\nknitr::write_bib('base', 'bib/packages.bib')\n```\n")
    result = run(write(tmp_path, {"main.Rmd": text}), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "") and "no key was checked" in result.stderr


def on_path(folder):
    """Wine makes its own PATH, and takes additions from WINEPATH."""
    return {"PATH": f"{folder}:/usr/bin:/bin", "WINEPATH": str(folder)}


FAR = paper(NAMES, r"\input{far}\cite{own}")


@pytest.mark.parametrize("folder, env, settings", [
    ("lib", {"BIBINPUTS": "../lib:", "TEXINPUTS": ".:../lib"}, ""),
    ("lib/a/b", {"BIBINPUTS": "~/lib//:", "TEXINPUTS": "../lib//"}, ""),
    ("texmf/%s/mine", {}, ""),
    ("tree/%s", {"TEXMFHOME": "~/tree"}, ""),
    ("lib/a", {}, "ensure_path('BIBINPUTS', '../lib//');\n"
                  "$ENV{'TEXINPUTS'} = \"../lib/a:\" . $ENV{'TEXINPUTS'};\n"),
])
def test_the_users_own_paths(folder, env, settings, tmp_path):
    write(tmp_path, {"paper/main.tex": FAR["main.tex"], "paper/.latexmkrc": settings,
                     "paper/refs.bib": entry(key="known"),
                     folder.replace("%s", "bibtex/bib") + "/own.bib": OWN,
                     folder.replace("%s", "tex") + "/far.tex": r"\cite{gone}"})
    found = found_in(tmp_path, "paper/main.tex", env={"HOME": str(tmp_path)} | env)
    assert [rule for rule, _ in found] == ["isbn-checksum", "doi-not-bare", "cite-missing"]


@pytest.mark.parametrize("programs, tree", [
    ("2026/bin/x86_64-linux", "2026/texmf-dist"), ("usr/bin", "usr/share/texlive/texmf-dist"),
    ("MiKTeX/miktex/bin/x64", "MiKTeX")])
def test_files_of_the_tex_system_give_keys_and_are_left_alone(programs, tree, tmp_path):
    library = f"{tree}/bibtex/bib/ferns/own.bib"
    name = write(tmp_path, paper(NAMES, r"\input{far.code}\cite{own,gone}") | {
        f"{programs}/kpsewhich": "", library: OWN, f"{tree}/tex/generic/ferns/far.code.tex": ""})
    env = on_path(tmp_path / programs)
    assert found_in(tmp_path, name, env=env) == [("cite-missing", "gone")]
    assert "1 other file read only for keys" in run("--fix", name, cwd=tmp_path, env=env).stderr
    assert (tmp_path / library).read_text() == OWN


@pytest.mark.parametrize("file, key", [("xampl", "book-full"), ("biblatex-examples", "knuth:ct")])
def test_the_examples_that_come_with_tex(file, key, tmp_path):
    name = write(tmp_path, paper(rf"\addbibresource{{{file}.bib}}", rf"\cite{{{key},gone}}")
                 | {"bare/kpsewhich": ""})
    result = run(name, cwd=tmp_path, env=on_path(tmp_path / "bare"))
    assert (result.returncode, result.stdout) == (0, "") and "no key was checked" in result.stderr
    if biber := shutil.which("biber"):
        env = on_path(Path(biber).parent)
        assert found_in(tmp_path, name, env=env) == [("cite-missing", "gone")]


@pytest.mark.parametrize("head", ["", "nocite: '@*'\n"])
def test_pandoc_prefers_the_entry_in_the_metadata(head, tmp_path):
    files = markdown("@own", head + "references:\n- id: own\n  type: book\n  title: Ferns\n")
    assert found_in(tmp_path, write(tmp_path, files | {"refs.bib": OWN})) == []


@pytest.mark.parametrize("options, expected", [
    ("", [("cite-file-missing", "refs")]), ("[backend=biber]", [("cite-file-missing", "refs")]),
    ("[backend = bibtex]", [])])
def test_biber_needs_the_ending(options, expected, tmp_path):
    text = rf"\usepackage{options}{{biblatex}}\addbibresource{{refs}}\cite{{known}}"
    assert found_in(tmp_path, write(tmp_path, {"main.tex": text})) == expected


def test_a_pattern_names_bibliographies(tmp_path):
    name = write(tmp_path, paper(r"\addbibresource[glob]{part?.bib}", part1_bib=entry(key="own")))
    assert ("cite-missing", "gone") in found_in(tmp_path, name)


HAYAGRIVA = {"main.typ": '@a #bibliography("a.yml")',
             "a.yml": "a:\n  type: book\n  title: Moss\n  author: Varga, Ilse\nb:\n  title: X\n"}
CSL = {"main.md": "---\nbibliography: a.json\n---\n@a",
       "a.json": '[{"id": "a", "type": "book", "title": "Moss"}, {"id": "b", "type": "book", '}


@pytest.mark.parametrize("files, more, expected", [
    (HAYAGRIVA, "  type: bok\n", ["value-unknown"]),
    (HAYAGRIVA, "", ["field-missing"]),
    (HAYAGRIVA, "  type: book\n  date: May 2019\n", ["field-shape"]),
    (HAYAGRIVA, "  type: book\n  c:\n    type: book\n    title: Ferns\n", ["field-shape"]),
    (HAYAGRIVA, "  type: book\n  doi: 10.5555/a\n  serial-number: {isbn: '1'}\n", []),
    (CSL, '"author": "Varga"}]', ["field-shape"]),
    (CSL, '"volume": "?"}]', []),
])
def test_what_stops_the_program_counts_in_an_uncited_entry(files, more, expected, tmp_path):
    main, library = files
    write(tmp_path, files | {library: files[library] + more})
    assert [rule for rule, _ in found_in(tmp_path, main)] == expected
