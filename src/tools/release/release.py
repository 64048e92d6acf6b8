"""Makes the programs, wheels, extensions and web page in build/release."""

import argparse
import hashlib
import shutil

from commands import RELEASE, ROOT, say
from library_sources import fetch_sources, missing_patches, notices
from scripts import make_extension, make_page
from targets import TARGETS, Target, build_program
from wheels import make_wheel


def release_for(target: Target) -> None:
    program = build_program(target)
    if target.system == "wasi":
        make_page(program, notices())
    else:
        shutil.copy(program, RELEASE / target.program_name)
        make_wheel(RELEASE, program, target.wheel, notices())
        make_extension(program, target.vscode, notices())


def write_checksums() -> None:
    lines = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(RELEASE)}\n"
        for path in sorted(RELEASE.rglob("*"))
        if path.is_file()
    ]
    (RELEASE / "SHA256SUMS").write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev release", description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}; none means all")
    parser.add_argument("--strict", action="store_true", help="fail if a patch cannot be fetched")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"unknown target {unknown.pop()}")
    fetch_sources()
    for sentence in missing_patches():
        if arguments.strict:
            parser.exit(2, f"{sentence}\n")
        say(f"warning: {sentence}")
    shutil.rmtree(RELEASE, ignore_errors=True)
    RELEASE.mkdir(parents=True)
    for name in arguments.targets or TARGETS:
        release_for(TARGETS[name])
    shutil.copy(ROOT / "LICENSE", RELEASE)
    (RELEASE / "NOTICES.txt").write_text(notices())
    write_checksums()
    print(*sorted(path.relative_to(ROOT) for path in RELEASE.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
