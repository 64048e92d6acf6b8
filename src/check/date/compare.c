// Gathers a record's dates, and compares them with each other.
#include "check/checks.h"
#include "check/date/catalogue.h"
#include "check/date/instant.h"
#include "check/date/month.h"
#include "check/value.h"

#define FIRST_EVENT TRAIT_ISSUED
#define EVENT_COUNT (TRAIT_EMBARGO - FIRST_EVENT + 1)
#define EVENT_TRAITS ((BIT(EVENT_COUNT) - 1) << FIRST_EVENT)
#define PART_ROLES (BIT(ROLE_YEAR) | BIT(ROLE_MONTH) | BIT(ROLE_DAY))
#define DATE_ROLES ROLES(ROLE_DATE, ROLE_YEAR, ROLE_MONTH, ROLE_DAY)

// The first comparable statement of each event. Only those that `known` names are set.
typedef struct {
    Traits known;
    Statement of[EVENT_COUNT];
    Statement loose_issued;
    Statement coded;
} Dates;

static const Statement *date_of(const Dates *dates, Trait event) {
    return dates->known & BIT(event) ? &dates->of[event - FIRST_EVENT] : NULL;
}

static void remember(Dates *dates, const Statement *statement) {
    Traits event = statement->traits & EVENT_TRAITS;
    if (!statement_is_known(statement) || !event ||
        (statement->traits & (BIT(TRAIT_RELATED) | BIT(TRAIT_HOST)))) {
        return;
    }
    if (statement_has(statement, TRAIT_CODED)) {
        dates->coded = *statement;
    } else if (!(dates->known & event)) {
        dates->known |= BIT(__builtin_ctzll(event));
        dates->of[__builtin_ctzll(event) - FIRST_EVENT] = *statement;
    }
}

static Statement read_group(const Context *context, const Field *group) {
    const Field *members[ROLE_TIMESTAMP - ROLE_DATE + 1] = {0};
#define MEMBER(role) members[(role)-ROLE_DATE]
    for (const Field *member = group + group->descendants; member > group; member--) {
        Role role = field_role(member);
        if (role >= ROLE_DATE && role <= ROLE_TIMESTAMP && is_usable(member)) {
            MEMBER(role) = member;
        }
    }
    Traits traits = group->spec->traits;
    Statement statement;
    if (MEMBER(ROLE_DATE_PARTS)) {
        statement = statement_of_text(context, MEMBER(ROLE_DATE_PARTS), traits);
    } else if (MEMBER(ROLE_YEAR) || MEMBER(ROLE_MONTH) || MEMBER(ROLE_DAY)) {
        statement = statement_of_fields(context, MEMBER(ROLE_YEAR), MEMBER(ROLE_MONTH),
                                        MEMBER(ROLE_DAY), traits);
    } else {
        const Field *text = MEMBER(ROLE_DATE) ? MEMBER(ROLE_DATE) : group;
        statement = is_usable(text) ? statement_of_text(context, text, traits) : (Statement){0};
    }
    check_instant(context, &statement, MEMBER(ROLE_DATE_TIME), MEMBER(ROLE_TIMESTAMP), traits);
#undef MEMBER
    return statement;
}

// The dates that some formats spread over a year, a month and a day outside any date group.
static const Trait LOOSE_EVENTS[] = {TRAIT_ISSUED, TRAIT_EVENT_START, TRAIT_EVENT_END};

// The first year, month and day of one of them.
typedef const Field *LooseParts[3];

static Statement read_loose(const Context *context, LooseParts parts) {
    return statement_of_fields(context, parts[0], parts[1], parts[2], 0);
}

static void take_loose_part(const Context *context, Dates *dates, LooseParts parts[],
                            const Field *field) {
    size_t index = field_role(field) - ROLE_YEAR;
    for (size_t i = 0; i < COUNT(LOOSE_EVENTS); i++) {
        if (!parts[i][index] && field_has(field, LOOSE_EVENTS[i]) &&
            !field_has(field, TRAIT_HOST)) {
            parts[i][index] = field;
            return;
        }
    }
    LooseParts alone = {0};
    alone[index] = field;
    Statement statement = read_loose(context, alone);
    remember(dates, &statement);
}

