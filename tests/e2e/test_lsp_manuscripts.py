"""The language server on manuscripts."""

import json

import pytest
from harness import entry, run, uri_of
from lsp_client import codes
from manuscript_cases import latex, write

THESIS = latex(r"\input{parts/one}", parts__one_tex="")
LIBRARY = entry(key="known", title="Ferns") + entry()
MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}


def open_chapter(client, text, library=LIBRARY):
    write(client.folder, THESIS | {"refs.bib": library})
    return client.open("parts/one.tex", text)


def shown(client, uri):
    return [(found["code"], client.marked(uri, found)) for found in client.diagnostics(uri)]


def test_a_chapter_is_checked_as_it_is_typed(client):
    uri = open_chapter(client, "𝒜 \\cite{varga2019}")
    assert shown(client, uri) == []
    client.replace(uri, "varga2019}", "vagra2019} \\input{gone}")
    assert shown(client, uri) == [("cite-missing", "vagra2019"), ("cite-file-missing", "gone")]
    (action,) = client.actions(uri, "vagra")
    assert action["title"] == 'Cite "varga2019" (may change the meaning)'
    client.apply(action)
    assert shown(client, uri) == [("cite-file-missing", "gone")]


def test_entries_inside_it_are_checked_as_they_are_typed(client):
    own = entry(key="own", title="Moss & fern")
    uri = client.open("a.tex", f"\\cite{{a}}\n\\begin{{filecontents}}{{a.bib}}\n{own}"
                               "\\end{filecontents}\\cite{own,b}\\bibliography{a}")
    missing = [("cite-missing", "a"), ("cite-missing", "b")]
    assert sorted(shown(client, uri)) == [*missing, ("tex-unescaped", "&")]
    client.apply(client.actions(uri, "&")[0])
    assert shown(client, uri) == missing


def test_an_open_bibliography_counts_unsaved_and_keeps_all_its_own_findings(client):
    chapter = open_chapter(client, r"\cite{new}")
    library = client.open("refs.bib", LIBRARY + entry(key="old", title="Peat", pages="9--1"))
    assert shown(client, chapter) == [("cite-missing", "new")]
    client.replace(library, "varga2019", "new")
    assert shown(client, chapter) == []
    client.replace(chapter, "new", "new,known")
    assert codes(client.diagnostics(library)) == ["pages-reversed"]


def test_what_is_wrong_in_an_entry_is_shown_where_it_is_cited(client):
    library = LIBRARY + entry(key="again") + entry(key="bare", title="Moss & fern")
    uri = open_chapter(client, r"\cite{varga2019,again} \cite{bare}", library)
    assert shown(client, uri) == [("duplicate-record", "again"), ("tex-unescaped", "bare")]
    place = client.diagnostics(uri)[1]["relatedInformation"][0]["location"]
    assert place["uri"].endswith("/refs.bib") and library[slice(*client.span(library,
                                                                             place))] == "&"
    assert client.actions(uri, "bare") == []


@pytest.mark.parametrize("name, text", [
    ("a.md", "---\nbibliography: refs.bib\n---\nSee [@known; @varga2019]."),
    ("a.typ", 'See @known @varga2019.\n#bibliography("refs.bib")'),
    ("a.tex", r"See \cite{known,Varga2019}\bibliography{refs}"),
])
def test_hover_and_definition(serve, name, text):
    client = serve().initialize(MARKDOWN)
    library = LIBRARY.replace("old walls", "``` walls")
    write(client.folder, {"refs.bib": library})
    uri = client.open(name, text)
    value = client.hover(uri, "arga2019")["contents"]["value"]
    assert value == "````bibtex\n" + entry(title="Moss on ``` walls") + "````\n"
    place = client.hover(uri, "arga2019", "definition")
    assert place["uri"] == uri_of(client.folder / "refs.bib")
    assert library[slice(*client.span(library, place))] == "varga2019"
    assert client.hover(uri, "See") is None and client.hover(uri, "See", "definition") is None


def test_the_baseline_is_honoured(serve, tmp_path):
    write(tmp_path, THESIS | {"parts/one.tex": r"\cite{old}"})
    run("--write-baseline", "old.json", "main.tex", cwd=tmp_path)
    client = serve("--baseline", "old.json").initialize()
    uri = client.open("parts/one.tex", r"\cite{new} \cite{old}")
    assert shown(client, uri) == [("cite-missing", "new")]


def test_a_document_that_the_configuration_names(client):
    config = json.dumps({"cited": "paper.md"})
    write(client.folder, {"paper.md": "", "refs.bib": entry(), ".citevet.json": config})
    library = client.open("refs.bib", entry())
    uri = client.open("paper.md", "@gone")
    assert shown(client, uri) == [("cite-missing", "gone")]
    assert codes(client.diagnostics(library)) == ["cite-unused"]
    client.replace(uri, "gone", "varga2019")
    assert client.diagnostics(uri) == client.diagnostics(library) == []
    assert "Moss on old walls" in client.hover(uri, "varga")["contents"]["value"]


def test_other_text_is_left_alone(client):
    write(client.folder, THESIS)
    assert client.diagnostics(client.open("README.md", "Thanks, @ilse")) == []
    assert client.heard_of("window/showMessage") == []
