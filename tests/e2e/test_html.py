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
            (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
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
        value = f"[...node.options].find(({{text}}) => text.startsWith({json.dumps(text)})).value"
        event = "node.dispatchEvent(new Event('input', {bubbles: true}))"
        self.each(f"select[name={name}]", f"(node.value = {value}, {event})")

    def search(self, text):
        self.each("[name=search]", "node.select()")
        self.browser.call("Input.insertText", text=text)

    def chart(self, section="#chart"):
        return dict(zip(self.texts(f"{section} .bar code"), self.texts(f"{section} .number")))

    def go(self, steps):
        """Back or forward, as the browser's buttons do."""
        moved = "addEventListener('popstate', () => setTimeout(done), {once: true})"
        self.browser.evaluate(f"new Promise((done) => {{ {moved}; history.go({steps}); }})")

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.browser.call("Emulation.setDeviceMetricsOverride", **size)

    def download(self):
        folder = self.folder / "downloads"
        self.browser.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.click("#download")
        while "completed" not in [e["state"] for e in self.browser.seen("Page.downloadProgress")]:
            self.browser.receive()
        return (folder / "citevet-findings.csv").read_bytes()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    opened = Browser(tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


@pytest.fixture
def page(browser, tmp_path):
    """Whatever a test does, the page must raise no error and ask for no other file."""
    opened = Page(browser, tmp_path)
    opened.resize(1280, 800)
    yield opened
    assert browser.seen("Runtime.exceptionThrown") + browser.seen("Log.entryAdded") == []
    requests = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
    assert set(requests) == {(tmp_path / "report.html").as_uri()}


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
    assert widths[0] == pytest.approx(2 * widths[2], abs=1)
    report.click(".bar[value=pages-reversed]")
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


def test_a_full_page_keeps_rare_rules_and_counts_what_it_does_not_list(page):
    files = {"a.ris": ris(200_005, "45-41") + ris(1, "45-"), "b.ris": ris(2000, "45-41")}
    page.show(files, "--select", "pages")
    assert page.chart() == {"pages-reversed": "202,005", "pages-format": "1"}
    assert page.chart("#files") == {"a.ris": "200,006", "b.ris": "2,000"}
    assert page.texts(".error output") == ["202,005"]
    assert page.texts("#count") == ["1–100 of 202,006 findings"]
    assert page.texts("#figures strong")[0] == "202,006"
    assert "2,005 more findings of pages-reversed" in page.texts("#problems li")[0]
    page.click(".bar[value='b.ris']")
    assert page.texts("#count, #remark") == ["2,000 findings", "The page has room for 0 of them."]
    page.search("r7.")
    assert "cannot see 2,000 findings" in page.texts("#remark")[0]


def test_the_address_keeps_the_view_through_back_and_reload(report):
    report.click(".bar[value=pages-reversed]")
    report.search("45")
    report.browser.call("Input.insertText", text="-41")
    assert report.browser.evaluate("location.hash") == "#rule=pages-reversed&search=45-41"
    report.browser.reload()
    assert report.texts(".source mark") == ["45-41"]
    assert report.each("[name=search], [name=rule]", "node.value") == ["pages-reversed", "45-41"]
    report.go(-1)
    assert report.texts("#count") == ["2 findings"]
    assert report.each("[name=search]", "node.value") == [""]
    report.go(-1)
    assert report.texts("#count") == ["9 findings"]
    report.go(2)
    assert report.texts("#count") == ["1 finding"]


@pytest.mark.parametrize(
    "view, count",
    [
        ("page=3&order=place", "201–250 of 250 findings"),
        ("page=99", "201–250 of 250 findings"),
        ("page=-1&order=%&other=1", "1–100 of 250 findings"),
        ("levels=warning", "0 findings"),
        ("rule=mended-since&file=<gone>", "0 findings"),
    ],
)
def test_a_link_opens_its_view(page, view, count):
    page.show({"a.ris": ris(250, "45-41")}, "--select", "pages")
    page.browser.evaluate(f"history.replaceState(null, '', {json.dumps('#' + view)})")
    page.browser.reload()
    assert page.texts("#count") == [count]


TWO_WORKS = entry(
    key="a",
    author=r"Varga, Ilse and M{\"u}ller, J{\o}rn",
    title=r"The {DNA} of \emph{Sphagnum} caf\'{e}s",
    doi="10.5555/moss.7",
    pages="45--41",
) + entry(key="b", title="Reeds", author="Berg, Ola", year="2020", pages="9--2")


@pytest.mark.parametrize(
    "words",
    ["sphagnum cafés", "Müller, Jørn", "muller jorn", "5555/MOSS.7", "doi.org/10.5555/moss.7"],
)
def test_search_finds_a_record_by_title_author_or_doi(page, words):
    page.show({"a.bib": TWO_WORKS}, "--select", "pages")
    page.search(words)
    assert page.texts(".source mark") == ["45--41"]


def test_each_card_names_its_record_and_reference(page):
    cited = {"key": "r1", "article-title": "Fen <i>soils</i>", "DOI": "10.5555 /x"}
    files = {"a.bib": TWO_WORKS, "b.json": json.dumps(work(reference=[cited]))}
    page.show(files, "--select", "pages,doi")
    page.choose("order", "By place")
    assert page.texts(".work") == [
        "The DNA of Sphagnum cafés · Varga et al. 2019 · 10.5555/moss.7",
        "Reeds · Berg 2020 · b",
        "Moss on old walls · Varga 2019 · 10.5555/moss.7",
        "↳ Fen soils · 10.5555 /x",
    ]


def test_the_download_is_the_worklist_of_the_narrowed_list(page):
    odd = entry(key="=1+1", title='Say "moss",  twice', pages="-9--2", doi="doi:10.5555/a")
    page.show({"a.bib": TWO_WORKS + odd, "b.ris": ris(150, "45-41")}, "a.bib", "b.ris", "gone")
    page.choose("order", "By place")
    page.choose("file", "a.bib")
    run("--format", "csv", "--output", "a.csv", "a.bib", "gone", cwd=page.folder)
    assert page.download() == (page.folder / "a.csv").read_bytes()


def test_the_download_and_the_print_hold_every_page(page):
    page.show({"a.ris": ris(250, "45-41") + ris(1, "45-")}, "--select", "pages")
    page.click(".bar[value=pages-reversed]")
    assert page.download().count(b"pages-reversed") == 250
    count = "window.printed = document.querySelectorAll('#findings > li').length"
    page.browser.evaluate(f"addEventListener('beforeprint', () => {count})")
    page.browser.call("Page.printToPDF")
    assert page.browser.evaluate("printed") == 250 and len(page.texts(".level")) == 100
    page.browser.call("Emulation.setEmulatedMedia", media="print")
    printed = page.texts("#filters, nav, #choices")
    page.browser.call("Emulation.setEmulatedMedia", media="")
    assert printed == ["Narrowed to rule: pages-reversed."]


def test_it_says_what_a_baseline_and_a_selection_hide(page):
    page.show({"a.bib": TWO_WORKS}, "--write-baseline", "old.json")
    assert page.texts("#hidden li") == []
    page.show({}, "--baseline", "old.json", "--select", "pages,doi", "--ignore", "doi-syntax")
    baseline, selection, passed_over = page.texts("#hidden li")
    assert passed_over.startswith("Passed over as no citation data")
    assert baseline == "The baseline old.json hides 2 findings."
    assert "turned off by --select pages,doi --ignore doi-syntax." in selection
    assert "isbn-checksum" in selection and "pages-reversed" not in selection
    page.show({".citevet.json": '{"rules": {"pages-reversed": "off"}}'})
    assert page.texts("#hidden summary")[0].startswith("1 usual rule did not run")


def test_files_are_counted_and_chosen(report):
    assert report.chart("#files") == {"a.bib": "8", "b.json": "1"}
    assert report.each("[name=file] option", "node.text")[1:] == ["a.bib (8)", "b.json (1)"]
    report.click(".bar[value='b.json']")
    assert report.texts(".source mark") == ["45-41"]


def test_records_affected_and_fixes_are_counted(page):
    faulty = entry(key="c", title="Peat & fen & bog", pages="9--2")
    clean = entry(key="d", title="Sedges of the north", year="2001")
    page.show({"a.bib": faulty + clean}, "--select", "pages,tex")
    figures = objects("--format", "summary", "--select", "pages,tex", cwd=page.folder)[0]
    assert page.texts("#figures li")[0] == "1 of 2 records affected (50%)"
    fixes = [figures["safe_fixes"], figures["unsafe_fixes"]]
    assert page.texts("#figures strong")[1:] == [str(count) for count in fixes] and fixes[0] > 0
    page.click("[name=fixable]")
    assert len(page.texts(".level")) == len(page.texts(".option")) == sum(fixes)


def test_filtering_returns_to_the_top(page):
    page.show({"a.ris": ris(250, "45-41")}, "--select", "pages")
    assert page.browser.evaluate("scrollTo(0, 5000), scrollY") == 5000
    page.click(".bar")
    assert page.browser.evaluate("scrollY") == 0


def test_a_phone_shows_the_largest_bars_and_nothing_sticks_out(page):
    page.resize(360, 740)
    faulty = (FIXTURES / "output/faulty.bib").read_text(encoding="utf-8")
    page.show({"a.bib": faulty, "b" * 99 + ".ris": ris(30, "45-")}, "--pedantic")
    numbers = [int(number) for number in page.chart().values()]
    page.click("#chart .more")
    every = [int(number) for number in page.chart().values()]
    assert len(every) > 5 and numbers == sorted(every, reverse=True)[:5]
    assert page.each(".track > *", "node.getBoundingClientRect().width")[0] > 250
    assert page.browser.evaluate("document.documentElement.scrollWidth") == 360


def test_an_excerpt_holds_a_fault_that_spans_lines(page):
    page.show({"a.bib": entry(pages="\n    45 --\n    41")}, "--select", "pages-reversed")
    assert page.texts(".source") == ["45 -- 41},"]


def test_iso_2709_has_excerpts(page):
    page.show({"a.mrc": (FIXTURES / "marc/utf8.mrc").read_bytes()})
    assert len(page.texts(".source")) == len(page.texts(".level"))
    page.choose("rule", "isbn-checksum")
    (message,), (marked,) = page.texts(".message"), page.texts(".source mark")
    assert len(marked) >= 10 and marked in message
    assert page.texts(".source")[0].startswith(f"020$a  {marked}")
