"""--verify, against the stand-in for the registries."""

import json
import shutil
import sqlite3
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import pytest
from harness import marked, run
from registry import CROSSREF, DATACITE, DBLP, DOI_ORG, MOSS, OPENALEX, PUBMED
from registry import Registry, as_crossref, cite

FERN = {
    "doi": "10.1234/fern.5",
    "title": "Spore rain under beech canopies",
    "authors": [("Tam", "Okoro")],
    "journal": "Bog Letters",
    "year": 2019,
    "volume": "8",
    "pages": "40-52",
}
PREPRINT = {**FERN, "doi": "10.48550/arXiv.2101.00001", "journal": None, "year": 2021}
RETRACTION = {"DOI": "10.1234/notice.1", "type": "retraction", "updated": {"date-parts": [[2021]]}}
ONE_CONFIRMED = "1 reference: 1 confirmed, 0 differ, 0 could not be checked\n"


@pytest.fixture
def verify(registry, tmp_path):
    """Runs --verify on a text. The result has the work-* findings as `found` and `rules`."""

    def check(text, *options, env=None):
        (tmp_path / "refs").write_text(text, encoding="utf-8")
        result = run("--verify", "-f", "jsonl", *options, "refs", cwd=tmp_path, env=env)
        found = [json.loads(line) for line in result.stdout.splitlines()]
        result.found = [finding for finding in found if finding["rule"].startswith("work-")]
        result.rules = [finding["rule"] for finding in result.found]
        return result

    return check


def series(count):
    return [{**MOSS, "doi": f"10.1234/s.{n}", "title": f"Moss of plot {n}"} for n in range(count)]


def cite_preprint(number="2101.00001"):
    place = {"doi": None, "volume": None, "pages": None}
    return cite(PREPRINT, kind="misc", eprint=number, archiveprefix="arXiv", **place)


def test_nothing_is_asked_without_the_option_or_its_rules(registry, tmp_path):
    assert run("-", text=cite(MOSS), cwd=tmp_path).returncode == 0
    assert run("--verify", "--ignore", "work", "-", text=cite(MOSS), cwd=tmp_path).returncode == 0
    (tmp_path / ".citevet.json").write_text('{"verify": true}')
    assert run("-", text=cite(MOSS), cwd=tmp_path).returncode == 2
    assert registry.requests == []


def test_a_right_citation_takes_one_request(registry, verify):
    result = verify(cite(MOSS))
    assert (result.returncode, result.rules) == (0, [])
    assert result.stderr.endswith(ONE_CONFIRMED)
    assert registry.hosts_asked() == [CROSSREF]


def test_a_difference_names_the_source_and_links_to_its_record(verify):
    text = cite(MOSS, year=2015)
    (finding,) = verify(text).found
    assert (finding["rule"], marked(text, finding)) == ("work-differs", "2015")
    assert "Crossref" in finding["message"]
    assert "https://doi.org/10.1234/moss.72" in finding["message"]


def test_another_works_doi_is_replaced_by_the_one_that_a_search_finds(registry, verify):
    registry.works[CROSSREF].append(FERN)
    (finding,) = verify(cite(MOSS, doi=FERN["doi"])).found
    assert (finding["rule"], finding["fix"]["edits"][0]["text"]) == ("work-other", MOSS["doi"])


def test_only_doi_org_can_say_that_a_doi_does_not_exist(registry, verify):
    registry.works[DATACITE].append({**FERN, "doi": "10.1234/data", "journal": None})
    registry.agencies["10.1234/japan"] = "JaLC"
    registry.aliases["10.1234/old"] = MOSS["doi"]
    dois = {"data": "data", "japan": "japan", "alias": "old", "invented": "none"}
    bare = "".join(f"@misc{{{key}, doi = {{10.1234/{doi}}}}}\n" for key, doi in dois.items())
    result = verify(bare, "-v")
    assert [(f["record"], f["rule"]) for f in result.found] == [("invented", "work-unregistered")]
    assert "refs:2: japan could not be checked; neither Crossref nor DataCite" in result.stderr


def test_an_alias_is_no_fault(registry, verify):
    registry.aliases["10.1234/old"] = MOSS["doi"]
    assert verify(cite(MOSS, doi="10.1234/old")).stderr.endswith(ONE_CONFIRMED)


def test_an_arxiv_number_is_asked_of_datacite(registry, verify):
    registry.works[DATACITE] += [PREPRINT, {**PREPRINT, "doi": "10.48550/arXiv.math/0309136"}]
    assert verify(cite_preprint()).stderr.endswith(ONE_CONFIRMED)
    assert verify(cite_preprint("math.GT/0309136v2")).stderr.endswith(ONE_CONFIRMED)
    assert registry.hosts_asked() == [DATACITE, DATACITE]
    assert verify(cite_preprint("2101.09999")).rules == ["work-unregistered"]


