// One file of a run, or one member of an archive, from its opening to its outcome. A Job owns it.
#pragma once

#include "engine/plan.h"
#include "engine/unread.h"

// What came of one file.
typedef struct {
    const Target *target;
    const Format *format; // NULL if it is not citation data, or could not be opened
    const char *failure;  // why it was not checked to its end, or NULL
    // A part of it was not read, and no finding that was `shown` as an error says so; or NULL.
    // A front end treats this as it does a failure.
    const char *unread;
    bool partly_read;       // whether or not a finding says so
    const char *appearance; // of a file that is passed over: "a PDF document", or NULL
    bool may_be_manuscript; // the same
    size_t records;
    size_t newly_printed; // of a shared file: records that no earlier manuscript has cited
    size_t left_out;      // records that the manuscript does not cite
    size_t syntax_errors; // before any is ignored
    bool is_archive;      // whose members have had outcomes of their own, before this one
    bool compressed;
    const char *encoding; // what it was converted from, or NULL
    bool rewritable;      // whether its syntax takes edits
} Outcome;

typedef struct {
    Outcome outcome; // complete once the file's last batch has been merged
    Source source;
    const Syntax *syntax;
    void *reader;
    const ManuscriptPart *part; // that it is, in the manuscript as that is now; or NULL
    bool opened;
    char *open_failure;
    char *read_failure; // owns the outcome's `failure`
    UnreadTally unread;
    bool has_batches;
    bool may_lack_records;
    bool reported_encoding;

    Shared shared;     // of a member that is checked alone
    bool stands_alone; // it is such a member, so earlier records do not concern it
} Document;

// Opens the target of its outcome and finds its format, which is as far as one can go without
// reading it all.
void document_open(Document *document, Shared *shared);

// The same for an input that is open already. The document takes it over.
void document_identify(Document *document, Input *input, Shared *shared);

// For a document that has a syntax.
void document_start_reader(Document *document, Crew *crew);

// Whether its records see those of other files, and so must last as long as those do.
static inline bool document_is_held(const Document *document) {
    return document->syntax && !document->stands_alone &&
           (document->syntax->held_whole || (document->part && document->part->inner.count > 0));
}

// Leaves it zeroed, and may be called again.
void document_close(Document *document);
