"""The language server's life cycle, framing and answers to bad messages."""

import json
import subprocess

import pytest
from harness import CITEVET, ENVIRONMENT, entry, uri_of
from lsp_client import PATIENCE, codes, frame, message, point

FAULTY = entry(pages="45--41")
PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602


def error_of(response):
    assert "result" not in response and response["error"]["message"]
    return response["id"], response["error"]["code"]


def still_works(client):
    return codes(client.diagnostics(client.open("after.bib", FAULTY))) == ["pages-reversed"]


def test_it_offers_incremental_sync_hover_and_actions(client):
    assert client.offers["textDocumentSync"]["change"] == 2
    assert client.offers["hoverProvider"]
    assert client.offers["codeActionProvider"]["codeActionKinds"] == ["quickfix", "source.fixAll"]


def test_before_initialize_requests_are_refused_and_notifications_dropped(serve):
    client = serve()
    client.open("early.bib", FAULTY)
    assert error_of(client.ask("textDocument/hover", {})) == (1, -32002)
    assert error_of(client.ask("shutdown")) == (2, -32002)
    assert error_of(client.ask("initialize", [])) == (3, INVALID_PARAMS)
    assert still_works(client.initialize())
    assert len(client.pushed) == 1


def test_a_client_may_add_stdio(serve):
    assert still_works(serve("--stdio").initialize())


def test_a_second_initialize_is_refused(client):
    assert error_of(client.ask("initialize", {"capabilities": {}}))[1] == INVALID_REQUEST


def test_after_shutdown_only_exit_is_heard(client):
    assert client.request("shutdown") is None
    client.open("late.bib", FAULTY)
    assert error_of(client.ask("textDocument/hover", {}))[1] == INVALID_REQUEST
    client.notify("exit")
    assert client.process.wait(PATIENCE) == 0
    assert client.receive() is None and not client.heard


def test_exit_without_shutdown_is_status_1(client):
    client.notify("exit")
    assert client.process.wait(PATIENCE) == 1


@pytest.mark.parametrize("rest", [b"", b"Content-Len", b"Content-Length: 50\r\n\r\n{"])
def test_it_ends_when_its_input_closes(client, rest):
    uri = client.open("refs.bib", FAULTY)
    client.send(rest)
    assert client.end() == 1
    assert codes(client.pushed[uri]) == ["pages-reversed"]


def test_it_ends_when_its_output_closes(client):
    client.process.stdout.close()
    client.open("refs.bib", FAULTY)
    assert client.process.wait(PATIENCE) == 1


def test_a_whole_session_may_come_from_a_file(tmp_path):
    script = message("initialize", {"capabilities": {}}, id=1) + message("shutdown", id=2)
    (tmp_path / "script").write_bytes(script + message("exit") + message("unheard", id=3))
    with (tmp_path / "script").open("rb") as file:
        result = subprocess.run(
            [CITEVET, "--lsp"], stdin=file, capture_output=True, env=ENVIRONMENT, timeout=PATIENCE
        )
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.endswith(b'"id":2,"result":null}')


def test_unknown_requests_are_refused_and_unknown_notifications_dropped(client):
    client.notify("$/setTrace", {"value": "off"})
    client.notify("textDocument/willSave", {})
    client.send(frame(b'{"jsonrpc":"2.0","id":7,"result":null}'))
    for method in ["textDocument/completion", "$/anything", "textDocument/didOpen"]:
        assert error_of(client.ask(method, {}))[1] == METHOD_NOT_FOUND
    assert not client.heard


@pytest.mark.parametrize("identity", [0, -5, 2**53, "7", 'é"\n', ""])
def test_an_id_comes_back_as_it_was(client, identity):
    client.send(message("shutdown", id=identity))
    assert client.response() == {"jsonrpc": "2.0", "id": identity, "result": None}