def test_a_published_preprint(registry, verify):
    link = {"relationType": "IsVersionOf", "relatedIdentifierType": "DOI"}
    related = {"relatedIdentifiers": [{**link, "relatedIdentifier": FERN["doi"]}]}
    registry.works[DATACITE].append({**PREPRINT, "datacite": related})
    (finding,) = verify(cite_preprint(), "--select", "work-published").found
    assert FERN["doi"] in finding["message"]


def test_a_pmid_is_asked_of_pubmed(registry, verify):
    notice = '<CommentsCorrections RefType="RetractionIn"><PMID>99</PMID></CommentsCorrections>'
    retracted = f"<CommentsCorrectionsList>{notice}</CommentsCorrectionsList>"
    registry.works[PUBMED] += [{**MOSS, "pmid": "11"}, {**FERN, "pmid": "12", "pubmed": retracted}]
    text = cite(MOSS, "a", doi=None, pmid=11) + cite(FERN, "b", doi=None, pmid=12)
    result = verify(text + "@misc{c, pmid = {13}}")
    assert result.rules == ["work-retracted", "work-unregistered"]
    assert "https://pubmed.ncbi.nlm.nih.gov/99" in result.found[0]["message"]
    assert registry.hosts_asked() == [PUBMED]


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("retraction", "retracted"),
        ("removal", "withdrawn"),
        ("expression_of_concern", "concern"),
        ("correction", None),
    ],
)
def test_crossrefs_notices(registry, verify, kind, said):
    notice = {**RETRACTION, "type": kind}
    registry.works[CROSSREF] = [{**MOSS, "crossref": {"updated-by": [notice]}}]
    messages = [finding["message"] for finding in verify(cite(MOSS)).found]
    assert [said in text and "10.1234/notice.1" in text for text in messages] == [True] * bool(said)


def test_a_work_that_dblp_finds_is_checked_for_retraction_at_crossref(registry, verify):
    registry.works[DBLP].append(MOSS)
    registry.works[CROSSREF] = [{**MOSS, "crossref": {"updated-by": [RETRACTION]}}]
    registry.faults[CROSSREF] = iter([400])
    result = verify(cite(MOSS, doi=None))
    assert (result.rules, result.returncode) == (["work-retracted"], 0)


@pytest.mark.parametrize("hosts", [[CROSSREF], [CROSSREF, DBLP], [CROSSREF, DBLP, OPENALEX]])
def test_a_search_stops_at_the_first_service_that_has_the_work(registry, verify, hosts):
    work = FERN if hosts == [CROSSREF] else {**FERN, "doi": None}
    registry.works[hosts[-1]].append(work)
    assert verify(cite(FERN, doi=None)).stderr.endswith(ONE_CONFIRMED)
    assert registry.hosts_asked() == hosts


def test_dblp_finds_a_changed_title_by_its_people(registry, verify):
    registry.works[DBLP].append({**FERN, "doi": None})
    text = cite(FERN, doi=None, title="Spore rain under birch canopies")
    assert verify(text).rules == ["work-differs"]


def test_openalex_confirms_but_never_accuses(registry, verify):
    registry.works[OPENALEX].append({**FERN, "doi": None, "year": 2025})
    assert verify(cite(FERN, doi=None)).rules == []


def test_absence_counts_only_where_a_registry_has_the_journal_and_year(registry, verify):
    registry.works[CROSSREF] += series(6)
    invented = {**FERN, "doi": None}
    assert verify(cite(invented)).rules == ["work-not-found"]
    for text in [
        cite(invented, journal="Annals of Peat"),
        cite(invented, year=1999),
        cite(invented, kind="book", journal=None, publisher="Bog Letters"),
    ]:
        result = verify(text)
        assert (result.rules, result.returncode) == ([], 0)
        assert "1 could not be checked (see --verbose)" in result.stderr


def test_a_deposits_own_doi_need_not_exist_but_its_references_must(verify):
    cited = '<pub-id pub-id-type="doi">10.1234/none</pub-id>'
    own = '<article-id pub-id-type="doi">10.1234/next.1</article-id>'
    text = (
        f"<article><front><article-meta>{own}</article-meta></front><back><ref-list><ref>"
        f"<element-citation>{cited}</element-citation></ref></ref-list></back></article>"
    )
    assert [marked(text, finding) for finding in verify(text).found] == ["10.1234/none"]


