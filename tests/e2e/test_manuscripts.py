"""A manuscript that is named: what it cites, which entries are checked, and what is reported."""

import json

import pytest
from harness import entry, objects, run
from manuscript_cases import CASES, latex, markdown, typst, write
from typesetters import missed_by_citevet

BAD_ISBN = "978-0-306-40615-8"


def found_in(folder, *arguments):
    return [(f["path"], f["severity"], f["rule"])
            for f in objects("-f", "jsonl", *arguments, cwd=folder)]


def rules_of(folder, files, *options):
    return [rule for _, _, rule in found_in(folder, *options, write(folder, files))]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("files, keys", CASES, ids=[keys for _, keys in CASES])
def test_citations(files, keys, line_end, tmp_path):
    mark = "\ufeff" * (line_end != "\n")
    name = write(tmp_path,
                 {name: mark + text.replace("\n", line_end) for name, text in files.items()})
    assert missed_by_citevet(tmp_path, name) == set(keys.split())
    assert {rule for _, _, rule in found_in(tmp_path, name)} == {"cite-missing"}


def test_the_notes_of_revtex_are_no_part_of_a_key(tmp_path):
    name = write(tmp_path, latex(r"\cite{[See ][{, too}]a,*[Also ]b, *c}"))
    assert missed_by_citevet(tmp_path, name) == {"a", "b", "c"}


LIBRARY = (entry("incollection", "known", crossref="parent", isbn=BAD_ISBN, booktitle="Bogs")
           + entry("book", "parent", title="Bogs", pages="9--1")
           + entry(key="other", title="Ferns", doi="https://doi.org/10.5555/fern", issn="1234-5678")
           + "@article{odd, title = undefined, title = {Twice}}\n")


def test_only_what_is_cited_and_its_parents_are_checked(tmp_path):
    name = write(tmp_path, latex("") | {"refs.bib": LIBRARY})
    found = objects("-f", "jsonl", name, cwd=tmp_path)
    assert [(f["record"], f["rule"]) for f in found] == [("known", "isbn-checksum"),
                                                         ("parent", "pages-reversed")]
    assert "in 2 records of 2 files; 2 uncited entries left out" in run(name, cwd=tmp_path).stderr
    unused = objects("-f", "jsonl", "--select", "cite-unused", name, cwd=tmp_path)
    assert [f["record"] for f in unused] == ["other", "odd"]


@pytest.mark.parametrize("files", [latex(r"\nocite{*}"), markdown("", "nocite: '@*'\n"),
                                   {"main.typ": '#bibliography("refs.bib", full: true)'},
                                   latex(r"\input{\jobdir/one}")])
def test_all_entries_may_be_cited(files, tmp_path):
    assert "issn-checksum" in rules_of(tmp_path, files | {"refs.bib": LIBRARY})


def test_an_include_that_code_names_is_mentioned(tmp_path):
    result = run(write(tmp_path, typst('#include name + ".typ"')), cwd=tmp_path)
    assert "1 include not read" in result.stderr


def test_broken_syntax_counts_in_any_entry(tmp_path):
    files = latex("") | {"refs.bib": entry(key="known") + "@book{x, title {Ferns}}"}
    assert rules_of(tmp_path, files) == ["syntax-error"]


def test_fixes_keep_to_what_is_cited(tmp_path):
    url = "https://doi.org/10.5555/"
    text = "".join(entry(key=key, title=key, doi=url + key) for key in ["known", "second", "third"])
    write(tmp_path, latex("")
          | {"refs.bib": text, "other.tex": latex(r"\cite{second}")["main.tex"]})
    run("--fix", "main.tex", cwd=tmp_path)
    assert (tmp_path / "refs.bib").read_text() == text.replace(url, "10.5555/", 1)
    result = run("--fix", "main.tex", "other.tex", cwd=tmp_path)
    assert (tmp_path / "refs.bib").read_text() == text.replace(url, "10.5555/", 2)
    assert "in 2 records of 3 files; 1 uncited entry left out" in result.stderr


def test_only_what_is_cited_is_compared_with_a_source(tmp_path):
    cited, other = (entry(key=key, title=f"{key} moss on old walls", doi=f"10.5555/{key}")
                    for key in ["known", "other"])
    files = {"refs.bib": cited + other, "truth.bib": (cited + other).replace("2019", "2011")}
    name = write(tmp_path, latex("") | files)
    found = objects("-f", "jsonl", "--against", "truth.bib", name, cwd=tmp_path)
    assert [(f["record"], f["rule"]) for f in found] == [("known", "work-differs")]


