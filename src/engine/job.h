// The reading of one collection: its files in turn, each as a run of batches.
// The caller owns a Job. One thread reads from it at a time.
#pragma once

#include "check/duplicate/records.h"
#include "check/journal/inconsistent.h"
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
    bool compressed;
    const char *encoding; // what it was converted from, or NULL
    bool rewritable;      // whether its syntax takes edits
} Outcome;

typedef struct {
    Outcome outcome; // complete once the file's last batch has been merged
    Source source;
    const Syntax *syntax;
    void *reader;
    bool opened;
    char *open_failure;
    char *read_failure; // owns the outcome's `failure`
    UnreadTally unread;
    bool has_batches;
    bool may_lack_records;
    bool reported_encoding;
} Document;

typedef struct {
    Document *documents;
    size_t count;
    size_t current;
    Shared shared;
    EarlierRecords *earlier_records;
    Journals journals;
    Cited *cited; // its manuscript as it is now; or NULL
} Job;

// A batch on its way from its reader to the writers.
typedef struct {
    Batch batch;
    Document *document;
    bool last;          // of its document. Every document has one, even if it could not be opened.
    const Cited *cited; // the job's
    Records left_out;   // taken out of the batch, since the manuscript does not cite them
} Delivery;

Job job_new(const Collection *collection);

// Fills an empty delivery, and returns whether more follow.
bool job_read(Job *job, Delivery *delivery);

// Releases a document's input and reader, after its last delivery.
void job_close_document(Document *document);

void job_free(Job *job);
