"""A linter for citation data.

    for finding in citevet.check("refs.bib", select=["isbn", "doi"]):
        print(finding.line, finding.message)

A keyword stands for the command's option of that name, with "_" for "-" and `from_` for --from.
True switches an option on, None and False leave it out, and a list repeats it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import AnyStr

from ._findings import Edit, Finding, Fix, Related, read_findings
from ._program import Error, Path, Setting, options_from, program_path, run

__all__ = [
    "Edit",
    "Error",
    "Finding",
    "Fix",
    "Related",
    "check",
    "check_text",
    "fix",
    "fix_text",
    "program_path",
]


def _findings(options: list[str], paths: Sequence[Path], text: bytes = b"") -> list[Finding]:
    output, failure = run([*options, "--format=jsonl"], paths, text)
    findings = read_findings(output)
    if failure:
        raise Error(failure, findings)
    return findings


def _bytes_of(text: str | bytes) -> bytes:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def check(path: Path, *more: Path, **settings: Setting) -> list[Finding]:
    """Checks files and folders. Raises Error if any of them could not be checked in full."""
    return _findings(options_from(settings), [path, *more])


def check_text(text: str | bytes, name: Path | None = None, **settings: Setting) -> list[Finding]:
    """Checks text as if it were the file `name`. A str counts as its bytes in UTF-8."""
    return _findings(options_from({"stdin_name": name, **settings}), ["-"], _bytes_of(text))


def fix(path: Path, *more: Path, **settings: Setting) -> list[Finding]:
    """Applies the safe fixes to files, or all with unsafe=True. Returns what remains."""
    return _findings(["--fix", *options_from(settings)], [path, *more])


def fix_text(text: AnyStr, name: Path | None = None, **settings: Setting) -> AnyStr:
    """Returns the text with the safe fixes applied, or all with unsafe=True."""
    options = ["--fix", *options_from({"stdin_name": name, **settings})]
    output, failure = run(options, ["-"], _bytes_of(text))
    if failure:
        raise Error(failure, [])
    return output.decode(errors="surrogateescape") if isinstance(text, str) else output
