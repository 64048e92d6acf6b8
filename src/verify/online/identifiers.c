#include "verify/online/identifiers.h"

#include "os/clock.h"
#include "value/doi.h"
#include "verify/url.h"

enum { LONGEST_DOI = 500, LONGEST_PMID = 9, LONGEST_PATH = 4000 };

#define ARXIV_PREFIX "10.48550/arxiv."

// A request for many identifiers, which commas join.
typedef struct {
    ServiceId service;
    const char *path;
    const char *before_each;
    size_t most;
    Life life; // of what is found
} ListRequest;

static const ListRequest CROSSREF = {
    SERVICE_CROSSREF, "/works?rows=100&select=" CROSSREF_FIELDS "&filter=", "doi:", 50,
    LIFE_OF_STATUS};
static const ListRequest AGENCIES = {SERVICE_DOI_ORG, "/ra/", "", 100, LIFE_OF_FACT};
static const ListRequest DATACITE = {SERVICE_DATACITE, "/dois?page%5Bsize%5D=100&ids=", "", 50,
                                     LIFE_OF_FACT};
static const ListRequest PUBMED = {
    SERVICE_PUBMED, "/entrez/eutils/efetch.fcgi?db=pubmed&retmode=xml&tool=citevet&id=", "", 100,
    LIFE_OF_STATUS};

// These three are empty if the work has no such identifier that is fit to be sent.
static Slice doi_of(const Work *work, Arena *arena) {
    Buffer doi = {0};
    bool is_fit = work_has(work, PART_DOI) && doi_comparable(work_text(work, PART_DOI), &doi) &&
                  doi_prefix_size(buffer_slice(&doi)) > 0 && doi.size <= LONGEST_DOI;
    Slice kept = arena_copy(arena, is_fit ? buffer_slice(&doi) : SLICE(""));
    buffer_free(&doi);
    return kept;
}

// The DOI of math.GT/0309136 has no subject class.
static Slice arxiv_doi_of(const Work *work, Arena *arena) {
    Slice number = work_text(work, PART_ARXIV);
    if (number.size == 0 || number.size > LONGEST_DOI) {
        return SLICE("");
    }
    Slice archive = is_digit(number.data[0]) ? SLICE("") : slice_split(&number, '/');
    archive = slice_split(&archive, '.');
    char *doi = arena_format(arena, ARXIV_PREFIX "%.*s%s%.*s", SLICE_PRINTF(archive),
                             archive.size > 0 ? "/" : "", SLICE_PRINTF(number));
    for (char *at = doi; *at; at++) {
        *at = to_lower(*at);
    }
    return slice_of(doi);
}

static Slice pmid_of(const Work *work) {
    Slice pmid = slice_trim(work_text(work, PART_PMID));
    bool is_fit = slice_all(pmid, is_digit) && pmid.size <= LONGEST_PMID && pmid.data[0] != '0';
    return is_fit ? pmid : SLICE("");
}

static bool is_new(Wanted *wanted, Slice identifier) {
    if (identifier.size == 0 || table_get(&wanted->seen, identifier)) {
        return false;
    }
    table_slot(&wanted->seen, identifier)->value = wanted;
    return true;
}

void wanted_add(Wanted *wanted, const Work *work) {
    Slice dois[] = {doi_of(work, &wanted->arena), arxiv_doi_of(work, &wanted->arena)};
    for (size_t i = 0; i < COUNT(dois); i++) {
        if (is_new(wanted, dois[i])) {
            LIST_PUSH(&wanted->dois, dois[i]);
        }
    }
    Slice pmid = arena_copy(&wanted->arena, pmid_of(work));
    if (is_new(wanted, pmid)) {
        LIST_PUSH(&wanted->pmids, pmid);
    }
}

static void keep_registration(Registries *registries, Slice doi, const Reply *reply) {
    for (size_t i = 0; i < reply->registrations.count; i++) {
        Registration said = reply->registrations.items[i];
        if (slice_equals_folded(said.doi, doi)) {
            answer_put(registries, SERVICE_DOI_ORG, doi, said.agency,
                       said.agency.size > 0 ? AGENCIES.life : LIFE_OF_ABSENCE);
        }
    }
}

static void keep_entries(Registries *registries, const ListRequest *request, Slice identifier,
                         Reply *reply) {
    Buffer packed = {0};
    for (size_t i = 0; i < reply->entries.count; i++) {
        const Work *work = reply->entries.items[i].candidate.work;
        Slice own = request == &PUBMED ? pmid_of(work) : doi_of(work, &reply->arena);
        if (slice_equals(own, identifier)) {
            entry_pack(&reply->entries.items[i], &packed);
        }
    }
    answer_put(registries, request->service, identifier, buffer_slice(&packed),
               packed.size > 0 ? request->life : LIFE_OF_ABSENCE);
    buffer_free(&packed);
}

