"""The released programs as files. The end-to-end tests run on two of them as well."""

import os
import pty
import re
import shutil
import struct
import subprocess
import sys

import pytest
from harness import FIXTURES, ROOT, VERSION, entry
from released import RELEASE, released

RUNNERS = {
    "linux-x86_64": [],
    "linux-aarch64": ["qemu-aarch64"],
    "windows-x86_64.exe": ["setarch", "-R", "wine"],  # see `emulated`
}


def test_every_file_has_its_checksum():
    listed = subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=RELEASE, text=True)
    assert len(listed.splitlines()) == sum(path.is_file() for path in RELEASE.rglob("*")) - 1


def test_the_licences_come_along():
    notices = (RELEASE / "NOTICES.txt").read_text()
    for name in ["libxml2", "curl", "yaz", "musl", "GNU LESSER GENERAL PUBLIC LICENSE"]:
        assert name in notices


@pytest.mark.parametrize("system", RUNNERS)
def test_a_program_is_small_and_complete(system, tmp_path):
    program = shutil.copy(released(f"citevet-VERSION-{system}"), tmp_path)
    assert os.path.getsize(program) < 10_000_000

    def output(*arguments, text=b""):
        command = [*RUNNERS[system], program, *arguments]
        return subprocess.run(command, input=text, stdout=subprocess.PIPE).stdout.decode()

    assert output("--version") == f"citevet {VERSION}\n"
    assert "H₂O and МОХ" in output("--dump", FIXTURES / "marc/marc8-and-damage.mrc")
    for encoding, title in [("macintosh", "Forêt"), ("gb18030", "苔藓"), ("koi8-r", "Мох")]:
        text = entry(title=title).encode(encoding)
        assert title in output("--dump", "--encoding", encoding, "-", text=text)


def test_the_fixtures_on_arm():
    program = released("citevet-VERSION-linux-aarch64")
    tests = ["test_fixtures.py", "test_rule_examples.py", "test_paths.py"]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    env = os.environ | {"CITEVET_RELEASED": str(program)}
    result = subprocess.run(command, cwd=ROOT / "tests/e2e", env=env, capture_output=True)
    assert result.returncode == 0, result.stdout.decode()


@pytest.mark.parametrize("system", ["linux-x86_64", "linux-aarch64"])
def test_linux_programs_load_nothing(system):
    headers = subprocess.check_output(["readelf", "-ld", released(f"citevet-VERSION-{system}")])
    assert b"LOAD" in headers and b"INTERP" not in headers and b"NEEDED" not in headers


@pytest.mark.parametrize("system, processor", [("arm64", 0x0100000C), ("x86_64", 0x01000007)])
def test_macos_programs_load_only_the_system(system, processor):
    data = released(f"citevet-VERSION-macos-{system}").read_bytes()
    magic, cpu, _, kind, count = struct.unpack_from("<5I", data)
    assert (magic, cpu, kind) == (0xFEEDFACF, processor, 2) and len(data) < 10_000_000
    libraries, commands, at = [], [], 32
    for _ in range(count):
        command, size, name = struct.unpack_from("<3I", data, at)
        commands.append(command)
        if command == 0xC:  # LC_LOAD_DYLIB
            libraries.append(data[at + name:at + size].rstrip(b"\0"))
        at += size
    assert libraries == [b"/usr/lib/libSystem.B.dylib"]
    assert system != "arm64" or 0x1D in commands  # LC_CODE_SIGNATURE, without which none starts


def test_a_windows_console_gets_the_pretty_format_in_colour(tmp_path):
    program = released("citevet-VERSION-windows-x86_64.exe")
    (tmp_path / "refs.bib").write_text(entry(key="müller", pages="45--41"))
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    env = os.environ | {"LC_ALL": "C.UTF-8", "TERM": "xterm"}
    command = ["setarch", "-R", "wine", program, "refs.bib"]
    process = subprocess.Popen(command, cwd=tmp_path, env=env, **streams)
    os.close(theirs)
    shown = b""
    while b"record" not in shown:
        # Wine hides the cursor around each piece that it draws.
        shown = re.sub(rb"\x1b\[\?25[hl]", b"", shown + os.read(ours, 4096))
    assert process.wait(60) == 1
    assert b"-->" in shown and "müller".encode() in shown and b"31m" in shown
