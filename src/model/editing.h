// How a syntax spells an edit. Checks do not call these, but the fix functions of model/diagnose.h.
// Each function returns false if it cannot be sure of the result. All but `escape` may be NULL.
#pragma once

#include "base/buffer.h"
#include "model/record.h"

typedef struct Batch Batch;

// A field to be added to a record. The description's fact "new-fields" gives its path.
typedef struct {
    Slice path;           // without what stood in brackets at its end
    Slice qualifier;      // what stood there
    Slice value;          // plain text
    const Field *leaving; // a field that the same fix removes, or NULL
} NewField;

typedef struct {
    // Appends `text` as it must be written in place of `span`, which is inside the field's value.
    bool (*escape)(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out);
    // Sets `*span` to what must go for the field to be gone: with its separator, line or tags.
    bool (*removal)(const Batch *batch, const Field *field, Span *span);
    // Appends the field with its separator, laid out as its neighbours are, and sets where it goes.
    bool (*insertion)(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                      Buffer *out);
    // Sets `*span` to what must go for the record to be gone.
    bool (*record_removal)(const Batch *batch, const Record *record, Span *span);
} Editing;
