// Reads one JSON value that lies wholly in memory: as a record, or only to check its syntax.
// A parser owns its scratch space. Records and findings go to the batch.
#pragma once

#include "model/diagnose.h"
#include "parse/json/token.h"
#include "parse/tree.h"

// A member's name that its object has had before.
typedef struct {
    const Record *record;
    Slice name;
    Slice first_name;
    Slice value; // source text
    const char *first_value_end;
} RepeatedName;

typedef struct {
    Slice name;
    const char *value_end;
} SeenName;

typedef struct {
    JsonCursor cursor;
    const char *text; // the byte at `offset` in the file
    uint64_t offset;
    size_t depth;
    const char *refusal; // a limit that was passed, or NULL
    bool met_envelope;   // the object turned out to hold records rather than be one

    Tree tree;
    LIST(SeenName) names; // of all open objects
    LIST(RepeatedName) repeats;
} JsonParser;

static inline uint64_t json_offset(const JsonParser *parser, const char *at) {
    return parser->offset + (uint64_t)(at - parser->text);
}

// Reads the object at the cursor. After a fault, the record holds what came before it.
Record *json_read_record(JsonParser *parser, const FieldSpec *spec);

bool json_skip_value(JsonParser *parser);

// Reports the names that were repeated since the last call.
void json_report_repeats(JsonParser *parser);

void json_parser_free(JsonParser *parser);
