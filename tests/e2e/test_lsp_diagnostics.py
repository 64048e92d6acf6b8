"""What the language server shows, and where."""

import json
import random
from pathlib import Path

import pytest
import samples
from harness import FIXTURES, entry, run, work
from lsp_client import PULLS, codes, message

FAULTY = entry(pages="45--41")
ENCODINGS = ["utf-16", "utf-8", "utf-32"]
SEVERITIES = {"error": 1, "warning": 2, "note": 3}
PUBLISH = "textDocument/publishDiagnostics"


def counting_in(client, encoding):
    return client.initialize({"general": {"positionEncodings": ["utf-7", encoding, "utf-16"]}})


def test_a_finding_comes_on_open_and_goes_on_change_with_nothing_saved(client):
    uri = client.open("refs.bib", FAULTY)
    client.wait_for(lambda: uri in client.pushed)
    (found,) = client.pushed[uri]
    assert (found["code"], found["source"], found["severity"]) == ("pages-reversed", "citevet", 1)
    assert found["message"].startswith("varga2019: ")
    assert client.marked(uri, found) == "45--41"
    client.replace(uri, "45--41", "41--45")
    client.wait_for(lambda: client.pushed[uri] == [])
    assert [params["version"] for params in client.heard_of(PUBLISH)] == [1, 2]


def test_a_change_without_a_range_replaces_the_text_and_closing_clears(client):
    uri = client.open("refs.bib", "")
    assert client.diagnostics(uri) == []
    client.change(uri, {"text": FAULTY})
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]
    client.close(uri)
    assert client.diagnostics(uri) == []


def test_utf_16_is_the_default(client):
    assert client.encoding == "utf-16"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding, character", [("utf-16", 34), ("utf-8", 37), ("utf-32", 33)])
def test_columns_count_in_the_agreed_units(serve, encoding, character, line_end):
    client = counting_in(serve(), encoding)
    assert client.encoding == encoding
    text = "\ufeff@misc{a," + line_end + "title = {Moss 𝒜 café},  pages = {45--41}}"
    uri = client.open("refs.bib", text)
    (found,) = client.diagnostics(uri)
    assert found["range"]["start"] == {"line": 1, "character": character}
    client.replace(uri, "45--41", "41--45")
    assert client.diagnostics(uri) == []


@pytest.mark.parametrize("prefix", ["file://", "file:", "file://localhost"])
@pytest.mark.parametrize("folder", ["Mes%20th%C3%A8ses%20100%25", "Mes th%c3%a8ses 100%"])
def test_a_uri_with_spaces_and_accents_finds_its_configuration(client, prefix, folder):
    (client.folder / "Mes thèses 100%").mkdir()
    config = client.folder / "Mes thèses 100%" / ".citevet.json"
    config.write_text('{"rules": {"pages-reversed": "note"}}')
    uri = client.open(f"{prefix}{client.folder}/{folder}/réfs.bib", FAULTY)
    assert [found["severity"] for found in client.diagnostics(uri)] == [3]


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "file:///no/such/folder/a%00", "file:///"])
def test_a_buffer_need_not_be_a_file(client, uri):
    assert codes(client.diagnostics(client.open(uri, FAULTY, "bibtex"))) == ["pages-reversed"]


def test_a_duplicate_names_the_earlier_place(client):
    uri = client.open("refs.bib", entry() + entry(title="Ferns"))
    (found,) = client.diagnostics(uri)
    (related,) = found["relatedInformation"]
    assert related["location"]["uri"] == uri and related["message"]
    assert related["location"]["range"]["start"] == {"line": 0, "character": 9}


@pytest.mark.parametrize(
    "name, text",
    [
        ("package.json", '{"name": "moss", "version": "1.0.0", "author": "Ilse Varga"}'),
        ("broken.json", '{"name": "moss", '),
        ("list.json", "[]"),
        ("items.json", '{"items": []}'),
        ("pom.xml", "<project><title>Moss</title><date>2019-13-45</date></project>"),
        ("broken.xml", "<project><title>Moss & </project"),
        ("notes.txt", "Moss grows on old walls.\n"),
    ],
)
def test_what_is_not_citation_data_gets_nothing(client, name, text):
    assert client.diagnostics(client.open(name, text)) == []
    assert [heard["method"] for heard in client.heard] == [PUBLISH]


@pytest.mark.parametrize("after", ["", "\n" + entry(key="b", title="Fern")], ids=["last", "inner"])
def test_a_half_typed_entry_gives_one_finding_on_the_cursors_line(client, after):
    before = entry(key="a", title="Peat")
    typed = entry(author='M{\\"u}ller, Tam', doi="10.5555/moss.7").replace("{2019}", '"2019"')
    uri = client.open("refs.bib", before + after)
    for size, key in enumerate(typed.rstrip(), len(before)):
        client.change(uri, client.splice(uri, size, size, key))
        found = client.diagnostics(uri)
        if size < len(before + typed) - 2:
            line = client.texts[uri][:size + 1].rstrip().count("\n")
            assert codes(found) == ["syntax-error"]
            assert found[0]["range"]["end"]["line"] == line
    assert found == []


def test_a_file_past_a_limit_says_so(client):
    (found,) = client.diagnostics(client.open("refs.bib", entry(title="{" * 300 + "}" * 300)))
    assert "limit of 256 levels" in found["message"]


