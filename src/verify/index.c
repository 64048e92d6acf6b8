#include "verify/index.h"

#include "os/file.h"
#include "verify/coverage.h"
#include "verify/index_tables.h"

enum { APPLICATION_ID = 0x43564958, TABLES_VERSION = 1, MOST_UNDER_ONE_KEY = 24 };
enum { INDEX_VERSION = TABLES_VERSION * 1000000 + ENTRY_VERSION };

struct Index {
    Database *database;
    const char *failure;
    Buffer scratch;
    LIST(int64_t) found; // the works that the current search has met
    Arena arena;
};

static void create_tables(Index *index) {
    database_script(index->database, "BEGIN IMMEDIATE");
    database_script(index->database, INDEX_TABLES);
    database_script(index->database, COVERAGE_TABLES);
    database_script(index->database,
                    arena_format(&index->arena,
                                 "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                                 APPLICATION_ID, INDEX_VERSION));
}

static const char *why_unusable(Index *index, IndexUse use) {
    Database *database = index->database;
    if (use == INDEX_TO_WRITE && database_run(database, "PRAGMA page_count", NULL) == 0) {
        create_tables(index);
    }
    const char *reason = NULL;
    if (database_run(database, "PRAGMA application_id", NULL) != APPLICATION_ID) {
        reason = "this database is not an index of citevet's";
    } else if (database_run(database, "PRAGMA user_version", NULL) != INDEX_VERSION) {
        reason = "this index is in another version's format; remove it and run --write-index again";
    } else if (use == INDEX_TO_READ &&
               !database_run(database, "SELECT count(*) FROM files WHERE state = " IN_USE, NULL)) {
        reason = "this index was never finished; run the same --write-index again";
    }
    return database_failure(database) ? NULL : reason;
}

Index *index_open(const char *path, IndexUse use) {
    Index *index = allocate_zeroed(1, sizeof *index);
    OsFileInfo file = {0};
    if (path && os_path_info(path, &file) == 0 &&
        (file.kind != OS_REGULAR_FILE || (file.size > 0 && !database_is_at(path)))) {
        index->failure = "this is not an index, so none is written over it";
        return index;
    }
    index->database = database_open(path, use == INDEX_TO_WRITE);
    // A writer keeps its lock from start to end.
    database_script(index->database,
                    use == INDEX_TO_READ
                        ? "PRAGMA query_only = 1"
                        : "PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 16384;"
                          "PRAGMA cache_size = -24000; PRAGMA secure_delete = 0");
    index->failure = why_unusable(index, use);
    return index;
}

const char *index_failure(Index *index) {
    const char *failure = index->failure ? NULL : database_failure(index->database);
    if (failure) {
        index->failure = database_is_damaged(index->database)
                             ? arena_format(&index->arena, DAMAGED " (%s)", failure)
                             : failure;
    }
    return index->failure;
}

Database *index_database(Index *index) {
    return index->database;
}

// Of two versions of one registry's record, the one that was added later stands.
static bool is_outdated(const Entry *entry, const Entries *entries, size_t first) {
    for (size_t i = first; i < entries->count && entry->candidate.link.size > 0; i++) {
        if (slice_equals(entries->items[i].candidate.link, entry->candidate.link)) {
            return true;
        }
    }
    return false;
}

static bool is_new(Index *index, int64_t work) {
    for (size_t i = 0; i < index->found.count; i++) {
        if (index->found.items[i] == work) {
            return false;
        }
    }
    LIST_PUSH(&index->found, work);
    return true;
}

enum { COLUMN_WORK, COLUMN_ENTRY, COLUMN_SOURCE, COLUMN_NAME };

static bool read_row(Index *index, Statement *row, Arena *arena, Entry *entry) {
    Slice bytes = statement_bytes(row, COLUMN_ENTRY);
    if (!entry_unpack(&bytes, arena, entry)) {
        index->failure = DAMAGED;
        return false;
    }
    Candidate *candidate = &entry->candidate;
    candidate->source = arena_copy(arena, statement_bytes(row, COLUMN_SOURCE)).data;
    if (candidate->link.size == 0 && !work_has(candidate->work, PART_DOI) &&
        !work_has(candidate->work, PART_URL)) {
        Slice name = statement_bytes(row, COLUMN_NAME);
        candidate->link = slice_of(arena_format(arena, "%.*s:%u", SLICE_PRINTF(name), entry->line));
    }
    return true;
}

void index_search(Index *index, const Work *work, SearchDepth depth, const char *own_file,
                  Inquiry *inquiry) {
    static const SearchKey LAST_KEY[] = {[SEARCH_IDENTIFIERS] = BY_PMID,
                                         [SEARCH_SURE] = BY_TITLE,
                                         [SEARCH_LOOSE] = BY_PAGE,
                                         [SEARCH_NOTICES] = BY_PMID};
    uint64_t keys[SEARCH_KEY_COUNT];
    work_search_keys(work, &index->scratch, keys);
    size_t first = inquiry->entries.count;
    index->found.count = 0;
    for (size_t kind = depth == SEARCH_LOOSE ? BY_TITLE + 1 : 0; kind <= LAST_KEY[depth]; kind++) {
        if (!keys[kind] || index_failure(index)) {
            continue;
        }
        Statement *rows = database_query(
            index->database,
            "SELECT work, entry, source, name FROM keys CROSS JOIN works ON works.id = work"
            " CROSS JOIN files ON files.id = file WHERE key = ? AND path != ?"
            " ORDER BY work DESC LIMIT ?",
            WITH(NUMBER(stored_key(keys[kind])), BYTES(slice_of(own_file)),
                 NUMBER(MOST_UNDER_ONE_KEY)));
        size_t count = 0;
        for (Entry entry; statement_step(rows); count++) {
            if (is_new(index, statement_number(rows, COLUMN_WORK)) &&
                read_row(index, rows, inquiry->arena, &entry) &&
                (depth != SEARCH_NOTICES || entry.candidate.notice || entry.reinstated) &&
                (entry.candidate.only_confirms || !is_outdated(&entry, &inquiry->entries, first))) {
                LIST_PUSH(&inquiry->entries, entry);
            }
        }
        inquiry->is_incomplete |= kind == BY_WHOLE_TITLE && count == MOST_UNDER_ONE_KEY;
    }
    inquiry->is_incomplete |= index_failure(index) != NULL;
}

const char *index_covering(Index *index, const Inquiry *inquiry, const char *own_file) {
    if (index_failure(index)) {
        return NULL;
    }
    int64_t file = coverage_find(index->database, inquiry->cited);
    Statement *rows =
        database_query(index->database, "SELECT source FROM files WHERE id = ? AND path != ?",
                       WITH(NUMBER(file), BYTES(slice_of(own_file))));
    const char *source = NULL;
    while (statement_step(rows)) {
        source = arena_copy(inquiry->arena, statement_bytes(rows, 0)).data;
    }
    return source;
}

void index_close(Index *index) {
    if (index->database) {
        database_close(index->database);
    }
    buffer_free(&index->scratch);
    LIST_FREE(&index->found);
    arena_free(&index->arena);
    free(index);
}
