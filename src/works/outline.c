// The parts of a work that one pass over its record's fields gives.
#include "value/pages.h"
#include "works/people.h"
#include "works/values.h"
#include "works/work.h"

// The part that the first field of each role gives, counted from 1.
static const uint8_t PART_OF_ROLE[ROLE_COUNT] = {
    [ROLE_TITLE] = 1 + PART_TITLE,
    [ROLE_SUBTITLE] = 1 + PART_SUBTITLE,
    [ROLE_CONTAINER] = 1 + PART_CONTAINER,
    [ROLE_VOLUME] = 1 + PART_VOLUME,
    [ROLE_ISSUE] = 1 + PART_ISSUE,
    [ROLE_FIRST_PAGE] = 1 + PART_FIRST_PAGE,
    [ROLE_LAST_PAGE] = 1 + PART_LAST_PAGE,
    [ROLE_ARTICLE_NUMBER] = 1 + PART_ARTICLE_NUMBER,
    [ROLE_SERIES] = 1 + PART_SERIES,
    [ROLE_EDITION] = 1 + PART_EDITION,
    [ROLE_PUBLISHER] = 1 + PART_PUBLISHER,
    [ROLE_LANGUAGE] = 1 + PART_LANGUAGE,
    [ROLE_DOI] = 1 + PART_DOI,
    [ROLE_PMID] = 1 + PART_PMID,
    [ROLE_ISBN] = 1 + PART_ISBN,
    [ROLE_URL] = 1 + PART_URL,
    [ROLE_NOTE] = 1 + PART_NOTE,
    [ROLE_KEY] = 1 + PART_KEY,
};

static const Roles INHERITED =
    ROLES_INIT(ROLE_CONTAINER, ROLE_VOLUME, ROLE_ISSUE, ROLE_YEAR, ROLE_DATE);
static const Traits PUBLISHED = BIT(TRAIT_ISSUED) | BIT(TRAIT_PRINT) | BIT(TRAIT_ONLINE);

// The fields that give a part only after some choosing or cutting.
typedef struct {
    const Field *people;
    const Field *person;
    const Field *organisation;
    const Field *pages;
    const Field *date;
    const Field *month;
    const Field *day;
    // Where the usual field is lacking: RIS's JO and Y1, or the journal in a cited reference.
    const Field *spare_container;
    const Field *spare_date;
    bool has_id_field;
} Sources;

static void keep_first(const Field **held, const Field *field) {
    *held = *held ? *held : field;
}

static void keep_first_author(const Field **held, const Field *field) {
    if (!*held || (field_has(field, TRAIT_AUTHOR) && !field_has(*held, TRAIT_AUTHOR))) {
        *held = field;
    }
}

static void take_variant(Sources *sources, const Field *field) {
    if (field_role(field) == ROLE_CONTAINER) {
        keep_first(&sources->spare_container, field);
    } else if (field_role(field) == ROLE_DATE && (field->spec->traits & PUBLISHED)) {
        keep_first(&sources->spare_date, field);
    }
}

static void take_source(Work *work, Sources *sources, const Field *field) {
    Traits traits = field->spec->traits;
    switch (field_role(field)) {
    case ROLE_PEOPLE:
        keep_first_author(&sources->people, field);
        if (!(traits & (BIT(TRAIT_AUTHOR) | BIT(TRAIT_EDITOR)))) {
            work->parts[PART_TRANSLATORS] = written_in(field);
        }
        break;
    case ROLE_PERSON:
        keep_first_author(&sources->person, field);
        break;
    case ROLE_ORGANISATION:
        keep_first_author(&sources->organisation, field);
        break;
    case ROLE_PAGES:
        keep_first(&sources->pages, field);
        break;
    case ROLE_DATE:
    case ROLE_YEAR:
        // A date says more than the year beside it.
        if ((traits & PUBLISHED) && (!sources->date || (field_role(field) == ROLE_DATE &&
                                                        field_role(sources->date) == ROLE_YEAR))) {
            sources->date = field;
        }
        break;
    case ROLE_MONTH:
        keep_first(&sources->month, field);
        break;
    case ROLE_DAY:
        keep_first(&sources->day, field);
        break;
    case ROLE_LINK:
        if (traits & BIT(TRAIT_INHERITS)) {
            work->parts[PART_PARENT_KEY] = written_in(field);
        }
        break;
    default:
        break;
    }
}

static void take_fields(Work *work, Sources *sources) {
    EACH_FIELD (field, work->record) {
        Role role = field_role(field);
        if (role == ROLE_OTHER || (field->value.size == 0 && field->descendants == 0)) {
            continue;
        }
        if (work->is_tex && (role == ROLE_ARXIV || role == ROLE_IDENTIFIER)) {
            work->parts[PART_EPRINT] = written_in(field);
        }
        sources->has_id_field |= field_has(field, TRAIT_ID);
        if (field->spec->traits & (BIT(TRAIT_VARIANT) | BIT(TRAIT_RELATED))) {
            if (!field_has(field, TRAIT_RELATED)) {
                take_variant(sources, field);
            }
            continue;
        }
        if (!PART_OF_ROLE[role]) {
            take_source(work, sources, field);
        } else if (!work->parts[PART_OF_ROLE[role] - 1].field) {
            work->parts[PART_OF_ROLE[role] - 1] = written_in(field);
        }
    }
}