def test_a_client_that_pulls_gets_no_pushes(serve):
    client = serve().initialize(PULLS)
    assert client.offers["diagnosticProvider"]["interFileDependencies"]
    uri = client.open("refs.bib", FAULTY)
    first = client.pull(uri)
    assert (first["kind"], codes(first["items"])) == ("full", ["pages-reversed"])
    client.replace(uri, "Moss", "Peat")
    assert client.pull(uri, previousResultId=first["resultId"])["kind"] == "unchanged"
    client.replace(uri, "45--41", "41--45")
    assert client.pull(uri, previousResultId=first["resultId"])["items"] == []
    assert not client.heard


def test_a_client_that_could_pull_may_ask_for_pushes(serve):
    client = serve().initialize(PULLS, initializationOptions={"push": True})
    assert "diagnosticProvider" not in client.offers
    assert codes(client.diagnostics(client.open("refs.bib", FAULTY))) == ["pages-reversed"]


def test_edits_that_queue_up_are_checked_once(client):
    uri = client.open("refs.bib", FAULTY)
    client.diagnostics(uri)
    at = FAULTY.index("walls")
    # One write of less than PIPE_BUF arrives whole.
    queue = b"".join(client.change_message(uri, client.splice(uri, at, at, "x")) for _ in range(9))
    client.send(queue)
    client.diagnostics(uri)
    assert [params["version"] for params in client.heard_of(PUBLISH)] == [1, 10]


def test_a_client_that_does_not_read_meets_no_backlog(client):
    text = samples.bibtex(4000)
    uri = client.open("refs.bib", text)
    at = text.index("Moss")
    for _ in range(1000):
        client.send(client.change_message(uri, client.splice(uri, at, at, "x")))
    assert len(client.diagnostics(uri)) == 400
    # Each of these lists fills the pipe, so no further check starts until it is read.
    assert len(client.heard_of(PUBLISH)) <= 3
    assert client.heard_of(PUBLISH)[-1]["version"] == 1001


def test_pulls_that_queue_up_in_a_large_file_are_answered_by_one_check(serve):
    client = serve().initialize(PULLS)
    uri = client.open("refs.bib", samples.bibtex(1000))
    client.pull(uri)
    queue = b""
    for number in range(5):
        queue += client.change_message(uri, client.splice(uri, 0, 0, "\n"))
        queue += message("textDocument/diagnostic", {"textDocument": {"uri": uri}}, id=number)
    client.send(queue)
    responses = [client.response() for _ in range(5)]
    assert [response["id"] for response in responses] == list(range(5))
    assert all(response["result"] == client.pull(uri) for response in responses)


def resident_kilobytes(client):
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0])


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs /proc")
def test_memory_is_flat_over_ten_thousand_edits(client):
    (client.folder / "old.bib").write_text(entry(key="k1"))
    (client.folder / "refs.bib").touch()
    (client.folder / ".citevet.json").write_text('{"collections": [["old.bib", "refs.bib"]]}')
    if "san.so" in Path(f"/proc/{client.process.pid}/maps").read_text():
        pytest.skip("the sanitizers hold on to freed memory")
    uri = client.open("refs.bib", samples.bibtex(5) + entry(doi="doi:10.5555/moss.7"))
    at = client.texts[uri].index("Moss")
    sizes = []
    for edit in range(10_000):
        client.change(uri, client.splice(uri, at, at + edit % 2, "" if edit % 2 else "{"))
        assert client.actions(uri, "doi:") if edit % 10 == 0 else client.diagnostics(uri)
        client.heard.clear()
        if edit in (999, 9999):
            sizes.append(resident_kilobytes(client))
    assert sizes[1] - sizes[0] < 256


def from_command_line(client, name, text):
    options = ["--pedantic", "--format", "jsonl", "--stdin-name", name]
    result = run(*options, "-", text=text, cwd=client.folder)
    data = text.encode()

    def range_of(place):
        ends = place["offset"], place["offset"] + place["length"]
        indices = (len(data[:end].decode(errors="ignore")) for end in ends)
        # The protocol has no place between a CR and its LF.
        return client.range(text, *(at - (text[at - 1:at + 1] == "\r\n") for at in indices))

    return [
        (found["rule"], SEVERITIES[found["severity"]], found["message"], range_of(found))
        for found in map(json.loads, result.stdout.split("\n")[:-1])
    ]


def random_change(client, uri, chance):
    text = client.texts[uri]
    start = chance.randrange(len(text) + 1)
    end = min(start + chance.choice([0, 0, 1, 2, 9]), len(text))
    start, end = (at - (text[at - 1:at + 1] == "\r\n") for at in (start, end))
    copied = text[(source := chance.randrange(len(text))):source + 40]
    new = chance.choice(["", "𝒜😀", "\r\n", copied, *'7é\n\r{}",@<'])
    return client.splice(uri, start, end, new)


TEXTS = {sample.__name__: sample(12) for sample in samples.SAMPLES}
TEXTS["bibtex_crlf"] = "\ufeff" + TEXTS["bibtex"].replace("\n", "\r\n")
TEXTS["one_work"] = json.dumps(work(page="45-41"), indent=1)
TEXTS["jats"] = (FIXTURES / "xml/jats.xml").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", TEXTS)
def test_after_random_edits_it_agrees_with_the_command_line(serve, name, encoding):
    client = counting_in(serve("--pedantic"), encoding)
    chance = random.Random(f"{name} {encoding}")
    uri = client.open(name, TEXTS[name])
    seen = 0
    for _ in range(15):
        changes = [random_change(client, uri, chance) for _ in range(chance.randint(1, 3))]
        client.change(uri, *changes)
        shown = [
            (found["code"], found["severity"], found["message"], found["range"])
            for found in client.diagnostics(uri)
            if "code" in found
        ]
        assert shown == from_command_line(client, name, client.texts[uri])
        seen += len(shown)
    assert seen > 0
