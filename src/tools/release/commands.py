"""Runs the programs that a release is made with, and knows where things are."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
RELEASE = ROOT / "build" / "release"
WORK = ROOT / "build" / "cross"
_PROJECT = (ROOT / "meson.build").read_text(encoding="utf-8")
VERSION: str = re.findall(r"^  version: '(.*)',$", _PROJECT, re.M)[0]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def attempt(*command: object, cwd: Path = ROOT, **env: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=os.environ | env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def run(*command: object, cwd: Path = ROOT, **env: str) -> str:
    """Returns the output, which is shown only if the command fails."""
    result = attempt(*command, cwd=cwd, **env)
    if result.returncode != 0:
        say(result.stdout)
        sys.exit(f"{command[0]} failed")
    return result.stdout
