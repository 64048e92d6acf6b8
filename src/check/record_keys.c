#include "check/record_keys.h"

#include "base/hash.h"
#include "check/duplicates.h"
#include "check/value.h"
#include "value/date.h"
#include "value/doi.h"
#include "value/fold.h"
#include "value/name.h"

enum { SHORTEST_TELLING_TITLE = 20 };

// The first field of each role that is about the record itself, its parents' included.
typedef struct {
    const Record *record;
    Buffer *scratch;
    const Field *first[ROLE_COUNT];
    const Field *issued;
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
        if (!(wanted & BIT(role)) || (traits & (BIT(TRAIT_VARIANT) | BIT(TRAIT_RELATED))) ||
            (field->value.size == 0 && field->descendants == 0)) {
            continue;
        }
        if (is_better(field, survey->first[role])) {
            survey->first[role] = field;
        }
        survey->id_is_field |= field_has(field, TRAIT_ID);
        if (!survey->issued && (traits & dated) && (role == ROLE_DATE || role == ROLE_YEAR)) {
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

// The folded form of two texts, one after the other; in the scratch buffer.
static Slice folded(const Survey *survey, Slice text, Slice more) {
    Buffer *out = survey->scratch;
    out->size = 0;
    fold_text(text, record_is_tex(survey->record), out);
    if (more.size > 0) {
        buffer_add_byte(out, ' ');
        fold_text(more, record_is_tex(survey->record), out);
    }
    return buffer_slice(out);
}

static uint16_t mark_of(Slice text) {
    return text.size > 0 ? (uint16_t)(hash_slice(text) % UINT16_MAX + 1) : 0;
}

static uint16_t folded_mark(const Survey *survey, Role role) {
    Slice text = value_of(survey, role);
    return mark_of(text.size == 0 || slice_all(text, is_digit) ? text
                                                               : folded(survey, text, SLICE("")));
}

static uint16_t page_mark(const Survey *survey) {
    Role role = survey->first[ROLE_PAGES]        ? ROLE_PAGES
                : survey->first[ROLE_FIRST_PAGE] ? ROLE_FIRST_PAGE
                                                 : ROLE_ARTICLE_NUMBER;
    Slice pages = folded(survey, value_of(survey, role), SLICE(""));
    Slice first = slice_split(&pages, ' ');
    return is_digit(slice_last(first)) || first.size > 1 ? mark_of(first) : 0;
}

static uint16_t month_mark(const Survey *survey) {
    Slice text = value_of(survey, ROLE_MONTH);
    Period period;
    DatePart month = is_digit(slice_at(text, 0)) ? date_part(text) : month_named(slice_head(text, 3));
    if (text.size == 0 && survey->issued && date_read_iso(survey->issued->value, &period)) {
        month = period.start.month;
    }
    return (uint16_t)month.number;
}

static Slice first_family_name(const Survey *survey) {
    Slice name = {"", 0};
    Slice list = value_of(survey, ROLE_PEOPLE);
    const Field *person = survey->first[ROLE_PERSON];
    if (!names_take(&list, &name) && person) {
        const Field *family = field_member(person, ROLE_FAMILY);
        const Field *whole = field_member(person, ROLE_PERSON);
        name = (family ? family : whole ? whole : person)->value;
    }
    // The last word stays the same however "van der" and a second surname were divided up.
    Slice words = folded(survey, name.size ? name_family(name) : value_of(survey, ROLE_ORGANISATION),
                         SLICE(""));
    size_t start = words.size;
    while (start > 0 && words.data[start - 1] != ' ') {
        start--;
    }
    return slice_from(words, start);
}

static int year_of(const Field *date) {
    DatePart year = {0};
    for (size_t i = 0; date && i <= date->descendants && !part_is_known(year); i++) {
        Slice text = date[i].value;
        years_take(&text, &year);
    }
    return year.number;
}

static void describe_work(const Survey *survey, RecordKeys *keys) {
    static const Role MARKED[] = {
        [MARK_CONTAINER] = ROLE_CONTAINER, [MARK_VOLUME] = ROLE_VOLUME,
        [MARK_ISSUE] = ROLE_ISSUE,         [MARK_EDITION] = ROLE_EDITION,
    };
    Slice title = folded(survey, value_of(survey, ROLE_TITLE), value_of(survey, ROLE_SUBTITLE));
    if (title.size == 0) {
        return;
    }
    uint64_t hash = hash_slice(title);
    keys->marks[MARK_TITLE] = (uint16_t)(hash | 1);
    Slice family = first_family_name(survey);
    keys->is_vague = title.size < SHORTEST_TELLING_TITLE || family.size == 0;
    hash = hash_mix(hash_mix(hash, hash_slice(family)), (uint64_t)year_of(survey->issued));
    keys->keys[KEY_WORK] = nonzero(hash);
    for (size_t mark = 0; mark < COUNT(MARKED); mark++) {
        if (MARKED[mark] != ROLE_OTHER) {
            keys->marks[mark] = folded_mark(survey, MARKED[mark]);
        }
    }
    keys->marks[MARK_PAGE] = page_mark(survey);
    keys->marks[MARK_MONTH] = month_mark(survey);
    if (!is_contribution(keys->kind)) {
        keys->marks[MARK_PUBLISHER] = folded_mark(survey, ROLE_PUBLISHER);
        keys->marks[MARK_URL] = mark_of(value_of(survey, ROLE_URL));
        keys->marks[MARK_ISBN] = mark_of(value_of(survey, ROLE_ISBN));
    }
}

static uint64_t id_key(const Survey *survey) {
    const Record *record = survey->record;
    const Field *field = survey->first[ROLE_KEY];
    Slice key = field ? slice_trim(field->value) : survey->id_is_field ? SLICE("") : record->id;
    if (key.size == 0) {
        return 0;
    }
    return nonzero(format_has(record->format, HABIT_FOLDED_KEYS) ? hash_folded(key)
                                                                 : hash_slice(key));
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
    uint64_t lent = BIT(ROLE_CONTAINER) | BIT(ROLE_VOLUME) | BIT(ROLE_ISSUE) | BIT(ROLE_YEAR) |
                    BIT(ROLE_DATE);
    for (const Record *parent = record->parent; parent; parent = parent->parent) {
        survey_fields(&survey, parent, lent);
    }
    RecordKeys *keys = record->keys = ARENA_NEW(&batch->arena, RecordKeys, 1);
    keys->kind = (uint8_t)record_kind(record);
    keys->keys[KEY_ID] = id_key(&survey);
    keys->keys[KEY_DOI] = doi_key(&survey);
    if (!record->damaged) {
        describe_work(&survey, keys);
    }
}

static bool agree(const RecordKeys *a, const RecordKeys *b, MarkName mark) {
    return a->marks[mark] && a->marks[mark] == b->marks[mark];
}

static bool conflict(const RecordKeys *a, const RecordKeys *b, MarkName mark) {
    return a->marks[mark] && b->marks[mark] && a->marks[mark] != b->marks[mark];
}

bool keys_name_one_work(const RecordKeys *a, const RecordKeys *b, const Format *format) {
    uint64_t doi = a->keys[KEY_DOI];
    if ((doi && b->keys[KEY_DOI] && doi != b->keys[KEY_DOI]) || conflict(a, b, MARK_VOLUME) ||
        conflict(a, b, MARK_PAGE) || a->marks[MARK_EDITION] != b->marks[MARK_EDITION]) {
        return false;
    }
    // A library has a record for each binding and medium, and untitled items by the hundred.
    if (format_has(format, HABIT_CATALOGUE)) {
        return memcmp(a->marks, b->marks, sizeof a->marks) == 0 && a->kind == b->kind &&
               (agree(a, b, MARK_ISBN) || agree(a, b, MARK_PAGE));
    }
    if (conflict(a, b, MARK_ISSUE)) {
        return false;
    }
    // The same place settles it, however the journal's name is shortened.
    bool is_vague = a->is_vague || b->is_vague;
    if (agree(a, b, MARK_PAGE) && !conflict(a, b, MARK_MONTH) &&
        (!is_vague || agree(a, b, MARK_CONTAINER) || agree(a, b, MARK_VOLUME))) {
        return true;
    }
    if (a->kind != b->kind || conflict(a, b, MARK_MONTH) ||
        (conflict(a, b, MARK_CONTAINER) && !agree(a, b, MARK_VOLUME))) {
        return false;
    }
    if (is_contribution(a->kind)) {
        return !is_vague || (agree(a, b, MARK_CONTAINER) && memcmp(a->marks, b->marks, sizeof a->marks) == 0);
    }
    if (a->marks[MARK_VOLUME] != b->marks[MARK_VOLUME] || conflict(a, b, MARK_PUBLISHER) ||
        conflict(a, b, MARK_ISBN) || (a->kind != KIND_BOOK && conflict(a, b, MARK_URL))) {
        return false;
    }
    return !is_vague || agree(a, b, MARK_PUBLISHER) || agree(a, b, MARK_URL) ||
           agree(a, b, MARK_ISBN);
}

static bool is_of_book(Kind kind) {
    return kind == KIND_CHAPTER || kind == KIND_BOOK;
}

bool keys_may_share_doi(const RecordKeys *a, const RecordKeys *b, const Format *format) {
    bool both_papers = a->kind == KIND_PAPER && b->kind == KIND_PAPER;
    return !format_has(format, HABIT_REGISTRY) && !both_papers &&
           (is_of_book(a->kind) || a->kind == KIND_PAPER) &&
           (is_of_book(b->kind) || b->kind == KIND_PAPER) &&
           (a->kind == KIND_CHAPTER || b->kind == KIND_CHAPTER || a->kind != b->kind) &&
           (!agree(a, b, MARK_TITLE) || conflict(a, b, MARK_PAGE));
}
