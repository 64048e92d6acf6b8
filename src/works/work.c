// Completes the outline of a work with what only a close comparison needs.
#include "works/work.h"

#include "value/doi.h"
#include "value/fold.h"
#include "works/containers.h"
#include "works/people.h"
#include "works/values.h"

enum { MOST_ALTERNATIVES = 12, LONGEST_WAIT_FOR_PRINT = 2 };

static bool is_about_itself(const Field *field) {
    return field->value.size > 0 && !(field->spec->traits & (BIT(TRAIT_RELATED) | BIT(TRAIT_HOST)));
}

static bool is_in_archive_name(char c) {
    return is_letter(c) || c == '-' || c == '.';
}

// 2101.00001 or hep-th/9901001, if the text begins with one.
static Slice leading_arxiv_number(Slice text) {
    Slice rest = text;
    bool is_old = slice_take_while(&rest, is_in_archive_name).size > 0;
    bool is_number = is_old
                         ? slice_skip(&rest, "/") && slice_take_while(&rest, is_digit).size == 7
                         : slice_take_while(&rest, is_digit).size == 4 && slice_skip(&rest, ".") &&
                               slice_take_while(&rest, is_digit).size >= 4;
    return slice_head(text, is_number ? text.size - rest.size : 0);
}

// After "arXiv:", "arXiv preprint ", "arxiv.org/abs/" or "10.48550/arXiv.".
static Slice arxiv_number_in(Slice text) {
    static const char *const JOINTS[] = {"}", ".org/", "abs/", "pdf/", " preprint", ":", ".", " "};
    for (size_t at; (at = slice_find_folded(text, "arxiv")) != NOT_FOUND;) {
        text = slice_from(text, at + strlen("arxiv"));
        Slice rest = text;
        for (size_t i = 0; i < COUNT(JOINTS); i++) {
            slice_skip(&rest, JOINTS[i]);
        }
        Slice number = leading_arxiv_number(rest);
        if (number.size > 0) {
            return number;
        }
    }
    return SLICE("");
}

static Slice arxiv_number_of(const Work *work, const Field *field) {
    Role role = field_role(field);
    Slice text = slice_trim(field->value);
    // dblp gives it as the volume of CoRR, and many a BibTeX file as an eprint of no stated type.
    bool may_be_bare = role == ROLE_ARXIV || field == work->parts[PART_EPRINT].field ||
                       (role == ROLE_VOLUME && slice_skip(&text, "abs/"));
    Slice number = may_be_bare ? leading_arxiv_number(text) : SLICE("");
    const Roles holders = ROLES(ROLE_ARXIV, ROLE_DOI, ROLE_URL, ROLE_IDENTIFIER, ROLE_CONTAINER,
                                ROLE_VOLUME, ROLE_PAGES, ROLE_NOTE);
    bool may_hold = may_be_bare || (roles_has(holders, role) && is_about_itself(field));
    return number.size == 0 && may_hold ? arxiv_number_in(text) : number;
}

// A DOI that stands in a repeating field, in an identifier of any kind, or in a link to a resolver.
static Slice spare_doi_of(const Field *field) {
    Role role = field_role(field);
    if (!is_about_itself(field) || !roles_has(ROLES(ROLE_DOI, ROLE_URL, ROLE_IDENTIFIER), role)) {
        return SLICE("");
    }
    Slice text = slice_trim(field->value);
    WrittenDoi doi = doi_split(text);
    bool is_doi = doi_prefix_size(doi.name) > 0 && (role != ROLE_URL || doi.form == DOI_LINK);
    return is_doi ? text : SLICE("");
}

static void find_identifiers(Work *work) {
    EACH_FIELD (field, work->record) {
        Slice number = work_has(work, PART_ARXIV) ? SLICE("") : arxiv_number_of(work, field);
        if (number.size > 0) {
            work->parts[PART_ARXIV] = (Written){number, field};
        }
        Slice doi = work_has(work, PART_DOI) ? SLICE("") : spare_doi_of(field);
        if (doi.size > 0) {
            work->parts[PART_DOI] = (Written){doi, field};
        }
    }
}

typedef struct {
    const Work *work;
    Alternative items[MOST_ALTERNATIVES];
    size_t count;
} Alternatives;

