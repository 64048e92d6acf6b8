// The entries of some files in a SQLite database, filed under their search keys. Files that are
// compared with directly go into a temporary one. The caller owns an Index.
#pragma once

#include "verify/database.h"
#include "verify/inquiry.h"

typedef struct Index Index;

typedef enum { INDEX_TO_READ, INDEX_TO_WRITE } IndexUse;

// To write, a missing or empty file becomes a new index; with no path, a temporary one.
Index *index_open(const char *path, IndexUse use);

// Why it cannot be used, or NULL. After a failure it finds nothing.
const char *index_failure(Index *index);

Database *index_database(Index *index);

typedef enum {
    SEARCH_IDENTIFIERS,
    SEARCH_SURE,    // by identifiers and the whole title
    SEARCH_LOOSE,   // by what a mistake in those leaves
    SEARCH_NOTICES, // by identifiers, for notices and reinstatements alone
} SearchDepth;

// Adds the entries that may be `work`. Those from `own_file`, an absolute path, are left out, since
// no file can vouch for itself.
void index_search(Index *index, const Work *work, SearchDepth depth, const char *own_file,
                  Inquiry *inquiry);

// The name of the source that holds the cited volume whole, or NULL.
const char *index_covering(Index *index, const Inquiry *inquiry, const char *own_file);

void index_close(Index *index);
