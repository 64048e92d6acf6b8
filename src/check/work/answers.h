// What the sources answered about one citation.
// A Lookup borrows everything, and need last only for the call.
#pragma once

#include "model/diagnose.h"
#include "works/work.h"

// In rising order of gravity.
typedef enum { NOTICE_NONE, NOTICE_CONCERN, NOTICE_WITHDRAWN, NOTICE_RETRACTED } Notice;

// A source's record that may be the cited work. Wrong guesses do no harm.
typedef struct {
    const Work *work;
    const char *source;        // its name in a message: "Crossref", "master.bib"
    Slice link;                // to its record; if empty, the work's DOI or URL serves
    bool only_confirms;        // is too rough to accuse by, as OpenAlex and Retraction Watch are
    Notice notice;             // what stands, after any reinstatement
    Slice notice_link;         // may be empty
    const char *notice_source; // who gave the notice, if not `source`
    Slice published_doi;       // of a preprint: where the source says that it was published
} Candidate;

typedef struct {
    const Candidate *candidates; // from all sources; the earlier wins a tie
    size_t count;
    // Where an identifier's authority says that it does not exist, that authority's name.
    const char *denied_by[PART_COUNT];
    // The name of a source that ought to have the work, since it covers the cited volume or year
    // of the cited container; or NULL. It counts only if no candidate is the work.
    const char *covered_by;
} Lookup;
