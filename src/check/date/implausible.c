#include "check/date/implausible.h"

enum {
    FIRST_CITED_YEAR = 1300, // older than this, a reference's year is nearly always a page
    LONGEST_EMBARGO = 30,
};

// A catalogue transcribes the Buddhist and Hebrew years that it finds on title pages.
static bool is_transcribed_era(const Context *context, const StatedDate *stated, int year) {
    return format_has(context->record->format, HABIT_CATALOGUE) && stated_has(stated, TRAIT_FREE) &&
           ((year >= 2400 && year < 2700) || (year >= 5200 && year < 5900));
}

// DataCite's year of publication may be the one in which an embargo ends.
static bool may_lie_ahead(const Context *context, const StatedDate *stated, int year) {
    if (stated_has(stated, TRAIT_EMBARGO)) {
        return !(stated->traits & PUBLICATION_TRAITS) ||
               year <= context->batch->settings->year + LONGEST_EMBARGO;
    }
    return is_transcribed_era(context, stated, year);
}

static const char *doubt_about_early(const Record *record, const Field *field, DatePart year) {
    Kind kind = record_kind(record);
    bool is_cut =
        year.number == 198 || year.number == 199 || year.number == 201 || year.number == 202;
    if (holds_year(record, field) && year.text.size <= 2) {
        return "lacks its century; write all four digits";
    }
    if (holds_year(record, field) && year.text.size == 3 && is_cut) {
        return "seems to lack a digit";
    }
    if (kind == KIND_ARTICLE || kind == KIND_PAPER) {
        return "is too early for an article";
    }
    if (year.number >= FIRST_CITED_YEAR) {
        return NULL;
    }
    if (kind == KIND_THESIS || kind == KIND_REPORT || kind == KIND_PREPRINT) {
        return "is too early for a work of this type";
    }
    return record->role == ROLE_REFERENCE ? "is too early for a cited work" : NULL;
}

// Why the year is hard to believe, or NULL.
static const char *doubt_about(const Context *context, const StatedDate *stated, DatePart year) {
    if (year.number == 0) {
        return "does not exist; give the real year, or none";
    }
    if (year.number > context->batch->settings->year + YEARS_AHEAD) {
        return may_lie_ahead(context, stated, year.number) ? NULL : "is more than two years ahead";
    }
    return year.number > 0 && (stated->traits & PUBLICATION_TRAITS)
               ? doubt_about_early(context->record, stated->field, year)
               : NULL;
}

bool year_is_sound(const Context *context, const StatedDate *stated, DatePart year) {
    if (!part_is_known(year) || is_ordinary_year(context, year.number)) {
        return true;
    }
    const char *doubt = doubt_about(context, stated, year);
    if (doubt) {
        const Field *field = stated->field;
        bool is_year = field_role(field) == ROLE_YEAR;
        report_value(context, RULE_DATE_IMPLAUSIBLE, field, year.text, "year %s%s%s %s",
                     shown(context, year.text), is_year ? "" : " in ",
                     is_year ? "" : labelled(context, field), doubt);
    }
    return !doubt;
}
