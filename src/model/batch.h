// A stretch of one file with the whole records in it and their findings: the unit that passes from
// reader to checks to writers. One thread works on it at a time. It owns its text and, through its
// arena, everything made from that text. A zeroed Batch is empty and ready for use.
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "base/pattern.h"
#include "base/table.h"
#include "model/editing.h"
#include "model/finding.h"
#include "model/record.h"
#include "model/settings.h"

// One rule's name in an ignore comment.
typedef struct {
    Slice selector; // a rule or a family; empty if the comment names none
    Span span;      // of the selector
    Span covers;    // findings that start here are dropped
} IgnoreComment;

// Text that a reader skipped, or read only in part. See note_unread.
typedef struct {
    Span span;
    const Finding *finding;
    bool is_other_file; // the span names a file, which is what was not read
} Unread;

#define UNREAD_TO_END UINT64_MAX

// A citation that no source could confirm or fault.
typedef struct {
    const Record *record;
    Place place;
    const char *reason;
} Unverified;

// What came of looking a batch's citations up.
typedef struct {
    size_t confirmed;
    size_t differing;
    LIST(Unverified) unchecked;
} Verified;

struct Batch {
    // Set by the engine before the reader gets it.
    const char *path;
    const Settings *settings;
    const Format *format;
    const Editing *editing; // NULL if the syntax is never rewritten
    bool is_packed;         // it is compressed, so --fix cannot make its edits

    // Set by input_hand_over.
    Buffer storage;
    Slice text;      // a NUL follows it
    uint64_t start;  // the offset of `text` in the file
    Position origin; // where `text` starts

    // Set by the reader.
    void (*parse)(Batch *batch); // work that the reader left to be done in parallel, or NULL
    const void *parse_context;   // for `parse`; read-only, and lasts until the reader is closed
    bool is_miscut;              // set by `parse` if the batch was a wrong guess: see Syntax.guess
    LIST(Record *) records;      // top-level records and parents, in source order
    LIST(IgnoreComment) ignores;
    LIST(Unread) unread;
    bool may_lack_records; // it holds macros or deletions in their place
    const Table
        *neighbours;     // the Records of the whole collection by folded key, if it is held whole
    const char *failure; // why the file cannot be read any further, or NULL
    // A file without lines: the offset at which each record starts, and the first one's number.
    LIST(uint64_t) record_starts;
    uint64_t first_record_number;

    Arena arena;
    LIST(Finding *) findings;
    Verified verified;
    Finding muted;  // stands for each finding of a rule that is off
    Buffer scratch; // for any one function's use; the functions of model/diagnose.h overwrite it
    Table patterns; // see batch_pattern
    struct KnownContainers *containers; // for works/sketch.h, in the arena; or NULL
};

// The source text of a span inside the batch.
static inline Slice batch_source(const Batch *batch, Span span) {
    return slice_part(batch->text, span.start - batch->start, span.end - batch->start);
}

// The span of a slice of the batch's text.
static inline Span batch_span(const Batch *batch, Slice source) {
    uint64_t start = batch->start + (uint64_t)(source.data - batch->text.data);
    return (Span){start, start + source.size};
}

// A pattern from a description, compiled on first use and kept until the batch is freed.
const Pattern *batch_pattern(Batch *batch, const char *source);

// A batch that borrows this one's text and settings, so that another thread can work on some of it.
Batch batch_lend(const Batch *batch);

// Moves the findings and the arena of such a batch into the one that lent it, and frees the rest.
void batch_take_over(Batch *batch, Batch *lent);

// Empties the batch and keeps its memory for the next use.
void batch_reset(Batch *batch);
void batch_free(Batch *batch);
