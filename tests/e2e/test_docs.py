"""The manual stays true to the program."""

import re

import pytest
from harness import FIXTURES, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("command",
                         ["thesis/thesis.tex", "refs.bib", "--against library.bib paper.bib"])
def test_the_readme_shows_real_output(command):
    result = run("--format", "pretty", *command.split(), cwd=FIXTURES / "readme")
    assert f"$ citevet {command}\n{result.stdout}{result.stderr}```" in PAGES[0].read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
