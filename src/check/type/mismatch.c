// A work whose type is not what its journal or its pages show it to be.
#include "check/check.h"
#include "check/field/numbering.h"
#include "value/pages.h"
#include "value/word.h"

// "Thesis Eleven" and "Dissertation Abstracts International" are journals.
static bool names_thesis(Slice text, const char *noun) {
    size_t at = slice_find(text, noun + 1) - 1;
    Slice before = slice_head(text, at);
    Slice after = slice_from(text, at + strlen(noun));
    if (to_lower(slice_at(text, at)) != noun[0] || is_letter(slice_last(before)) ||
        is_letter(slice_at(after, 0))) {
        return false;
    }
    before = slice_trim(before);
    bool stands_alone = before.size == 0 && (after.size == 0 || strchr(",.;:", after.data[0]) ||
                                             slice_starts(after, " ("));
    before.size -= slice_last(before) == '.';
    bool has_degree = word_is_listed(
        word_at_end(before), "phd d dphil doctoral master masters s msc sc ms ma bachelor "
                             "bachelors bsc diploma honours honors habilitation unpublished");
    return stands_alone || has_degree;
}

static bool names_thesis_in_other_language(Slice text) {
    static const Slice OPENINGS[] = {
        SLICE_INIT("Bachelorarbeit"),
        SLICE_INIT("Diplomarbeit"),
        SLICE_INIT("Doktorarbeit"),
        SLICE_INIT("Masterarbeit"),
        SLICE_INIT("Habilitationsschrift"),
        SLICE_INIT("Proefschrift"),
        SLICE_INIT("Tese de "),
        SLICE_INIT("Tesi di "),
        SLICE_INIT("Tesis de "),
        SLICE_INIT("Tesis doctoral"),
        SLICE_INIT("Thèse de "),
        SLICE_INIT("Dissertação de "),
        SLICE_INIT("Диссертация"),
    };
    for (size_t i = 0; i < COUNT(OPENINGS); i++) {
        if (text.data[0] == OPENINGS[i].data[0] &&
            slice_equals_folded(slice_head(text, OPENINGS[i].size), OPENINGS[i])) {
            return true;
        }
    }
    return false;
}

// "In A. Berg, ed., Mosses". "In Vivo" is a journal.
static bool names_edited_book(Slice text) {
    static const char *const MARKS[] = {", ed.", ", eds", ", editor", "(ed.", "(eds"};
    if (!slice_starts_folded(text, "in ") && !slice_starts_folded(text, "in: ")) {
        return false;
    }
    for (size_t i = 0; i < COUNT(MARKS); i++) {
        if (slice_find_folded(text, MARKS[i]) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

// Some series of reports are cited as journals, by their volumes.
static bool names_report(Slice text) {
    return slice_find_folded(text, "technical report") != NOT_FOUND ||
           slice_starts_folded(text, "tech. rep") || slice_starts_folded(text, "tech report");
}

static bool names_publisher(Slice text) {
    return slice_ends(text, " University Press") ||
           word_is_listed(text, "Springer Springer-Verlag Elsevier Wiley Routledge");
}

static Finding *report_journal(const Context *context, const Field *field, const char *named,
                               const char *remedy) {
    return report_value(context, RULE_TYPE_MISMATCH, field, field->value,
                        "%s %s names %s, but the type is %s; %s", labelled(context, field),
                        quoted(context, field->value), named,
                        quoted(context, context->record->type_name), remedy);
}

// Without a volume, nothing speaks for a journal. Proceedings are printed much like one, so it
// takes their ISBN to make this more than a note.
static void check_unnumbered(const Context *context, const Field *field, Slice text) {
    if (names_report(text)) {
        report_journal(context, field, "a report", "give it the type of a report");
    } else if (names_publisher(text)) {
        report_journal(context, field, "a publisher", "give the journal, or the type of a book");
    } else if (names_meeting(text)) {
        Finding *finding =
            report_journal(context, field, "a meeting", "give it the type of a conference paper");
        if (!record_has_role(context->record, ROLE_ISBN)) {
            demote_to_note(context, finding);
        }
    }
}

// Volume 0 is a placeholder, which its own check may not have seen yet.
static bool has_volume(const Record *record) {
    const Field *volume = record_field(record, ROLE_VOLUME);
    return volume && !slice_is(volume->value, "0");
}

static bool check_journal(const Context *context, const Field *field) {
    const Record *record = context->record;
    Slice text = field->value;
    if (record_kind(record) != KIND_ARTICLE || field_has(field, TRAIT_VARIANT) ||
        record->role != ROLE_RECORD) {
        return false;
    }
    if (names_thesis(text, "thesis") || names_thesis(text, "dissertation") ||
        names_thesis_in_other_language(text)) {
        report_journal(context, field, "a thesis", "give it the type of a thesis");
    } else if (names_edited_book(text)) {
        report_journal(context, field, "an edited book",
                       "give it the type of a chapter or a conference paper");
    } else if (!has_volume(record) &&
               (record_has_role(record, ROLE_ISBN) || !record_has_role(record, ROLE_ISSN)) &&
               !format_has(record->format, HABIT_REGISTRY) &&
               field == record_field(record, ROLE_CONTAINER)) {
        check_unnumbered(context, field, bare_value(record, field));
    }
    return false;
}

// A book's own pages start at the first, or after its front matter.
static bool starts_inside(const Record *record) {
    enum { FRONT_MATTER = 12 };
    const Field *pages = record_field(record, ROLE_PAGES);
    pages = pages ? pages : record_field(record, ROLE_FIRST_PAGE);
    Slice text = is_usable(pages) ? bare_value(record, pages) : SLICE("");
    PageRange range;
    return pages_take(&text, &range) && slice_number(range.first) > FRONT_MATTER &&
           (range.last.size > 0 || record_field(record, ROLE_LAST_PAGE));
}

// A container that is not the work itself; or NULL.
static const Field *host_of(const Record *record) {
    const Field *title = record_field(record, ROLE_TITLE);
    EACH_FIELD (field, record) {
        if (title && field_role(field) == ROLE_CONTAINER && is_usable(field) &&
            !slice_equals_folded(bare_value(record, field), bare_value(record, title))) {
            return field;
        }
    }
    return NULL;
}

static void check_book(const Context *context) {
    const Record *record = context->record;
    if (record_kind(record) != KIND_BOOK || format_has(record->format, HABIT_REGISTRY) ||
        format_has(record->format, HABIT_CATALOGUE)) {
        return;
    }
    bool has_issue = record_field(record, ROLE_VOLUME) && record_field(record, ROLE_ISSUE) &&
                     (record_field(record, ROLE_PAGES) || record_field(record, ROLE_LAST_PAGE));
    const Field *host = has_issue || starts_inside(record) ? host_of(record) : NULL;
    if (host) {
        report_value(context, RULE_TYPE_MISMATCH, host, host->value,
                     "has pages in %s, but the type is %s; give it the type of %s",
                     quoted(context, host->value), quoted(context, record->type_name),
                     has_issue ? "an article" : "a chapter, a conference paper or an article");
    }
}

const Check CHECK_PART_AS_BOOK = {
    .rules = RULE_LIST(RULE_TYPE_MISMATCH),
    .roles = ROLES_INIT(ROLE_PAGES, ROLE_FIRST_PAGE),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_book,
};

const Check CHECK_OTHER_WORK_AS_ARTICLE = {
    .rules = RULE_LIST(RULE_TYPE_MISMATCH),
    .roles = ROLES_INIT(ROLE_CONTAINER),
    .check_field = check_journal,
};
