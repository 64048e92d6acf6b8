"""Finds and runs the program that the wheel installed."""

from __future__ import annotations

import functools
import importlib.metadata
import os
import pathlib
import subprocess
from collections.abc import Mapping, Sequence
from typing import Union

from ._findings import Finding

Path = Union[str, "os.PathLike[str]"]
Setting = Union[None, bool, int, Path, Sequence[Path]]


class Error(Exception):
    """The job could not be done in full. `findings` are those of the part that was."""

    def __init__(self, message: str, findings: Sequence[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = list(findings)


@functools.cache
def program_path() -> pathlib.Path:
    """Where the command is, whether or not that is on PATH."""
    name = "citevet.exe" if os.name == "nt" else "citevet"
    installed = importlib.metadata.files("citevet") or []
    places = [pathlib.Path(str(file.locate())) for file in installed if file.name == name]
    # `pip install --target` moves the command after it has recorded its place.
    places.insert(0, pathlib.Path(__file__).parents[1] / "bin" / name)
    for place in places:
        if place.is_file():
            return place.resolve()
    raise Error("the citevet command is missing; install the wheel again")


def options_from(settings: Mapping[str, Setting]) -> list[str]:
    options = []
    for keyword, value in settings.items():
        option = "--" + keyword.rstrip("_").replace("_", "-")
        if option in ("--format", "--output", "--dump", "--diff", "--statistics", "--lsp"):
            raise TypeError(f"{keyword} would replace the findings; the input's format is from_")
        if value is True:
            options.append(option)
        elif isinstance(value, (str, os.PathLike)):
            options.append(f"{option}={os.fspath(value)}")
        elif isinstance(value, int) and value is not False:
            options.append(f"{option}={value}")
        elif value:
            options += [f"{option}={os.fspath(item)}" for item in value]
    return options


def run(options: list[str], paths: Sequence[Path], text: bytes) -> tuple[bytes, str | None]:
    """Returns the output, and why the job could not be done in full, if it could not."""
    names = [os.fspath(path) for path in paths]
    command = [os.fspath(program_path()), "--quiet", *options, "--", *names]
    result = subprocess.run(command, input=text, capture_output=True)
    if result.returncode in (0, 1):
        return result.stdout, None
    complaint = result.stderr.decode(errors="replace").strip()
    return result.stdout, complaint or f"citevet ended with status {result.returncode}"
