// Adds files to an index. A file that the index has already is replaced.
// Each file is added whole or not at all, and a run that is killed keeps the files that it added.
// The caller owns an IndexWriter, which borrows the index.
#pragma once

#include "verify/coverage.h"
#include "verify/index.h"

typedef struct {
    const char *path;  // absolute
    const char *name;  // as the user gave it
    const char *stamp; // differs once the file has changed; empty for a pipe
} IndexedFile;

typedef struct {
    Database *database;
    int64_t file; // that is being added, or 0
    int64_t last_work;
    int64_t last_kept;      // the last work of a file that was added whole
    int64_t last_committed; // and the last that a kill would not undo
    VolumeTally tally;
    Buffer packed;
} IndexWriter;

IndexWriter index_writer_start(Index *index);

// Whether the index has the file as it is now.
bool index_writer_has(IndexWriter *writer, const IndexedFile *file);

// `source` is what findings call the file.
void index_writer_begin_file(IndexWriter *writer, const IndexedFile *file, const char *source);
void index_writer_add(IndexWriter *writer, const Entry *entry);
void index_writer_end_file(IndexWriter *writer, bool keep);

// Makes all that was added searchable, frees the writer, and returns how many works the index has.
uint64_t index_writer_finish(IndexWriter *writer);
