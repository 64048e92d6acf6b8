#include "verify/online/search.h"

#include "value/fold.h"
#include "verify/online/identifiers.h"
#include "verify/url.h"
#include "works/containers.h"

enum { LONGEST_TEXT = 300, MOST_NAMES = 3, SHORT_TITLE = 30, FEWEST_THAT_COVER = 5 };

typedef enum { TITLE = 1, NAMES = 2, NAME_IF_SHORT = 4, CONTAINER = 8 } Terms;

typedef struct {
    ServiceId service;
    const char *path; // which the words end
    unsigned terms;
    // Where every hit has all the words, so many hits mean that there may be more. Otherwise 0.
    size_t full_page;
} Search;

#define DBLP_PATH "/search/publ/api?format=json&h=30&q="

// dblp finds only what has every word, so a title with a wrong one is found by its people.
static const Search SEARCHES[] = {
    {SERVICE_CROSSREF,
     "/works?rows=8&select=" CROSSREF_FIELDS "&query.bibliographic=", TITLE | NAMES | CONTAINER, 0},
    {SERVICE_DBLP, DBLP_PATH, TITLE | NAME_IF_SHORT, 30},
    {SERVICE_OPENALEX,
     "/works?per-page=25&select=id,doi,display_name,type,publication_year,authorships,"
     "primary_location,biblio,is_retracted&filter=title.search:",
     TITLE, 25},
    {SERVICE_DBLP, DBLP_PATH, NAMES, 0},
};

// Folded words have none of the signs to which a query language gives a meaning.
static void add_words(Buffer *words, const Work *work, Slice text) {
    Buffer folded = {0};
    fold_text(text, work->is_tex, &folded);
    size_t start = words->size;
    for (Slice rest = buffer_slice(&folded); rest.size > 0;) {
        Slice word = slice_split(&rest, ' ');
        if (word.size > 0 && words->size - start + word.size <= LONGEST_TEXT) {
            buffer_add_string(words, words->size > 0 ? " " : "");
            buffer_add(words, word);
        }
    }
    buffer_free(&folded);
}

// Empty if the work has no such words.
static Slice escaped_words(const Work *work, unsigned terms, Arena *arena) {
    Buffer words = {0};
    if (terms & TITLE) {
        add_words(&words, work, work_text(work, PART_TITLE));
    }
    size_t names = terms & NAMES ? MOST_NAMES : (terms & NAME_IF_SHORT) && words.size < SHORT_TITLE;
    for (size_t i = 0; i < smaller(names, work->people_count); i++) {
        add_words(&words, work, work->people[i].family);
    }
    if (terms & CONTAINER) {
        add_words(&words, work, work_text(work, PART_CONTAINER));
    }
    Buffer escaped = {0};
    url_add_escaped(&escaped, buffer_slice(&words));
    Slice kept = arena_copy(arena, buffer_slice(&escaped));
    buffer_free(&escaped);
    buffer_free(&words);
    return kept;
}

static void keep_hits(Registries *registries, ServiceId service, Slice path, const Entries *hits,
                      Life life) {
    Buffer packed = {0};
    for (size_t i = 0; i < hits->count; i++) {
        entry_pack(&hits->items[i], &packed);
    }
    answer_put(registries, service, path, buffer_slice(&packed), life);
    buffer_free(&packed);
}

// Returns false if the service did not answer.
static bool fetch_hits(Registries *registries, ServiceId service, Slice path, Inquiry *inquiry,
                       Entries *hits) {
    if (answer_get_entries(registries, service, path, inquiry->arena, hits)) {
        return true;
    }
    Reply reply = {0};
    if (web_ask(registries->client, service, REQUEST_LIST, path, &reply)) {
        Life life = LIFE_OF_ABSENCE;
        for (size_t i = 0; i < reply.entries.count; i++) {
            const Entry *hit = &reply.entries.items[i];
            if (entry_may_be(hit, inquiry->cited)) {
                identifiers_learn(registries, service, hit);
            }
            if (entry_is_of(hit, inquiry->cited)) {
                life = service == SERVICE_OPENALEX ? LIFE_OF_STATUS : LIFE_OF_FACT;
            }
        }
        keep_hits(registries, service, path, &reply.entries, life);
    }
    reply_free(&reply);
    return answer_get_entries(registries, service, path, inquiry->arena, hits);
}

static Slice title_question(const Work *work, Arena *arena) {
    return slice_of(arena_format(arena, "title %s", escaped_words(work, TITLE, arena).data));
}

// Hits that had the work are kept under its title, both as cited and as found. So a citation that
// has since been fixed, and would be searched for with other words, needs no new search.
static void keep_under_titles(Registries *registries, ServiceId service, const Inquiry *inquiry,
                              const Entries *hits, const Entry *found) {
    const Work *works[] = {inquiry->cited, found->candidate.work};
    for (size_t i = 0; i < COUNT(works); i++) {
        keep_hits(registries, service, title_question(works[i], inquiry->arena), hits,
                  LIFE_OF_ABSENCE);
    }
}

