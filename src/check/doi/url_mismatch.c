// Whether a record's link to doi.org agrees with its DOI.
#include "check/check.h"
#include "value/doi.h"
#include "value/spelling.h"

static bool is_own(const Field *field, Role role) {
    return field_role(field) == role && !field_has(field, TRAIT_RELATED) &&
           !field_has(field, TRAIT_HOST);
}

// Whether the link names the DOI, perhaps with a query or a part of the work after it.
static bool leads_to(Slice linked, Slice doi) {
    return slice_equals(slice_head(linked, doi.size), doi) &&
           (linked.size == doi.size || strchr("?#/&", linked.data[doi.size]));
}

// The first of the record's links to doi.org, unless one of them leads to the DOI.
static const Field *stray_link(const Record *record, const Field *doi_field, Buffer *scratch) {
    const Field *stray = NULL;
    EACH_FIELD (field, record) {
        if (!is_own(field, ROLE_URL) || !is_usable(field)) {
            continue;
        }
        WrittenDoi link = doi_split(without_wrapping(field->value));
        if (link.form != DOI_LINK || !slice_starts(link.name, "10.")) {
            continue;
        }
        if (slice_equals(link.name, doi_field->value)) {
            return NULL;
        }
        scratch->size = 0;
        bool is_doi = doi_comparable(doi_field->value, scratch);
        size_t size = scratch->size;
        if (!is_doi || !doi_comparable(field->value, scratch)) {
            continue;
        }
        Slice both = buffer_slice(scratch);
        if (slice_starts(both, "10/") || leads_to(slice_from(both, size), slice_head(both, size))) {
            return NULL;
        }
        stray = stray ? stray : field;
    }
    return stray;
}

static void check_doi_links(const Context *context) {
    enum { MOST_DOIS = 8 };
    const Record *record = context->record;
    if (!record_has_role(record, ROLE_DOI)) {
        return;
    }
    const Field *doi = NULL;
    const Field *link = NULL;
    size_t count = 0;
    EACH_FIELD (field, record) {
        if (is_own(field, ROLE_DOI) && field->value.size > 0) {
            doi = field;
            link = is_usable(doi) && ++count <= MOST_DOIS
                       ? stray_link(record, doi, &context->batch->scratch)
                       : NULL;
            if (!link) {
                return;
            }
        }
    }
    if (link) {
        Slice url = without_wrapping(link->value);
        Finding *finding = report_value(
            context, RULE_DOI_URL_MISMATCH, link, url, "the link leads to %s, but the DOI is %s",
            shown(context, doi_split(url).name),
            shown(context, doi_split(without_wrapping(doi->value)).name));
        relate(context, finding, doi->span, "the DOI is given here");
    }
}

const Check CHECK_DOI_URL_MISMATCH = {
    .rules = RULE_LIST(RULE_DOI_URL_MISMATCH),
    .roles = ROLES_INIT(ROLE_URL),
    .check_record = check_doi_links,
};
