#include "check/run.h"

#include "check/checks.h"

static FieldCheck *const BY_ROLE[ROLE_COUNT] = {
    [ROLE_ISBN] = check_isbn,
    [ROLE_ISSN] = check_issn,
    [ROLE_STANDARD_NUMBER] = check_standard_number,
    [ROLE_DOI] = check_doi,
    [ROLE_URL] = check_url,
    [ROLE_ISMN] = check_identifier,
    [ROLE_CODEN] = check_identifier,
    [ROLE_ORCID] = check_identifier,
    [ROLE_ROR] = check_identifier,
    [ROLE_ARXIV] = check_identifier,
    [ROLE_PMID] = check_identifier,
    [ROLE_PMCID] = check_identifier,
    [ROLE_IDENTIFIER] = check_identifier,
    [ROLE_LANGUAGE] = check_language,
    [ROLE_PAGES] = check_page_field,
    [ROLE_FIRST_PAGE] = check_page_field,
    [ROLE_LAST_PAGE] = check_page_field,
    [ROLE_PEOPLE] = check_name_field,
    [ROLE_PERSON] = check_name_field,
    [ROLE_GIVEN] = check_name_field,
    [ROLE_FAMILY] = check_name_field,
    [ROLE_ORGANISATION] = check_name_field,
    [ROLE_CONTAINER] = check_identifiers_in_text,
    [ROLE_SERIES] = check_identifiers_in_text,
    [ROLE_NOTE] = check_identifiers_in_text,
    [ROLE_CITATION] = check_identifiers_in_text,
};

// One fault gives one finding, so the most specific explanation is sought first.
static bool explain_value(const Context *context, const Field *field) {
    if (check_placeholder(context, field) || check_misplaced(context, field) ||
        check_text(context, field)) {
        return true;
    }
    FieldCheck *check_role = BY_ROLE[field_role(field)];
    if ((check_role && check_role(context, field)) || check_doubled_text(context, field)) {
        return true;
    }
    return field_has(field, TRAIT_TYPESET) && check_tex(context, field);
}

static void check_field(const Context *context, Field *field) {
    bool settled = field->flags & (FIELD_UNSURE | FIELD_EXPLAINED);
    if (!settled && field->value.size == 0) {
        check_empty_field(context, field);
    } else if (settled || (field_role(field) != ROLE_OTHER && explain_value(context, field))) {
        field->flags |= FIELD_EXPLAINED;
    }
}

void check_record(Batch *batch, Record *record) {
    Context context = {batch, record};
    Field *end = record->fields + record->field_count;
    for (Field *field = record->fields; field < end; field++) {
        field->classes = classify_bytes(field->value);
    }
    for (Field *field = record->fields; field < end; field++) {
        check_field(&context, field);
    }
    for (Record *child = record->children; child; child = child->next) {
        check_record(batch, child);
    }
    check_doi_links(&context);
    check_buried(&context);
    check_volume(&context);
    check_pages(&context);
    check_dates(&context);
    check_people(&context);
    check_repeats(&context);
    check_references(&context);
    check_key(&context);
    check_data_model(&context);
    check_marc(&context);
}