def test_300_dois_take_few_requests_even_in_300_files(registry, tmp_path):
    registry.works[CROSSREF] = series(300)
    (tmp_path / "papers").mkdir()
    for number, work in enumerate(series(300)):
        (tmp_path / "papers" / f"{number}.bib").write_text(cite(work))
    assert "300 confirmed" in run("--verify", "papers", cwd=tmp_path).stderr
    assert len(registry.requests) == 6


def test_long_dois_make_shorter_lists(registry, verify):
    works = [{**work, "doi": work["doi"] + "(x)" * 40} for work in series(60)]
    registry.works[CROSSREF] = works
    text = "".join(cite(work, f"r{number}") for number, work in enumerate(works))
    assert "60 confirmed" in verify(text).stderr
    assert set(registry.hosts_asked()) == {CROSSREF} and len(registry.requests) < 10


def mixed_bibliography(registry):
    registry.works[CROSSREF] += [FERN, *series(6)]
    registry.works[DBLP].append({**FERN, "doi": None, "title": "Liverwort counts from the air"})
    return (
        cite(MOSS, "a", doi="10.1234/none", year=2015)
        + cite(FERN, "b", doi=None, title="Spore rain under birch canopies")
        + cite(FERN, "c", doi=None, title="Liverwort counts from the air", year=2016)
        + cite(FERN, "d", doi=None, title="Quantum peat", author="Nobody, Ann", pages="90--99")
    )


def test_a_second_run_asks_nothing(registry, verify):
    text = mixed_bibliography(registry)
    first = verify(text)
    registry.requests.clear()
    assert verify(text).stdout == first.stdout and len(first.rules) >= 4
    assert registry.requests == []


def test_the_rounds_of_fixing_ask_nothing(registry, verify, tmp_path):
    text = mixed_bibliography(registry)
    verify(text)
    registry.requests.clear()
    assert verify(text, "--fix", "--unsafe", "--select", "work").rules == ["work-not-found"]
    assert FERN["doi"] in (tmp_path / "refs").read_text()
    assert registry.requests == []


def cache_file(tmp_path):
    (path,) = (tmp_path / "cache" / "citevet").iterdir()
    return path


def change_cache(tmp_path, statement):
    with sqlite3.connect(cache_file(tmp_path)) as cache:
        cache.execute(statement)
    cache.close()


def test_absences_expire_first_and_then_what_tells_of_retractions(registry, verify, tmp_path):
    registry.works[DATACITE].append(PREPRINT)
    text = cite(MOSS, "a") + cite_preprint() + "@misc{c, pmid = {13}}"
    verify(text)
    for days, hosts in [(0.9, []), (0.2, [PUBMED]), (2, [CROSSREF, PUBMED])]:
        change_cache(tmp_path, f"UPDATE answers SET expires = expires - {days * 86400}")
        registry.requests.clear()
        verify(text)
        assert registry.hosts_asked() == hosts


@pytest.mark.parametrize("damage", ["text", "cut", "pages", "value", "table"])
def test_a_damaged_cache_is_rebuilt(registry, verify, tmp_path, damage):
    verify(cite(MOSS))
    path = cache_file(tmp_path)
    data = path.read_bytes()
    if damage == "table":
        change_cache(tmp_path, "ALTER TABLE answers RENAME COLUMN answer TO other")
    else:
        path.write_bytes({
            "text": b"not a database\n" * 100,
            "cut": data[:5000],
            "pages": data[:4096] + b"\xff" * (len(data) - 4096),
            "value": data.replace(b"old walls", b"new walls"),
        }[damage])
    for _ in range(2):
        assert verify(cite(MOSS)).stderr.endswith(ONE_CONFIRMED)
        assert len(registry.requests) == 2


