// Gathers a record's dates, and has them compared with each other.
#include "check/date/catalogue.h"
#include "check/date/instant.h"
#include "check/date/mismatch.h"
#include "check/date/order.h"
#include "check/date/read.h"

#define EVENT_TRAITS ((BIT(EVENT_COUNT) - 1) << FIRST_EVENT)

static void remember(Dates *dates, const StatedDate *stated) {
    Traits event = stated->traits & EVENT_TRAITS;
    if (!stated_is_known(stated) || !event ||
        (stated->traits & (BIT(TRAIT_RELATED) | BIT(TRAIT_HOST)))) {
        return;
    }
    if (stated_has(stated, TRAIT_CODED)) {
        dates->coded = *stated;
    } else if (!(dates->known & event)) {
        dates->known |= BIT(__builtin_ctzll(event));
        dates->of[__builtin_ctzll(event) - FIRST_EVENT] = *stated;
    }
}

static bool is_other_calendar(const Field *field) {
    return field && !slice_is_folded(field->value, "gregorian");
}

static StatedDate read_group(const Context *context, const Field *group) {
    const Field *members[ROLE_TIMESTAMP - ROLE_DATE + 1] = {0};
#define MEMBER(role) members[(role)-ROLE_DATE]
    for (const Field *member = group + group->descendants; member > group; member--) {
        Role role = field_role(member);
        if (role >= ROLE_DATE && role <= ROLE_TIMESTAMP && is_usable(member)) {
            MEMBER(role) = member;
        }
    }
    Traits traits = group->spec->traits;
    StatedDate stated;
    if (record_has_role(context->record, ROLE_CALENDAR) &&
        is_other_calendar(field_member(group, ROLE_CALENDAR))) {
        return (StatedDate){0};
    }
    if (MEMBER(ROLE_DATE_PARTS)) {
        stated = read_date_text(context, MEMBER(ROLE_DATE_PARTS), traits);
    } else if (MEMBER(ROLE_YEAR) || MEMBER(ROLE_MONTH) || MEMBER(ROLE_DAY)) {
        stated = read_date_fields(context, MEMBER(ROLE_YEAR), MEMBER(ROLE_MONTH), MEMBER(ROLE_DAY),
                                  traits);
    } else {
        const Field *text = MEMBER(ROLE_DATE) ? MEMBER(ROLE_DATE) : group;
        stated = is_usable(text) ? read_date_text(context, text, traits) : (StatedDate){0};
    }
    check_instant(context, &stated, MEMBER(ROLE_DATE_TIME), MEMBER(ROLE_TIMESTAMP), traits);
#undef MEMBER
    return stated;
}

// The dates that some formats spread over a year, a month and a day outside any date group.
static const Trait LOOSE_EVENTS[] = {TRAIT_ISSUED, TRAIT_EVENT_START, TRAIT_EVENT_END};

// The first year, month and day of one of them.
typedef const Field *LooseParts[3];

static StatedDate read_loose(const Context *context, LooseParts parts) {
    return read_date_fields(context, parts[0], parts[1], parts[2], 0);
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
    StatedDate stated = read_loose(context, alone);
    remember(dates, &stated);
}

// Returns the month of publication, if that is a field of its own.
static const Field *gather(const Context *context, Dates *dates) {
    LooseParts parts[COUNT(LOOSE_EVENTS)] = {0};
    bool is_ours = !is_other_calendar(record_field(context->record, ROLE_CALENDAR));
    EACH_FIELD (field, context->record) {
        if (field_role(field) == ROLE_DATE) {
            StatedDate stated = field->descendants > 0 ? read_group(context, field)
                                : is_usable(field)     ? read_date_text(context, field, 0)
                                                       : (StatedDate){0};
            remember(dates, &stated);
            field += field->descendants;
        } else if (is_ours && field_is_among(field, ROLES(DATE_PART_ROLES)) &&
                   field->value.size > 0) {
            take_loose_part(context, dates, parts, field);
        }
    }
    dates->loose_issued = read_loose(context, parts[0]);
    for (size_t i = 1; i < COUNT(LOOSE_EVENTS); i++) {
        if (parts[i][0] || parts[i][1] || parts[i][2]) {
            StatedDate stated = read_loose(context, parts[i]);
            remember(dates, &stated);
        }
    }
    return parts[0][1];
}

// Most cited references have one plain year, and there are very many of them.
static bool has_only_ordinary_years(const Context *context) {
    if (!roles_equal(roles_common(context->record->roles, ROLES(DATE_ROLES)), ROLES(ROLE_YEAR)) ||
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

static void check_dates(const Context *context) {
    if (has_only_ordinary_years(context)) {
        return;
    }
    Dates dates;
    dates.known = 0;
    dates.coded = (StatedDate){0};
    const Field *month = gather(context, &dates);
    check_parts_against_date(context, &dates, month);
    remember(&dates, &dates.loose_issued);
    check_issued_is_earliest(context, &dates);
    check_order(context, &dates);
    if (is_single_coded_date(&dates.coded) && check_coded_date(context, &dates.coded)) {
        return;
    }
    const StatedDate *issued = date_of(&dates, TRAIT_ISSUED);
    issued = !issued && is_single_coded_date(&dates.coded) ? &dates.coded : issued;
    if (issued && (record_has_role(context->record, ROLE_CITATION) ||
                   (record_has_role(context->record, ROLE_YEAR) &&
                    format_has(context->record->format, HABIT_CATALOGUE)))) {
        check_host_citations(context, issued);
    }
}

const Check CHECK_DATES = {
    .rules = RULE_LIST(RULE_DATE_FORMAT, RULE_DATE_IMPLAUSIBLE, RULE_DATE_INVALID,
                       RULE_DATE_MISMATCH, RULE_DATE_ORDER),
    .roles = ROLES_INIT(DATE_ROLES),
    .check_record = check_dates,
};
