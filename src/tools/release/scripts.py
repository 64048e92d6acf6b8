"""Makes the web page and the VS Code extensions, with the npm packages that src/clients pins."""

import base64
import functools
import gzip
import hashlib
import json
import shutil
from pathlib import Path

from commands import RELEASE, ROOT, VERSION, WORK, run

CLIENTS = ROOT / "src" / "clients"
MODULES = WORK / "npm" / "node_modules"


@functools.cache
def install_packages() -> None:
    lock = CLIENTS / "package-lock.json"
    installed = MODULES / lock.name
    if installed.exists() and installed.read_bytes() == lock.read_bytes():
        return
    MODULES.parent.mkdir(parents=True, exist_ok=True)
    for name in ("package.json", lock.name):
        shutil.copy(CLIENTS / name, MODULES.parent)
    run("npm", "ci", "--ignore-scripts", cwd=MODULES.parent)
    shutil.copy(lock, installed)


def bundle(script: Path, *options: str) -> tuple[str, str]:
    """Returns the script with all that it imports, and the licences of those packages."""
    install_packages()
    output, report = WORK / "bundle.js", WORK / "bundle.json"
    command = [MODULES / ".bin/esbuild", script, "--bundle", "--minify", "--legal-comments=none"]
    run(*command, f"--outfile={output}", f"--metafile={report}", *options, NODE_PATH=str(MODULES))
    notices = {}
    for source in json.loads(report.read_text())["inputs"]:
        if "node_modules/" in source:
            package = package_of((ROOT / source).resolve())
            licences = sorted(package.glob("[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*"))
            name = package.as_posix().split("node_modules/")[-1]
            notices[name] = f"==== {name}\n\n{licences[-1].read_text()}\n"
    return output.read_text(), "".join(notices[name] for name in sorted(notices))


def package_of(source: Path) -> Path:
    def is_package(folder: Path) -> bool:
        above = folder.parent
        return above.name.startswith("@") or above.name == "node_modules"

    return next(filter(is_package, source.parents))


def make_extension(program: Path, platform: str, notices: str) -> None:
    source, folder = CLIENTS / "vscode", WORK / "extension"
    script, licences = bundle(source / "extension.cjs", "--platform=node", "--external:vscode")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder)
    (folder / "extension.cjs").write_text(script)
    manifest = json.loads((source / "package.json").read_text()) | {"version": VERSION}
    (folder / "package.json").write_text(json.dumps(manifest, indent=2))
    (folder / "NOTICES.txt").write_text(notices + licences)
    shutil.copy(ROOT / "LICENSE", folder)
    shutil.copy(program, folder)
    options = ["--no-dependencies", "--allow-missing-repository", "--target", platform]
    path = RELEASE / f"citevet-{VERSION}-{platform}.vsix"
    run(MODULES / ".bin/vsce", "package", *options, "--out", path, cwd=folder)


def make_page(program: Path, notices: str) -> None:
    """One file, so that it also works when it is opened from a disk."""
    source, folder = CLIENTS / "web", RELEASE / "web"
    worker, worker_licences = bundle(source / "worker.mjs")
    script, licences = bundle(source / "app.mjs")
    styles = [ROOT / "src/report/page/page.css", source / "web.css"]
    parts = {
        "STYLE": "".join(path.read_text() for path in styles),
        "SCRIPT": script,
        "SCRIPT_HASH": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "WORKER": worker,
        "PROGRAM": base64.b64encode(gzip.compress(program.read_bytes(), mtime=0)).decode(),
        "VERSION": VERSION,
    }
    # The template's text and the names of the parts alternate.
    pieces = (source / "index.html").read_text().split("@@")
    pieces[1::2] = [parts[name] for name in pieces[1::2]]
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text("".join(pieces))
    (folder / "NOTICES.txt").write_text(notices + worker_licences + licences)
