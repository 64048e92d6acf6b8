"""A stand-in for the public registries, on loopback. It holds invented works, answers in the shapes
that the real services were recorded to use, and fails in their ways when it is told to."""

import gzip
import json
import re
import threading
import time
from collections import defaultdict, namedtuple
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote
from xml.sax.saxutils import escape

CROSSREF, DOI_ORG, DATACITE = "api.crossref.org", "doi.org", "api.datacite.org"
PUBMED, DBLP, OPENALEX = "eutils.ncbi.nlm.nih.gov", "dblp.org", "api.openalex.org"

Request = namedtuple("Request", "host target path query headers time")

MOSS = {
    "doi": "10.1234/moss.72",
    "title": "Moss on old walls of the north",
    "authors": [("Ilse", "Varga"), ("Per", "Holm")],
    "journal": "Bog Letters",
    "year": 2019,
    "volume": "8",
    "pages": "11-19",
}


def cite(work, key="ref", kind="article", **changes):
    """A right citation of a work in BibTeX, but for `changes`. None leaves a field out."""
    fields = {
        "author": " and ".join(f"{family}, {given}" for given, family in work["authors"]),
        **{name: work.get(name) for name in ("title", "journal", "year", "volume", "doi")},
        "pages": work.get("pages") and work["pages"].replace("-", "--"),
        **changes,
    }
    body = "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text is not None)
    return f"@{kind}{{{key},\n{body}}}\n"


def as_crossref(work):
    record = {
        "DOI": work["doi"],
        "type": "journal-article",
        "source": "Crossref",
        "member": "1",
        "title": [work["title"]],
        "author": [{"given": given, "family": family} for given, family in work["authors"]],
        "container-title": work.get("journal") and [work["journal"]],
        "volume": work.get("volume"),
        "page": work.get("pages"),
        "issued": {"date-parts": [[work["year"]]]},
        **work.get("crossref", {}),
    }
    return {name: value for name, value in record.items() if value is not None}


def as_datacite(work):
    attributes = {
        "doi": work["doi"].lower(),
        "creators": [
            {"name": f"{family}, {given}", "givenName": given, "familyName": family}
            for given, family in work["authors"]
        ],
        "titles": [{"title": work["title"]}],
        "publisher": "arXiv",
        "container": {},
        "publicationYear": work["year"],
        "types": {"resourceTypeGeneral": "Preprint"},
        **work.get("datacite", {}),
    }
    return {"id": attributes["doi"], "type": "dois", "attributes": attributes}


def as_pubmed(work):
    authors = "".join(
        f"<Author><LastName>{family}</LastName><ForeName>{given}</ForeName></Author>"
        for given, family in work["authors"]
    )
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="1">{work["pmid"]}</PMID><Article><Journal>'
        f"<JournalIssue><Volume>{work['volume']}</Volume><PubDate><Year>{work['year']}</Year>"
        f"</PubDate></JournalIssue><Title>{work['journal']}</Title></Journal>"
        f"<ArticleTitle>{escape(work['title'])}.</ArticleTitle>"
        f"<Pagination><MedlinePgn>{work['pages']}</MedlinePgn></Pagination>"
        f"<AuthorList>{authors}</AuthorList></Article>{work.get('pubmed', '')}"
        "</MedlineCitation></PubmedArticle>"
    )


def as_dblp(work):
    authors = [{"@pid": "1", "text": f"{given} {family} 0002"} for given, family in work["authors"]]
    info = {
        "authors": {"author": authors[0] if len(authors) == 1 else authors},
        "title": escape(work["title"]) + ".",
        "venue": work["journal"],
        "volume": work.get("volume"),
        "pages": work.get("pages"),
        "year": str(work["year"]),
        "type": "Journal Articles",
        "key": f"journals/bog/{work['authors'][0][1]}{work['year'] % 100}",
        "doi": work.get("doi") and work["doi"].upper(),
    }
    return {"@score": "5", "info": {name: value for name, value in info.items() if value}}


def as_openalex(work):
    return {
        "id": "https://openalex.org/W1",
        "doi": work.get("doi") and f"https://doi.org/{work['doi']}",
        "display_name": work["title"],
        "type": "article",
        "publication_year": work["year"],
        "authorships": [{"author": {"display_name": " ".join(name)}} for name in work["authors"]],
        "primary_location": {"source": {"display_name": work["journal"]}},
        "biblio": {"volume": work.get("volume"), "issue": None, "first_page": None},
        "is_retracted": work.get("is_retracted", False),
    }


def words(*texts):
    return set(re.findall(r"\w+", " ".join(map(str, texts)).lower()))


def words_of(work):
    return words(work["title"], work["authors"], work.get("journal"), work["year"])


def crossref_message(kind, message):
    reply = {"status": "ok", "message-type": kind, "message-version": "1.0.0", "message": message}
    return json.dumps(reply).replace("/", "\\/")


