#include "check/date/catalogue.h"

#include "check/date/mismatch.h"

enum { HOST_YEARS_APART = 2, FIRST_HOST_YEAR = 1800 };

// Indian eras have years that look like ours. Only the ends of Saṃvat and Śaka have one spelling.
static bool names_indian_era(Slice text) {
    return slice_find(text, "vat ") != NOT_FOUND || slice_find(text, "aka ") != NOT_FOUND;
}

// A cataloguer may correct just the last digits: "1984 [i.e. 48]".
static bool corrects_in_part(Slice text) {
    Slice rest = slice_from(text, slice_find(text, "i.e. "));
    return slice_skip(&rest, "i.e. ") && slice_take_while(&rest, is_digit).size == 2;
}

// Whether the transcription leaves room for `year`: it names it, spans it, or is too vague to say.
static bool admits(const Context *context, Slice text, int year) {
    bool has_earlier = false;
    bool has_later = false;
    Slice rest = text;
    for (DatePart found; years_take(&rest, &found);) {
        if (found.number == year || slice_at(rest, 0) == '-' || slice_at(rest, 0) == '/') {
            return true;
        }
        // A book often appears in the year after its copyright.
        Slice before = slice_between(text.data, found.text.data);
        if (found.number == year - 1 && (slice_last(before) == 'c' || slice_ends(before, "©"))) {
            return true;
        }
        has_earlier |= found.number < year && is_ordinary_year(context, found.number);
        has_later |= found.number > year && is_ordinary_year(context, found.number);
    }
    // [197-] and [18--?] stand for many years.
    return has_earlier == has_later || slice_find(text, "-]") != NOT_FOUND ||
           slice_find(text, "-?") != NOT_FOUND || names_indian_era(text) || corrects_in_part(text);
}

bool is_single_coded_date(const StatedDate *coded) {
    if (!stated_is_known(coded)) {
        return false;
    }
    char type = slice_at(coded->field->value, 0);
    return type == 's' || type == 'e' || type == 't';
}

bool check_coded_date(const Context *context, const StatedDate *coded) {
    DatePart year = coded->period.start.year;
    const Field *transcribed = NULL;
    EACH_FIELD (field, context->record) {
        if (field_role(field) != ROLE_DATE || !field_has(field, TRAIT_FREE) || !is_usable(field) ||
            field_has(field, TRAIT_HOST) || field_has(field, TRAIT_RELATED)) {
            continue;
        }
        bool is_issued = field_has(field, TRAIT_ISSUED);
        if ((is_issued || field_has(field, TRAIT_COPYRIGHT) || field_has(field, TRAIT_ORIGINAL)) &&
            admits(context, field->value, year.number)) {
            return false;
        }
        transcribed = is_issued && !transcribed ? field : transcribed;
    }
    if (transcribed) {
        report_disagreement(context, coded->field, year.text, transcribed,
                            "the coded year of publication is %d, but %s is %s", year.number,
                            labelled(context, transcribed), quoted(context, transcribed->value));
    }
    return transcribed != NULL;
}

// Pages, volumes and parts of an ISSN have four digits too, but do not stand as a year does: after
// a comma or a bracket, and before a bracket or a stop.
static bool stands_as_year(Slice text, DatePart year) {
    Slice before = slice_between(text.data, year.text.data);
    char after = slice_at(text, before.size + year.text.size);
    return year.number >= FIRST_HOST_YEAR &&
           (after == ')' || ((after == '.' || after == '\0') && slice_ends(before, ", ")));
}

static void report_host_year(const Context *context, const Field *field, DatePart year,
                             const StatedDate *issued) {
    report_disagreement(context, field, year.text, issued->field,
                        "the host is cited with the year %d, but %s is %d", year.number,
                        labelled(context, issued->field), issued->period.start.year.number);
}

static void check_host_citation(const Context *context, const Field *field,
                                const StatedDate *issued) {
    int own = issued->period.start.year.number;
    DatePart cited = {0};
    Slice rest = field->value;
    for (DatePart year; years_take(&rest, &year);) {
        if (abs(year.number - own) <= HOST_YEARS_APART) {
            return;
        }
        if (is_ordinary_year(context, year.number) && stands_as_year(field->value, year)) {
            cited = year;
        }
    }
    if (part_is_known(cited)) {
        report_host_year(context, field, cited, issued);
    }
}

// Invenio gives each host's year in a subfield. An erratum or a reprint is a further host.
static void check_host_years(const Context *context, const StatedDate *issued) {
    int own = issued->period.start.year.number;
    const Field *far = NULL;
    EACH_FIELD (field, context->record) {
        if (field_role(field) != ROLE_YEAR || !field_has(field, TRAIT_HOST) || !is_usable(field)) {
            continue;
        }
        int64_t year = slice_number(field->value);
        if (!is_ordinary_year(context, year) || llabs(year - own) <= HOST_YEARS_APART) {
            return;
        }
        far = far ? far : field;
    }
    if (far) {
        report_host_year(context, far, date_part(far->value), issued);
    }
}

void check_host_citations(const Context *context, const StatedDate *issued) {
    if (part_is_known(issued->period.end.year)) {
        return;
    }
    if (record_has_role(context->record, ROLE_YEAR)) {
        check_host_years(context, issued);
    }
    EACH_FIELD (field, context->record) {
        if (field_role(field) == ROLE_CITATION && field_has(field, TRAIT_HOST) &&
            is_usable(field)) {
            check_host_citation(context, field, issued);
        }
    }
}
