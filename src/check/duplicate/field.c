// Fields that stand twice in one record or group.
#include "base/hash.h"
#include "check/constraints.h"
#include "check/duplicate/value.h"
#include "check/field/required.h"
#include "check/first_seen.h"

#define EACH_SIBLING(field, first, end)                                                            \
    for (const Field *(field) = (first); (field) < (end); (field) += (field)->descendants + 1)

typedef enum { MAY_RECUR, ONCE_BY_NAME, ONCE_BY_CONTENT } Limit;

static Limit limit_of(const Format *format, const Field *field) {
    Traits traits = field->spec->traits;
    if (traits & BIT(TRAIT_REPEATS)) {
        // Namesakes are common, and so are the same words in two subfields of one heading.
        bool is_free = (traits & (BIT(TRAIT_LOCAL) | BIT(TRAIT_VARIANT) | BIT(TRAIT_UNKNOWN))) ||
                       field_is_among(field, ROLES(NAME_ROLES)) ||
                       (field->up > 0 && format_has(format, HABIT_MARC));
        return is_free || (field->flags & FIELD_DERIVED) ? MAY_RECUR : ONCE_BY_CONTENT;
    }
    // BibTeX has no field that may repeat. Elsewhere, nothing is known of local and unknown ones.
    bool may_repeat =
        (traits & (BIT(TRAIT_LOCAL) | BIT(TRAIT_UNKNOWN))) && !format_has(format, HABIT_TEX);
    return may_repeat || (field->flags & (FIELD_REPEAT_OK | FIELD_DERIVED)) ? MAY_RECUR
                                                                            : ONCE_BY_NAME;
}

// Fields are compared as they are written, since indicators and attributes are not in the value.
static Slice source_of(const Context *context, const Field *field) {
    return batch_source(context->batch, field->whole);
}

// Line ends and indentation do not count.
static Slice take_source_line(Slice *source) {
    slice_take_while(source, is_space);
    return slice_trim(slice_take_line(source));
}

static uint64_t hash_source(const Context *context, const Field *field) {
    uint64_t hash = 0;
    for (Slice source = source_of(context, field); source.size > 0;) {
        hash = hash_mix(hash, hash_slice(take_source_line(&source)));
    }
    return hash;
}

static bool are_written_alike(const Context *context, const Field *a, const Field *b) {
    Slice one = source_of(context, a);
    Slice other = source_of(context, b);
    while (one.size > 0 || other.size > 0) {
        if (!slice_equals(take_source_line(&one), take_source_line(&other))) {
            return false;
        }
    }
    return true;
}

// Which of its values the programs that read the format keep, or NULL if that is not known.
static const char *outcome_in(const Format *format) {
    return format_has(format, HABIT_FIRST_WINS)  ? "first"
           : format_has(format, HABIT_LAST_WINS) ? "last"
                                                 : NULL;
}

static const char *describe_outcome(const Context *context) {
    const Format *format = context->record->format;
    Arena *arena = &context->batch->arena;
    if (outcome_in(format)) {
        return arena_format(arena, "only the %s is kept", outcome_in(format));
    }
    const char *text = NULL;
    for (const Format *const *each = format->dialects; each && *each; each++) {
        if (outcome_in(*each)) {
            text = arena_format(arena, "%s%s%s keeps the %s", text ? text : "", text ? ", " : "",
                                (*each)->dialect, outcome_in(*each));
        }
    }
    return text ? text : "it may occur only once";
}

// The fields of one name, or of one content, so far.
typedef struct {
    const Field *first;
    const Field *last;
} Run;

// Outside TeX, what the value leaves out may matter, as an XML attribute does.
static bool say_the_same(const Context *context, const Field *a, const Field *b) {
    if (are_written_alike(context, a, b)) {
        return true;
    }
    return record_is_tex(context->record) && slice_equals(a->value, b->value) &&
           !((a->flags | b->flags) & FIELD_UNSURE);
}

// ScienceDirect writes each keyword as a field of its own. One list takes the place of two
// neighbours if nothing but the second's name and like delimiters stand between their values.
static void join_lists(const Context *context, Finding *finding, const Field *previous,
                       const Field *field) {
    if (!record_is_tex(context->record) || field_role(field) != ROLE_KEYWORDS ||
        previous + 1 != field || !is_usable(previous) || !is_usable(field) ||
        ((previous->flags | field->flags) & (FIELD_BARE | FIELD_INDIRECT))) {
        return;
    }
    Span gap = {previous->span.end, field->span.start};
    Slice text = slice_trim(batch_source(context->batch, gap));
    bool are_alike = (slice_at(text, 0) == '}' && slice_last(text) == '{') ||
                     (slice_at(text, 0) == '"' && slice_last(text) == '"');
    if (are_alike && slice_find_byte(text, '%') == NOT_FOUND) {
        fix_source(context, finding, FIX_UNSAFE, "Join the lists", gap, SLICE(", "));
    }
}

