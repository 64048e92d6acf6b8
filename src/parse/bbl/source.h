// The TeX of a typeset bibliography: finding its commands, and making fields of its text.
// Slices are parts of the text that is given.
#pragma once

#include "model/diagnose.h"
#include "parse/tree.h"

typedef struct {
    Tree tree;
    const FieldSpec *entry; // describes each record
    size_t values;          // in the records so far
    Table keys;             // the first record with each
} BblReader;

// Moves `text` past its next command outside comments, and sets `*command` to that, with its
// backslash. An address or code that the command takes is passed too. Returns false at the end.
bool bbl_take_command(Slice *text, Slice *command);

// Moves `text` past white space and comments.
void bbl_skip_space(Slice *text);

// Moves `text` past an argument that starts with `opening`, "{" or "[", and sets `*inside`.
// Returns false if none stands there, or if it is never closed, in which case it takes the rest.
bool bbl_take_argument(Slice *text, char opening, Slice *inside);

// The first brace that has no partner, or NULL.
const char *bbl_lone_brace(Slice text);

BblReader bbl_reader_new(Batch *batch);

// Adds a field of this name, unless it is not described. Its value is the source without comments
// and line wrapping, and with biblatex's delimiters as the signs that they stand for.
Field *bbl_add_field(BblReader *reader, const FieldSpec *outer, Slice name, Slice source);

// Gives a field, which may be NULL, a value that its source only implies.
void bbl_replace_value(BblReader *reader, Field *field, Slice value);

// Keeps a closed record. A document may have several lists, which repeat each other's entries, so
// one whose key and text stand before `list_start` is left out.
void bbl_keep(BblReader *reader, Record *record, const char *list_start);

// Reports a fault after which `unread` cannot be relied on.
void bbl_report(BblReader *reader, const Record *record, Slice at, Slice unread,
                const char *message);

void bbl_reader_free(BblReader *reader);

extern const Editing BBL_EDITING;
