#include "check/refusal.h"

#include "check/constraints.h"
#include "check/field/shape.h"
#include "check/name/malformed.h"

// A registry's answer has the date on which it took the record in, perhaps under older rules.
static bool is_deposit(const Record *record) {
    if (!is_bound_by_schema(record)) {
        return false;
    }
    EACH_FIELD (field, record) {
        if (field_has(field, TRAIT_CREATED) && field->value.size > 0) {
            return false;
        }
    }
    return true;
}

static bool is_raisable(const Batch *batch, const Finding *finding) {
    size_t rule = ((uintptr_t)finding->rule - (uintptr_t)RULES) / sizeof(Rule);
    return finding->level == LEVEL_WARNING && !finding->is_tolerated && rule < RULE_COUNT &&
           !batch->settings->level_is_chosen[rule];
}

static bool is_among(const Rule *rule, const char *const *names) {
    while (*names && strcmp(*names, rule->name) != 0) {
        names++;
    }
    return *names != NULL;
}

// The fault has a rule of its own, but the value breaks a constraint too.
static bool breaks_constraint(Batch *batch, const Finding *finding) {
    const Field *field = finding->around.field;
    if (!field || !field->spec->constraints) {
        return false;
    }
    return field->flags & FIELD_GROUP
               ? field_role(field) == ROLE_PERSON && !person_has_name(field)
               : is_out_of_shape(&(Context){batch, finding->around.record}, field);
}

void raise_refusals(Batch *batch) {
    const char *const *rules = batch->format ? format_fact(batch->format, "errors") : NULL;
    const Record *last = NULL;
    bool in_deposit = false;
    for (size_t i = 0; rules && i < batch->findings.count; i++) {
        Finding *finding = batch->findings.items[i];
        const Record *top = finding->around.record ? record_top(finding->around.record) : NULL;
        if (top != last) {
            last = top;
            in_deposit = top && is_deposit(top);
        }
        bool is_judged = in_deposit || !format_has(batch->format, HABIT_DEPOSITS);
        if (is_judged && is_raisable(batch, finding) &&
            (is_among(finding->rule, rules) || (in_deposit && breaks_constraint(batch, finding)))) {
            finding->level = LEVEL_ERROR;
        }
    }
}
