#include "check/record_keys.h"

#include "base/hash.h"
#include "base/scan.h"
#include "check/duplicates.h"
#include "check/value.h"
#include "value/date.h"
#include "value/doi.h"
#include "value/fold.h"
#include "value/mark.h"
#include "value/name.h"
#include "value/pages.h"

#define EPRINT_ROLES (BIT(ROLE_ARXIV) | BIT(ROLE_IDENTIFIER))

enum { SHORTEST_TELLING_TITLE = 13 }; // in letters: one more than "Introduction"

// The first field of each role that is about the record itself, its parents' included.
typedef struct {
    const Record *record;
    Buffer *scratch;
    const Field *first[ROLE_COUNT];
    const Field *issued;
    const Field *source;      // names the record that this one inherits from
    const Field *translators; // or any people who are neither authors nor editors
    const Field *eprint;
    bool id_is_field;
} Survey;

static bool is_better(const Field *field, const Field *held) {
    return !held || (field_has(field, TRAIT_AUTHOR) && !field_has(held, TRAIT_AUTHOR));
}

static void survey_fields(Survey *survey, const Record *record, uint64_t wanted) {
    const Traits dated = BIT(TRAIT_ISSUED) | BIT(TRAIT_PRINT) | BIT(TRAIT_ONLINE);
    EACH_FIELD (field, record) {
        Role role = field_role(field);
        Traits traits = field->spec->traits;
        if ((wanted & BIT(role) & EPRINT_ROLES) && record_is_tex(record)) {
            survey->eprint = field;
        }
        if (!(wanted & BIT(role)) || (traits & (BIT(TRAIT_VARIANT) | BIT(TRAIT_RELATED))) ||
            (field->value.size == 0 && field->descendants == 0)) {
            continue;
        }
        if (is_better(field, survey->first[role])) {
            survey->first[role] = field;
        }
        survey->id_is_field |= field_has(field, TRAIT_ID);
        if (role == ROLE_PEOPLE && !(traits & (BIT(TRAIT_AUTHOR) | BIT(TRAIT_EDITOR)))) {
            survey->translators = field;
        }
        if (role == ROLE_LINK && field_has(field, TRAIT_INHERITS)) {
            survey->source = field;
        }
        // A date says more than the year beside it.
        bool is_fuller = role == ROLE_DATE && record == survey->record && survey->issued &&
                         field_role(survey->issued) == ROLE_YEAR;
        if ((!survey->issued || is_fuller) && (traits & dated) &&
            (role == ROLE_DATE || role == ROLE_YEAR)) {
            survey->issued = field;
        }
    }
}

static Slice value_of(const Survey *survey, Role role) {
    return survey->first[role] ? survey->first[role]->value : SLICE("");
}

static uint64_t nonzero(uint64_t hash) {
    return hash ? hash : 1;
}

// In the scratch buffer.
static Slice folded(const Survey *survey, Slice text) {
    survey->scratch->size = 0;
    fold_text(text, record_is_tex(survey->record), survey->scratch);
    return buffer_slice(survey->scratch);
}

static Slice folded_value(const Survey *survey, Role role) {
    Slice text = value_of(survey, role);
    return text.size == 0 || slice_all(text, is_digit) ? text : folded(survey, text);
}

// BibTeX has no type for a preprint, so its server stands as the journal.
static bool is_preprint_server(Slice words) {
    Slice first = slice_split(&words, ' ');
    return slice_ends(first, "rxiv") || slice_is(first, "corr") || slice_is(first, "ssrn");
}

static void mark_container(const Survey *survey, Likeness *likeness) {
    Slice words = folded_value(survey, ROLE_CONTAINER);
    if (words.size == 0) {
        // A crossref into a file that is not being read still tells two meetings apart.
        likeness->marks[MARK_CONTAINER] = survey->source ? mark_of(survey->source->value) : 0;
    } else if (is_preprint_server(words)) {
        likeness->kind = KIND_PREPRINT;
    } else {
        likeness->marks[MARK_CONTAINER] = container_mark(words);
    }
}

static void mark_pages(const Survey *survey, Likeness *likeness) {
    Role role = survey->first[ROLE_PAGES]        ? ROLE_PAGES
                : survey->first[ROLE_FIRST_PAGE] ? ROLE_FIRST_PAGE
                                                 : ROLE_ARTICLE_NUMBER;
    const Field *field = survey->first[role];
    // A placeholder tells nothing apart, but "pp. 11" does.
    if (!field || !((field->classes & HAS_DIGIT) || is_usable(field))) {
        return;
    }
    Slice list = bare_value(survey->record, field);
    PageRange range;
    if (!pages_take(&list, &range)) {
        return;
    }
    Slice last = range.last.size > 0 ? range.last : value_of(survey, ROLE_LAST_PAGE);
    PageExtent extent = pages_extent(range.first, last);
    likeness->marks[MARK_FIRST_PAGE] = mark_of(range.first);
    likeness->marks[MARK_LAST_PAGE] = extent.count > 2 ? (uint16_t)extent.last : 0;
    likeness->is_on_page_one = slice_is(range.first, "1");
}

