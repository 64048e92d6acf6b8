// A window on a file's text: decompressed, in UTF-8, and with a running count of lines.
// The caller owns an Input. Bytes that do not decode stay in the text as invalid UTF-8.
#pragma once

#include "model/batch.h"

// How much a reader should put in one batch: enough to be worth a hand-over, and still in cache.
#ifdef CITEVET_FUZZING
#define BATCH_BYTES ((size_t)1 << 10) // so that small inputs are cut too
#else
#define BATCH_BYTES ((size_t)128 << 10)
#endif

typedef struct {
    Slice window;    // the text not yet handed over; a NUL always follows it
    uint64_t offset; // of the window in the text. A UTF-8 byte-order mark counts, but is skipped
    bool ended;      // nothing follows the window, because the file ended or `failure` is set
    const char *failure;  // why reading stopped early, or NULL
    size_t file_size;     // before any decompression or conversion; 0 for a pipe
    size_t stored_size;   // how many such bytes have been read so far
    bool compressed;      // or in an archive
    bool is_archive;      // so its window is no text, and is not to be filled: see archive.h
    bool reopenable;      // it is a regular file or a buffer, not a pipe
    const char *encoding; // what the text is converted from, or NULL if it is not

    struct InputState *state;
} Input;

// The path "-" is standard input. `encoding` may be NULL; a byte-order mark overrides it, and it
// overrides an XML declaration. A file that cannot be opened gives an input with `failure` set.
Input *input_open(const char *path, const char *encoding);

// The same for the bytes of a file, which are borrowed until the input is closed.
Input *input_open_memory(Slice bytes, const char *encoding);

// For archive.c: the same for the member at which `unpacker` stands, and the bytes behind a window.
struct Unpacker;
Input *input_open_member(Input *archive, struct Unpacker *unpacker, const char *encoding);
struct ByteStream *input_bytes(Input *input);

// Reads until the window holds `size` bytes or the text ends. This may move the window, so slices
// of it become invalid.
void input_fill(Input *input, size_t size);

// Doubles the window, for a record that does not fit. Fails at the limit on a record's size.
// Returns whether the window grew.
bool input_extend(Input *input);

// Gives the first `size` bytes of the window to the batch as its text. They do not move, so slices
// of them stay valid; the rest of the window does. Call it once for each batch.
void input_hand_over(Input *input, size_t size, Batch *batch);

// Hands over as much as `find_cut` says, which is 0 if it sees no place to cut. Returns false, and
// hands over nothing, if there is none in a few batches' worth of text, or the text ends in those.
typedef size_t CutFinder(const void *reader, Slice window);
bool input_hand_over_guess(Input *input, CutFinder *find_cut, const void *reader, Batch *batch);

// Undoes the latest such hand-over that still stands. The window is then empty, and fills as if
// nothing had been read ahead.
void input_take_back(Input *input, Batch *batch);

void input_close(Input *input);