static void report_repeated_name(const Context *context, const Field *field, Run run) {
    bool is_same = say_the_same(context, field, run.first);
    // No program reads a field that the format lacks, so people keep lists in their own.
    if (!is_same && field_has(field, TRAIT_UNKNOWN) &&
        !names_include(&context->batch->settings->fields, field->name)) {
        return;
    }
    const char *label = labelled(context, field);
    Span span = field_name_span(field);
    Finding *finding;
    if (is_same) {
        finding = report_span(context, RULE_DUPLICATE_FIELD, field, span,
                              "%s is given twice with the same value; remove one", label);
    } else if (field->descendants > 0 || run.first->descendants > 0 ||
               slice_equals(field->value, run.first->value)) {
        finding = report_span(context, RULE_DUPLICATE_FIELD, field, span, "%s is given twice; %s",
                              label, describe_outcome(context));
    } else {
        finding = report_span(context, RULE_DUPLICATE_FIELD, field, span,
                              "%s is given twice, as %s and %s; %s", label,
                              quoted(context, run.first->value), quoted(context, field->value),
                              describe_outcome(context));
    }
    if ((record_is_tex(context->record) && is_never_cited(field)) ||
        (is_same && (field_has(field, TRAIT_UNKNOWN) ||
                     (!has_content(field) && !is_bound_by_schema(context->record))))) {
        finding = demote_to_note(context, finding);
    }
    relate(context, finding, field_name_span(run.first), "it is first given here");
    // Only the twin of the one before it can go and leave both the first and the last value. A MARC
    // subfield belongs to those around it.
    bool is_apart =
        field->up > 0 && run.last + 1 != field && format_has(context->record->format, HABIT_MARC);
    if (!is_apart && say_the_same(context, field, run.last)) {
        fix_by_removal(context, finding, FIX_SAFE, "Remove the repeated field", field);
    } else {
        join_lists(context, finding, run.last, field);
    }
}

static bool tells_more(const Field *part, const Field *held) {
    if (part->value.size == 0 || field_has(part, TRAIT_RAW)) {
        return false;
    }
    bool has_role = field_role(part) != ROLE_OTHER;
    return !held ||
           (has_role != (field_role(held) != ROLE_OTHER) ? has_role
                                                         : part->value.size > held->value.size);
}

// The chief thing that the field says, or NULL if it is empty or may rightly be said again.
static const Field *telling_part(const Record *record, const Field *field) {
    const Field *telling = NULL;
    for (const Field *part = field; part <= field + field->descendants; part++) {
        if ((part->flags & FIELD_EXPLAINED) || field_is_among(part, ROLES(NAME_ROLES))) {
            return NULL;
        }
        telling = tells_more(part, telling) ? part : telling;
    }
    if (!telling || format_has(record->format, HABIT_CATALOGUE)) {
        return telling;
    }
    // Outside a catalogue, what has no role is only partly read, or belongs to the field before it,
    // as an affiliation does. A registry gives an ISSN, a licence or a link for each medium.
    bool recurs = field_is_among(telling, ROLES(ROLE_OTHER, ROLE_TEXT)) ||
                  (format_has(record->format, HABIT_REGISTRY) &&
                   field_is_among(telling, ROLES(ROLE_ISSN, ROLE_ISBN, ROLE_URL)));
    return recurs ? NULL : telling;
}

static void report_repeated_content(const Context *context, const Field *field,
                                    const Field *first) {
    const Field *telling = telling_part(context->record, field);
    if (!telling || !are_written_alike(context, field, first)) {
        return;
    }
    Finding *finding = report_repeated_field(context, field, first, telling->value);
    bool is_subject =
        format_has(context->record->format, HABIT_MARC) && slice_at(field->name, 0) == '6';
    if (is_subject || is_never_cited(telling) ||
        field_is_among(telling, ROLES(ROLE_URL, ROLE_NOTE))) {
        finding = demote_to_note(context, finding);
    }
    // Of a field that has no role, it is not known whether its place pairs it with another.
    fix_by_removal(context, finding, field_role(telling) == ROLE_OTHER ? FIX_UNSAFE : FIX_SAFE,
                   "Remove the repeated value", field);
}

