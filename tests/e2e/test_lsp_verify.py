"""Verification in the editor, which goes on in the background."""

import time
from itertools import repeat

from lsp_client import codes
from registry import CROSSREF, MOSS, cite

WRONG_YEAR = cite(MOSS, year=2015)


def wait_for_codes(client, uri, expected):
    client.wait_for(lambda: uri in client.pushed and codes(client.pushed[uri]) == expected)


def set_verify(client, is_on):
    settings = {"citevet": {"verify": is_on}}
    client.notify("workspace/didChangeConfiguration", {"settings": settings})


def test_it_is_off_until_the_user_turns_it_on(registry, client):
    uri = client.open("refs.bib", WRONG_YEAR)
    assert client.diagnostics(uri) == []
    time.sleep(2)
    assert registry.requests == []
    set_verify(client, True)
    wait_for_codes(client, uri, ["work-differs"])
    set_verify(client, False)
    assert client.diagnostics(uri) == []


def test_findings_stay_while_typing_and_can_be_fixed(registry, serve):
    client = serve().initialize(initializationOptions={"verify": True})
    uri = client.open("refs.bib", WRONG_YEAR)
    wait_for_codes(client, uri, ["work-differs"])
    client.replace(uri, "@article", "\n\n@article")
    (diagnostic,) = client.diagnostics(uri)
    assert client.marked(uri, diagnostic) == "2015"
    client.apply(client.actions(uri, "2015")[0])
    assert client.texts[uri].strip() == cite(MOSS).strip() and client.diagnostics(uri) == []
    assert len(registry.requests) == 1


def test_typing_and_leaving_do_not_wait_for_a_registry(registry, serve):
    registry.faults[CROSSREF] = repeat("silence")
    client = serve("--verify").initialize()
    uri = client.open("refs.bib", WRONG_YEAR)
    while not registry.requests:
        assert client.process.poll() is None
        time.sleep(0.1)
    client.replace(uri, "11--19", "19--11")
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]
    client.end()
    assert len(registry.requests) == 1


def test_a_failure_is_told_and_saving_tries_again(registry, serve):
    registry.faults[CROSSREF] = repeat(503)
    client = serve("--verify").initialize()
    uri = client.open("refs.bib", WRONG_YEAR)
    client.wait_for(lambda: client.heard_of("window/showMessage"))
    assert "Crossref" in client.heard_of("window/showMessage")[0]["message"]
    registry.faults.clear()
    client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
    wait_for_codes(client, uri, ["work-differs"])


def test_a_configured_source_is_used_and_watched(registry, client, tmp_path):
    (tmp_path / ".citevet.json").write_text('{"against": ["master.bib"]}')
    (tmp_path / "master.bib").write_text(cite(MOSS))
    uri = client.open("refs.bib", cite(MOSS))
    client.replace(uri, "2019", "2015")
    wait_for_codes(client, uri, ["work-differs"])
    (tmp_path / "master.bib").write_text(cite(MOSS, volume=91, year=2015))
    client.wait_for(lambda: "91" in str([found["message"] for found in client.pushed[uri]]))
    assert registry.requests == []