static DatePart part_of(const Field *field) {
    Slice text = field ? field->value : SLICE("");
    return is_digit(slice_at(text, 0)) ? date_part(text) : month_named(slice_head(text, 3));
}

static void mark_date(const Survey *survey, Likeness *likeness) {
    const Field *issued = survey->issued;
    Period period = {0};
    Slice text = SLICE("");
    for (size_t i = 0; issued && i <= issued->descendants && !part_is_known(period.start.year);
         i++) {
        Slice rest = text = issued[i].value;
        years_take(&rest, &period.start.year);
    }
    Date date = period.start;
    if (text.size > 4 && (date_read_parts(text, &period) || date_read_iso(text, &period) ||
                          date_read_slashed(text, &period) || date_read_prose(text, &period))) {
        date.month = period.start.month;
        date.day = period.start.day;
    } else if (issued && issued->descendants > 0) {
        date.month = part_of(field_member(issued, ROLE_MONTH));
        date.day = part_of(field_member(issued, ROLE_DAY));
    } else if (!date_read_month_and_day(value_of(survey, ROLE_MONTH), &date)) {
        date.month = part_of(survey->first[ROLE_MONTH]);
        date.day = part_of(survey->first[ROLE_DAY]);
    }
    likeness->marks[MARK_YEAR] = (uint16_t)date.year.number;
    likeness->marks[MARK_MONTH] = (uint16_t)date.month.number;
    likeness->marks[MARK_DAY] = (uint16_t)date.day.number;
}

// The family name of the first in a list, if that is as simple as most: "Berg, Ilse" or "Ilse Berg"
// in plain letters. Otherwise it is empty.
static Slice simple_family_name(Slice list) {
    for (;;) {
        Slice word = slice_take_while(&list, is_letter);
        if (list.size == 0 || list.data[0] == ',' || slice_starts(list, " and ")) {
            bool is_name = word.size > 3 && is_upper(word.data[0]) && is_lower(slice_last(word));
            return is_name ? word : SLICE("");
        }
        if (slice_is_folded(word, "and") || (list.data[0] != ' ' && list.data[0] != '.')) {
            return SLICE("");
        }
        list = slice_from(list, 1);
    }
}

static Slice first_family_name(const Survey *survey) {
    Slice list = value_of(survey, ROLE_PEOPLE);
    Slice name = simple_family_name(list);
    if (name.size > 0) {
        return name;
    }
    const Field *person = survey->first[ROLE_PERSON];
    if (!names_take(&list, &name) && person) {
        const Field *family = field_member(person, ROLE_FAMILY);
        const Field *whole = field_member(person, ROLE_PERSON);
        name = (family ? family : whole ? whole : person)->value;
    }
    // The last word stays the same however "van der" and a second surname were divided up.
    Slice words =
        folded(survey, name.size ? name_family(name) : value_of(survey, ROLE_ORGANISATION));
    size_t start = words.size;
    while (start > 0 && words.data[start - 1] != ' ') {
        start--;
    }
    return slice_from(words, start);
}

// Without spaces, since "multi-objective" is also "multiobjective". In the scratch buffer.
static Slice title_letters(const Survey *survey) {
    survey->scratch->size = 0;
    fold_letters(value_of(survey, ROLE_TITLE), record_is_tex(survey->record), survey->scratch);
    fold_letters(value_of(survey, ROLE_SUBTITLE), record_is_tex(survey->record), survey->scratch);
    return buffer_slice(survey->scratch);
}

// Software often has its version in a note: "R package version 2.0".
static uint16_t version_mark(const Survey *survey) {
    Slice note = value_of(survey, ROLE_NOTE);
    Slice rest = slice_from(note, slice_find_folded(note, "version "));
    return is_digit(slice_at(rest, strlen("version "))) ? dotted_number_mark(rest) : 0;
}

static uint16_t remark_mark(const Survey *survey, Kind kind) {
    if (survey->eprint) {
        return dotted_number_mark(survey->eprint->value);
    }
    if (survey->translators) {
        return mark_of(folded(survey, survey->translators->value));
    }
    bool is_loose = record_is_tex(survey->record) && (kind == KIND_OTHER || kind == KIND_PREPRINT);
    return is_loose ? mark_of(folded_value(survey, ROLE_NOTE)) : 0;
}

