// Keeps track of what was not read in one file, so that no filter can make the run pass it.
// A zeroed UnreadTally is ready for use.
#pragma once

#include "model/batch.h"

typedef struct {
    size_t parts;          // all that the reader noted
    size_t untold;         // those for which no error was shown
    bool showed_error;     // on the file's syntax
    char first_untold[96]; // "lines 3 to 9 could not be read"
} UnreadTally;

// Counts the batch's unread parts, once the front end has marked the findings that it showed.
void unread_add(UnreadTally *tally, const Batch *batch, Level fail_on);

// What the user must still be told, or NULL. The caller frees it.
char *unread_message(const UnreadTally *tally);
