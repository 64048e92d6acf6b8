"""The language server with configurations, collections and other files on disk."""

import json

import pytest
from harness import entry, run, uri_of
from lsp_client import PULLS, codes

FAULTY = entry(pages="45--41")
USING = entry().replace("{Bog Letters}", "bog")
DEFINING = "@string{bog = {Bog Letters}}\n"


def write(client, name, content):
    path = client.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")


def collect(client, *collections):
    for name in {name for collection in collections for name in collection}:
        write(client, name, "")
    write(client, ".citevet.json", {"collections": collections})


def until(client, uri, expected):
    """Sends nothing, so the server must notice by itself."""
    client.wait_for(lambda: codes(client.pushed[uri]) == expected)


def test_a_macro_in_one_buffer_clears_the_warning_in_another(client):
    collect(client, ["abbrev.bib", "refs.bib"])
    refs, abbrev = client.open("refs.bib", USING), client.open("abbrev.bib", "")
    assert codes(client.diagnostics(refs)) == ["macro-undefined"]
    client.change(abbrev, {"text": DEFINING})
    until(client, refs, [])
    client.close(abbrev)
    until(client, refs, ["macro-undefined"])
    write(client, "abbrev.bib", DEFINING)
    until(client, refs, [])


def test_a_client_that_pulls_is_told_when_another_buffer_has_changed_things(serve):
    client = serve().initialize(PULLS)
    collect(client, ["abbrev.bib", "refs.bib"])
    refs, abbrev = client.open("refs.bib", USING), client.open("abbrev.bib", "")
    assert codes(client.pull(refs)["items"]) == ["macro-undefined"] and not client.heard
    client.change(abbrev, {"text": DEFINING})
    client.wait_for(lambda: client.heard_of("workspace/diagnostic/refresh"))
    assert client.pull(refs)["items"] == []


def test_files_in_no_collection_do_not_see_each_other(client):
    client.open("abbrev.bib", DEFINING + entry())
    assert codes(client.diagnostics(client.open("refs.bib", USING))) == ["macro-undefined"]


def test_a_file_in_two_collections_keeps_the_findings_of_both(client):
    collect(client, ["a.bib", "common.bib"], ["b.bib", "common.bib"])
    write(client, "b.bib", entry(title="Peat"))
    common, a = client.open("common.bib", FAULTY), client.open("a.bib", "")
    assert codes(client.diagnostics(common)) == ["pages-reversed", "duplicate-key"]
    client.change(a, {"text": DEFINING})
    assert codes(client.diagnostics(common)) == ["pages-reversed", "duplicate-key"]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_related_place_may_be_in_a_file_that_is_not_open(client, codec):
    collect(client, ["old réfs.bib", "refs.bib"])
    earlier = client.folder / "old réfs.bib"
    earlier.write_text("@misc{a, title = {𝒜}} @misc{varga2019, title = {Peat}}", encoding=codec)
    (found,) = client.diagnostics(client.open("refs.bib", entry()))
    location = found["relatedInformation"][0]["location"]
    assert location["uri"] == uri_of(earlier)
    assert location["range"]["start"] == {"line": 0, "character": 29}


def test_a_new_file_joins_a_collection_by_its_pattern(client):
    write(client, "refs.bib", "")
    write(client, ".citevet.json", {"collections": [["*.bib"]]})
    uri = client.open("refs.bib", USING)
    assert codes(client.diagnostics(uri)) == ["macro-undefined"]
    write(client, "abbrev.bib", DEFINING)
    until(client, uri, [])


def test_a_member_that_cannot_be_read_is_named(client):
    collect(client, ["abbrev.txt", "refs.bib"])
    client.diagnostics(client.open("refs.bib", USING))
    assert "abbrev.txt: it is empty" in client.heard_of("window/showMessage")[0]["message"]


def test_a_configuration_takes_effect_when_it_comes_changes_and_goes(client):
    uri = client.open("paper/refs.bib", FAULTY)
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]
    write(client, ".citevet.json", {"rules": {"pages": "off"}})
    until(client, uri, [])
    write(client, ".citevet.json", {})
    until(client, uri, ["pages-reversed"])
    write(client, "paper/.citevet.json", {"exclude": "refs.bib"})
    until(client, uri, [])
    (client.folder / "paper/.citevet.json").unlink()
    until(client, uri, ["pages-reversed"])


def test_a_broken_configuration_is_shown_once_and_checking_goes_on(client):
    write(client, ".citevet.json", {"rules": {"pages-reversd": "off"}})
    uri, other = client.open("refs.bib", FAULTY), client.open("other.bib", FAULTY)
    client.diagnostics(uri)
    client.replace(uri, "Moss", "Peat")
    assert codes(client.diagnostics(uri)) == codes(client.pushed[other]) == ["pages-reversed"]
    (shown,) = client.heard_of("window/showMessage")
    assert shown["type"] == 1
    assert ".citevet.json:1:13: " in shown["message"] and '"pages-reversed"' in shown["message"]
    write(client, ".citevet.json", {"rules": {"pages-reversed": "off"}})
    client.notify("workspace/didChangeWatchedFiles", {"changes": []})
    assert client.diagnostics(uri) == client.pushed[other] == []


def test_a_broken_configuration_spoils_only_its_own_folder(client):
    write(client, "a/.citevet.json", "{")
    write(client, "b/.citevet.json", {"rules": {"pages": "off"}})
    a, b = client.open("a/refs.bib", FAULTY), client.open("b/refs.bib", FAULTY)
    assert (codes(client.diagnostics(a)), client.diagnostics(b)) == (["pages-reversed"], [])


@pytest.mark.parametrize("option", ["--config", "--rules", "--cited", "--schema", "--select"])
def test_a_bad_option_is_shown_and_checking_goes_on(serve, option):
    client = serve(option, "absent").initialize()
    assert codes(client.diagnostics(client.open("refs.bib", FAULTY))) == ["pages-reversed"]
    assert "absent" in client.heard_of("window/showMessage")[0]["message"]


def test_options_win_as_on_the_command_line(serve):
    client = serve("--ignore", "pages-reversed", "--pedantic").initialize()
    text = FAULTY + entry(key="b", title="Peat", pages="4 - 9")
    assert codes(client.diagnostics(client.open("refs.bib", text))) == ["pages-style"]


def test_citations_are_followed_into_included_files(client):
    write(client, "paper.tex", r"\input{chapter}")
    write(client, "chapter.tex", r"\cite{absent}")
    write(client, ".citevet.json", {"cited": "paper.tex", "rules": {"cite-unused": "warning"}})
    uri = client.open("refs.bib", entry())
    assert codes(client.diagnostics(uri)) == ["cite-unused"]
    write(client, "chapter.tex", r"\cite{varga2019}")
    until(client, uri, [])


def test_a_buffer_is_not_decoded_again(client):
    write(client, ".citevet.json", {"encoding": "windows-1252"})
    assert client.diagnostics(client.open("refs.bib", entry(title="Moss in Zürich"))) == []


def test_a_baseline_hides_only_what_it_accepted(serve, tmp_path):
    (tmp_path / "refs.bib").write_text(FAULTY)
    run("--write-baseline", "accepted.json", "refs.bib", cwd=tmp_path)
    client = serve("--baseline", "accepted.json").initialize()
    uri = client.open("refs.bib", FAULTY)
    assert client.diagnostics(uri) == []
    client.replace(uri, "{Bog Letters}", "bog")
    until(client, uri, ["macro-undefined"])
