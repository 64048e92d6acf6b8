"""An entry that has passed is not checked again, until anything that it depends on changes."""

import json

from harness import entry
from lsp_client import codes

OTHER = entry(key="holm2020", author="Holm, Per", title="Ferns of the north", year="2020")


def open_clean(client, text):
    uri = client.open("refs.bib", text)
    assert client.diagnostics(uri) == []
    return uri


def test_a_change_in_the_entry(client):
    uri = open_clean(client, entry(pages="41--45") + OTHER)
    client.replace(uri, "41--45", "45--41")
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]
    client.replace(uri, "Ferns", "Lichens")
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]


def test_a_change_in_a_macro_that_it_uses(client):
    using = entry(pages="span").replace("{span}", "span")
    uri = open_clean(client, "@string{span = {41--45}}\n" + using)
    client.replace(uri, "41--45", "45--41")
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]


def test_it_becomes_the_first_to_use_a_faulty_macro(client):
    using = (entry() + OTHER).replace("{Bog Letters}", "bog")
    uri = client.open("refs.bib", "@string{bog = {Bog & Fen}}\n" + using)
    (found,) = client.diagnostics(uri)
    assert found["message"].startswith("varga2019: ")
    client.replace(uri, "journal = bog", "journal = {Bog Letters}")
    (found,) = client.diagnostics(uri)
    assert found["message"].startswith("holm2020: ")


def test_a_change_in_the_entry_that_it_inherits_from(client):
    parent = entry("book", "whole", title="Walls", author=None, editor="Holm, Per")
    child = entry("book", "part", publisher=None, crossref="whole")
    uri = open_clean(client, child + parent)
    client.replace(uri, "  publisher = {Fern Press},\n", "")
    client.replace(uri, "@book{whole", "@misc{whole")
    client.replace(uri, "  year = {2019},\n", "")
    client.replace(uri, "  year = {2019},\n", "")
    assert "field-missing" in codes(client.diagnostics(uri))


def test_another_entry_becomes_its_duplicate(client):
    uri = open_clean(client, OTHER + entry())
    client.change(uri, client.splice(uri, 0, 0, entry(key="varga2019b")))
    (found,) = client.diagnostics(uri)
    assert (found["code"], client.marked(uri, found)) == ("duplicate-record", "varga2019")


def test_a_change_of_dialect_in_the_file(client):
    uri = open_clean(client, entry(year=None, date="2019"))
    end = len(client.texts[uri])
    client.change(uri, client.splice(uri, end, end, "@Comment{jabref-meta: databaseType:bibtex;}"))
    assert "field-missing" in codes(client.diagnostics(uri))


def test_a_change_of_settings_that_the_server_was_not_told_of(client):
    settings = client.folder / ".citevet.json"
    settings.write_text(json.dumps({"rules": {"pages-reversed": "off"}}))
    uri = open_clean(client, entry(pages="45--41") + OTHER)
    settings.write_text("{}")
    client.replace(uri, "Ferns", "Lichens")
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]
