// Lets several threads read the entries of a large file. The one parser that goes through the file
// still decides what is an entry. Where it meets one that has been read ahead, it takes that record
// and steps over the text. Only entries that give no finding and leave the macros alone are kept,
// so the result is what it would have made of them itself.
#pragma once

#include "base/crew.h"
#include "parse/bibtex/parser.h"

// One with `crew`, which may be NULL, and `until` at the start of the text is ready for use.
typedef struct Ahead {
    Crew *crew;
    const char *until;  // the end of the text that has been considered
    size_t definitions; // of macros, when that was read
    LIST(struct Stretch) stretches;
    size_t current;
    LIST(Batch) seats; // hold the records that were read ahead
} Ahead;

// The closed record of the entry whose head the parser has just read, or NULL. With a record, the
// parser moves to its end.
Record *ahead_take(Parser *parser);

// Gives all those records to the parser's batch, and frees the rest.
void ahead_finish(Ahead *ahead, Batch *batch);
