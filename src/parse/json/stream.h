// Walks the arrays and objects around JSON records, one member at a time, so that it can stop
// wherever the text in memory does and go on later. A zeroed JsonStream is at the start of a file.
#pragma once

#include "model/limits.h"
#include "parse/json/value.h"

typedef struct {
    const FieldSpec *spec;
    char closer;
    bool has_members;
} JsonEnvelope;

typedef struct {
    JsonParser parser;
    JsonEnvelope envelopes[MOST_NESTING];
    size_t depth;
    uint64_t long_record;   // just after the start of one that outran megabytes of text, or 0
    bool has_read_document; // a whole top-level value
    bool recovering; // a fault was reported and no sound record has followed, so others are echoes
    bool has_faults;
} JsonStream;

// Adds the whole records of `text`, which stands at `offset` in the file, to the batch.
// Returns how many bytes it has dealt with: all of them, if this is the `last` text.
size_t json_stream_read(JsonStream *stream, Slice text, uint64_t offset, bool last, Batch *batch);

// Whether it stands after a sound item of a list in the file's first document.
bool json_stream_is_among_items(const JsonStream *stream);

// Reads the batch's text as such a stream would, and leaves the stream as it is. Returns whether
// the text is sound and ends after an item of such a list again.
bool json_stream_read_items(const JsonStream *stream, Batch *batch);

void json_stream_free(JsonStream *stream);