// Returns how many of the identifiers it took.
static size_t fetch_some(Registries *registries, const ListRequest *request,
                         const Slice *identifiers, size_t count) {
    Buffer path = {0};
    buffer_add_string(&path, request->path);
    size_t taken = 0;
    for (; taken < smaller(count, request->most) && path.size < LONGEST_PATH; taken++) {
        buffer_format(&path, "%s%s", taken > 0 ? "," : "", request->before_each);
        url_add_escaped(&path, identifiers[taken]);
    }
    Reply reply = {0};
    bool is_answered =
        web_ask(registries->client, request->service, REQUEST_LIST, buffer_slice(&path), &reply);
    for (size_t i = 0; i < taken && is_answered; i++) {
        if (request == &AGENCIES) {
            keep_registration(registries, identifiers[i], &reply);
        } else {
            keep_entries(registries, request, identifiers[i], &reply);
        }
    }
    cache_save(registries->cache);
    reply_free(&reply);
    buffer_free(&path);
    return taken;
}

// Crossref's lists miss a DOI that is an alias or has a comma. For an alias it sends the record of
// another DOI, at times that of a notice, so that one may only confirm.
static void fetch_alone(Registries *registries, Slice doi) {
    Buffer path = {0};
    buffer_add_string(&path, "/works/");
    url_add_escaped(&path, doi);
    Reply reply = {0};
    if (web_ask(registries->client, SERVICE_CROSSREF, REQUEST_SINGLE, buffer_slice(&path),
                &reply)) {
        Buffer packed = {0};
        for (size_t i = 0; i < reply.entries.count; i++) {
            Entry entry = reply.entries.items[i];
            Work work = *entry.candidate.work;
            if (work_has(&work, PART_TITLE) && !slice_equals(doi_of(&work, &reply.arena), doi)) {
                work.parts[PART_DOI].text = doi;
                entry.candidate.only_confirms = true;
            }
            entry.candidate.work = &work;
            entry_pack(&entry, &packed);
        }
        answer_put(registries, SERVICE_CROSSREF,
                   slice_of(arena_format(&reply.arena, "alone %s", doi.data)),
                   buffer_slice(&packed), packed.size > 0 ? LIFE_OF_STATUS : LIFE_OF_ABSENCE);
        cache_save(registries->cache);
        buffer_free(&packed);
    }
    reply_free(&reply);
    buffer_free(&path);
}

// How far the cache's answers lead for one DOI.
typedef struct {
    enum { DOI_FOUND, DOI_ABSENT, DOI_ELSEWHERE, DOI_OPEN } state;
    ServiceId service;          // that has it, or that is to be asked
    const ListRequest *request; // to ask with; NULL to ask Crossref for it alone
    Slice answer;
} Trail;

static Trail trail_at(Registries *registries, const ListRequest *request, Slice doi, Arena *arena) {
    Trail trail = {.service = request ? request->service : SERVICE_CROSSREF, .request = request};
    Slice question = request ? doi : slice_of(arena_format(arena, "alone %s", doi.data));
    bool is_known = answer_get(registries, trail.service, question, arena, &trail.answer);
    trail.state = !is_known ? DOI_OPEN : trail.answer.size > 0 ? DOI_FOUND : DOI_ELSEWHERE;
    return trail;
}

// With `may_skip_first`, it goes on to doi.org although the first list has not been answered.
static Trail follow(Registries *registries, Slice doi, bool may_skip_first, Arena *arena) {
    if (slice_find_byte(doi, ',') != NOT_FOUND) {
        return trail_at(registries, NULL, doi, arena);
    }
    bool is_arxiv = slice_starts(doi, ARXIV_PREFIX);
    Trail first = trail_at(registries, is_arxiv ? &DATACITE : &CROSSREF, doi, arena);
    if (first.state == DOI_FOUND) {
        return first;
    }
    Trail agency = trail_at(registries, &AGENCIES, doi, arena);
    if (agency.state == DOI_FOUND && slice_is(agency.answer, "DataCite")) {
        return trail_at(registries, &DATACITE, doi, arena);
    }
    bool is_crossrefs = agency.state == DOI_FOUND && slice_is(agency.answer, "Crossref");
    bool may_be_listed = agency.state == DOI_OPEN || is_crossrefs;
    if (first.state == DOI_OPEN && may_be_listed && !may_skip_first) {
        return first;
    }
    if (is_crossrefs) {
        return trail_at(registries, NULL, doi, arena);
    }
    if (agency.state != DOI_OPEN) {
        agency.state = agency.state == DOI_FOUND ? DOI_ELSEWHERE : DOI_ABSENT;
    }
    return agency;
}

static void fetch_all(Registries *registries, const ListRequest *request, const Slice *identifiers,
                      size_t count) {
    for (size_t done = 0; done < count;) {
        done += fetch_some(registries, request, identifiers + done, count - done);
    }
}

