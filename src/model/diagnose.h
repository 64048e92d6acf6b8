// How readers and checks add findings to a batch, which owns them and all text returned here.
//
// The report functions return NULL when the rule is off, and the functions that add to a finding
// accept that NULL. A message is a clause without a final stop; the record's name is put before it.
#pragma once

#include "model/batch.h"

// The record being looked at, and where its findings go.
typedef struct {
    Batch *batch;
    const Record *record; // NULL outside any record
} Context;

static inline bool rule_is_on(const Context *context, RuleId rule) {
    return context->batch->settings->levels[rule] != LEVEL_OFF;
}

// A fault in `part`, which is a slice of the field's value.
Finding *report_value(const Context *context, RuleId rule, const Field *field, Slice part,
                      const char *format, ...) PRINTF_LIKE(5, 6);

// A fault anywhere else. `field` may be NULL.
Finding *report_span(const Context *context, RuleId rule, const Field *field, Span span,
                     const char *format, ...) PRINTF_LIKE(5, 6);

// The same for a rule that is not built in.
Finding *report_custom(const Context *context, const Rule *rule, Level level, const Field *field,
                       Span span, const char *message);

// Points to another span of the same batch.
void relate(const Context *context, Finding *finding, Span span, const char *message);

// Points to a place that is already filled in, in any file.
void relate_place(const Context *context, Finding *finding, Place place, const char *message);

// Each of these adds to the finding's fix. Where the syntax cannot make the edit for certain, those
// that return a bool add nothing and return false.
bool fix_value(const Context *context, Finding *finding, FixSafety safety, const char *title,
               const Field *field, Slice part, Slice replacement);
bool fix_by_removal(const Context *context, Finding *finding, FixSafety safety, const char *title,
                    const Field *field);
// Gives the context's record a field for `role`, or fills its empty one. It declines if the record
// has such a value, or its format's "new-fields" lack the role.
bool fix_by_adding(const Context *context, Finding *finding, FixSafety safety, const char *title,
                   Role role, Slice value);
// The same, and removes `field`.
bool fix_by_moving(const Context *context, Finding *finding, FixSafety safety, const char *title,
                   const Field *field, Role role, Slice value);
// Removes the context's record.
bool fix_by_removing_record(const Context *context, Finding *finding, FixSafety safety,
                            const char *title);
// `replacement` goes in as it is, unescaped.
void fix_source(const Context *context, Finding *finding, FixSafety safety, const char *title,
                Span span, Slice replacement);

// A user's text for a message: on one line, shortened if long, and with hidden characters spelt
// out. `quoted` adds quotation marks. The text must not lie in the batch's scratch buffer.
const char *shown(const Context *context, Slice text);
const char *quoted(const Context *context, Slice text);

// The field's label, for a message.
const char *labelled(const Context *context, const Field *field);
