"""The real programs agree with what the tests of manuscripts expect."""

import pytest
from harness import entry, objects
from manuscript_cases import CASES, latex, typst, write
from typesetters import missed_by_program, output_of


@pytest.mark.parametrize("files, keys", CASES, ids=[keys for _, keys in CASES])
def test_the_real_program_misses_the_same_keys(files, keys, tmp_path):
    assert missed_by_program(tmp_path, write(tmp_path, files)) == set(keys.split())


def has_error(folder, name):
    return any(found["severity"] == "error" for found in objects("-f", "jsonl", name, cwd=folder))


@pytest.mark.parametrize("title", ["Moss", "Moss & fern", "a_b", "No. #1", "For $5", r"\beta moss"])
@pytest.mark.parametrize("key", ["known", "uncited"])
def test_an_error_is_what_stops_latex(title, key, tmp_path):
    other = entry(key="known") if key != "known" else ""
    write(tmp_path, latex("") | {"refs.bib": other + entry(key=key, title=title, year="2001")})
    missed_by_program(tmp_path, "main.tex")
    said = output_of(tmp_path, "pdflatex", "-interaction=nonstopmode", "-draftmode", "main.tex")
    assert has_error(tmp_path, "main.tex") == ("\n! " in said)


@pytest.mark.parametrize("bibliography", [
    entry(title="Moss & fern_s, 50% of #1"), entry(title="For $5"), entry(title=r"\beta moss"),
    entry() + "@misc{u, title = bog}", entry() + "@misc{u, title = {A}} @misc{u, title = {B}}",
])
def test_an_error_is_what_stops_typst(bibliography, tmp_path):
    write(tmp_path, typst("@varga2019") | {"refs.bib": bibliography})
    said = output_of(tmp_path, "typst", "compile", "main.typ")
    assert has_error(tmp_path, "main.typ") == ("error:" in said)
