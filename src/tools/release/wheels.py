"""Writes wheels. Ours hold the program, which pip puts among the scripts, and the package."""

import base64
import hashlib
import zipfile
from pathlib import Path

from commands import ROOT, VERSION

PACKAGE = ROOT / "src" / "clients" / "python"
METADATA = """Summary: A linter for citation data
License: MIT
Requires-Python: >=3.9
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

"""


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def write_wheel(
    folder: Path, name: str, platforms: str, metadata: str, files: dict[str, bytes]
) -> Path:
    info = f"{name}-{VERSION}.dist-info"
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in platforms.split("."))
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {VERSION}\n{metadata}",
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: citevet\nRoot-Is-Purelib: false\n{tags}",
    }
    files = files | {f"{info}/{file}": text.encode() for file, text in texts.items()}
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    path = folder / f"{name}-{VERSION}-py3-none-{platforms}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for member, content in (files | {f"{info}/RECORD": record.encode()}).items():
            entry = zipfile.ZipInfo(member)
            entry.external_attr = (0o100755 if "/scripts/" in member else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


def make_wheel(folder: Path, program: Path, platforms: str, notices: str) -> None:
    sources = sorted(path for path in PACKAGE.glob("citevet/*") if path.is_file())
    files = {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in sources}
    files[f"citevet-{VERSION}.data/scripts/{program.name}"] = program.read_bytes()
    files[f"citevet-{VERSION}.dist-info/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"citevet-{VERSION}.dist-info/NOTICES"] = notices.encode()
    description = (ROOT / "docs" / "python.md").read_text()
    write_wheel(folder, "citevet", platforms, METADATA + description, files)