static void add_alternative(Alternatives *found, Part part, Slice text) {
    bool is_new = text.size > 0 && !slice_equals(text, work_text(found->work, part));
    for (size_t i = 0; i < found->count && is_new; i++) {
        is_new = found->items[i].part != part || !slice_equals(found->items[i].text, text);
    }
    if (is_new && found->count < MOST_ALTERNATIVES) {
        found->items[found->count++] = (Alternative){part, text};
    }
}

static void add_year(Alternatives *found, const Field *date) {
    const Traits published = BIT(TRAIT_ISSUED) | BIT(TRAIT_PRINT) | BIT(TRAIT_ONLINE) |
                             BIT(TRAIT_EVENT_START) | BIT(TRAIT_ORIGINAL) | BIT(TRAIT_COPYRIGHT);
    DatePart year;
    if (!year_in(date, &year)) {
        return;
    }
    // Many publishers state no online date, but register the DOI on that day.
    int wait = found->work->year - year.number;
    bool went_online = field_has(date, TRAIT_CREATED) && wait > 0 && wait <= LONGEST_WAIT_FOR_PRINT;
    if ((date->spec->traits & published) || went_online) {
        add_alternative(found, PART_YEAR, year.text);
    }
}

static void add_alternatives(Alternatives *found, const Record *record) {
    bool is_own = record == found->work->record;
    EACH_FIELD (field, record) {
        Role role = field_role(field);
        if (role == ROLE_DATE || role == ROLE_YEAR) {
            add_year(found, field);
        } else if (role == ROLE_TITLE && is_about_itself(field)) {
            // The title of a parent is that of the book or proceedings.
            add_alternative(found, is_own ? PART_TITLE : PART_CONTAINER, field->value);
        } else if (role == ROLE_CONTAINER && !field_has(field, TRAIT_RELATED)) {
            add_alternative(found, PART_CONTAINER, field->value);
        } else if (role == ROLE_SERIES && is_about_itself(field)) {
            add_alternative(found, PART_SERIES, field->value);
        }
    }
}

static void find_alternatives(Work *work, Arena *arena) {
    Alternatives found = {.work = work};
    const Record *record = work->record;
    for (int depth = 0; record && depth <= MOST_ANCESTORS; record = record->parent, depth++) {
        add_alternatives(&found, record);
    }
    Alternative *kept = ARENA_NEW(arena, Alternative, found.count);
    memcpy(kept, found.items, found.count * sizeof *kept);
    work->alternatives = kept;
    work->alternative_count = found.count;
}

static bool is_preprint(const Work *work, Buffer *scratch) {
    if (work_has(work, PART_CONTAINER)) {
        scratch->size = 0;
        fold_text(work_text(work, PART_CONTAINER), work->is_tex, scratch);
        return container_is_preprint_server(buffer_slice(scratch));
    }
    bool is_bound = work->kind == KIND_BOOK || work->kind == KIND_THESIS;
    return work_has(work, PART_ARXIV) && !work_has(work, PART_PARENT_KEY) && !is_bound;
}

static bool has_date(const Record *record, Trait trait) {
    EACH_FIELD (field, record) {
        if (field_role(field) == ROLE_DATE && field_has(field, trait)) {
            return true;
        }
    }
    return false;
}

const Work *work_of(Batch *batch, const Record *record) {
    if (record->work) {
        return record->work;
    }
    Work *work = arena_allocate(&batch->arena, sizeof *work);
    work_read_outline(work, record);
    // A citation of a book may name it as the source, with no title beside it.
    if (work->kind == KIND_BOOK && !work_has(work, PART_TITLE)) {
        work->parts[PART_TITLE] = work->parts[PART_CONTAINER];
        work->parts[PART_CONTAINER] = (Written){0};
    }
    work->is_dated_online = has_date(record, TRAIT_ONLINE) && !has_date(record, TRAIT_PRINT);
    find_identifiers(work);
    find_alternatives(work, &batch->arena);
    read_people(work, &batch->arena);
    work->kind = is_preprint(work, &batch->scratch) ? KIND_PREPRINT : work->kind;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the batch, which is not const, owns the record
    ((Record *)(uintptr_t)record)->work = work;
    return work;
}

bool work_has_year(const Work *work, int year) {
    for (size_t i = 0; i < work->alternative_count; i++) {
        if (work->alternatives[i].part == PART_YEAR &&
            slice_number(work->alternatives[i].text) == year) {
            return true;
        }
    }
    return work->year == year;
}
