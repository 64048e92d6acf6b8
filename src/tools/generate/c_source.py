"""What the generators share: spelling C, and telling the build what they read."""

import functools
import textwrap
from collections.abc import Iterable
from pathlib import Path

ESCAPES = {ord('"'): '\\"', ord("\\"): "\\\\", ord("\n"): "\\n", ord("?"): "\\?"}


@functools.cache
def string(text: str | None) -> str:
    """A C string literal, or NULL."""
    if text is None:
        return "NULL"
    spelt = (ESCAPES.get(b) or (chr(b) if 32 <= b < 127 else f"\\{b:03o}") for b in text.encode())
    return '"' + "".join(spelt) + '"'


def constant(prefix: str, word: str) -> str:
    return f"{prefix}_{word.upper().replace('-', '_')}"


def write_if_changed(path: Path, text: str) -> None:
    """Leaves an unchanged header alone, so that nothing is rebuilt for it."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def write_depfile(path: Path, target: Path, sources: Iterable[Path]) -> None:
    """Folders count as sources too, so that a new file in one is noticed."""
    names = (str(source).replace(" ", "\\ ") for source in sources)
    path.write_text(f"{target}: {' '.join(names)}\n", encoding="utf-8")


def wrapped(words: Iterable[str]) -> str:
    """One string of words with spaces between them, as literals that fit the project's lines."""
    lines = textwrap.wrap(" ".join(words), 88, break_on_hyphens=False)
    return "\n".join(f"    {string(line + ' ' * (line is not lines[-1]))}" for line in lines)
