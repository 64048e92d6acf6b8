// A source's record as it goes into messages and fixes. The batch's arena owns what is returned.
#pragma once

#include "check/work/answers.h"

// Text of `work` for a message, as a reader would see it, in quotation marks.
const char *quoted_from(const Context *context, const Work *work, Slice text);

// Text of `work` as the context's record must have it.
Slice retyped_from(const Context *context, const Work *work, Slice text);

// With its subtitle, and without what a database adds.
Slice whole_title(const Context *context, const Work *work);

// The bare DOI, or nothing if the work has none that is well formed.
Slice bare_doi(const Context *context, Slice written, bool is_tex);

// " (LINK)", or nothing if there is none.
const char *bracketed_link(const Context *context, Slice link);
const char *link_to_doi(const Context *context, Slice doi);
const char *link_to(const Context *context, const Candidate *candidate);

// Reports a finding at a part of the cited work, or at the record's head if that is inherited.
Finding *report_written(const Context *context, RuleId rule, Written at, const char *format, ...)
    PRINTF_LIKE(4, 5);

// The same for work-differs. The link to the candidate follows the message.
Finding *report_difference(const Context *context, const Candidate *candidate, Written at,
                           const char *format, ...) PRINTF_LIKE(4, 5);

// Where a finding about the work as a whole goes.
static inline Written title_of(const Work *cited) {
    Written title = cited->parts[PART_TITLE];
    return title.field ? (Written){slice_trim(title.text), title.field} : (Written){0};
}

// Adds the unsafe fix of putting `text` in the place of `at`.
bool fix_written(const Context *context, Finding *finding, const char *title, Written at,
                 Slice text);
