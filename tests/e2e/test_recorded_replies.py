"""Replies that the registries really gave, in the folder that CITEVET_SHARED names, are served by
the stand-in. Each work in them must confirm a citation of itself."""

import json
import os
import re
from itertools import repeat
from pathlib import Path

import pytest
from harness import run
from registry import CROSSREF, DATACITE, DBLP, DOI_ORG, OPENALEX, PUBMED

REPLIES = Path(os.environ.get("CITEVET_SHARED", "/nonexistent")) / "references" / "replies"

pytestmark = pytest.mark.skipif(not REPLIES.is_dir(), reason="CITEVET_SHARED is not set")


def named(*patterns):
    paths = sorted(path for pattern in patterns for path in REPLIES.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def body_of(path):
    text = path.read_text(encoding="utf-8")
    return text.split("\n\n", 2)[2] if path.suffix == ".http" else text


def outcome(registry, host, body, items):
    """The work-* rules that CSL items draw, and how many are confirmed."""
    registry.faults[host] = repeat(body.encode())
    options = ["--verify", "--from", "csl-json", "--select", "work-other,work-unregistered"]
    result = run(*options, "-", text=json.dumps([{"id": "x", **item} for item in items]))
    assert result.returncode != 2, result.stderr
    return re.findall(r"work-\w+", result.stdout), int(re.search(r"(\d+) conf", result.stderr)[1])


@named("crossref/work-[0-9]*", "crossref/filter-*", "crossref/list-*", "crossref/cursor-*")
def test_crossref(registry, path):
    message = json.loads(body_of(path))["message"]
    works = message.get("items", [message])
    items = [{"DOI": work["DOI"], "title": "".join(work.get("title", [])[:1])} for work in works]
    noticed = sum("retraction" in json.dumps(work.get("updated-by")) for work in works)
    assert outcome(registry, CROSSREF, body_of(path), items) == ([], len(items) - noticed)


@named("datacite/doi-*")
def test_datacite(registry, path):
    work = json.loads(body_of(path))["data"]["attributes"]
    registry.agencies[work["doi"]] = "DataCite"
    item = {"DOI": work["doi"], "title": work["titles"][0]["title"]}
    assert outcome(registry, DATACITE, body_of(path), [item]) == ([], 1)


@named("doi/ra-*")
def test_doi_org(registry, path):
    answers = json.loads(body_of(path))
    body = json.dumps([{**answers[0], "DOI": "10.1234/x"}])
    expected = [] if "RA" in answers[0] else ["work-unregistered"]
    assert outcome(registry, DOI_ORG, body, [{"DOI": "10.1234/x"}]) == (expected, 0)


@named("pubmed/efetch-*")
def test_pubmed(registry, path):
    pmids = re.findall(r"<MedlineCitation[^>]*>\s*<PMID[^>]*>(\d+)", body_of(path))
    items = [{"PMID": pmid} for pmid in [*pmids, "1"]]
    assert outcome(registry, PUBMED, body_of(path), items) == (["work-unregistered"], len(pmids))


def found_by(title, names, year):
    author = [dict(zip(("given", "family"), name.rsplit(" ", 1))) for name in names]
    return {"title": title, "author": author, "issued": {"date-parts": [[int(year)]]}}


@named("dblp/*")
def test_dblp(registry, path):
    hit = json.loads(body_of(path))["result"]["hits"]["hit"][0]["info"]
    item = found_by(hit["title"], hit["authors"]["author"], hit["year"])
    assert outcome(registry, DBLP, body_of(path), [item]) == ([], 1)


@named("openalex/title-search-*")
def test_openalex(registry, path):
    hit = json.loads(body_of(path))["results"][0]
    names = [entry["author"]["display_name"] for entry in hit["authorships"]]
    item = found_by(hit["title"], names, hit["publication_year"])
    assert outcome(registry, OPENALEX, body_of(path), [item]) == ([], 1)