// Returns the month of publication, if that is a field of its own.
static const Field *gather(const Context *context, Dates *dates) {
    LooseParts parts[COUNT(LOOSE_EVENTS)] = {0};
    EACH_FIELD (field, context->record) {
        if (field_role(field) == ROLE_DATE) {
            Statement statement = field->descendants > 0 ? read_group(context, field)
                                  : is_usable(field)     ? statement_of_text(context, field, 0)
                                                         : (Statement){0};
            remember(dates, &statement);
            field += field->descendants;
        } else if ((BIT(field_role(field)) & PART_ROLES) && field->value.size > 0) {
            take_loose_part(context, dates, parts, field);
        }
    }
    dates->loose_issued = read_loose(context, parts[0]);
    for (size_t i = 1; i < COUNT(LOOSE_EVENTS); i++) {
        if (parts[i][0] || parts[i][1] || parts[i][2]) {
            Statement statement = read_loose(context, parts[i]);
            remember(dates, &statement);
        }
    }
    return parts[0][1];
}

static bool overlap(const Period *a, const Period *b) {
    const Date *a_end = part_is_known(a->end.year) ? &a->end : &a->start;
    const Date *b_end = part_is_known(b->end.year) ? &b->end : &b->start;
    return date_compare(&a->start, b_end) <= 0 && date_compare(&b->start, a_end) <= 0;
}

// A month in a field of its own, beside a single date that has another.
static void check_month_against_date(const Context *context, const Field *field,
                                     const Statement *date) {
    DatePart month = part_in(context, field);
    DatePart other = date->period.start.month;
    if (part_is_known(month) && part_is_known(other) && month.number >= 1 && month.number <= 12 &&
        other.number <= 12 && month.number != other.number &&
        slice_find_byte(date->field->value, '/') == NOT_FOUND) {
        Finding *finding =
            report_value(context, RULE_DATE_MISMATCH, field, slice_trim(field->value),
                         "%s is %s, but %s %s is in %s", labelled(context, field),
                         month_name(month.number), labelled(context, date->field),
                         period_shown(context, &date->period), month_name(other.number));
        relate(context, finding, date->field->span, "the other date is here");
    }
}

// biblatex lets `date` replace `year` and `month`. Elsewhere a year beside a date is often that of
// another event, such as the issue after an early view.
static void check_parts_against_date(const Context *context, const Dates *dates,
                                     const Field *month) {
    const Statement *date = date_of(dates, TRAIT_ISSUED);
    if (!date || !statement_has(date, TRAIT_EDTF)) {
        return;
    }
    Statement year = dates->loose_issued;
    year.period.start = (Date){.year = year.period.start.year};
    year.period.end = (Date){.year = year.period.end.year};
    bool is_open = slice_find_byte(date->field->value, '/') != NOT_FOUND &&
                   !part_is_known(date->period.end.year);
    if (!overlap(&year.period, &date->period) &&
        (!is_open || date_compare(&year.period.start, &date->period.start) < 0)) {
        report_mismatch(context, &year, "differs from", date);
    } else if (month) {
        check_month_against_date(context, month, date);
    }
}

static bool is_stated_twice(const Record *record, const Field *date) {
    EACH_FIELD (field, record) {
        if (field != date && slice_equals(field->value, date->value)) {
            return true;
        }
    }
    return false;
}

