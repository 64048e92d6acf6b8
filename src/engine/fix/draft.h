// One file as it is being fixed, held in memory. The caller owns a Draft, which owns its buffers.
// A zeroed Draft is not loaded.
#pragma once

#include "engine/fix/patch.h"

typedef struct {
    bool loaded;
    char *encoding; // what the file is in; NULL for UTF-8
    bool is_sound;  // its encoding is not in doubt, so text outside ASCII may be edited
    Buffer bytes;   // as they are on disk
    Buffer decoded; // the same in UTF-8, if they are not
    Buffer edited;  // once there has been an edit
    Slice original; // in UTF-8: `bytes` or `decoded`
    Slice text;     // with the edits so far: `original` or `edited`
    Patch patch;
    size_t fixes;
} Draft;

// Takes over `bytes`. `encoding` is as for input_open. Returns NULL, or else why the text cannot
// be edited without harm, which the caller frees.
char *draft_load(Draft *draft, Buffer bytes, const char *encoding);

// Whether the file's encoding lets the fix be made without harm.
bool draft_can_take(const Draft *draft, const Fix *fix);

void draft_apply(Draft *draft, EditSet *edits);

// Sets `*bytes` to the text in the file's encoding, which may be put in `spare`. Returns false if
// the encoding cannot hold it.
bool draft_encode(const Draft *draft, Buffer *spare, Slice *bytes);

// Appends in the file's encoding, and returns false if that cannot be done.
bool draft_write_hunks(const Draft *draft, Buffer *out);

void draft_free(Draft *draft);
