#include "verify/online/cache.h"

#include "base/path.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/folder.h"
#include "verify/database.h"
#include "verify/entry.h"

#include <zlib.h>

enum { SECONDS_A_DAY = 24 * 60 * 60 };

struct Cache {
    Database *run;  // temporary: all that this run has used
    Database *kept; // or NULL, if there is no place for it or it has failed
    const char *path;
    Slice origin;
    bool was_rebuilt;
    Arena arena;
};

// SQLite notices damage to its own structure, but not to a value.
static int64_t checksum(Slice question, Slice answer) {
    uLong sum = crc32(0, (const Bytef *)question.data, (uInt)question.size);
    return (int64_t)(answer.size ? crc32(sum, (const Bytef *)answer.data, (uInt)answer.size) : sum);
}

// It need not survive a power cut, so nothing waits for the disk.
static void open_kept(Cache *cache) {
    cache->kept = database_open(cache->path, true);
    database_script(cache->kept,
                    "PRAGMA synchronous = OFF; BEGIN IMMEDIATE;"
                    "CREATE TABLE IF NOT EXISTS answers(origin, question, expires, checksum,"
                    "  answer, PRIMARY KEY (origin, question));"
                    "CREATE INDEX IF NOT EXISTS answers_by_expiry ON answers(expires)");
    database_run(cache->kept, "DELETE FROM answers WHERE expires <= ?", WITH(NUMBER(os_time())));
    database_script(cache->kept, "COMMIT");
}

// A damaged file is made anew, once. After any other failure the run does without it.
static bool has_kept(Cache *cache) {
    while (cache->kept && database_failure(cache->kept)) {
        bool rebuilds = database_is_damaged(cache->kept) && !cache->was_rebuilt;
        database_close(cache->kept);
        cache->kept = NULL;
        if (rebuilds) {
            cache->was_rebuilt = true;
            os_file_remove(cache->path);
            open_kept(cache);
        }
    }
    return cache->kept != NULL;
}

Cache *cache_open(const char *origin) {
    Cache *cache = allocate_zeroed(1, sizeof *cache);
    cache->origin = arena_copy(&cache->arena, slice_of(origin));
    cache->run = database_open(NULL, true);
    // `expires` is 0 for an answer that needs no saving.
    database_script(cache->run, "CREATE TABLE answers(question PRIMARY KEY, expires, answer);"
                                "CREATE INDEX unsaved ON answers(expires); BEGIN");
    char folder[OS_PATH_BYTES];
    if (!cache_failure(cache) && os_cache_folder(folder) && os_folder_make(folder) == 0) {
        const char *name = arena_format(&cache->arena, "answers-%d.sqlite", ENTRY_VERSION);
        cache->path = path_join(&cache->arena, folder, name);
        open_kept(cache);
    }
    return cache;
}

const char *cache_failure(const Cache *cache) {
    return database_failure(cache->run);
}

static void remember(Cache *cache, Slice question, Slice answer, int64_t expires) {
    database_run(cache->run, "REPLACE INTO answers VALUES (?, ?, ?)",
                 WITH(BYTES(question), NUMBER(expires), BYTES(answer)));
}

static bool get_kept(Cache *cache, Slice question, Arena *arena, Slice *answer) {
    Statement *rows = database_query(
        cache->kept,
        "SELECT answer, checksum FROM answers WHERE origin = ? AND question = ? AND expires > ?",
        WITH(BYTES(cache->origin), BYTES(question), NUMBER(os_time())));
    bool is_found = false;
    while (statement_step(rows)) {
        *answer = arena_copy(arena, statement_bytes(rows, 0));
        is_found = statement_number(rows, 1) == checksum(question, *answer);
    }
    if (is_found) {
        remember(cache, question, *answer, 0);
    }
    return is_found;
}

bool cache_get(Cache *cache, Slice question, Arena *arena, Slice *answer) {
    Statement *rows = database_query(cache->run, "SELECT answer FROM answers WHERE question = ?",
                                     WITH(BYTES(question)));
    bool is_found = false;
    while (statement_step(rows)) {
        *answer = arena_copy(arena, statement_bytes(rows, 0));
        is_found = true;
    }
    return is_found || (has_kept(cache) && get_kept(cache, question, arena, answer));
}

void cache_put(Cache *cache, Slice question, Slice answer, Life life) {
    remember(cache, question, answer, os_time() + (int64_t)life * SECONDS_A_DAY);
}

static void copy_unsaved(Cache *cache) {
    Statement *rows = database_query(
        cache->run, "SELECT question, expires, answer FROM answers WHERE expires > 0", NULL);
    database_script(cache->kept, "BEGIN IMMEDIATE");
    while (statement_step(rows)) {
        Slice question = statement_bytes(rows, 0);
        Slice answer = statement_bytes(rows, 2);
        database_run(cache->kept, "REPLACE INTO answers VALUES (?, ?, ?, ?, ?)",
                     WITH(BYTES(cache->origin), BYTES(question), NUMBER(statement_number(rows, 1)),
                          NUMBER(checksum(question, answer)), BYTES(answer)));
    }
    database_script(cache->kept, "COMMIT");
}

void cache_save(Cache *cache) {
    bool is_saved = !database_run(cache->run, "SELECT 1 FROM answers WHERE expires > 0", NULL);
    while (!is_saved && has_kept(cache)) {
        copy_unsaved(cache);
        is_saved = !database_failure(cache->kept);
    }
    database_run(cache->run, "UPDATE answers SET expires = 0 WHERE expires > 0", NULL);
}

void cache_close(Cache *cache) {
    if (cache->kept) {
        database_close(cache->kept);
    }
    database_close(cache->run);
    arena_free(&cache->arena);
    free(cache);
}