// One of 256 bits, which is the same for two fields that repeat each other.
typedef struct {
    uint64_t words[4];
} Sieve;

static size_t sieve_position(const Field *field, Limit limit) {
    size_t size = 0;
    for (size_t i = 0; limit == ONCE_BY_CONTENT && i <= field->descendants; i++) {
        size += field[i].value.size;
    }
    return (spec_slot(field->name) + size * 37) % 256;
}

static bool sieve_has(const Sieve *sieve, size_t position) {
    return (sieve->words[position / 64] & BIT(position % 64)) != 0;
}

static void compare_siblings(const Context *context, const Field *first, const Field *end,
                             const Sieve *suspects, size_t count) {
    const Format *format = context->record->format;
    FirstSeen seen = first_seen_new(&context->batch->arena, count);
    Run *runs = ARENA_NEW(&context->batch->arena, Run, count);
    Run *unused = runs;
    EACH_SIBLING (field, first, end) {
        Limit limit = limit_of(format, field);
        if (limit == MAY_RECUR || !sieve_has(suspects, sieve_position(field, limit))) {
            continue;
        }
        uint64_t hash = limit == ONCE_BY_CONTENT                 ? hash_source(context, field)
                        : format_has(format, HABIT_FOLDED_NAMES) ? hash_folded(field->name)
                                                                 : hash_slice(field->name);
        const Run *found = first_seen_add(&seen, hash_mix(hash, (uintptr_t)field->spec), unused);
        if (!found) {
            *unused++ = (Run){field, field};
            continue;
        }
        Run *run = runs + (found - runs);
        if (limit == ONCE_BY_NAME) {
            report_repeated_name(context, field, *run);
        } else {
            report_repeated_content(context, field, run->first);
        }
        run->last = field;
    }
}

// Sifts the fields first, so that hardly any need be hashed.
static void check_siblings(const Context *context, const Field *first, const Field *end) {
    Sieve seen = {0};
    Sieve suspects = {0};
    size_t collisions = 0;
    EACH_SIBLING (field, first, end) {
        Limit limit = limit_of(context->record->format, field);
        if (limit != MAY_RECUR) {
            size_t position = sieve_position(field, limit);
            uint64_t again = seen.words[position / 64] & BIT(position % 64);
            seen.words[position / 64] |= BIT(position % 64);
            suspects.words[position / 64] |= again;
            collisions += again != 0;
        }
        if (field->descendants > 1 &&
            (!field_has(field, TRAIT_LOCAL) || is_bound_by_schema(context->record))) {
            check_siblings(context, field + 1, field + 1 + field->descendants);
        }
    }
    if (collisions > 0) {
        compare_siblings(context, first, end, &suspects, collisions * 2);
    }
}

// Two records that have run together share a year or a journal, and each needs its copy.
static bool has_two_titles(const Record *record) {
    const Field *title = record_field(record, ROLE_TITLE);
    if (!title || field_has(title, TRAIT_REPEATS)) {
        return false;
    }
    EACH_FIELD (field, record) {
        if (field->spec == title->spec && !slice_equals(field->value, title->value)) {
            return true;
        }
    }
    return false;
}

static void doubt_fixes(Batch *batch, size_t first_finding) {
    for (size_t i = first_finding; i < batch->findings.count; i++) {
        if (batch->findings.items[i]->fix) {
            batch->findings.items[i]->fix->safety = FIX_UNSAFE;
        }
    }
}

static void check_repeats(const Context *context) {
    const Record *record = context->record;
    size_t earlier = context->batch->findings.count;
    check_siblings(context, record->fields, record->fields + record->field_count);
    if (context->batch->findings.count > earlier && has_two_titles(record)) {
        doubt_fixes(context->batch, earlier);
    }
}

const Check CHECK_REPEATED_FIELDS = {
    .rules = RULE_LIST(RULE_DUPLICATE_FIELD, RULE_DUPLICATE_VALUE),
    // A cited reference is a loose quotation, in which anything may recur.
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_repeats,
};

static void check_repeats_in_deposit(const Context *context) {
    if (is_bound_by_schema(context->record)) {
        check_repeats(context);
    }
}

const Check CHECK_REPEATS_IN_CITATIONS = {
    .rules = RULE_LIST(RULE_DUPLICATE_FIELD, RULE_DUPLICATE_VALUE),
    .habits = BIT(HABIT_DEPOSITS),
    .records = ROLES_INIT(ROLE_REFERENCE),
    .check_record = check_repeats_in_deposit,
};
