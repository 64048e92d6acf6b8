// The little of SQLite that the index and the cache need. The caller owns a Database, and one
// thread uses it at a time. Its first failure sticks: later statements do nothing and give no rows.
#pragma once

#include "base/slice.h"

typedef struct Database Database;
typedef struct Statement Statement;

// For a "?" in a statement. Bytes are borrowed until the statement has run.
typedef struct {
    enum { SQL_END, SQL_NUMBER, SQL_BYTES } kind;
    int64_t number;
    Slice bytes;
} SqlValue;

#define NUMBER(value) ((SqlValue){.kind = SQL_NUMBER, .number = (int64_t)(value)})
#define BYTES(value) ((SqlValue){.kind = SQL_BYTES, .bytes = (value)})
#define WITH(...) ((const SqlValue[]){__VA_ARGS__, {.kind = SQL_END}})

// Whether a regular file starts as SQLite's do.
bool database_is_at(const char *path);

// With no path, the database is temporary and moves to disk as it grows.
Database *database_open(const char *path, bool may_create);

const char *database_failure(const Database *database); // or NULL
bool database_is_damaged(const Database *database);

// Runs statements that take no values and give no rows.
void database_script(Database *database, const char *sql);

// In these, `sql` is a static text, which is compiled once; `values` is WITH(…) or NULL.
// The first returns the first column of the first row, or 0.
int64_t database_run(Database *database, const char *sql, const SqlValue *values);
Statement *database_query(Database *database, const char *sql, const SqlValue *values);

// The caller takes all the rows. Their bytes last until the next step.
bool statement_step(Statement *statement);
int64_t statement_number(Statement *statement, int column);
Slice statement_bytes(Statement *statement, int column);

// Undoes a transaction that is still open.
void database_close(Database *database);
