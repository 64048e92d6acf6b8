#include "verify/index_writer.h"

#include "verify/index_tables.h"

// A commit waits for the disk, so small files share one.
enum { WORKS_WORTH_A_COMMIT = 50000 };

#define IS_OUTDATED                                                                                \
    "state != " REPLACED " AND EXISTS (SELECT 1 FROM files AS later"                               \
    "  WHERE later.path = files.path AND later.id > files.id AND length(later.stamp) > 0)"

static const char DROP_OUTDATED[] =
    "DELETE FROM tallies WHERE file IN (SELECT id FROM files WHERE " IS_OUTDATED ");"
    "DELETE FROM works WHERE id IN (SELECT works.id FROM files CROSS JOIN works"
    "  ON works.id BETWEEN first_work AND last_work WHERE " IS_OUTDATED ");"
    "UPDATE files SET state = " REPLACED " WHERE " IS_OUTDATED ";"
    "UPDATE files SET state = " IN_USE " WHERE state = " UNFILED;

// This reads every key, so it waits until many are dead.
static const char DROP_DEAD_KEYS[] =
    "DELETE FROM keys WHERE (SELECT state FROM files WHERE first_work <= work"
    "  AND last_work >= first_work ORDER BY first_work DESC LIMIT 1) = " REPLACED ";"
    "UPDATE files SET first_work = last_work + 1 WHERE state = " REPLACED;

// One plain SELECT is sorted once, by merging. SQLite would sort each part of a UNION apart, and
// with a LIMIT it would sort by inserting into a tree, which is far slower once that is on disk.
static const char FILE_KEYS[] =
    "INSERT OR IGNORE INTO keys SELECT CASE column1 WHEN 1 THEN a WHEN 2 THEN b WHEN 3 THEN c"
    "    WHEN 4 THEN d WHEN 5 THEN e WHEN 6 THEN f WHEN 7 THEN g WHEN 8 THEN h ELSE i END AS key,"
    "  work FROM unfiled CROSS JOIN (VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9))"
    "  WHERE key != 0 ORDER BY 1, 2;"
    "DELETE FROM unfiled";

static int64_t count_works(Database *database, bool replaced) {
    return database_run(database,
                        "SELECT total(last_work - first_work + 1) FROM files"
                        " WHERE (state = " REPLACED ") = ?",
                        WITH(NUMBER(replaced)));
}

IndexWriter index_writer_start(Index *index) {
    Database *database = index_database(index);
    database_script(database, "BEGIN IMMEDIATE");
    // No number is used twice, since keys may outlive their work.
    int64_t last = database_run(database, "SELECT max(last_work) FROM files", NULL);
    return (IndexWriter){
        .database = database, .last_work = last, .last_kept = last, .last_committed = last};
}

bool index_writer_has(IndexWriter *writer, const IndexedFile *file) {
    return file->stamp[0] != '\0' &&
           database_run(writer->database,
                        "SELECT stamp = ? FROM files WHERE path = ? ORDER BY id DESC",
                        WITH(BYTES(slice_of(file->stamp)), BYTES(slice_of(file->path))));
}

void index_writer_begin_file(IndexWriter *writer, const IndexedFile *file, const char *source) {
    database_script(writer->database, "SAVEPOINT file");
    database_run(writer->database, "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, 0, " UNFILED ")",
                 WITH(BYTES(slice_of(file->path)), BYTES(slice_of(file->name)),
                      BYTES(slice_of(source)), BYTES(slice_of(file->stamp)),
                      NUMBER(writer->last_work + 1)));
    writer->file = database_run(writer->database, "SELECT last_insert_rowid()", NULL);
}

void index_writer_add(IndexWriter *writer, const Entry *entry) {
    uint64_t keys[SEARCH_KEY_COUNT];
    work_search_keys(entry->candidate.work, &writer->packed, keys);
    SqlValue row[SEARCH_KEY_COUNT + 2] = {NUMBER(++writer->last_work)};
    for (size_t i = 0; i < SEARCH_KEY_COUNT; i++) {
        row[i + 1] = NUMBER(stored_key(keys[i]));
    }
    database_run(writer->database, "INSERT INTO unfiled VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 row);
    writer->packed.size = 0;
    entry_pack(entry, &writer->packed);
    database_run(writer->database, "INSERT INTO works VALUES (?, ?, ?)",
                 WITH(row[0], NUMBER(writer->file), BYTES(buffer_slice(&writer->packed))));
    if (!entry->candidate.only_confirms) {
        tally_add(&writer->tally, entry->candidate.work);
    }
    if (tally_is_full(&writer->tally)) {
        tally_store(&writer->tally, writer->database, writer->file);
    }
}

void index_writer_end_file(IndexWriter *writer, bool keep) {
    tally_store(&writer->tally, writer->database, writer->file);
    database_run(writer->database, "UPDATE files SET last_work = ? WHERE id = ?",
                 WITH(NUMBER(writer->last_work), NUMBER(writer->file)));
    database_script(writer->database, keep ? "RELEASE file" : "ROLLBACK TO file; RELEASE file");
    writer->last_kept = writer->last_work = keep ? writer->last_work : writer->last_kept;
    writer->file = 0;
    if (writer->last_kept - writer->last_committed >= WORKS_WORTH_A_COMMIT) {
        database_script(writer->database, "COMMIT; BEGIN IMMEDIATE");
        writer->last_committed = writer->last_kept;
    }
}

uint64_t index_writer_finish(IndexWriter *writer) {
    Database *database = writer->database;
    if (database_run(database, "SELECT count(*) FROM files WHERE state = " UNFILED, NULL) > 0) {
        database_script(database, "COMMIT; BEGIN IMMEDIATE");
        database_script(database, FILE_KEYS);
        database_script(database, DROP_OUTDATED);
        if (count_works(database, true) * 4 > count_works(database, false)) {
            database_script(database, DROP_DEAD_KEYS);
        }
        coverage_update(database);
    }
    database_script(database, "COMMIT");
    tally_free(&writer->tally);
    buffer_free(&writer->packed);
    return (uint64_t)count_works(database, false);
}