@pytest.mark.parametrize("files",
                         [latex(r"\cite{vagra2019} \input{one}", one_tex=r"\cite{vagra2019}"),
                          markdown("Zürich [@vagra2019; @Varga2019]."),
                          typst("@vagra2019. #cite(<vagra2019>)")])
def test_the_nearest_key_is_an_unsafe_fix(files, tmp_path):
    name = write(tmp_path, files | {"refs.bib": entry() + entry(key="known", title="Ferns")})
    assert run("--fix", name, cwd=tmp_path).stdout.count('"varga2019"') == 2
    assert run("--fix", "--unsafe", name, cwd=tmp_path).returncode == 0
    for name, text in files.items():
        assert (tmp_path / name).read_text() == text.replace("vagra", "varga").replace("Varga",
                                                                                       "varga")


@pytest.mark.parametrize("keys", [["varga2019a", "varga2019b"], ["varga/2019"]])
def test_no_key_is_put_in_that_is_in_doubt_or_would_not_be_read(keys, tmp_path):
    text = "".join(entry(key=key) for key in keys)
    (found,) = objects("-f", "jsonl", write(tmp_path, typst("@varga2019") | {"refs.bib": text}),
                       cwd=tmp_path)
    assert "did you mean" in found["message"] and not found.get("fix")


def test_one_work_under_two_keys_counts_only_if_both_are_cited(tmp_path):
    twice = {"refs.bib": entry(key="known") + entry(key="again")}
    assert rules_of(tmp_path, latex("") | twice) == []
    result = run(write(tmp_path, latex(r"\cite{again}") | twice), cwd=tmp_path)
    assert "both are cited, so both are printed [duplicate-record]" in result.stdout
    assert "main.tex:5:7: note: this one is cited here" in result.stdout


def test_separate_lists_may_share_entries(tmp_path):
    files = latex(r"\citeweb{known}\bibliographyweb{web}", r"\newcites{web}{Sites}")
    assert rules_of(tmp_path, files | {"refs.bib": entry(key="known"),
                                       "web.bib": entry(key="known")}) == []


@pytest.mark.parametrize("files, levels",
                         [(latex(""), ["error"]), (latex("", biblatex=True), ["error"]),
                          (markdown("@known"), []), (typst("@known"), [])])
def test_a_bare_ampersand_is_judged_by_what_will_read_it(files, levels, tmp_path):
    name = write(tmp_path, files | {"refs.bib": entry(key="known", title="Moss & fern")})
    assert [level for _, level, _ in found_in(tmp_path, name)] == levels


def test_the_configuration_has_the_last_word(tmp_path):
    config = {".citevet.json": json.dumps({"rules": {"tex": "warning"}, "dialect": "biblatex"})}
    text = entry("online", "known", title="Moss & fern", url="https://example.org")
    name = write(tmp_path, latex("") | {"refs.bib": text} | config)
    assert found_in(tmp_path, name) == [("refs.bib", "warning", "tex-unescaped")]


def test_the_dialect_is_the_manuscripts(tmp_path):
    dated = {"refs.bib": entry(key="known", year=None, date="2019-05")}
    assert rules_of(tmp_path, latex("", biblatex=True) | dated) == []
    assert rules_of(tmp_path, latex("") | dated) == ["field-missing"]


@pytest.mark.parametrize("files, name", [
    (latex(r"\input{parts/gone}"), "parts/gone.tex"),
    (latex(r"\cite{x}\bibliography{gone}"), "gone.bib"),
    ({"main.md": "---\nbibliography: [refs.bib, gone.json]\n---\n@x"}, "gone.json"),
    (typst('#include "gone.typ"'), "gone.typ"),
    ({"_quarto.yml": "book:\n  chapters: [gone.qmd]\nbibliography: refs.bib"}, "gone.qmd"),
])
def test_a_file_that_is_not_there(files, name, tmp_path):
    main = write(tmp_path, files)
    (found,) = objects("-f", "jsonl", main, cwd=tmp_path)
    assert (found["path"], found["rule"]) == (main, "cite-file-missing")
    assert f'"{name}"' in found["message"]
    is_bibliography = name.endswith((".bib", ".json"))
    assert run("--ignore", "cite", main, cwd=tmp_path).returncode == 2 * is_bibliography