// Takes the DOIs whose trails end at this request one step further.
static void advance(Registries *registries, Wanted *wanted, const ListRequest *request,
                    bool may_skip_first) {
    LIST(Slice) due = {0};
    Arena scratch = {0};
    for (size_t i = 0; i < wanted->dois.count; i++) {
        Trail trail = follow(registries, wanted->dois.items[i], may_skip_first, &scratch);
        if (trail.state == DOI_OPEN && trail.request == request) {
            LIST_PUSH(&due, wanted->dois.items[i]);
        }
        arena_reset(&scratch);
    }
    if (request) {
        fetch_all(registries, request, due.items, due.count);
    }
    for (size_t i = 0; i < due.count && !request; i++) {
        fetch_alone(registries, due.items[i]);
    }
    arena_free(&scratch);
    LIST_FREE(&due);
}

static void fetch_pmids(Registries *registries, Wanted *wanted) {
    size_t due = 0;
    for (size_t i = 0; i < wanted->pmids.count; i++) {
        Slice answer;
        if (!answer_get(registries, SERVICE_PUBMED, wanted->pmids.items[i], &wanted->arena,
                        &answer)) {
            wanted->pmids.items[due++] = wanted->pmids.items[i];
        }
    }
    fetch_all(registries, &PUBMED, wanted->pmids.items, due);
}

void identifiers_fetch(Registries *registries, Wanted *wanted) {
    advance(registries, wanted, &CROSSREF, false);
    advance(registries, wanted, &DATACITE, false);
    advance(registries, wanted, &AGENCIES, true);
    advance(registries, wanted, &DATACITE, true);
    advance(registries, wanted, NULL, true);
    fetch_pmids(registries, wanted);
    LIST_FREE(&wanted->dois);
    LIST_FREE(&wanted->pmids);
    table_free(&wanted->seen);
    arena_free(&wanted->arena);
    *wanted = (Wanted){0};
}

// arXiv registers a DOI some time after the paper appears.
static bool is_of_this_month(Slice arxiv_number) {
    struct tm now;
    return os_time_in_utc(os_time(), &now) &&
           slice_number(slice_head(arxiv_number, 4)) == now.tm_year % 100 * 100 + now.tm_mon + 1;
}

static void answer_doi(Registries *registries, Slice doi, Part part, bool is_cited,
                       Inquiry *inquiry) {
    Trail trail = follow(registries, doi, true, inquiry->arena);
    bool may_be_late =
        slice_starts(doi, ARXIV_PREFIX) && is_of_this_month(slice_from(doi, strlen(ARXIV_PREFIX)));
    if (trail.state == DOI_FOUND) {
        entries_unpack(trail.answer, SERVICES[trail.service].name, inquiry->arena,
                       &inquiry->entries);
    } else if (trail.state == DOI_OPEN) {
        Trail first = follow(registries, doi, false, inquiry->arena);
        answer_missed(registries, trail.service, inquiry);
        answer_missed(registries, first.service, inquiry);
    } else if (is_cited && (trail.state == DOI_ELSEWHERE || may_be_late)) {
        inquiry->is_incomplete = true;
        inquiry->why_unchecked = "neither Crossref nor DataCite has a record for its identifier";
    } else if (is_cited && !inquiry->is_submission) {
        inquiry->denied_by[part] = SERVICES[SERVICE_DOI_ORG].name;
    }
}

void identifiers_answer(Registries *registries, const Work *work, Inquiry *inquiry) {
    bool is_cited = work == inquiry->cited;
    Slice doi = doi_of(work, inquiry->arena);
    Slice arxiv = arxiv_doi_of(work, inquiry->arena);
    Slice pmid = pmid_of(work);
    // What the citation itself has was added before.
    if (!is_cited) {
        const Work *cited = inquiry->cited;
        doi.size = slice_equals(doi, doi_of(cited, inquiry->arena)) ? 0 : doi.size;
        arxiv.size = slice_equals(arxiv, arxiv_doi_of(cited, inquiry->arena)) ? 0 : arxiv.size;
        pmid.size = slice_equals(pmid, pmid_of(cited)) ? 0 : pmid.size;
    }
    if (doi.size > 0) {
        answer_doi(registries, doi, PART_DOI, is_cited, inquiry);
    }
    if (arxiv.size > 0 && !slice_equals(arxiv, doi)) {
        answer_doi(registries, arxiv, PART_ARXIV, is_cited, inquiry);
    }
    if (pmid.size == 0) {
        return;
    }
    size_t before = inquiry->entries.count;
    if (!answer_get_entries(registries, SERVICE_PUBMED, pmid, inquiry->arena, &inquiry->entries)) {
        answer_missed(registries, SERVICE_PUBMED, inquiry);
    } else if (inquiry->entries.count == before && is_cited && !inquiry->is_submission) {
        inquiry->denied_by[PART_PMID] = SERVICES[SERVICE_PUBMED].name;
    }
}

void identifiers_learn(Registries *registries, ServiceId service, const Entry *entry) {
    Arena arena = {0};
    Slice doi = doi_of(entry->candidate.work, &arena);
    if (service == SERVICE_CROSSREF && doi.size > 0 && !entry->candidate.only_confirms) {
        Buffer packed = {0};
        entry_pack(entry, &packed);
        answer_put(registries, service, doi, buffer_slice(&packed), CROSSREF.life);
        buffer_free(&packed);
    }
    arena_free(&arena);
}
