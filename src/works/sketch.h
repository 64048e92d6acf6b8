// A work in 40 bytes: short hashes that outlast its text, and tell apart works with one title.
#pragma once

#include "works/work.h"

// The respects in which two works are compared. A sketch has a mark for each of the first.
typedef enum {
    ASPECT_TITLE,
    ASPECT_FIRST_AUTHOR,
    ASPECT_YEAR,
    ASPECT_MONTH,
    ASPECT_DAY,
    ASPECT_CONTAINER,
    ASPECT_VOLUME,
    ASPECT_ISSUE,
    ASPECT_FIRST_PAGE, // or the article number
    ASPECT_LAST_PAGE,  // only of more than two pages, which a letter and its reply are not
    ASPECT_EDITION,
    ASPECT_PUBLISHER,
    ASPECT_ISBN,
    ASPECT_URL,
    ASPECT_REMARK, // an eprint's number, a translator, or where a talk was given
    MARK_COUNT,

    ASPECT_LANGUAGE = MARK_COUNT,
    ASPECT_DOI,

    // Only whole works show these.
    ASPECT_PEOPLE,
    ASPECT_ARXIV,
    ASPECT_PMID,
    ASPECT_COUNT
} Aspect;

// A hash or mark of 0 means that the work has no such thing.
typedef struct {
    uint32_t doi;
    uint16_t marks[MARK_COUNT];
    uint8_t language;     // the mark of its first two letters, which "en" shares with "English"
    uint8_t kind : 4;     // a Kind
    uint8_t is_vague : 1; // has a short title or no author, as standing columns do
    uint8_t is_on_page_one : 1; // as every preprint and thesis is
    uint8_t is_in_supplement : 1;
    uint8_t is_preprint : 1; // by its kind, or since an eprint's number is all its address
} Sketch;

_Static_assert(KIND_OTHER < 16, "a kind has four bits");

// The whole hashes of which a sketch keeps a few bits. Like it, they last only for one run.
typedef struct {
    uint64_t doi;
    uint64_t title;
} SketchHashes;

typedef struct {
    uint64_t hash; // of the name as it is written
    uint16_t mark;
    bool has_words;
    bool is_preprint_server;
} KnownContainer;

// What was made of the names of containers, since a few recur all through a file. A zeroed one is
// empty.
typedef struct KnownContainers {
    KnownContainer slots[128];
} KnownContainers;

// An outline of the work is enough. `known` may be NULL. Overwrites `scratch`.
SketchHashes sketch_work(const Work *work, KnownContainers *known, Buffer *scratch, Sketch *sketch);
