// The reading of one collection: its files in turn, each as a run of batches.
// The caller owns a Job. One thread reads from it at a time.
#pragma once

#include "check/duplicate/identifier.h"
#include "check/duplicate/records.h"
#include "check/journal/inconsistent.h"
#include "engine/members.h"

typedef struct {
    Document *documents;
    size_t count;
    size_t current;
    Document *unfinished; // the file or member of which some batches have been read; or NULL
    Shared shared;
    Project *project;
    Crew *crew;
    Members members;
    EarlierRecords *earlier_records;
    Journals journals;
    OwnIdentifiers own_identifiers;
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

Job job_new(Project *project, const Collection *collection, Crew *crew);

// Fills an empty delivery, and returns whether more follow.
bool job_read(Job *job, Delivery *delivery);

// The same with a guess (see Syntax.guess), after which more always follow. Returns whether one
// could be made.
bool job_guess(Job *job, Delivery *delivery);

// Forgets the records that have been merged so far.
void job_start_afresh(Job *job);

// Releases a document's input and reader, after its last delivery.
void job_close_document(Document *document);

void job_free(Job *job);