static uint8_t language_mark(const Survey *survey) {
    Slice start = slice_head(folded_value(survey, ROLE_LANGUAGE), 2);
    return start.size > 0 ? (uint8_t)(mark_of(start) % UINT8_MAX + 1) : 0;
}

static void describe_work(const Survey *survey, RecordKeys *keys) {
    Likeness *likeness = &keys->likeness;
    uint16_t *marks = likeness->marks;
    Slice title = title_letters(survey);
    if (title.size == 0) {
        return;
    }
    // C is not C++.
    Slice written = value_of(survey, ROLE_TITLE);
    size_t pluses = scan_count(written.data, slice_end(written), '+');
    keys->keys[KEY_TITLE] = nonzero(hash_mix(hash_slice(title), pluses));
    marks[MARK_TITLE] = (uint16_t)(keys->keys[KEY_TITLE] | 1);
    marks[MARK_AUTHOR] = mark_of(first_family_name(survey));
    likeness->is_vague = title.size < SHORTEST_TELLING_TITLE || !marks[MARK_AUTHOR];
    marks[MARK_VOLUME] = number_mark(folded_value(survey, ROLE_VOLUME));
    marks[MARK_EDITION] = edition_mark(folded_value(survey, ROLE_EDITION));
    Slice issue = folded_value(survey, ROLE_ISSUE);
    marks[MARK_ISSUE] = number_mark(issue);
    likeness->is_in_supplement = issue.size > 3 && slice_find(issue, "sup") != NOT_FOUND;
    mark_container(survey, likeness);
    mark_pages(survey, likeness);
    mark_date(survey, likeness);
    marks[MARK_REMARK] = remark_mark(survey, likeness->kind);
    likeness->language = language_mark(survey);
    if (!is_contribution(likeness->kind)) {
        // "Springer" is also "Springer-Verlag".
        Slice publisher = folded_value(survey, ROLE_PUBLISHER);
        slice_skip(&publisher, "the ");
        marks[MARK_PUBLISHER] = mark_of(slice_split(&publisher, ' '));
        marks[MARK_EDITION] = marks[MARK_EDITION] ? marks[MARK_EDITION] : version_mark(survey);
        marks[MARK_URL] = mark_of(value_of(survey, ROLE_URL));
        marks[MARK_ISBN] = isbn_mark(value_of(survey, ROLE_ISBN));
    }
}

static uint64_t id_key(const Survey *survey) {
    const Record *record = survey->record;
    const Field *field = survey->first[ROLE_KEY];
    // A PMID that names its record is PubMed's control number.
    const Field *pmid = survey->first[ROLE_PMID];
    field = !field && pmid && field_has(pmid, TRAIT_ID) ? pmid : field;
    Slice key = field ? slice_trim(field->value) : survey->id_is_field ? SLICE("") : record->id;
    if (key.size == 0) {
        return 0;
    }
    uint64_t hash =
        format_has(record->format, HABIT_FOLDED_KEYS) ? hash_folded(key) : hash_slice(key);
    // A control number is unique only within the library that 003 names.
    const Field *library =
        format_has(record->format, HABIT_MARC) ? record_field_named(record, SLICE("003")) : NULL;
    return nonzero(library ? hash_mix(hash, hash_slice(library->value)) : hash);
}

static uint64_t doi_key(const Survey *survey) {
    const Field *field = survey->first[ROLE_DOI];
    survey->scratch->size = 0;
    return field && !field_has(field, TRAIT_HOST) && doi_comparable(field->value, survey->scratch)
               ? nonzero(hash_slice(buffer_slice(survey->scratch)))
               : 0;
}

void duplicates_prepare(Batch *batch, Record *record) {
    if (record->role != ROLE_RECORD || record->stub) {
        return;
    }
    Survey survey = {.record = record, .scratch = &batch->scratch};
    survey_fields(&survey, record, ~BIT(ROLE_OTHER));
    uint64_t lent =
        BIT(ROLE_CONTAINER) | BIT(ROLE_VOLUME) | BIT(ROLE_ISSUE) | BIT(ROLE_YEAR) | BIT(ROLE_DATE);
    const Record *parent = record->parent;
    for (int depth = 0; parent && depth < MOST_ANCESTORS; parent = parent->parent, depth++) {
        survey_fields(&survey, parent, lent);
    }
    RecordKeys *keys = record->keys = ARENA_NEW(&batch->arena, RecordKeys, 1);
    keys->keys[KEY_ID] = id_key(&survey);
    keys->keys[KEY_DOI] = doi_key(&survey);
    keys->likeness.kind = record_kind(record);
    keys->likeness.doi = keys->keys[KEY_DOI] ? (uint32_t)keys->keys[KEY_DOI] | 1 : 0;
    if (!record->damaged) {
        describe_work(&survey, keys);
    }
}
