"""Runs the program under test, which the CITEVET environment variable names."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
VERSION = re.search(r"^  version: '(.*)',$", (ROOT / "meson.build").read_text(), re.M)[1]
CITEVET = str(Path(os.environ.get("CITEVET", ROOT / "build" / "citevet")).resolve())

PERSONAL = ("NO_COLOR", "CITEVET_MAILTO", "CITEVET_REGISTRY_TIMEOUT")

# ./dev test --release puts each released program in its place.
CITEVET = os.environ.get("CITEVET_RELEASED", CITEVET)
ON_WINDOWS = CITEVET.endswith(".exe")
UNDER_WINE = ON_WINDOWS and os.name != "nt"
if sys.platform == "linux" and CITEVET.endswith((".exe", "-aarch64")):
    CITEVET = str(ROOT / "tests" / "e2e" / "emulated")

# The sanitizers get a status of their own, so that a report is never taken for a finding.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name not in PERSONAL},
    "SOURCE_DATE_EPOCH": "1798156800",
    # No test may reach a real registry. Those that need one have the fixture `registry`.
    "CITEVET_REGISTRY_MIRROR": "none",
    "ASAN_OPTIONS": "exitcode=99",
    "UBSAN_OPTIONS": "exitcode=99:halt_on_error=1:print_stacktrace=1",
    "TSAN_OPTIONS": "exitcode=99",
}


def uri_of(path):
    """As the program writes it. Wine shows this system's files as drive Z."""
    return path.as_uri().replace("///", "///Z:/") if UNDER_WINE else path.as_uri()


def run(*arguments, text=None, cwd=None, env=None):
    """One run, with `text` (str or bytes) as standard input. Output comes back as str."""
    result = subprocess.run(
        [CITEVET, *map(str, arguments)],
        input=text.encode() if isinstance(text, str) else text or b"",
        capture_output=True,
        cwd=cwd,
        env={**ENVIRONMENT, **(env or {})},
        timeout=300,
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert result.returncode in (0, 1, 2), result.stderr
    return result


def peak_memory(*arguments, cwd):
    """In bytes, of a run that passes. Needs GNU time."""
    command = ["time", "-f%M", CITEVET, "-q", *map(str, arguments)]
    env = ENVIRONMENT | {"ASAN_OPTIONS": "quarantine_size_mb=0"}
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    return int(subprocess.run(command, cwd=cwd, env=env, check=True, **streams).stderr) << 10


def objects(*arguments, **options):
    """The JSON Lines that a run writes, which must have done its job."""
    result = run(*arguments, **options)
    assert result.returncode != 2, result.stderr
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def findings(text, *options):
    return objects("--no-config", "--format", "jsonl", *options, "-", text=text)


def rules(text, *options):
    return [finding["rule"] for finding in findings(text, *options)]


def records(text, *options):
    return objects("--no-config", "--dump", *options, "-", text=text)


def marked(text, finding):
    """The source text that a finding points at."""
    data = text.encode() if isinstance(text, str) else text
    return data[finding["offset"]:finding["offset"] + finding["length"]].decode()


def entry(kind="article", key="varga2019", **changes):
    """A BibTeX entry that is clean but for `changes`. None leaves a field out."""
    fields = {"author": "Varga, Ilse", "title": "Moss on old walls", "year": "2019"}
    fields |= {"journal": "Bog Letters"} if kind == "article" else {"publisher": "Fern Press"}
    fields |= changes
    body = "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text is not None)
    return f"@{kind}{{{key},\n{body}}}\n"


def work(**changes):
    """A Crossref work that is clean but for `changes`, with _ for - in their names."""
    fields = {
        "DOI": "10.5555/moss.7",
        "type": "journal-article",
        "title": ["Moss on old walls"],
        "container-title": ["Bog Letters"],
        "author": [{"given": "Ilse", "family": "Varga"}],
        "issued": {"date-parts": [[2019, 5]]},
        "source": "Crossref",
        "member": "1",
    }
    fields |= {name.replace("_", "-"): value for name, value in changes.items()}
    return {name: value for name, value in fields.items() if value is not None}