static void inherit(Work *work, Sources *sources, const Record *parent) {
    EACH_FIELD (field, parent) {
        Role role = field_role(field);
        if (!roles_has(INHERITED, role) || (field->value.size == 0 && field->descendants == 0) ||
            (field->spec->traits & (BIT(TRAIT_VARIANT) | BIT(TRAIT_RELATED)))) {
            continue;
        }
        if (PART_OF_ROLE[role] && !work_has(work, PART_OF_ROLE[role] - 1)) {
            work->parts[PART_OF_ROLE[role] - 1] = (Written){.text = field->value};
        } else if (field->spec->traits & PUBLISHED) {
            keep_first(&sources->date, field);
        }
    }
}

static void read_pages(Work *work, const Field *field) {
    work->parts[PART_FIRST_PAGE] = (Written){0};
    // A placeholder is no page, but "pp. 11" is one.
    if (!field || !((field->classes & HAS_DIGIT) || is_usable(field))) {
        return;
    }
    Slice list = bare_value(work->record, field);
    PageRange range;
    if (pages_take(&list, &range)) {
        work->parts[PART_FIRST_PAGE] = (Written){range.first, field};
        if (range.last.size > 0) {
            work->parts[PART_LAST_PAGE] = (Written){range.last, field};
        }
    }
}

static DatePart month_or_day(const Field *field) {
    Slice text = field ? field->value : SLICE("");
    return is_digit(slice_at(text, 0)) ? date_part(text) : month_named(slice_head(text, 3));
}

static void read_date(Work *work, const Sources *sources, const Field *field, bool is_own) {
    Period period = {0};
    const Field *holder = field ? year_in(field, &period.start.year) : NULL;
    Date date = period.start;
    Slice text = holder ? holder->value : SLICE("");
    if (text.size > 4 && (date_read_parts(text, &period) || date_read_iso(text, &period) ||
                          date_read_slashed(text, &period) || date_read_prose(text, &period))) {
        date.month = period.start.month;
        date.day = period.start.day;
    } else if (field && field->descendants > 0) {
        date.month = month_or_day(field_member(field, ROLE_MONTH));
        date.day = month_or_day(field_member(field, ROLE_DAY));
    } else if (!sources->month || !date_read_month_and_day(sources->month->value, &date)) {
        date.month = month_or_day(sources->month);
        date.day = month_or_day(sources->day);
    }
    work->parts[PART_YEAR] = (Written){date.year.text, is_own ? holder : NULL};
    work->year = date.year.number;
    work->month = date.month.number;
    work->day = date.day.number;
}

static void read_first_person(Work *work, const Sources *sources) {
    const Field *field = sources->people   ? sources->people
                         : sources->person ? sources->person
                                           : sources->organisation;
    if (field) {
        work->parts[PART_PEOPLE] = written_in(field);
        work->parts[PART_FIRST_FAMILY_NAME] = first_family_name(field);
    }
}

static void read_key(Work *work, const Sources *sources) {
    Written *key = &work->parts[PART_KEY];
    // A PMID that names its record is PubMed's control number.
    const Written *pmid = &work->parts[PART_PMID];
    if (!key->field && pmid->field && field_has(pmid->field, TRAIT_ID)) {
        *key = *pmid;
    }
    key->text = key->field              ? slice_trim(key->text)
                : sources->has_id_field ? SLICE("")
                                        : work->record->id;
}

void work_read_outline(Work *work, const Record *record) {
    *work = (Work){.record = record, .kind = record_kind(record), .is_tex = record_is_tex(record)};
    Sources sources = {0};
    take_fields(work, &sources);
    keep_first(&sources.date, sources.spare_date);
    bool has_own_date = sources.date != NULL;
    const Record *parent = record->parent;
    for (int depth = 0; parent && depth < MOST_ANCESTORS; parent = parent->parent, depth++) {
        inherit(work, &sources, parent);
    }
    if (!work_has(work, PART_CONTAINER) && sources.spare_container) {
        work->parts[PART_CONTAINER] = written_in(sources.spare_container);
    }
    const Field *doi = work->parts[PART_DOI].field;
    if (doi && field_has(doi, TRAIT_HOST)) {
        work->parts[PART_DOI] = (Written){0};
    }
    read_pages(work, sources.pages ? sources.pages : work->parts[PART_FIRST_PAGE].field);
    read_date(work, &sources, sources.date, has_own_date);
    read_first_person(work, &sources);
    read_key(work, &sources);
}