// A registry works `issued` out as the earliest publication: in print, online or in some other way.
static void check_issued_is_earliest(const Context *context, const Dates *dates) {
    const Statement *issued = date_of(dates, TRAIT_ISSUED);
    const Statement *print = date_of(dates, TRAIT_PRINT);
    const Statement *online = date_of(dates, TRAIT_ONLINE);
    if (!issued || (!print && !online) || field_role(issued->field) != ROLE_DATE_PARTS) {
        return;
    }
    int to_print = print ? date_compare(&issued->period.start, &print->period.start) : -1;
    int to_online = online ? date_compare(&issued->period.start, &online->period.start) : -1;
    if (to_print > 0 || to_online > 0 ||
        (to_print < 0 && to_online < 0 && !is_stated_twice(context->record, issued->field))) {
        bool online_first =
            !print || (online && date_compare(&online->period.start, &print->period.start) < 0);
        report_mismatch(context, issued, "differs from the earliest publication,",
                        online_first ? online : print);
    }
}

static void report_order(const Context *context, const char *what, const Statement *statement,
                         const char *relation, const Statement *other) {
    const Field *field = statement->field;
    Finding *finding = report_value(context, RULE_DATE_ORDER, field, slice_trim(field->value),
                                    "%s %s, %s %s", what, period_shown(context, &statement->period),
                                    relation, period_shown(context, &other->period));
    relate(context, finding, other->field->span, "the other date is here");
}

static void check_order(const Context *context, const Dates *dates) {
    static const struct {
        Trait earlier;
        Trait later;
        const char *what;
        const char *relation;
    } SEQUENCES[] = {
        {TRAIT_EVENT_START, TRAIT_EVENT_END, "the event ends", "before it starts,"},
        {TRAIT_CREATED, TRAIT_DEPOSITED, "the record was deposited", "before it was created,"},
        {TRAIT_RECEIVED, TRAIT_ACCEPTED, "the work was accepted", "before it was received,"},
    };
    for (size_t i = 0; i < COUNT(SEQUENCES); i++) {
        const Statement *earlier = date_of(dates, SEQUENCES[i].earlier);
        const Statement *later = date_of(dates, SEQUENCES[i].later);
        if (earlier && later && date_compare(&earlier->period.start, &later->period.start) > 0) {
            report_order(context, SEQUENCES[i].what, later, SEQUENCES[i].relation, earlier);
        }
    }
    // A work may be online the year before it is published.
    const Statement *accessed = date_of(dates, TRAIT_ACCESSED);
    const Statement *issued = date_of(dates, TRAIT_ISSUED);
    if (accessed && issued &&
        accessed->period.start.year.number + 2 <= issued->period.start.year.number) {
        report_order(context, "the work was accessed", accessed, "years before it was published,",
                     issued);
    }
}

// Most cited references have one plain year, and there are very many of them.
static bool has_only_ordinary_years(const Context *context) {
    if (!roles_equal(roles_common(context->record->roles, DATE_ROLES), ROLES(ROLE_YEAR)) ||
        context->record->role != ROLE_REFERENCE) {
        return false;
    }
    EACH_FIELD (field, context->record) {
        if (field_role(field) == ROLE_YEAR &&
            !is_ordinary_year(context, slice_number(field->value))) {
            return false;
        }
    }
    return true;
}

void check_dates(const Context *context) {
    if (!roles_meet(context->record->roles, DATE_ROLES) || has_only_ordinary_years(context)) {
        return;
    }
    Dates dates;
    dates.known = 0;
    dates.coded = (Statement){0};
    const Field *month = gather(context, &dates);
    check_parts_against_date(context, &dates, month);
    if (month) {
        check_month(context, month);
    }
    remember(&dates, &dates.loose_issued);
    check_issued_is_earliest(context, &dates);
    check_order(context, &dates);
    if (is_single_coded_date(&dates.coded) && check_coded_date(context, &dates.coded)) {
        return;
    }
    const Statement *issued = date_of(&dates, TRAIT_ISSUED);
    issued = !issued && is_single_coded_date(&dates.coded) ? &dates.coded : issued;
    if (issued && (record_has_role(context->record, ROLE_CITATION) ||
                   (record_has_role(context->record, ROLE_YEAR) &&
                    format_has(context->record->format, HABIT_CATALOGUE)))) {
        check_host_citations(context, issued);
    }
}
