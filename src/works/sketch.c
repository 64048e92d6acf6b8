#include "works/sketch.h"

#include "base/hash.h"
#include "base/scan.h"
#include "value/doi.h"
#include "value/fold.h"
#include "value/mark.h"
#include "value/pages.h"
#include "works/british.h"
#include "works/containers.h"
#include "works/titles.h"
#include "works/values.h"

enum { SHORTEST_TELLING_TITLE = 13 }; // in letters: one more than "Introduction"

static uint64_t nonzero(uint64_t hash) {
    return hash ? hash : 1;
}

// In the scratch buffer, unless there is nothing to fold.
static ALWAYS_INLINE Slice folded(const Work *work, Part part, Buffer *scratch) {
    Slice text = work_text(work, part);
    if (text.size == 0 || slice_all(text, is_digit)) {
        return text;
    }
    scratch->size = 0;
    fold_text(text, work->is_tex, scratch);
    return buffer_slice(scratch);
}

// Without spaces, since "multi-objective" is also "multiobjective".
static uint64_t mark_title(const Work *work, Buffer *scratch, Sketch *sketch) {
    Slice title = work_text(work, PART_TITLE);
    // In a catalogue, brackets hold the medium, or a title that the cataloguer made up.
    bool has_note = slice_last(title) == ']' || slice_at(title, title.size - 2) == ']';
    if (has_note && work->kind == KIND_ARTICLE) {
        title = title_without_notes(title);
    }
    scratch->size = 0;
    fold_letters(title, work->is_tex, scratch);
    fold_letters(work_text(work, PART_SUBTITLE), work->is_tex, scratch);
    sketch->is_vague = scratch->size < SHORTEST_TELLING_TITLE;
    if (scratch->size == 0) {
        return 0;
    }
    unify_spelling(scratch);
    size_t pluses = scan_count(title.data, slice_end(title), '+'); // C is not C++
    uint64_t hash = nonzero(hash_mix(hash_slice(buffer_slice(scratch)), pluses));
    sketch->marks[ASPECT_TITLE] = (uint16_t)(hash | 1);
    return hash;
}

// The last word stays the same however "van der" and a second surname were divided up.
static uint16_t author_mark(const Work *work, Buffer *scratch) {
    Slice name = work_text(work, PART_FIRST_FAMILY_NAME);
    if (slice_all(name, is_letter)) {
        return mark_of(name);
    }
    Slice words = folded(work, PART_FIRST_FAMILY_NAME, scratch);
    size_t start = words.size;
    while (start > 0 && words.data[start - 1] != ' ') {
        start--;
    }
    return mark_of(slice_from(words, start));
}

static KnownContainer know_container(const Work *work, uint64_t hash, Buffer *scratch) {
    Slice words = folded(work, PART_CONTAINER, scratch);
    bool is_server = words.size > 0 && container_is_preprint_server(words);
    return (KnownContainer){hash, words.size > 0 && !is_server ? container_mark(words) : 0,
                            .has_words = words.size > 0, .is_preprint_server = is_server};
}

static void mark_container(const Work *work, KnownContainers *known, Buffer *scratch,
                           Sketch *sketch) {
    uint64_t hash = nonzero(hash_mix(hash_slice(work_text(work, PART_CONTAINER)), work->is_tex));
    KnownContainer *container =
        known ? &known->slots[hash % COUNT(known->slots)] : &(KnownContainer){0};
    if (container->hash != hash) {
        *container = know_container(work, hash, scratch);
    }
    // A crossref into a file that is not being read still tells two meetings apart.
    sketch->marks[ASPECT_CONTAINER] =
        container->has_words ? container->mark : mark_of(work_text(work, PART_PARENT_KEY));
    if (container->is_preprint_server) {
        sketch->kind = KIND_PREPRINT;
    }
}

static void mark_pages(const Work *work, Sketch *sketch) {
    Slice first = work_text(work, PART_FIRST_PAGE);
    if (first.size > 0) {
        PageExtent extent = pages_extent(first, work_text(work, PART_LAST_PAGE));
        sketch->marks[ASPECT_LAST_PAGE] = extent.count > 2 ? (uint16_t)extent.last : 0;
    } else {
        first = slice_trim(work_text(work, PART_ARTICLE_NUMBER));
    }
    sketch->marks[ASPECT_FIRST_PAGE] = mark_of(first);
    sketch->is_on_page_one = slice_is(first, "1");
}