def test_files_that_need_not_be_beside_it(tmp_path):
    text = ("\\begin{filecontents}{\\jobname.bib}\n@misc{own, title = {Own}}\n\\end{filecontents}\n"
            r"\documentclass{article}\cite{own,far}\bibliography{IEEEabrv,\jobname,library}")
    far = "@article{far, author = {V, I}, title = {Moss}, journal = IEEE_J_AC, year = 2019}"
    name = write(tmp_path, {"main.tex": text, "texmf/library.bib": far})
    result = run(name, cwd=tmp_path, env={"BIBINPUTS": f".:{tmp_path}/texmf:"})
    assert (result.returncode, result.stdout) == (0, "")


def test_a_bibliography_that_cannot_be_read_hides_no_key(tmp_path):
    result = run(write(tmp_path, latex("") | {"refs.bib": "<html></html>"}), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")


def test_other_kinds_of_bibliography(tmp_path):
    items = [{"id": key, "type": "book", "title": key, "ISBN": BAD_ISBN} for key in "ab"]
    files = {"main.md": "---\nbibliography:\n- a.json\n- refs.bib\n---\n@a @known @c",
             "a.json": json.dumps(items)}
    assert rules_of(tmp_path, files, "--select", "isbn,cite-missing") == ["isbn-checksum",
                                                                          "cite-missing"]


def test_broken_front_matter(tmp_path):
    name = write(tmp_path, {"main.md": "---\ntitle: Moss: a life\nbibliography: refs.bib\n---\n@x"})
    assert found_in(tmp_path, name) == [("main.md", "error", "syntax-error")]


QUARTO = {
    "_quarto.yml": "project: {type: book}\nbibliography: refs.bib\nbook:\n  chapters:\n"
                   "    - index.qmd\n    - part: One\n      chapters: [parts/one.Qmd]\n",
    "index.qmd": "@a @fig-map @Sec-one @dia-flow @known\n\n::: {#dia-flow}\n:::\n",
    "parts/one.Qmd": "{{< include _two.qmd >}}\n\n```{python}\n#| fig-cap: From @b\n@cache\n```\n",
    "parts/_two.qmd": "@c {{{< include gone.qmd >}}}",
    "draft.qmd": "@d @known",
}
BOOKDOWN = {
    "_bookdown.yml": "rmd_subdir: [parts]\n",
    "index.Rmd": "---\nsite: bookdown::bookdown_site\nbibliography: [refs.bib]\n---\n"
                 "@a \\@ref(fig:x)",
    "01-one.Rmd": "```{r x, fig.cap='From @b', child='_kid.Rmd'}\nfit@slot # @param\n```\n`r x@y`",
    "_kid.Rmd": "@c", "_draft.Rmd": "@z", "parts/two.Rmd": "@d",
}
SITE = {"_quarto.yml": "project: {type: website}\nbibliography: refs.bib\n", "a.qmd": "@a @known",
        "posts/b.qmd": "@b @own", "posts/_metadata.yml": "bibliography: own.bib",
        "posts/own.bib": entry(key="own"), "README.md": "Thanks, @ilse"}
THESIS = latex(r"\cite{a}\subfile{parts/one}", parts__one_tex=r"\documentclass[../main]{subfiles}"
               r"\begin{document}\cite{b}\end{document}")


@pytest.mark.parametrize("files, name, keys", [
    (QUARTO, "_quarto.yml", "a b c"), (QUARTO, "parts/_two.qmd", "a b c"),
    (QUARTO, "draft.qmd", "d"),
    (BOOKDOWN, "_bookdown.yml", "a b c d"), (BOOKDOWN, "index.Rmd", "a b c d"),
    (BOOKDOWN | {"_bookdown.yml": "rmd_files: [index.Rmd, parts/two.Rmd]"}, "_bookdown.yml", "a d"),
    ({name: BOOKDOWN[name] for name in list(BOOKDOWN)[1:]}, "01-one.Rmd", "a b c"),
    (SITE, "_quarto.yml", "a b"), (SITE, "posts/b.qmd", "b"),
    (THESIS, "parts/one.tex", "a b"),
    ({"main.typ": '@a #include "parts/end.typ"', "parts/end.typ": '@b #bibliography("/refs.bib")'},
     "parts/end.typ", "a b"),
])
def test_a_file_stands_for_the_whole_that_it_is_part_of(files, name, keys, tmp_path):
    write(tmp_path, files)
    assert missed_by_citevet(tmp_path, name) == set(keys.split())
    assert missed_by_citevet(tmp_path.parent, tmp_path / name) == set(keys.split())


def test_labels_that_typst_packages_make(tmp_path):
    text = ('#import "@preview/glossarium:0.5.0": *\n#show: paper.with(sources: "refs.bib")\n'
            '#let terms = ((key: "api"),) + yaml("terms.yml")\n#figure[] <map>\n'
            "@api @api:pl @gpu @fig:map @known @a")
    name = write(tmp_path, {"main.typ": text, "terms.yml": "gpu:\n  short: GPU\n"})
    assert missed_by_citevet(tmp_path, name) == {"a"}


def test_text_without_a_bibliography_is_no_manuscript(tmp_path):
    write(tmp_path, SITE)
    result = run("README.md", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "names no bibliography" in result.stderr and "--cited README.md" in result.stderr
    result = run("--papers", "README.md", cwd=tmp_path)
    assert result.returncode == 2 and "belongs to no manuscript" in result.stderr
    result = run("--changed", "--papers", "README.md", cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_a_folder_is_checked_as_before_and_its_manuscript_is_mentioned(tmp_path):
    write(tmp_path, THESIS | {"README.md": "Thanks, @ilse"})
    result = run(cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "")
    assert "main.tex: this is a manuscript" in result.stderr
    assert missed_by_citevet(tmp_path, "--papers", ".") == {"a", "b"}
    assert missed_by_citevet(tmp_path, "--papers", "refs.bib") == {"a", "b"}


@pytest.mark.parametrize("name, text", [("paper.md", "@a [@known]"), ("paper.txt", "@a [@known]"),
                                        ("paper.typ", "@a @known <b> @b"),
                                        ("paper.qmd", "@a @known @fig-b")])
def test_cited_reads_every_kind(name, text, tmp_path):
    write(tmp_path, {name: text})
    assert found_in(tmp_path, "--cited", name, "refs.bib") == [(name, "error", "cite-missing")]


@pytest.mark.parametrize("name, text", [("paper.rst", ":cite:`a`"), ("paper.docx", "PK\3\4\0"),
                                        ("paper.org", "[cite:@a]")])
def test_cited_refuses_another_kind(name, text, tmp_path):
    result = run("--cited", write(tmp_path, {name: text}), "refs.bib", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "") and "no kind of document" in result.stderr


@pytest.mark.parametrize("config", [{"cited": "paper.md"},
                                    {"overrides": [{"path": "refs.bib", "cited": "paper.md"}]}])
def test_a_changed_document_that_is_cited_brings_in_its_bibliography(config, tmp_path):
    write(tmp_path, {"paper.md": "@a @known", ".citevet.json": json.dumps(config), "ci.yml": "a: 1"}
          | latex(r"\cite{b}"))
    assert found_in(tmp_path, "--changed", "paper.md") == [("paper.md", "error", "cite-missing")]
    result = run("--changed", "main.tex", "ci.yml", cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_a_baseline_holds_when_the_text_moves(tmp_path):
    name = write(tmp_path, latex(r"\cite{a}"))
    run("--write-baseline", "old.json", name, cwd=tmp_path)
    write(tmp_path, latex("New text.\n\\cite{b} \\cite{a}"))
    assert missed_by_citevet(tmp_path, "--baseline", "old.json", name) == {"b"}


def test_with_an_include_missing_no_entry_is_left_out(tmp_path):
    name = write(tmp_path, latex(r"\input{gone}") | {"refs.bib": LIBRARY})
    assert found_in(tmp_path, "--select", "issn", name) == [("refs.bib", "error", "issn-checksum")]


@pytest.mark.parametrize("files", [
    latex(r"\input{one}", one_tex="\\begin{verbatim}\n\\cite{a}"), typst("`x @a"),
    typst("```\n`x` @a")])
def test_code_that_is_never_closed_hides_no_citation(files, tmp_path):
    assert missed_by_citevet(tmp_path, write(tmp_path, files)) == {"a"}


POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"


@pytest.mark.parametrize("text, cause", [(POINTER, "Git LFS"), ("\0" * 64, "NUL"),
                                         ("\0".join(r"\cite{a} "), "UTF-16")])
def test_a_chapter_that_is_no_text_does_not_pass(text, cause, tmp_path):
    result = run(write(tmp_path, latex(r"\input{one}", one_tex=text)), cwd=tmp_path)
    assert result.returncode == 2 and "one.tex" in result.stderr and cause in result.stderr


@pytest.mark.parametrize("others, mended", [(["two.tex"], 2), (["two.tex", "refs.bib"], 3),
                                            (["linked.tex"], 2)])
def test_a_patch_holds_the_fixes_of_all_who_share_a_file(others, mended, tmp_path):
    library = "".join(entry(key=key, title=f"Moss & {key}") for key in ("known", "b", "c"))
    write(tmp_path, latex("") | {"refs.bib": library, "two.tex": r"\cite{b}\bibliography{refs}",
                                 "linked.tex": r"\cite{b}\bibliography{link}"})
    (tmp_path / "link.bib").symlink_to("refs.bib")
    patch = run("--diff", "main.tex", *others, cwd=tmp_path).stdout
    assert (patch.count("+++ "), patch.count(r"\&")) == (1, mended)
    assert run("--fix", "main.tex", *others, cwd=tmp_path).returncode == 0
    assert (tmp_path / "refs.bib").read_text().count(r"\&") == mended


def test_bibtex_is_read_under_the_name_of_a_document(tmp_path):
    write(tmp_path, {"list.tex": "% Exported\n\n" + entry("book", isbn=BAD_ISBN)})
    assert found_in(tmp_path, "list.tex") == [("list.tex", "error", "isbn-checksum")]


@pytest.mark.parametrize("options", [[], ["--from", "bibtex"], ["--together"]])
def test_the_other_files_of_a_commit_do_not_spoil_its_options(options, tmp_path):
    items = "\\begin{{thebibliography}}{{9}}\n{}\n\\end{{thebibliography}}\n".format
    files = {"README.md": "# Moss", "main.bbl": items(r"\bibitem{known} Moss."), "empty.bbl": "",
             "none.bbl": items(""), "CITATION.cff": "cff-version: 1.2.0\nmessage: Cite it.\n"
             "title: Walls\nauthors:\n- name: Bog Society\n"}
    write(tmp_path, files)
    result = run("--changed", *options, *files, "refs.bib", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr


DOUBLING = "".join(f"\\def\\m{a}{{\\m{b}\\m{b}}}" for a, b in zip(*(
    [x + y for x in "abc" for y in "abcdefghijklmnop"][start:] for start in (0, 1))))


@pytest.mark.parametrize("files", [latex(r"\maa", DOUBLING), latex("\\cite{" * 50000),
                                   markdown("<!-- " * 50000), typst("#[" * 50000)])
def test_a_document_that_would_take_too_long_is_refused(files, tmp_path):
    files = {name: text.replace("\\begin{document}", "\\bibliography{refs}") for name,
             text in files.items()}
    result = run(write(tmp_path, files), cwd=tmp_path)
    assert result.returncode == 2 and "take too long to follow" in result.stderr


ITEMS = ("\\begin{thebibliography}{9}\n\\bibitem{varga2019} I. Varga, Moss. ISBN " + BAD_ISBN
         + ".\n\\bibitem{okoro} A. Okoro, ZÃ¼rich ferns, 2020.\n\\end{thebibliography}\n")


def test_references_that_the_document_holds_are_all_checked(tmp_path):
    text = "\\documentclass{book}\\begin{document}\\cite{vagra2019}\n" + ITEMS + "\\end{document}"
    assert rules_of(tmp_path, {"main.tex": text}) == ["cite-missing", "isbn-checksum",
                                                      "text-mojibake"]
    run("--fix", "--unsafe", "main.tex", cwd=tmp_path)
    assert (tmp_path / "main.tex").read_text() == text.replace("vagra", "varga").replace("Ã¼", "ü")


def test_a_bbl_file_stands_in_for_a_bibliography_that_was_not_sent(tmp_path):
    files = {"main.tex": r"\cite{okoro,gone}\bibliography{library}", "main.bbl": ITEMS}
    assert rules_of(tmp_path, files) == ["isbn-checksum", "text-mojibake", "cite-missing"]


def test_a_bibitem_outside_its_environment_is_only_a_key(tmp_path):
    files = {"main.tex": r"\cite{a}\begin{references}\bibitem{a} Moss.\end{references}"}
    assert rules_of(tmp_path, files) == []
