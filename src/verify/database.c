#include "verify/database.h"

#include "base/arena.h"
#include "base/list.h"
#include "base/path.h"
#include "os/file.h"
#include "os/library.h"

struct Statement {
    Database *database;
    const char *sql;
    struct sqlite3_stmt *compiled;
};

struct Database {
    struct sqlite3 *connection;
    LIST(Statement *) statements;
    const char *failure;
    bool is_damaged;
    Arena arena;
};

bool database_is_at(const char *path) {
    static const char MAGIC[] = "SQLite format 3";
    char head[sizeof MAGIC];
    size_t count = 0;
    OsFile file = OS_NO_FILE;
    if (os_path_kind(path) == OS_REGULAR_FILE && os_file_open(path, &file) == 0) {
        os_file_read(file, head, sizeof head, &count);
        os_file_close(file);
    }
    return count == sizeof head && memcmp(head, MAGIC, sizeof head) == 0;
}

const char *database_failure(const Database *database) {
    return database->failure;
}

bool database_is_damaged(const Database *database) {
    return database->is_damaged;
}

static void free_database(Database *database) {
    LIST_FREE(&database->statements);
    arena_free(&database->arena);
    free(database);
}

#ifdef SQLITE3_LIBRARY
#include <sqlite3.h>

// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(open, sqlite3_open_v2) X(close, sqlite3_close) X(configure, sqlite3_db_config)               \
    X(busy_timeout, sqlite3_busy_timeout) X(message, sqlite3_errmsg) X(exec, sqlite3_exec)         \
    X(prepare, sqlite3_prepare_v2) X(bind_number, sqlite3_bind_int64)                              \
    X(bind_bytes, sqlite3_bind_blob64) X(step, sqlite3_step) X(reset, sqlite3_reset)               \
    X(finalize, sqlite3_finalize) X(number, sqlite3_column_int64) X(bytes, sqlite3_column_blob)    \
    X(size, sqlite3_column_bytes)
// clang-format on
OS_LIBRARY(sqlite, SQLITE3_LIBRARY, FUNCTIONS)

enum { LOCK_WAIT_MILLISECONDS = 10000 };

static bool succeeded(Database *database, int result) {
    if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE &&
        !database->failure) {
        const char *message = result == SQLITE_BUSY ? "another program is writing to it"
                                                    : sqlite.message(database->connection);
        database->failure = arena_copy(&database->arena, slice_of(message)).data;
        // A plain error means that our own statement does not fit the tables.
        database->is_damaged =
            result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR;
    }
    return !database->failure;
}

Database *database_open(const char *path, bool may_create) {
    Database *database = allocate_zeroed(1, sizeof *database);
    database->failure = sqlite_load();
    // SQLite gives a meaning to some relative names, such as ":memory:".
    const char *name = path ? path_absolute(&database->arena, path) : "";
    // Even a reader writes, if it may, to undo what a killed writer began.
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (may_create ? SQLITE_OPEN_CREATE : 0);
    if (!database->failure &&
        succeeded(database, sqlite.open(name, &database->connection, flags, NULL))) {
        sqlite.busy_timeout(database->connection, LOCK_WAIT_MILLISECONDS);
        // A stranger's file must not bring statements of its own.
        sqlite.configure(database->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
        sqlite.configure(database->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    }
    return database;
}

void database_script(Database *database, const char *sql) {
    if (!database->failure) {
        succeeded(database, sqlite.exec(database->connection, sql, NULL, NULL, NULL));
    }
}

static Statement *statement_for(Database *database, const char *sql) {
    for (size_t i = 0; i < database->statements.count; i++) {
        if (database->statements.items[i]->sql == sql) {
            return database->statements.items[i];
        }
    }
    Statement *statement = ARENA_NEW(&database->arena, Statement, 1);
    *statement = (Statement){.database = database, .sql = sql};
    if (!database->failure) {
        succeeded(database,
                  sqlite.prepare(database->connection, sql, -1, &statement->compiled, NULL));
    }
    LIST_PUSH(&database->statements, statement);
    return statement;
}

Statement *database_query(Database *database, const char *sql, const SqlValue *values) {
    Statement *statement = statement_for(database, sql);
    for (int i = 0; values && values[i].kind != SQL_END && !database->failure; i++) {
        Slice bytes = values[i].bytes;
        succeeded(database,
                  values[i].kind == SQL_NUMBER
                      ? sqlite.bind_number(statement->compiled, i + 1, values[i].number)
                      : sqlite.bind_bytes(statement->compiled, i + 1, bytes.size ? bytes.data : "",
                                          bytes.size, SQLITE_STATIC));
    }
    return statement;
}

bool statement_step(Statement *statement) {
    if (statement->database->failure) {
        return false;
    }
    int result = sqlite.step(statement->compiled);
    if (result != SQLITE_ROW) {
        succeeded(statement->database, result);
        sqlite.reset(statement->compiled);
    }
    return result == SQLITE_ROW;
}

int64_t statement_number(Statement *statement, int column) {
    return sqlite.number(statement->compiled, column);
}

Slice statement_bytes(Statement *statement, int column) {
    const char *bytes = sqlite.bytes(statement->compiled, column);
    return bytes ? (Slice){bytes, (size_t)sqlite.size(statement->compiled, column)} : SLICE("");
}

int64_t database_run(Database *database, const char *sql, const SqlValue *values) {
    Statement *statement = database_query(database, sql, values);
    if (!statement_step(statement)) {
        return 0;
    }
    int64_t number = statement_number(statement, 0);
    succeeded(database, sqlite.reset(statement->compiled));
    return number;
}

void database_close(Database *database) {
    if (database->connection) {
        for (size_t i = 0; i < database->statements.count; i++) {
            sqlite.finalize(database->statements.items[i]->compiled);
        }
        sqlite.close(database->connection);
    }
    free_database(database);
}

#else
// NOLINTBEGIN(misc-unused-parameters): the database has failed from the start
#pragma GCC diagnostic ignored "-Wunused-parameter"

Database *database_open(const char *path, bool may_create) {
    Database *database = allocate_zeroed(1, sizeof *database);
    database->failure = OS_LIBRARY_LEFT_OUT("SQLite");
    return database;
}

void database_script(Database *database, const char *sql) {
}

int64_t database_run(Database *database, const char *sql, const SqlValue *values) {
    return 0;
}

Statement *database_query(Database *database, const char *sql, const SqlValue *values) {
    return NULL;
}

bool statement_step(Statement *statement) {
    return false;
}

int64_t statement_number(Statement *statement, int column) {
    return 0;
}

Slice statement_bytes(Statement *statement, int column) {
    return SLICE("");
}

void database_close(Database *database) {
    free_database(database);
}
// NOLINTEND(misc-unused-parameters)
#endif
