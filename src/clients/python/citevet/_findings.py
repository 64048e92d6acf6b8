"""Findings as objects, with the members of `--format jsonl`."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Span:
    """Lines and columns start at 1, and columns count code points. `offset` counts bytes."""

    line: int
    column: int
    end_line: int
    end_column: int
    offset: int
    length: int


@dataclass(frozen=True)
class Edit(Span):
    text: str


@dataclass(frozen=True)
class Fix:
    title: str
    safe: bool
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Related(Span):
    path: str
    message: str


@dataclass(frozen=True)
class Finding(Span):
    path: str
    severity: Literal["error", "warning", "note"]
    rule: str
    message: str
    record: str | None
    field: str | None
    related: tuple[Related, ...]
    fix: Fix | None

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}:{self.column}"
        return f"{place}: {self.severity}: {self.message} [{self.rule}]"


def _finding_from(members: dict[str, Any]) -> Finding:
    members["related"] = tuple(Related(**related) for related in members["related"])
    if fix := members["fix"]:
        edits = tuple(Edit(**edit) for edit in fix["edits"])
        members["fix"] = Fix(fix["title"], fix["safe"], edits)
    return Finding(**members)


def read_findings(lines: bytes) -> list[Finding]:
    return [_finding_from(json.loads(line)) for line in lines.splitlines()]
