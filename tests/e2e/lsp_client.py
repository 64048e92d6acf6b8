"""A small client of the language server, which keeps its own copy of each open text."""

import json
import os
import re
import select
import subprocess

from harness import CITEVET, ENVIRONMENT, uri_of

PATIENCE = 120
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LINE_END = re.compile(r"\r\n|\r|\n")
PULLS = {
    "textDocument": {"diagnostic": {}},
    "workspace": {"diagnostics": {"refreshSupport": True}},
}


def frame(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def message(method, params=None, **more):
    given = {} if params is None else {"params": params}
    return frame(json.dumps({"jsonrpc": "2.0", "method": method, **given, **more}).encode())


def point(line, character):
    return {"line": line, "character": character}


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


class Client:
    def __init__(self, folder, *options):
        self.process = subprocess.Popen(
            [CITEVET, "--lsp", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=ENVIRONMENT,
        )
        self.folder = folder
        self.unread = b""
        self.heard = []  # all that the server has sent unasked
        self.pushed = {}
        self.texts = {}
        self.versions = {}
        self.last_id = 0
        self.encoding = "utf-16"

    def send(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def read_more(self):
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], "the server is silent"
        more = os.read(self.process.stdout.fileno(), 1 << 20)
        self.unread += more
        return more

    def receive(self):
        """The next message, or None at the end. Anything but the protocol fails the test."""
        while b"\r\n\r\n" not in self.unread:
            if not self.read_more():
                assert self.unread == b""
                return None
        header = re.match(rb"Content-Length: (\d+)\r\n\r\n", self.unread)
        end = header.end() + int(header[1])
        while len(self.unread) < end:
            assert self.read_more()
        received = json.loads(self.unread[header.end():end].decode())
        self.unread = self.unread[end:]
        assert received["jsonrpc"] == "2.0"
        if "method" in received:
            self.heard.append(received)
        if received.get("method") == "textDocument/publishDiagnostics":
            self.pushed[received["params"]["uri"]] = received["params"]["diagnostics"]
        return received

    def response(self):
        while "method" in (received := self.receive()):
            pass
        return received

    def wait_for(self, condition):
        while not condition():
            assert self.receive()

    def heard_of(self, method):
        return [heard.get("params") for heard in self.heard if heard["method"] == method]

    def ask(self, method, params=None):
        self.last_id += 1
        self.send(message(method, params, id=self.last_id))
        response = self.response()
        assert response["id"] == self.last_id
        return response

    def request(self, method, params=None):
        return self.ask(method, params)["result"]

    def notify(self, method, params=None):
        self.send(message(method, params))

    def initialize(self, capabilities=None, takes_actions=True, **more):
        capabilities = json.loads(json.dumps(capabilities or {}))
        if takes_actions:
            actions = capabilities.setdefault("textDocument", {}).setdefault("codeAction", {})
            actions["codeActionLiteralSupport"] = {"codeActionKind": {"valueSet": ["quickfix"]}}
        params = {"processId": None, "rootUri": None, "capabilities": capabilities, **more}
        self.offers = self.request("initialize", params)["capabilities"]
        self.encoding = self.offers["positionEncoding"]
        self.notify("initialized", {})
        return self

    def end(self):
        """Closes the server's input, and returns its status."""
        self.process.stdin.close()
        while self.receive():
            pass
        return self.process.wait(PATIENCE)

    def position(self, text, index):
        lines = LINE_END.split(text[:index])
        codec, width = CODECS[self.encoding]
        return point(len(lines) - 1, len(lines[-1].encode(codec)) // width)

    def index(self, text, position):
        starts = [0] + [end.end() for end in LINE_END.finditer(text)]
        start = starts[position["line"]]
        codec, width = CODECS[self.encoding]
        line = LINE_END.split(text[start:], 1)[0].encode(codec)
        assert position["character"] * width <= len(line)
        return start + len(line[:position["character"] * width].decode(codec))

    def range(self, text, start, end):
        return {"start": self.position(text, start), "end": self.position(text, end)}

    def span(self, text, place):
        return self.index(text, place["range"]["start"]), self.index(text, place["range"]["end"])

    def marked(self, uri, place):
        return self.texts[uri][slice(*self.span(self.texts[uri], place))]

    def open(self, name, text, language=""):
        uri = name if ":" in name else uri_of(self.folder / name)
        self.texts[uri], self.versions[uri] = text, 1
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return uri

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def splice(self, uri, start, end, new):
        """Edits the client's copy, and returns the change that says so."""
        text = self.texts[uri]
        self.texts[uri] = text[:start] + new + text[end:]
        return {"range": self.range(text, start, end), "text": new}

    def change_message(self, uri, *changes):
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        params = {"textDocument": document, "contentChanges": changes}
        return message("textDocument/didChange", params)

    def change(self, uri, *changes):
        self.send(self.change_message(uri, *changes))

    def replace(self, uri, old, new):
        start = self.texts[uri].index(old)
        self.change(uri, self.splice(uri, start, start + len(old), new))

    def diagnostics(self, uri):
        """The latest that were pushed. The server catches up before it answers any request."""
        self.ask("test/catchUp")
        return self.pushed[uri]

    def pull(self, uri, **more):
        return self.request("textDocument/diagnostic", {"textDocument": {"uri": uri}, **more})

    def hover(self, uri, word, method="hover"):
        position = self.position(self.texts[uri], self.texts[uri].index(word))
        params = {"textDocument": {"uri": uri}, "position": position}
        return self.request(f"textDocument/{method}", params)

    def actions(self, uri, word, **context):
        start = self.texts[uri].index(word)
        params = {
            "textDocument": {"uri": uri},
            "range": self.range(self.texts[uri], start, start),
            "context": {"diagnostics": [], **context},
        }
        return self.request("textDocument/codeAction", params)

    def apply(self, action):
        ((uri, edits),) = action["edit"]["changes"].items()
        text = self.texts[uri]
        splices = [(*self.span(text, edit), edit["newText"]) for edit in edits]
        self.change(uri, *(self.splice(uri, *splice) for splice in reversed(splices)))
