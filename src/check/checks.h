// The checks, by family. check/run.c calls them, and says in which order.
// They read the record in the context, add findings to its batch, and keep no state.
#pragma once

#include "model/diagnose.h"

// Looks at one field that has a value. Returns whether it reported a fault that explains the value,
// so that later checks leave the field alone.
typedef bool FieldCheck(const Context *context, const Field *field);

// Looks at a whole record, after all its fields have been checked.
typedef void RecordCheck(const Context *context);

// Whatever the role.
FieldCheck check_placeholder;
FieldCheck check_misplaced;
FieldCheck check_text;
FieldCheck check_tex;
FieldCheck check_doubled_text;
FieldCheck check_identifiers_in_text;
void check_empty_field(const Context *context, const Field *field);

// By role.
FieldCheck check_isbn;
FieldCheck check_issn;
FieldCheck check_standard_number;
FieldCheck check_doi;
FieldCheck check_url;
FieldCheck check_identifier;
FieldCheck check_language;
FieldCheck check_page_field;
FieldCheck check_name_field;

RecordCheck check_doi_links;
RecordCheck check_buried;
RecordCheck check_volume;
RecordCheck check_pages;
RecordCheck check_dates;
RecordCheck check_people;
RecordCheck check_repeats;
RecordCheck check_references;
RecordCheck check_key;
RecordCheck check_data_model;
RecordCheck check_marc;
