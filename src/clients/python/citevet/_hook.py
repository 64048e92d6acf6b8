"""Runs citevet for pre-commit. Usage: _hook.py PROGRAM ARGUMENT...

pre-commit splits a list of files that is longer than a command line, 32 KiB on Windows, and runs
the hook on each part. With --together, the parts must still see each other.
"""

import os
import subprocess
import sys
import tempfile

LONGEST_WHOLE_LIST = 24000


def git(*arguments: str) -> list[bytes]:
    return subprocess.check_output(["git", *arguments, "-z"]).split(b"\0")[:-1]


def kind(path: bytes) -> bytes:
    return os.path.splitext(path)[1].lower()


def whole_list(arguments: list[str]) -> bytes:
    """The staged files of the arguments' kinds; or all such files, if some named are not staged."""
    tracked = git("ls-files")
    staged = git("diff", "--cached", "--name-only", "--diff-filter=d")
    named = {os.fsencode(argument) for argument in arguments}.intersection(tracked)
    kinds = set(map(kind, named))
    source = staged if named.issubset(staged) else tracked
    return b"".join(path + b"\0" for path in source if kind(path) in kinds)


def main(program: str, *given: str) -> int:
    arguments = list(given)
    may_be_split = "--together" in arguments and "PRE_COMMIT" in os.environ
    paths = whole_list(arguments) if may_be_split else b""
    if len(paths) < LONGEST_WHOLE_LIST:
        return subprocess.call([program, *arguments])
    with tempfile.TemporaryDirectory() as folder:
        with open(os.path.join(folder, "list"), "wb") as file:
            file.write(paths)
        return subprocess.call([program, "--together-with", file.name, *arguments])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
