// Citations in an article's text of references that its list does not have.
#include "check/check.h"
#include "check/cite/missing.h"

// A part of an article, such as a reply, may cite the references of any other.
static void add_names(Table *names, const Record *record) {
    EACH_FIELD (field, record) {
        bool is_key = field_role(field) == ROLE_KEY && record->role == ROLE_REFERENCE;
        if ((is_key || field_role(field) == ROLE_ANCHOR) && field->value.size > 0) {
            table_slot(names, field->value)->value = names;
        }
    }
    EACH_CHILD (child, record) {
        add_names(names, child);
    }
}

static bool is_not_space(char c) {
    return !is_space(c);
}

// Each is reported once, and is then taken as known.
static void report_unknown(Batch *batch, Table *names, const Record *record) {
    EACH_FIELD (field, record) {
        for (Slice keys = field_role(field) == ROLE_CITES ? field->value : SLICE(""); keys.size > 0;
             slice_take_while(&keys, is_space)) {
            Slice key = slice_take_while(&keys, is_not_space);
            if (key.size > 0 && !table_get(names, key)) {
                table_slot(names, key)->value = names;
                report_missing_reference(&(Context){batch, record}, field, key);
            }
        }
    }
    EACH_CHILD (child, record) {
        report_unknown(batch, names, child);
    }
}

static void check_own_references(const Context *context) {
    if (context->record->damaged) {
        return;
    }
    Table names = {0};
    add_names(&names, context->record);
    report_unknown(context->batch, &names, context->record);
    table_free(&names);
}

const Check CHECK_OWN_REFERENCES = {
    .rules = RULE_LIST(RULE_CITE_MISSING),
    .roles = ROLES_INIT(ROLE_CITES),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_own_references,
};
