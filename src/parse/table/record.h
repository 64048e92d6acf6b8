// Makes a record of a table's row. Records borrow the names of their fields from the Sheet.
#pragma once

#include "parse/table/row.h"
#include "parse/tree.h"

typedef struct {
    Slice heading;
    const FieldSpec *spec; // NULL if the column is passed over
} Column;

typedef struct {
    char delimiter;
    LIST(Column) columns;
    const char *const *blanks; // what programs write for an empty cell; ended by NULL
} Sheet;

// Adds the record to the tree's batch. If its cells may be cut short or in the wrong columns, it is
// not `whole`, and has only those that are sure.
const Record *table_read_record(Tree *tree, const Sheet *sheet, const Row *row, bool whole);
