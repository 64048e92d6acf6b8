"""The web page, opened from a disk in Chromium."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from browser import Browser
from harness import FIXTURES, entry, run
from released import released

FIXABLE = entry(doi="doi:10.5555/moss.4")
PAPER = r"\documentclass{article}\begin{document}\cite{varga2091}\bibliography{refs}\end{document}"


class Page:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def until(self, condition):
        assert self.browser.evaluate(f"""(async () => {{
            for (let turn = 0; turn < 3000 && !({condition}); turn++)
                await new Promise((go) => setTimeout(go, 20));
            return Boolean({condition});
        }})()"""), self.texts("#status, #trouble")

    def act(self, action):
        """Waits for the check that follows."""
        self.browser.evaluate("results.ariaBusy = 'true'")
        action()
        self.until("results.ariaBusy === 'false'")

    def texts(self, selector):
        found = f"[...document.querySelectorAll({selector!r})]"
        return self.browser.evaluate(f"{found}.map((element) => element.textContent)")

    def click(self, selector):
        self.browser.evaluate(f"document.querySelector({selector!r}).click()")

    def press(self, key, code, text=""):
        for kind in ("keyDown", "keyUp"):
            event = {"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text}
            self.browser.call("Input.dispatchKeyEvent", **event)

    def type(self, text):
        self.browser.evaluate("document.querySelector('.cm-content').focus()")
        self.act(lambda: self.browser.call("Input.insertText", text=text))

    def drop(self, name, content):
        (self.folder / name).write_bytes(content)
        data = {"items": [], "files": [str(self.folder / name)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.browser.call("Input.dispatchDragEvent", type=kind, x=150, y=400, data=data)

    def open(self, name, content):
        self.act(lambda: self.drop(name, content))

    def download(self):
        saved = self.folder / "saved"
        shutil.rmtree(saved, ignore_errors=True)
        self.browser.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(saved))
        self.click("#download")
        while self.browser.receive().get("params", {}).get("state") != "completed":
            pass
        (file,) = saved.iterdir()
        return file.name, file.read_bytes()

    @property
    def rules(self):
        return self.texts("#findings .rule")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    released("web/index.html")
    chromium = Browser(tmp_path_factory.mktemp("profile"))
    yield chromium
    chromium.close()


@pytest.fixture
def page(browser, tmp_path):
    browser.call("Emulation.setDeviceMetricsOverride", **screen(1280, 800))
    browser.open(Path(shutil.copy(released("web/index.html"), tmp_path)))
    yield Page(browser, tmp_path)
    assert not browser.seen("Runtime.exceptionThrown")
    asked = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
    assert all(url.startswith(("file:", "blob:", "data:")) for url in asked)


def screen(width, height):
    return {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_pasted_text_is_checked_fixed_and_saved(page):
    page.type(FIXABLE.replace("Moss", "🌿 Moss"))
    assert page.rules == ["doi-not-bare"]
    assert page.texts(".cm-lintRange") == ["doi:10.5555/moss.4"]
    page.act(lambda: page.click("#fix"))
    assert page.rules == []
    fixed = FIXABLE.replace("Moss", "🌿 Moss").replace("doi:10", "10")
    assert page.download() == ("references.bib", fixed.encode())
    page.act(lambda: page.click("#undo"))
    assert page.rules == ["doi-not-bare"]


@pytest.mark.parametrize("control", ["#fix", ".apply"])
def test_a_fix_changes_no_other_byte(page, control):
    content = ("\ufeff% Grüße\n" + FIXABLE.replace("\n", "\r\n")).encode()
    page.open("Bücher.bib", content)
    page.act(lambda: page.click(control))
    assert page.download() == ("Bücher.bib", content.replace(b"doi:10", b"10"))


def test_overleafs_zip_is_checked_as_a_paper(page):
    uncited = entry(key="b", title="Peat", pages="9--1")
    files = {"main.tex": PAPER, "refs.bib": FIXABLE + uncited, "figures/moss.png": b"\x89PNG\0\xff"}
    page.open("thesis.zip", zipped(files))
    assert page.rules == ["cite-missing"]
    page.act(lambda: page.click(".apply"))
    assert page.rules == ["doi-not-bare"]
    page.act(lambda: page.click("#fix"))
    name, content = page.download()
    archive = zipfile.ZipFile(io.BytesIO(content))
    assert name == "thesis.zip" and archive.namelist() == list(files)
    assert archive.read("main.tex").decode() == PAPER.replace("2091", "2019")
    assert archive.read("refs.bib").decode() == files["refs.bib"].replace("doi:10", "10")
    assert archive.read("figures/moss.png") == files["figures/moss.png"]


def test_every_fixture_has_the_findings_of_the_command(page):
    files = [path for path in FIXTURES.glob("*/*.*") if path.with_suffix(".expected").exists()]
    files = [path for path in files if path.suffix not in (".expected", ".zip")]
    assert len(files) > 30
    for path in files:
        page.open(path.name, path.read_bytes())
        lines = run("-f", "jsonl", path.name, cwd=page.folder).stdout.split("\n")[:-1]
        assert page.texts(".message") == [json.loads(line)["message"] for line in lines][:100], path


def test_what_cannot_be_read_is_said(page):
    page.open("notes.bib", b"<html>Not found</html>")
    assert "notes.bib" in page.texts("#trouble")[0]
    page.drop("cut.zip", zipped({"refs.bib": FIXABLE})[:-30])
    page.until("trouble.textContent.includes('cut.zip could not be opened')")


def test_markup_in_a_file_stays_text(page):
    page.open("<img src=x>.bib", entry(key="a", isbn="<img src=x onerror=alert(1)>").encode())
    assert "<img src=x" in page.texts(".message")[0]
    assert page.texts("img") == []


def test_by_keyboard_alone_on_a_phone(page):
    page.browser.call("Emulation.setDeviceMetricsOverride", **screen(360, 740))

    def choose(selector):
        for _ in range(30):
            page.press("Tab", 9)
            if page.browser.evaluate(f"document.activeElement.matches({selector!r})"):
                return page.press("Enter", 13, "\r")
        raise AssertionError(f"Tab never reaches {selector}")

    page.act(lambda: choose("#example"))
    before = page.rules
    assert page.browser.evaluate("document.documentElement.scrollWidth") <= 360
    page.act(lambda: choose(".apply"))
    assert len(page.rules) == len(before) - 1
    choose(".error + .error .rule")
    page.until("explanation.open && explanation.textContent.includes('pages-reversed')")
