// The frame of an ISO 2709 record: where it ends, and where its directory puts its fields.
// These functions borrow the bytes that they are given.
#pragma once

#include "base/arena.h"
#include "base/list.h"

enum {
    RECORD_TERMINATOR = 0x1D,
    FIELD_TERMINATOR = 0x1E,
    SUBFIELD_DELIMITER = 0x1F,
};

typedef struct {
    Slice tag;
    Slice content; // without its terminator
} FramedField;

// A zeroed Frame is ready for use. The caller frees `fields`.
typedef struct {
    LIST(FramedField) fields;
    bool complete;     // all the record's fields were found
    const char *fault; // the first thing that is wrong with the frame, or NULL
    Slice culprit;
} Frame;

// Whether `text` starts as an undamaged leader does.
bool frame_starts(Slice text);

// Whether `c` may stand between records.
bool frame_is_padding(char c);

// The size of the record at the start of `text`, however damaged; or 0 if more text must tell.
size_t frame_size(Slice text, bool last);

// Finds the fields of one record. Messages go to the arena. Where the file has been converted from
// another encoding, its lengths count other bytes and are not `checked`.
void frame_read(Frame *frame, Slice record, bool checked, Arena *arena);