@pytest.mark.parametrize(
    "data, error",
    [
        (frame(b""), (None, PARSE_ERROR)),
        (frame(b'{"jsonrpc":"2.0","id":1,'), (None, PARSE_ERROR)),
        (frame(b"\xff\xfe\x00"), (None, PARSE_ERROR)),
        (frame(b"[" * 5000), (None, PARSE_ERROR)),
        (frame(b"7"), (None, INVALID_REQUEST)),
        (frame(b"[]"), (None, INVALID_REQUEST)),
        (frame(b'{"jsonrpc":"2.0","id":9}'), (9, INVALID_REQUEST)),
        (frame(b'{"jsonrpc":"2.0","id":9,"method":4}'), (9, INVALID_REQUEST)),
        (frame(b'{"jsonrpc":"1.0","id":9,"method":"shutdown"}'), (9, INVALID_REQUEST)),
        (message("shutdown", id={}), (None, INVALID_REQUEST)),
        (message("shutdown\0", id=9), (9, INVALID_REQUEST)),
        (b"Content-Type: text/plain\r\n\r\n", (None, PARSE_ERROR)),
        (b"Content-Length: many\r\n\r\n{}", (None, PARSE_ERROR)),
        (b"Content-Length: -2\r\n\r\n{}", (None, PARSE_ERROR)),
        (b"Content-Length: 999999999999\r\n\r\n{}", (None, PARSE_ERROR)),
        (b"Content-Length: " + b"9" * 40 + b"\r\n\r\n{}", (None, PARSE_ERROR)),
        (b'Content-Length: 4\r\n\r\n{"jsonrpc":"2.0","method":"exit"}', (None, PARSE_ERROR)),
        (b"Content-Type: a/b; charset=latin1\r\n" + message("exit"), (None, PARSE_ERROR)),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_malformed_message_gets_its_error_and_the_next_is_heard(client, data, error):
    client.send(data)
    assert error_of(client.response()) == error
    assert still_works(client)


def test_noise_without_a_header_is_passed_over(client):
    client.send(b"noise " * 200_000)
    assert still_works(client)


@pytest.mark.parametrize(
    "header",
    [
        b"content-length:%d\n\n",
        b"\r\nContent-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf8\r\n\r\n",
        b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nContent-Length: %d\r\n\r\n",
    ],
)
def test_headers_as_clients_write_them_arrive_a_byte_at_a_time(client, header):
    body = json.dumps({"jsonrpc": "2.0", "id": "é", "method": "shutdown"}, ensure_ascii=False)
    for byte in header % len(body.encode()) + body.encode():
        client.send(bytes([byte]))
    assert client.response() == {"jsonrpc": "2.0", "id": "é", "result": None}


@pytest.mark.parametrize("method", ["hover", "codeAction", "diagnostic"])
@pytest.mark.parametrize("params", [None, [], {}, {"textDocument": {"uri": 4}}])
def test_a_request_with_bad_parameters_is_refused(client, method, params):
    assert error_of(client.ask(f"textDocument/{method}", params))[1] == INVALID_PARAMS


def test_requests_about_a_file_that_is_not_open_find_nothing(client):
    uri = uri_of(client.folder / "closed.bib")
    client.texts[uri] = FAULTY
    assert client.hover(uri, "45") is None
    assert client.actions(uri, "45") == []
    assert client.pull(uri)["items"] == []


@pytest.mark.parametrize(
    "change",
    [
        4,
        {"text": None},
        {"range": {}, "text": ""},
        {"range": {"start": point(-1, 0), "end": point(9, 0)}, "text": ""},
    ],
)
def test_a_bad_change_is_logged_and_none_of_its_message_is_applied(client, change):
    uri = client.open("refs.bib", FAULTY)
    client.change(uri, {"text": ""}, change)
    assert codes(client.diagnostics(uri)) == ["pages-reversed"]
    assert "didChange" in client.heard_of("window/logMessage")[0]["message"]


@pytest.mark.parametrize("method", ["didOpen", "didChange", "didClose"])
def test_a_bad_notification_is_logged(client, method):
    client.notify(f"textDocument/{method}", {"textDocument": {"uri": "untitled:never-opened"}})
    assert still_works(client)
    assert method in client.heard_of("window/logMessage")[0]["message"]


def test_ranges_past_the_end_are_clamped(client):
    uri = client.open("refs.bib", entry(pages="41--45").replace("\n", "\r\n"))
    past_line = {"start": point(5, 11), "end": point(5, 2**31 - 1)}
    past_text = {"start": point(900, 4), "end": point(2**53, 1e300)}
    client.change(
        uri,
        {"range": past_line, "text": "45--41},"},
        {"range": past_text, "text": "@misc{varga2019, title = {Fern}}"},
    )
    found = [(d["code"], d["range"]["start"]) for d in client.diagnostics(uri)]
    assert found == [("pages-reversed", point(5, 11)), ("duplicate-key", point(7, 6))]
    document = {"textDocument": {"uri": uri}}
    assert client.request("textDocument/hover", {**document, "position": point(900, 4)}) is None
    assert client.request("textDocument/codeAction", {**document, "range": past_text}) == []


def test_a_cancelled_request_is_answered_as_such(client):
    client.send(message("shutdown", id="s") + message("$/cancelRequest", {"id": "s"}))
    assert error_of(client.response()) == ("s", -32800)
    client.notify("$/cancelRequest", {"id": "s"})
    assert still_works(client)


@pytest.mark.parametrize(
    "raw, code",
    [(b"\xe9", "encoding-invalid"), (rb"\ud83d", "text-lost-character"), (rb"\u0000", None)],
)
def test_damaged_text_keeps_its_length(client, raw, code):
    text = "@misc{a, title = {Caf~ moss}, pages = {45--41}}"
    document = {"uri": "untitled:1", "languageId": "bibtex", "version": 1, "text": text}
    body = message("textDocument/didOpen", {"textDocument": document}).split(b"\r\n\r\n")[1]
    client.send(frame(body.replace(b"~", raw)))
    found = {d["code"]: d["range"]["start"] for d in client.diagnostics("untitled:1")}
    assert found["pages-reversed"] == point(0, text.index("45"))
    assert code is None or code in found


def test_the_raw_bytes_of_a_file_in_utf_16_get_no_findings(client):
    document = {"uri": "untitled:1", "version": 1, "text": "~" + "\0".join(FAULTY) + "\0"}
    body = message("textDocument/didOpen", {"textDocument": document}).split(b"\r\n\r\n")[1]
    client.send(frame(body.replace(b"~", b"\xff\xfe")))
    assert client.diagnostics("untitled:1") == []


@pytest.mark.parametrize("options", [["--clientProcessId=7"], ["--clientProcessId", "7"]])
def test_the_options_that_clients_add_are_accepted(serve, options):
    assert serve("--stdio", *options).initialize().offers["hoverProvider"]
