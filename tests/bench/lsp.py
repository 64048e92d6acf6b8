"""Times the language server from a keystroke to its diagnostics.

Usage: lsp.py CITEVET FILE.bib
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO, Any

TYPED = """@article{varga2019,
  author = {Varga, Ilse and Okoro, Tam},
  title = {Moss on old walls},
  journal = {Bog Letters},
  year = {2019},
  pages = {41--45},
  doi = {10.5555/moss.7},
}
"""


def send(pipe: IO[bytes], method: str, params: Any, **more: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int(pipe.readline().split(b":")[1])
    pipe.readline()
    return pipe.read(length)


def keystrokes(to: IO[bytes], back: IO[bytes], uri: str, text: str) -> list[float]:
    """Types an entry in the middle of the text. Each time ends at the answer's last byte."""
    send(to, "initialize", {"capabilities": {}}, id=1)
    receive(back)
    send(to, "textDocument/didOpen", {"textDocument": {"uri": uri, "version": 0, "text": text}})
    receive(back)
    line, character = text.count("\n", 0, text.rindex("\n@", 0, len(text) // 2) + 1), 0
    times = []
    for version, key in enumerate(TYPED, 1):
        at = {"line": line, "character": character}
        changes = [{"range": {"start": at, "end": at}, "text": key}]
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
        start = time.perf_counter()
        send(to, "textDocument/didChange", params)
        answer = receive(back)
        times.append(time.perf_counter() - start)
        if json.loads(answer)["params"].get("version") != version:
            raise SystemExit(f"expected the diagnostics of version {version}: {answer[:200]!r}")
        line, character = (line + 1, 0) if key == "\n" else (line, character + 1)
    return times


def latency(binary: Path, text: str) -> float:
    """The 95th percentile, in seconds."""
    pipe = subprocess.PIPE
    with tempfile.TemporaryDirectory() as folder:
        with subprocess.Popen([binary, "--lsp"], stdin=pipe, stdout=pipe) as server:
            assert server.stdin and server.stdout
            times = keystrokes(server.stdin, server.stdout, Path(folder, "refs.bib").as_uri(), text)
    return statistics.quantiles(times, n=20)[-1]


if __name__ == "__main__":
    bibliography = Path(sys.argv[2]).read_text(encoding="utf-8", errors="replace")
    print(f"{latency(Path(sys.argv[1]).resolve(), bibliography) * 1000:.1f} ms")
