"""Fetches the libraries' sources from Debian 12, which carries their security patches.

libraries/sources.json pins each upstream archive by its checksum, and names the oldest revision of
Debian's patches that will do. The newest revision that can be fetched is used.
"""

import functools
import hashlib
import json
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from commands import WORK, attempt, run, say

SOURCES = WORK / "sources"
APT = WORK / "apt"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"

# For each library: a file, some text in it, and what takes its place.
EDITS = {
    # To declare iconv() as POSIX does, and to be spared our warnings.
    "iconv": [
        ("support/iconv.h", "const char* * inbuf", "char* * inbuf"),
        ("support/iconv.h", "#undef iconv_t", "#pragma GCC system_header\n#undef iconv_t"),
    ],
    # The rest would need Apple's SDK, or take macOS for its predecessor.
    "archive": [
        ("libarchive/archive_cryptor_private.h", "#ifdef __APPLE__", "#if 0"),
        ("libarchive/archive_hmac_private.h", "#ifdef __APPLE__", "#if 0"),
    ],
    "curl": [("lib/curl_setup.h", "define CURL_OSX_CALL_COPYPROXIES 1", "")],
    "zlib": [("zutil.h", "defined(MACOS) || defined(TARGET_OS_MAC)", "0")],
}


class Pin(NamedTuple):
    package: str
    version: str
    sha256: str


def read_pins() -> dict[str, Pin]:
    text = (Path(__file__).parent / "libraries" / "sources.json").read_text()
    return {name: Pin(**pin) for name, pin in json.loads(text).items()}


@functools.cache
def apt_options() -> list[str]:
    """The machine's own archives, asked for sources, with their lists kept apart from its own."""
    line = f"deb-src [signed-by={KEYRING}] $(REPO_URI) $(RELEASE) $(COMPONENT)"
    archives = run("apt-get", "indextargets", "--format", line, "Origin: Debian").splitlines()
    for folder in ("lists/partial", "parts"):
        (APT / folder).mkdir(parents=True, exist_ok=True)
    (APT / "sources.list").write_text("".join(f"{line}\n" for line in sorted(set(archives))))
    places = {
        "Etc::SourceList": "sources.list",
        "Etc::SourceParts": "parts",
        "State::Lists": "lists",
        "Cache": "",
    }
    options = [f"-oDir::{name}={APT / place}" for name, place in places.items()]
    run("apt-get", *options, "-qq", "update")
    return options


def compare_versions(left: str, right: str) -> int:
    def is_less(a: str, b: str) -> bool:
        return attempt("dpkg", "--compare-versions", a, "lt", b).returncode == 0

    return is_less(right, left) - is_less(left, right)


def usable_versions(pin: Pin) -> list[tuple[str, str]]:
    """Each version with the suite that lists it, newest first."""
    listing = attempt("apt-cache", *apt_options(), "madison", pin.package).stdout
    listed = re.findall(r"\| +(\S+) \| \S+ ([\w-]+)/\S+ Sources", listing)
    usable = [row for row in listed if compare_versions(row[0], pin.version) >= 0]
    by_age = functools.cmp_to_key(compare_versions)
    return sorted(usable, key=lambda row: (by_age(row[0]), "-" not in row[1]), reverse=True)


def download(pin: Pin, folder: Path) -> str:
    """Returns the version that is now in the folder."""
    for version, suite in usable_versions(pin):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        command = ["apt-get", *apt_options(), "source", "--download-only", "--only-source"]
        if attempt(*command, f"{pin.package}/{suite}", cwd=folder).returncode == 0:
            checksums = {hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}
            if pin.sha256 not in checksums:
                sys.exit(f"{pin.package} {version} is not the release that sources.json pins")
            return version
    sys.exit(f"{pin.package} {pin.version} cannot be fetched; a release is made on Debian 12")


def prepare(name: str, folder: Path) -> None:
    if name == "sqlite3":
        run("./configure", "--disable-tcl", cwd=folder)
        run("make", "sqlite3.c", cwd=folder)
    elif name == "xml2":
        # It would be found before the one that is made for each target.
        (folder / "include/libxml/xmlversion.h").unlink()
    for file, old, new in EDITS.get(name, []):
        (folder / file).write_text((folder / file).read_text().replace(old, new))


def fetch_sources() -> None:
    """Leaves each library, patched, in SOURCES/NAME, and its version in SOURCES/NAME.version."""
    SOURCES.mkdir(parents=True, exist_ok=True)
    for name, pin in read_pins().items():
        stamp = SOURCES / f"{name}.version"
        if stamp.exists() and compare_versions(stamp.read_text(), pin.version) >= 0:
            continue
        say(f"Fetching {pin.package}")
        version = download(pin, APT / "download")
        shutil.rmtree(SOURCES / name, ignore_errors=True)
        run("dpkg-source", "-x", *(APT / "download").glob("*.dsc"), SOURCES / name)
        prepare(name, SOURCES / name)
        stamp.write_text(version)


def missing_patches() -> list[str]:
    """A sentence for each library of which Debian lists a newer revision than the one fetched."""
    sentences = []
    for name, pin in read_pins().items():
        fetched = (SOURCES / f"{name}.version").read_text()
        newer = [row[0] for row in usable_versions(pin) if compare_versions(row[0], fetched) > 0]
        if newer:
            sentences.append(f"{pin.package} {fetched} lacks the patches of {newer[0]}")
    return sentences


@functools.cache
def notices() -> str:
    """The libraries' versions, copyrights and licences."""
    parts = []
    for name, pin in read_pins().items():
        version = (SOURCES / f"{name}.version").read_text()
        licence = (SOURCES / name / "debian" / "copyright").read_text()
        parts.append(f"==== {pin.package} {version}, from Debian's source package\n\n{licence}")
    c_libraries = Path(re.findall(r'lib_dir = "(.*)"', run("zig", "env"))[0]) / "libc"
    for name in ("musl/COPYRIGHT", "mingw/COPYING", "wasi/LICENSE-MIT"):
        parts.append(f"==== {name}, from zig\n\n{(c_libraries / name).read_text()}")
    for name in ("LGPL-2.1", "Apache-2.0"):
        parts.append(f"==== {name}\n\n" + Path("/usr/share/common-licenses", name).read_text())
    return "\n".join(parts)
