"""The language server's fixes, ignore comments and hover."""

import json

import pytest
from harness import entry, run, work
from lsp_client import codes

RESOLVED = entry(title="Moss 𝒜 walls", doi="https://doi.org/10.5555/moss.7")
RESOLVES = {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}}


def titled(actions, start):
    (action,) = [action for action in actions if action["title"].startswith(start)]
    return action


def test_a_fix_is_offered_on_its_finding_and_clears_it(client):
    uri = client.open("refs.bib", RESOLVED)
    assert client.actions(uri, "Varga", only=["quickfix"]) == []
    fix = client.actions(uri, "https")[0]
    assert (fix["kind"], fix["isPreferred"]) == ("quickfix", True)
    assert fix["diagnostics"] == client.diagnostics(uri)
    client.apply(fix)
    assert client.texts[uri] == RESOLVED.replace("https://doi.org/", "")
    assert client.diagnostics(uri) == []


def test_a_fix_is_offered_for_the_diagnostics_that_the_client_names(client):
    uri = client.open("refs.bib", RESOLVED)
    named = client.diagnostics(uri)
    assert client.actions(uri, "  doi", diagnostics=named) == client.actions(uri, "https")


def test_an_unsafe_fix_says_so_and_is_not_in_fix_all(client):
    uri = client.open("refs.bib", entry(doi="10.5555/moss.7."))
    assert client.actions(uri, "10.5555", only=["source.fixAll"]) == []
    fix = client.actions(uri, "10.5555")[0]
    assert not fix["isPreferred"] and fix["title"].endswith("(may change the meaning)")
    client.apply(fix)
    assert client.texts[uri] == entry(doi="10.5555/moss.7")


MANY = (
    entry(key="a", title="Moss 𝒜", doi="https://doi.org/10.5555/a").replace("2019},", "2019}")
    + entry(key="b", title="Peat", doi="doi:10.5555/b.", pages="45--41")
    + entry(key="c", title="Fern", doi="doi:10.5555/c")
)
LATIN_1 = """<?xml version="1.0" encoding="ISO-8859-1"?>
<resource xmlns="http://datacite.org/schema/kernel-4"><titles><title>Zürich</title></titles>
<identifier identifierType="DOI">doi:10.5555/a</identifier></resource>"""


@pytest.mark.parametrize("only", ["source.fixAll", "source"])
@pytest.mark.parametrize(
    "text",
    [MANY, "\ufeff" + MANY.replace("\n", "\r\n"), json.dumps(work(DOI="doi:10.5555/a")), LATIN_1],
    ids=["bibtex", "crlf", "json", "xml"],
)
def test_fix_all_does_what_the_command_line_does(client, text, only):
    uri = client.open("refs", text)
    (action,) = client.actions(uri, "", only=[only])
    assert action["kind"] == "source.fixAll"
    client.apply(action)
    assert client.texts[uri] == run("--fix", "--encoding", "utf-8", "-", text=text).stdout != text
    assert client.actions(uri, "", only=[only]) == []


def test_fix_all_leaves_the_rest_of_a_collection_alone(client):
    for name in ["old.bib", "refs.bib"]:
        (client.folder / name).write_text(MANY, encoding="utf-8")
    (client.folder / ".citevet.json").write_text('{"collections": [["old.bib", "refs.bib"]]}')
    uri = client.open("refs.bib", RESOLVED)
    client.apply(titled(client.actions(uri, ""), "Apply all"))
    assert client.texts[uri] == RESOLVED.replace("https://doi.org/", "")
    assert (client.folder / "old.bib").read_text(encoding="utf-8") == MANY


def test_fix_all_waits_for_a_client_that_resolves(serve):
    client = serve().initialize({"textDocument": RESOLVES})
    uri = client.open("refs.bib", RESOLVED)
    fix, _, fix_all = client.actions(uri, "https")
    assert "edit" not in fix_all
    assert client.request("codeAction/resolve", fix) == fix
    client.apply(client.request("codeAction/resolve", fix_all))
    assert client.diagnostics(uri) == []


def test_an_edit_names_its_version_if_the_client_can_check_it(serve):
    client = serve().initialize({"workspace": {"workspaceEdit": {"documentChanges": True}}})
    uri = client.open("refs.bib", RESOLVED)
    client.replace(uri, "Moss", "Peat")
    for action in client.actions(uri, "https"):
        (change,) = action["edit"]["documentChanges"]
        assert change["textDocument"] == {"uri": uri, "version": 2} and change["edits"]


@pytest.mark.parametrize(
    "before, comment",
    [
        ("", "% citevet: ignore pages-reversed\n"),
        ("\ufeff", "% citevet: ignore pages-reversed\n"),
        ("\r\n  ", "% citevet: ignore pages-reversed\r\n  "),
        ("% citevet: ignore isbn\n", "% citevet: ignore pages-reversed\n"),
        ("@misc{z, title = {Fern}}", "% citevet: ignore pages-reversed\n"),
    ],
)
def test_ignoring_covers_one_rule_in_one_entry(client, before, comment):
    entries = entry(pages="45--41", issn="1234-5678") + entry(key="b", title="Peat", pages="9--3")
    uri = client.open("refs.bib", before + entries)
    client.apply(titled(client.actions(uri, "45--41"), "Ignore pages-reversed for this entry"))
    assert client.texts[uri] == before + comment + entries
    left = client.diagnostics(uri)
    assert [client.marked(uri, found) for found in left] == ["1234-5678", "9--3"]


def test_only_bibtex_has_ignore_comments(client):
    uri = client.open("work.json", json.dumps(work(page="45-41")))
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]
    assert not [a for a in client.actions(uri, "45-41") if a["title"].startswith("Ignore")]


@pytest.mark.parametrize("kind", ["markdown", "plaintext"])
def test_hover_explains_the_rule(serve, kind):
    client = serve().initialize({"textDocument": {"hover": {"contentFormat": [kind]}}})
    uri = client.open("refs.bib", entry(pages="45--41"))
    assert client.hover(uri, "Varga") is None
    hover = client.hover(uri, "-41")
    assert client.marked(uri, hover) == "45--41"
    assert hover["contents"]["kind"] == kind
    assert hover["contents"]["value"].startswith("# pages-reversed\n")
    assert "## Why it matters" in hover["contents"]["value"]


def test_hover_explains_a_house_rule(serve, tmp_path):
    rule = {"id": "house-year", "kind": "forbid", "field": "year", "pattern": "^2019$"}
    (tmp_path / "house.json").write_text(json.dumps({"rules": [{**rule, "message": "too old"}]}))
    client = serve("--rules", "house.json").initialize()
    uri = client.open("refs.bib", entry(key="a"))
    assert codes(client.diagnostics(uri)) == ["house-year"]
    assert "too old" in client.hover(uri, "2019")["contents"]["value"]


def test_a_client_that_takes_only_commands_is_offered_no_action(serve):
    client = serve().initialize(takes_actions=False)
    uri = client.open("refs.bib", RESOLVED)
    assert "codeActionProvider" not in client.offers
    assert codes(client.diagnostics(uri)) == ["doi-not-bare"]
    assert client.actions(uri, "https") == []
