"""The extension in code-server, driven through Chromium."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest
from browser import Browser
from harness import entry
from released import released

PAPER = r"""\documentclass{article}\begin{document}
\cite{varga2091}\bibliography{refs}\end{document}
"""
SETTINGS = {"workbench.startupEditor": "none", "files.autoSave": "afterDelay"}
SCREEN = {"width": 1400, "height": 900, "deviceScaleFactor": 1, "mobile": False}


def eventually(question, description):
    for _ in range(1200):
        if answer := question():
            return answer
        time.sleep(0.1)
    raise AssertionError(description())


class Window:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def text(self, selector):
        found = f"[...document.querySelectorAll({selector!r})]"
        return self.browser.evaluate(f"{found}.map((element) => element.innerText).join('\\n')")

    def until(self, selector, question):
        eventually(lambda: question(self.text(selector)), lambda: self.text("body"))

    def press(self, key, code):
        for kind in ("rawKeyDown", "keyUp"):
            event = {"key": key, "code": key, "windowsVirtualKeyCode": code}
            self.browser.call("Input.dispatchKeyEvent", type=kind, **event)

    def go(self, words, shown):
        """Types into the box that opens files and runs commands."""
        focused = "document.activeElement.matches('.quick-input-box input')"
        eventually(lambda: self.browser.evaluate(focused) or self.press("F1", 112), str)
        self.browser.evaluate("document.activeElement.select()")
        self.browser.call("Input.insertText", text=words)
        self.until(".quick-input-list .focused", lambda text: shown in text)
        self.press("Enter", 13)

    def saved(self, name, phrase):
        eventually(lambda: phrase in (self.folder / name).read_text(), lambda: self.text("body"))


@pytest.fixture
def window(tmp_path):
    folder, data = tmp_path / "paper", tmp_path / "data"
    folder.mkdir()
    (folder / "refs.bib").write_text(entry(doi="doi:10.5555/moss.4", pages="45--41"))
    (folder / "main.tex").write_text(PAPER)
    (data / "User").mkdir(parents=True)
    (data / "User/settings.json").write_text(json.dumps(SETTINGS))
    # It needs the Node.js that was installed beside it.
    path = os.path.dirname(shutil.which("code-server")) + os.pathsep + os.environ["PATH"]
    server = ["env", f"PATH={path}", "EXTENSIONS_GALLERY={}", "code-server"]
    server += [f"--config={tmp_path}/config.yaml"]
    server += [f"--user-data-dir={data}", f"--extensions-dir={data}/extensions"]
    extension = released("citevet-VERSION-linux-x64.vsix")
    subprocess.run([*server, "--install-extension", extension], check=True)
    server += ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-workspace-trust"]
    server += ["--disable-telemetry", "--disable-update-check"]
    with subprocess.Popen(server, stdout=subprocess.PIPE) as process:
        browser = Browser(tmp_path / "profile")
        try:
            found = (re.search(rb"listening on (http://\S+)", line) for line in process.stdout)
            address = next(filter(None, found))[1].decode()
            browser.call("Emulation.setDeviceMetricsOverride", **SCREEN)
            browser.call("Page.navigate", url=f"{address}?folder={folder}")
            browser.call("Emulation.setFocusEmulationEnabled", enabled=True)
            opened = Window(browser, folder)
            opened.until(".explorer-folders-view", lambda text: "refs.bib" in text)
            yield opened
        finally:
            browser.close()
            process.terminate()


def test_findings_fixes_and_settings(window):
    problems = ".markers-panel"
    window.go("refs.bib", "refs.bib")
    window.go(">View: Focus Problems", "Focus Problems")
    window.until(problems, lambda text: "doi-not-bare" in text and "pages-reversed" in text)

    window.go(">citevet: Apply All Safe Fixes", "Safe Fixes")
    window.saved("refs.bib", "{10.5555/moss.4}")

    (window.folder / ".vscode").mkdir()
    (window.folder / ".vscode/settings.json").write_text('{"citevet.ignore": ["pages"]}')
    window.go("main.tex:2:9", "main.tex")
    window.until(problems, lambda text: "cite-missing" in text and "pages-reversed" not in text)

    window.go(">Quick Fix", "Quick Fix")
    window.until(".action-widget", lambda text: "may change the meaning" in text)
    window.press("Enter", 13)
    window.saved("main.tex", "\\cite{varga2019}")
