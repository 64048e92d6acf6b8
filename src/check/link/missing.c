// Links to keys that no record has.
#include "check/check.h"

static void report_missing(const Context *context, const Link *link) {
    const Field *field = link->field;
    if (slice_equals_folded(link->nearest, link->key)) {
        Finding *finding = report_value(
            context, RULE_LINK_MISSING, field, link->key,
            "%s names %s, but the key is %s, and biber tells the two apart",
            labelled(context, field), quoted(context, link->key), quoted(context, link->nearest));
        fix_value(context, finding, FIX_UNSAFE, "Write the key as its entry does", field, link->key,
                  link->nearest);
        return;
    }
    if (slice_find_byte(link->key, ',') != NOT_FOUND) {
        report_value(context, RULE_LINK_MISSING, field, link->key,
                     "%s takes one key, so %s names no entry", labelled(context, field),
                     quoted(context, link->key));
        return;
    }
    bool is_near = link->nearest.size > 0;
    report_value(context, RULE_LINK_MISSING, field, link->key,
                 "%s names %s, but no entry has that key%s%s", labelled(context, field),
                 quoted(context, link->key), is_near ? "; the nearest is " : "",
                 is_near ? quoted(context, link->nearest) : "");
}

static void check_targets(const Context *context) {
    EACH_LINK (link, context->record) {
        if (!link->target) {
            report_missing(context, link);
        }
    }
}

const Check CHECK_LINK_MISSING = {
    .rules = RULE_LIST(RULE_LINK_MISSING),
    .roles = ROLES_INIT(ROLE_LINK),
    .check_record = check_targets,
};
