"""The HTML report, in a real browser."""

import json

import pytest
from browser import CHROMIUM, Browser
from harness import FIXTURES, entry, objects, run, work

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")


class Page:
    def __init__(self, browser, folder):
        self.browser = browser
        self.folder = folder

    def show(self, files, *options):
        for name, text in files.items():
            (self.folder / name).write_text(text, encoding="utf-8")
        run("--format", "html", "--output", "report.html", *options, cwd=self.folder)
        self.browser.open(self.folder / "report.html")

    def each(self, selector, action):
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.browser.evaluate(f"{nodes}.map((node) => {action})")

    def texts(self, selector):
        texts = self.each(selector, "node.checkVisibility() ? node.textContent : null")
        return [text for text in texts if text is not None]

    def click(self, selector):
        self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def choose(self, name, text):
        value = f"[...node.options].find((option) => option.text == {json.dumps(text)}).value"
        event = "node.dispatchEvent(new Event('input', {bubbles: true}))"
        self.each(f"select[name={name}]", f"(node.value = {value}, {event})")

    def search(self, text):
        self.each("[name=search]", "node.select()")
        self.browser.call("Input.insertText", text=text)

    def chart(self):
        return dict(zip(self.texts(".bar code"), self.texts(".bar .number")))


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    opened = Browser(tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


@pytest.fixture
def page(browser, tmp_path):
    """Whatever a test does, the page must raise no error and ask for no other file."""
    yield Page(browser, tmp_path)
    assert browser.seen("Runtime.exceptionThrown") + browser.seen("Log.entryAdded") == []
    requests = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
    assert requests == [(tmp_path / "report.html").as_uri()]


@pytest.fixture
def report(page):
    faulty = (FIXTURES / "output/faulty.bib").read_text(encoding="utf-8")
    page.show({"a.bib": faulty, "b.json": json.dumps(work(page="45-41"))}, "--pedantic")
    return page


def test_every_finding_is_listed_with_errors_first_or_by_place(report):
    found = objects("--format", "jsonl", "--pedantic", cwd=report.folder)
    assert report.texts(".level") == ["error"] * 4 + ["warning"] * 4 + ["note"]
    report.choose("order", "By place")
    assert report.texts(".message") == [item["message"] for item in found]
    assert report.texts(".place") == ["{path}:{line}:{column}".format(**item) for item in found]


def test_the_chart_counts_by_rule_and_filters(report):
    chart = report.chart()
    assert chart.items() >= {("pages-reversed", "2"), ("tex-unescaped", "2"), ("key-missing", "1")}
    widths = report.each(".track > *", "node.getBoundingClientRect().width")
    assert widths[0] == pytest.approx(2 * widths[1], abs=1)
    report.click(".bar")
    assert report.texts(".source mark") == ["485--405", "45-41"] and report.chart() == chart


def test_filters_combine_and_clear(report):
    report.click("[name=error]")
    assert set(report.texts(".level")) == {"warning", "note"}
    report.choose("rule", "tex-unescaped")
    report.search("PEAT berg2020")
    assert report.texts("#findings pre") == ["title = {Peat & fen},", r"title = {Peat \& fen},"]
    report.choose("file", "b.json")
    assert report.texts("#count") == ["0 findings"]
    report.click("[name=clear]")
    assert report.texts("#count") == ["9 findings"]


def test_a_rule_explains_itself(report):
    report.click("button.rule")
    assert report.texts("#rule-name") == ["pages-reversed"]
    assert "Why it matters" in report.texts("dialog h3")


def test_text_from_files_stays_text(page):
    markup = "</script><!--<script><img src=x onerror=alert(1)>&amp;"
    item = work(DOI=f"10.5555/{markup}", page=markup[:20] + " 45-41", issued={"date-parts": [[0]]})
    rule = {"id": "house-page", "kind": "forbid", "field": "page", "pattern": "^.*$"}
    pack = {"rules": [rule | {"severity": "error", "message": markup}]}
    files = {"<img src=x>.json": json.dumps(item), "pack": json.dumps(pack)}
    page.show(files, "--rules", "pack", "--select", "house", ".", "<img src=y>")
    assert page.texts(".message")[0].count(markup) == 2
    assert page.texts(".source mark") == [item["page"]]
    assert page.texts(".place")[0].startswith("<img src=x>.json:")
    assert page.texts("#problems li")[0].startswith("<img src=y>: ")
    page.click("button.rule")
    assert markup in page.texts("#rule-help")[0] and page.each("img", "1") == []


def test_a_clean_run_says_so(page):
    page.show({"a.bib": entry()})
    assert page.texts("#summary")[0].startswith("No findings in 1 record")
    assert page.texts("#filters, #problems, main") == []


def ris(count, pages):
    return "".join(f"TY  - JOUR\nID  - r{n}.\nSP  - {pages}\nER  - \n" for n in range(count))


def test_a_hundred_thousand_findings_are_shown_a_page_at_a_time(page):
    page.show({"a.ris": ris(100_000, "45-41")}, "--select", "pages")
    assert page.chart() == {"pages-reversed": "100,000"}
    assert page.each("*", "1").count(1) < 2000
    page.click("[data-step='1']")
    assert page.texts("#count") == ["101–200 of 100,000 findings"]
    page.search("r99999.")
    assert page.texts(".place") == ["a.ris:399999:7"]


def test_a_full_page_keeps_rare_rules_and_says_what_it_left_out(page):
    page.show({"a.ris": ris(200_005, "45-41") + ris(1, "45-")}, "--select", "pages")
    assert page.chart() == {"pages-reversed": "200,000", "pages-format": "1"}
    assert "5 more findings of pages-reversed" in page.texts("#problems li")[0]