def test_it_works_with_no_place_for_a_cache(registry, verify, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert verify(cite(MOSS, year=2015), "--fix", "--unsafe").stderr.endswith(ONE_CONFIRMED)
    assert len(registry.requests) == 1


def test_runs_at_once_share_the_cache(registry, tmp_path):
    registry.works[CROSSREF] = works = series(400)
    texts = ["".join(cite(w, f"r{n}") for n, w in enumerate(works[i::4])) for i in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for requests in (8, 8):
            results = pool.map(lambda text: run("--verify", "-", text=text), texts)
            assert all("100 confirmed" in result.stderr for result in list(results))
            assert len(registry.requests) == requests
    with sqlite3.connect(cache_file(tmp_path)) as cache:
        assert cache.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("fault", [429, 500, 504, "hang_up", "half", "web_page"])
def test_a_passing_fault_is_tried_again(registry, verify, fault):
    registry.faults[CROSSREF] = iter([fault, fault])
    result = verify(cite(MOSS))
    assert result.returncode == 0 and result.stderr.endswith(ONE_CONFIRMED)
    assert registry.hosts_asked() == [CROSSREF] * 3


def gaps(registry):
    times = [request.time for request in registry.requests]
    return [later - earlier for earlier, later in zip(times, times[1:])]


def test_it_waits_as_long_as_it_is_told_or_else_ever_longer(registry, verify):
    registry.faults[CROSSREF] = iter([(503, {}), (503, {}), (429, {"retry-after": 3})])
    assert verify(cite(MOSS)).returncode == 0
    assert [gap >= least for gap, least in zip(gaps(registry), (0.5, 1, 3))] == [True] * 3


@pytest.mark.parametrize(("limit", "least"), [(None, 1), ("2", 0.5)])
def test_it_keeps_to_the_rate_limit(registry, verify, limit, least):
    registry.rate_limit = limit
    registry.works[CROSSREF] = series(101)
    verify("".join(cite(work, f"r{number}") for number, work in enumerate(series(101))))
    assert len(gaps(registry)) == 2 and sum(gaps(registry)) > 1.5 * least


LASTING_FAULTS = [
    (429, "status 429", 4),
    ((429, {"retry-after": 40000}), "status 429", 1),
    (403, "status 403", 1),
    (404, "status 404", 1),
    ((302, {"location": "/dblp.org/elsewhere"}), "status 302", 1),
    ("hang_up", "cut short", 4),
    ("half", "cut short", 4),
    ("web_page", "web page", 4),
    ("other_json", "expected form", 4),
    ("flood", "larger than 32 MiB", 1),
    ("silence", "in time", 2),
]


@pytest.mark.parametrize(("fault", "reason", "tries"), LASTING_FAULTS, ids=str)
@pytest.mark.parametrize(("host", "name"), [(DOI_ORG, "doi.org"), (PUBMED, "PubMed")])
def test_a_failure_is_no_finding_and_ends_with_status_2(
    registry, verify, host, name, fault, reason, tries
):
    registry.faults[host] = repeat(fault)
    unknown = "@misc{b, doi = {10.1234/none}}" if host == DOI_ORG else "@misc{b, pmid = {13}}"
    text = cite(MOSS, year=2015) + unknown
    env = {"CITEVET_REGISTRY_TIMEOUT": "2"} if fault == "silence" else {}
    result = verify(text, "-v", env=env)
    assert (result.returncode, result.rules) == (2, ["work-differs"])
    assert f"citevet: {name}: a look-up failed" in result.stderr and reason in result.stderr
    assert f"b could not be checked; {name} did not answer" in result.stderr
    assert registry.hosts_asked() == [CROSSREF] + [host] * tries
    registry.faults.clear()
    assert verify(text).rules == ["work-differs", "work-unregistered"]


@pytest.mark.parametrize("fault", [500, "half", "web_page", "other_json"])
@pytest.mark.parametrize("host", [CROSSREF, DBLP, OPENALEX])
def test_a_failed_search_proves_no_absence(registry, verify, host, fault):
    registry.works[CROSSREF] += series(6)
    registry.faults[host] = repeat(fault)
    result = verify(cite(FERN, doi=None))
    assert (result.returncode, result.rules) == (2, [])


def test_a_failure_that_another_service_makes_up_for_is_none(registry, verify):
    registry.works[OPENALEX].append({**FERN, "doi": None})
    registry.faults[DBLP] = repeat("web_page")
    result = verify(cite(FERN, doi=None))
    assert result.returncode == 0 and result.stderr.endswith(ONE_CONFIRMED)


def test_a_service_that_is_down_is_left_alone(registry, verify):
    registry.works[CROSSREF] = series(200)
    registry.faults[CROSSREF] = repeat(503)
    text = "".join(cite(work, f"r{number}") for number, work in enumerate(series(200)))
    result = verify(text + "@misc{b, doi = {10.1234/none}}", "--fix")
    assert (result.returncode, result.rules) == (2, ["work-unregistered"])
    assert registry.hosts_asked().count(CROSSREF) == 4


def test_no_baseline_is_written_after_a_failure(registry, verify, tmp_path):
    registry.faults[CROSSREF] = repeat(503)
    assert verify(cite(MOSS), "--write-baseline", "accepted.json").returncode == 2
    assert not (tmp_path / "accepted.json").exists()


@pytest.mark.parametrize(
    "suffix", ["(SICI)1(19)<4::AID>3.0.CO;2-#", "a,b", "a&rows=1", "x/../../y", "a+b?c", "é"]
)
def test_a_doi_arrives_as_it_is(registry, verify, suffix):
    work = {**MOSS, "doi": f"10.1234/{suffix}"}
    registry.works[CROSSREF] = [work]
    assert verify(json.dumps(as_crossref(work))).stderr.endswith(ONE_CONFIRMED)
    (request,) = registry.requests
    assert "/." not in request.target


def test_only_identifiers_titles_and_names_are_sent(registry, verify):
    private = {name: "secret" for name in ("note", "abstract", "keywords", "file")}
    title = r"R\&D of {\"U}ber-moss: 5\% | a, b?"
    url = f"{registry.base}/dblp.org/secret"
    verify(cite(FERN, "secret", doi=None, title=title, url=url, **private))
    assert set(registry.hosts_asked()) == {CROSSREF, DBLP, OPENALEX}
    assert not any("secret" in f"{sent.target}{sent.headers}" for sent in registry.requests)
    assert registry.requests[2].query["filter"] == "title.search:r d of uber moss 5 a b"


def test_the_contact_address_is_sent_only_if_set(registry, verify):
    verify("@misc{a, pmid = {1}}")
    verify("@misc{a, pmid = {2}}", env={"CITEVET_MAILTO": "ilse+x@example.org"})
    anonymous, named = registry.requests
    assert "@" not in f"{anonymous.query}{anonymous.headers}"
    assert named.query["email"] == "ilse+x@example.org"
    assert "(mailto:ilse+x@example.org)" in named.headers["user-agent"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CITEVET_MAILTO", "a@example.org\r\nX-Other: 1"),
        ("CITEVET_REGISTRY_MIRROR", "127.0.0.1"),
        ("CITEVET_REGISTRY_TIMEOUT", "soon"),
    ],
)
def test_a_wrong_setting_is_named(registry, verify, name, value):
    result = verify(cite(MOSS), env={name: value})
    assert result.returncode == 2 and name in result.stderr and registry.requests == []


def test_a_mirror_is_asked_directly_and_has_its_own_answers(registry, verify):
    other = registry.base.replace("127.0.0.1", "localhost")
    verify(cite(MOSS), env={"http_proxy": registry.base, "no_proxy": "", "NO_PROXY": ""})
    verify(cite(MOSS), env={"CITEVET_REGISTRY_MIRROR": other})
    assert [request.target[:17] for request in registry.requests] == [f"/{CROSSREF}"] * 2


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
@pytest.mark.parametrize("variable", ["CURL_CA_BUNDLE", "SSL_CERT_FILE", None])
def test_a_server_needs_a_trusted_certificate(verify, tmp_path, variable):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=test"
    address = ["-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*make.split(), *address], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    secure = Registry(tls)
    secure.works[CROSSREF].append(MOSS)
    mirror = secure.base.replace("127.0.0.1", "localhost")  # Mbed TLS matches no address
    env = {"CITEVET_REGISTRY_MIRROR": mirror, "CURL_CA_BUNDLE": "", "SSL_CERT_FILE": ""}
    result = verify(cite(MOSS), env=env | ({variable: "certificate"} if variable else {}))
    secure.stop()
    assert (ONE_CONFIRMED if variable else "certificate") in result.stderr
    assert len(secure.requests) == bool(variable)


def test_a_reply_stays_text_in_messages_and_fixes(registry, verify, tmp_path):
    title = "Moss on old walls of the \x1b[2J south} \\input{x} 5%"
    registry.works[CROSSREF] = [{**MOSS, "title": title}]
    assert verify(cite(MOSS)).rules == ["work-differs"]
    assert "\x1b" not in run("--verify", "refs", cwd=tmp_path).stdout
    result = verify(cite(MOSS), "--fix", "--unsafe")
    fixed = (tmp_path / "refs").read_text()
    assert "syntax-error" not in result.stdout
    assert "\x1b" not in fixed and "\\input" not in fixed and "5%" not in fixed


def test_a_file_spares_the_search_but_not_the_question_of_retraction(registry, verify, tmp_path):
    registry.works[CROSSREF] = [{**MOSS, "crossref": {"updated-by": [RETRACTION]}}]
    (tmp_path / "master.bib").write_text(cite(MOSS))
    assert verify(cite(MOSS, doi=None), "--against", "master.bib").rules == ["work-retracted"]
    assert [request.query["filter"] for request in registry.requests] == ["doi:10.1234/moss.72"]