// Software often has its version in a note: "R package version 2.0".
static uint16_t version_mark(const Work *work) {
    Slice note = work_text(work, PART_NOTE);
    Slice rest = slice_from(note, slice_find_folded(note, "version "));
    return is_digit(slice_at(rest, strlen("version "))) ? dotted_number_mark(rest) : 0;
}

static uint16_t remark_mark(const Work *work, Kind kind, Buffer *scratch) {
    if (work_has(work, PART_EPRINT)) {
        return dotted_number_mark(work_text(work, PART_EPRINT));
    }
    if (work_has(work, PART_TRANSLATORS)) {
        return mark_of(folded(work, PART_TRANSLATORS, scratch));
    }
    bool is_loose = work->is_tex && (kind == KIND_OTHER || kind == KIND_PREPRINT);
    return is_loose ? mark_of(folded(work, PART_NOTE, scratch)) : 0;
}

static uint8_t language_mark(const Work *work, Buffer *scratch) {
    Slice start = slice_head(folded(work, PART_LANGUAGE, scratch), 2);
    return start.size > 0 ? (uint8_t)(mark_of(start) % UINT8_MAX + 1) : 0;
}

// What tells apart books, reports and software, which stand in no container.
static void mark_whole(const Work *work, Buffer *scratch, uint16_t *marks) {
    // "Springer" is also "Springer-Verlag".
    Slice publisher = folded(work, PART_PUBLISHER, scratch);
    slice_skip(&publisher, "the ");
    marks[ASPECT_PUBLISHER] = mark_of(slice_split(&publisher, ' '));
    marks[ASPECT_EDITION] = marks[ASPECT_EDITION] ? marks[ASPECT_EDITION] : version_mark(work);
    marks[ASPECT_URL] = mark_of(work_text(work, PART_URL));
    marks[ASPECT_ISBN] = isbn_mark(work_text(work, PART_ISBN));
}

// Web of Science writes "3, SI" for a special issue.
static Slice without_special_issue(Slice issue) {
    size_t at = issue.size > 3 ? slice_find(issue, " s") : NOT_FOUND;
    Slice rest = slice_from(issue, at);
    return slice_is(rest, " si") || slice_starts(rest, " spec") ? slice_head(issue, at) : issue;
}

static uint64_t doi_hash(const Work *work, Buffer *scratch) {
    scratch->size = 0;
    return work_has(work, PART_DOI) && doi_comparable(work_text(work, PART_DOI), scratch)
               ? nonzero(hash_slice(buffer_slice(scratch)))
               : 0;
}

SketchHashes sketch_work(const Work *work, KnownContainers *known, Buffer *scratch,
                         Sketch *sketch) {
    SketchHashes hashes = {.doi = doi_hash(work, scratch)};
    *sketch = (Sketch){.doi = hashes.doi ? (uint32_t)hashes.doi | 1 : 0, .kind = work->kind & 15};
    if (work->record && work->record->damaged) {
        return hashes;
    }
    uint16_t *marks = sketch->marks;
    hashes.title = mark_title(work, scratch, sketch);
    marks[ASPECT_FIRST_AUTHOR] = author_mark(work, scratch);
    sketch->is_vague |= !marks[ASPECT_FIRST_AUTHOR];
    marks[ASPECT_YEAR] = (uint16_t)work->year;
    marks[ASPECT_MONTH] = (uint16_t)work->month;
    marks[ASPECT_DAY] = (uint16_t)work->day;
    marks[ASPECT_VOLUME] = number_mark(folded(work, PART_VOLUME, scratch));
    marks[ASPECT_EDITION] = edition_mark(folded(work, PART_EDITION, scratch));
    Slice issue = folded(work, PART_ISSUE, scratch);
    marks[ASPECT_ISSUE] = number_mark(without_special_issue(issue));
    sketch->is_in_supplement = issue.size > 3 && slice_find(issue, "sup") != NOT_FOUND;
    mark_container(work, known, scratch, sketch);
    sketch->is_preprint = sketch->kind == KIND_PREPRINT ||
                          (work_has(work, PART_EPRINT) && !marks[ASPECT_CONTAINER] &&
                           (sketch->kind == KIND_OTHER || sketch->kind == KIND_ARTICLE));
    mark_pages(work, sketch);
    marks[ASPECT_REMARK] = remark_mark(work, sketch->kind, scratch);
    sketch->language = language_mark(work, scratch);
    if (!is_contribution(sketch->kind)) {
        mark_whole(work, scratch, marks);
    }
    return hashes;
}