class Registry(ThreadingHTTPServer):
    """`works[host]` is what a service has. `faults[host]` yields what goes wrong with each next
    request: a status, a status with headers, a body, or the name of a method of the Handler."""

    daemon_threads = True

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.works = defaultdict(list)
        self.aliases = {}
        self.agencies = {}  # of DOIs whose records are at no service here
        self.faults = {}
        self.rate_limit = "100, 100"
        self.requests = []
        self.released = threading.Event()
        self.base = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client may hang up at any time."""

    def hosts_asked(self):
        return [request.host for request in self.requests]

    def with_doi(self, host, dois):
        dois = {doi.lower() for doi in dois}
        return [work for work in self.works[host] if work["doi"].lower() in dois]

    def crossref(self, path, query):
        if path != "/works":
            doi = path.removeprefix("/works/")
            found = self.with_doi(CROSSREF, [self.aliases.get(doi, doi)])
            return crossref_message("work", as_crossref(found[0])) if found else 404
        filters = [item.partition(":") for item in query.get("filter", "").split(",") if item]
        if any(name not in ("doi", "from-pub-date", "until-pub-date") for name, _, _ in filters):
            return 400
        if text := query.get("query.bibliographic"):
            found = sorted(self.works[CROSSREF], key=lambda w: -len(words_of(w) & words(text)))
        elif "query.container-title" in query:
            found = [work for work in self.works[CROSSREF] if str(work["year"]) == filters[0][2]]
        else:
            found = self.with_doi(CROSSREF, [value for _, _, value in filters])
        items = [
            {name: value for name, value in record.items() if name in query["select"].split(",")}
            for record in map(as_crossref, found[:int(query.get("rows", 20))])
        ]
        page = {"facets": {}, "total-results": len(found), "items": items, "items-per-page": 20}
        return crossref_message("work-list", page)

    def agency(self, doi):
        if self.with_doi(CROSSREF, [self.aliases.get(doi, doi)]):
            return "Crossref"
        return "DataCite" if self.with_doi(DATACITE, [doi]) else self.agencies.get(doi)

    def doi_org(self, path, query):
        agencies = {doi: self.agency(doi) for doi in path.removeprefix("/ra/").split(",")}
        return json.dumps([
            {"DOI": doi, "RA": agency} if agency else {"DOI": doi, "status": "DOI does not exist"}
            for doi, agency in agencies.items()
        ])

    def datacite(self, path, query):
        found = self.with_doi(DATACITE, query["ids"].split(","))[:int(query.get("page[size]", 25))]
        return json.dumps({"data": list(map(as_datacite, found)), "meta": {"total": len(found)}})

    def pubmed(self, path, query):
        found = [work for work in self.works[PUBMED] if work["pmid"] in query["id"].split(",")]
        return (
            '<?xml version="1.0" ?>\n<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "pubmed.dtd">'
            f"\n<PubmedArticleSet>\n{''.join(map(as_pubmed, found))}\n</PubmedArticleSet>"
        )

    def dblp(self, path, query):
        found = [as_dblp(work) for work in self.works[DBLP] if words(query["q"]) <= words_of(work)]
        hits = {"@total": str(len(found)), **({"hit": found[:int(query["h"])]} if found else {})}
        return json.dumps({"result": {"status": {"@code": "200", "text": "OK"}, "hits": hits}})

    def openalex(self, path, query):
        title = words(query["filter"].removeprefix("title.search:"))
        found = [as_openalex(w) for w in self.works[OPENALEX] if title <= words(w["title"])]
        return json.dumps({"meta": {"count": len(found)}, "results": found, "group_by": []})

    def answer(self, request):
        service = {
            CROSSREF: self.crossref,
            DOI_ORG: self.doi_org,
            DATACITE: self.datacite,
            PUBMED: self.pubmed,
            DBLP: self.dblp,
            OPENALEX: self.openalex,
        }[request.host]
        return 414 if len(request.target) > 5700 else service(request.path, request.query)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def send(self, status, body, headers=None):
        body = body.encode() if isinstance(body, str) else body
        limits = {"x-rate-limit-limit": self.server.rate_limit, "x-rate-limit-interval": "1s"}
        self.send_response(status)
        for name, value in {"content-length": len(body), **limits, **(headers or {})}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        _, host, rest = self.path.split("/", 2)
        path, _, query = rest.partition("?")
        query = {name: values[0] for name, values in parse_qs(query).items()}
        request = Request(host, self.path, unquote("/" + path), query, self.headers, time.time())
        self.server.requests.append(request)
        answer = self.server.answer(request)
        fault = next(self.server.faults.get(host, iter(())), None)
        if isinstance(fault, str):
            getattr(self, fault)(answer)
        elif isinstance(fault, bytes):
            self.send(200, fault)
        elif isinstance(fault, tuple):
            self.send(fault[0], "", fault[1])
        elif fault or isinstance(answer, int):
            self.send(fault or answer, "Resource not found.", {"retry-after": 0})
        else:
            self.send(200, gzip.compress(answer.encode()), {"content-encoding": "gzip"})

    def silence(self, answer):
        self.server.released.wait()
        self.send(200, answer)

    def hang_up(self, answer):
        self.send(200, answer[:-10], {"content-length": len(answer), "retry-after": 0})
        self.close_connection = True

    def half(self, answer):
        self.send(200, answer[:-10], {"retry-after": 0})

    def web_page(self, answer):
        self.send(200, "<!DOCTYPE html><html><h1>Are you a bot?</h1></html>", {"retry-after": 0})

    def other_json(self, answer):
        self.send(200, '{"message": "Service unavailable"}', {"retry-after": 0})

    def flood(self, answer):
        self.send(200, gzip.compress(b" " * (40 << 20), 1), {"content-encoding": "gzip"})
