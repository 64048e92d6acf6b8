// How readers and checks add findings to a batch, which owns them and all text returned here.
//
// Whoever finds a fault reports it, whatever the levels. If its rule is off, the message is not
// worked out, and the result is a finding that goes nowhere; it is never NULL.
// A message is a clause without a final stop; the record's name is put before it.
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

// Lets a check of several rules skip a costly search for one of them. Nothing but that rule's own
// finding may depend on the search.
static inline bool is_worth_seeking(const Context *context, RuleId rule) {
    return rule_is_on(context, rule);
}

// A fault in `part`, which is a slice of the field's value. A format and its arguments follow.
#define report_value(context, rule, field, ...)                                                    \
    (rule_is_on(context, rule) ? add_value_finding(context, rule, field, __VA_ARGS__)              \
                               : muted_finding(context))

// A fault anywhere else: a Span takes the place of `part`, and `field` may be NULL.
#define report_span(context, rule, field, ...)                                                     \
    (rule_is_on(context, rule) ? add_span_finding(context, rule, field, __VA_ARGS__)               \
                               : muted_finding(context))

Finding *add_value_finding(const Context *context, RuleId rule, const Field *field, Slice part,
                           const char *format, ...) PRINTF_LIKE(5, 6);
Finding *add_span_finding(const Context *context, RuleId rule, const Field *field, Span span,
                          const char *format, ...) PRINTF_LIKE(5, 6);

// Takes whatever is written to it, and is in no list.
static inline Finding *muted_finding(const Context *context) {
    return &context->batch->muted;
}

// Whether there is a finding, and its rule is on. Only what is added to it may depend on this.
static inline bool is_reported(const Finding *finding) {
    return finding && finding->level != LEVEL_OFF;
}

// Makes the finding that was just reported a note, since it matters less than its rule's others.
// Use the result, which goes nowhere unless notes are wanted. report_value does this itself for the
// fields that are never cited.
Finding *demote_to_note(const Context *context, Finding *finding);

// A fault against a rule that is not built in.
Finding *report_custom(const Context *context, const Rule *rule, Level level, const Field *field,
                       Span span, const char *message);

// Notes text that was skipped or read only in part, which no filter can make the run pass. An empty
// span is where the file is cut off, and one that ends at UNREAD_TO_END gives up all the rest.
// `finding` tells of it, or is NULL if an earlier syntax error stands for it.
static inline void note_unread(Batch *batch, const Finding *finding, Span span) {
    LIST_PUSH(&batch->unread, (Unread){span, finding, false});
}

// The same for a whole file, which the text at `span` names.
static inline void note_unread_file(Batch *batch, const Finding *finding, Span span) {
    LIST_PUSH(&batch->unread, (Unread){span, finding, true});
}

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