static void add_hits(Inquiry *inquiry, Entries *hits) {
    for (size_t i = 0; i < hits->count; i++) {
        LIST_PUSH(&inquiry->entries, hits->items[i]);
    }
    LIST_FREE(hits);
}

static bool recall_by_title(Registries *registries, Inquiry *inquiry) {
    Slice question = title_question(inquiry->cited, inquiry->arena);
    bool is_found = false;
    for (ServiceId service = 0; service < SERVICE_COUNT && !is_found; service++) {
        Entries hits = {0};
        answer_get_entries(registries, service, question, inquiry->arena, &hits);
        is_found = entry_that(&hits, entry_is_of, inquiry->cited) != NULL;
        hits.count = is_found ? hits.count : 0;
        add_hits(inquiry, &hits);
    }
    return is_found;
}

typedef enum { SEARCH_FOUND, SEARCH_MISSED, SEARCH_FAILED } SearchResult;

static SearchResult try_search(Registries *registries, const Search *search, Inquiry *inquiry) {
    Slice words = escaped_words(inquiry->cited, search->terms, inquiry->arena);
    if (words.size == 0) {
        return SEARCH_MISSED;
    }
    Slice path = slice_of(arena_format(inquiry->arena, "%s%s", search->path, words.data));
    Entries hits = {0};
    bool is_answered = fetch_hits(registries, search->service, path, inquiry, &hits);
    const Entry *found = entry_that(&hits, entry_is_of, inquiry->cited);
    SearchResult result = found ? SEARCH_FOUND : is_answered ? SEARCH_MISSED : SEARCH_FAILED;
    const Entry *nearest = found ? found : entry_that(&hits, entry_may_be, inquiry->cited);
    if (nearest) {
        keep_under_titles(registries, search->service, inquiry, &hits, nearest);
    }
    inquiry->is_incomplete |= !found && search->full_page > 0 && hits.count >= search->full_page;
    add_hits(inquiry, &hits);
    return result;
}

// A registry that has several works from the cited container and year is taken to have them all.
static void ask_for_coverage(Registries *registries, ServiceId service, Inquiry *inquiry) {
    const Work *cited = inquiry->cited;
    const char *words = escaped_words(cited, CONTAINER, inquiry->arena).data;
    const char *path =
        service == SERVICE_DBLP
            ? arena_format(inquiry->arena, DBLP_PATH "%s%%20%d", words, cited->year)
            : arena_format(inquiry->arena,
                           "/works?rows=30&select=DOI,type,container-title,issued"
                           "&filter=from-pub-date:%d,until-pub-date:%d&query.container-title=%s",
                           cited->year, cited->year, words);
    Entries hits = {0};
    if (!fetch_hits(registries, service, slice_of(path), inquiry, &hits)) {
        answer_missed(registries, service, inquiry);
    }
    size_t count = 0;
    for (size_t i = 0; i < hits.count; i++) {
        const Work *hit = hits.items[i].candidate.work;
        count += hit->year == cited->year &&
                 work_is_in(cited, work_text(hit, PART_CONTAINER), hit->is_tex);
    }
    inquiry->covered_by = count >= FEWEST_THAT_COVER ? SERVICES[service].name : NULL;
    LIST_FREE(&hits);
}

static void find_coverage(Registries *registries, Inquiry *inquiry) {
    static const ServiceId THOROUGH[] = {SERVICE_CROSSREF, SERVICE_DBLP};
    // The current year is not yet whole anywhere.
    bool is_past = inquiry->cited->year < settings_default().year;
    for (size_t i = 0; i < COUNT(THOROUGH); i++) {
        if (is_past && !inquiry->covered_by && inquiry_expects_record(inquiry)) {
            ask_for_coverage(registries, THOROUGH[i], inquiry);
        }
    }
}

// A title alone, as a web page has, is too little to know a work by.
static bool is_worth_a_search(const Inquiry *inquiry) {
    const Work *cited = inquiry->cited;
    return escaped_words(cited, TITLE, inquiry->arena).size > 0 &&
           (cited->people_count > 0 || work_has(cited, PART_CONTAINER));
}

void search_registries(Registries *registries, Inquiry *inquiry) {
    if (!is_worth_a_search(inquiry) || recall_by_title(registries, inquiry)) {
        return;
    }
    SearchResult results[COUNT(SEARCHES)];
    bool is_found = false;
    for (size_t i = 0; i < COUNT(SEARCHES) && !is_found; i++) {
        results[i] = try_search(registries, &SEARCHES[i], inquiry);
        is_found = results[i] == SEARCH_FOUND;
    }
    // A failure matters only if no other service had the work.
    for (size_t i = 0; i < COUNT(SEARCHES) && !is_found; i++) {
        if (results[i] == SEARCH_FAILED) {
            answer_missed(registries, SEARCHES[i].service, inquiry);
        }
    }
    if (!is_found) {
        find_coverage(registries, inquiry);
    }
    cache_save(registries->cache);
}
