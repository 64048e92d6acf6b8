// What every reader offers: bytes in, batches of records out. Readers use no global mutable state
// and never print. One thread uses a reader at a time, while others work on its earlier batches.
#pragma once

#include "base/crew.h"
#include "input/input.h"
#include "model/batch.h"

// What the files of one collection share, such as BibTeX's macros. The first reader that needs it
// fills it in, and the engine calls `release` after the collection's last batch.
typedef struct {
    void *state;
    void (*release)(void *state);
} Shared;

// All that a reader is opened on. Everything here is borrowed and outlives the reader.
typedef struct {
    const char *path;
    Input *input;
    const Format *format;
    const Settings *settings;
    Shared *shared;
    Crew *crew; // for a file that is held whole; may be NULL
} Source;

// How much reason there is to think that a file is citation data.
typedef enum {
    MET_IN_FOLDER, // none: it may be anything, and is better passed over than misread
    NAMED_BY_USER,
} Trust;

typedef struct {
    const char *name; // as a description's "syntax" gives it

    // Whether a file that starts with `head` is in this syntax. The formats' signatures are tried
    // only if it is. `head` has no byte-order mark, and may stop anywhere.
    bool (*claims)(Slice head, const char *path, Trust trust);
    // Tells the syntax's formats apart where patterns cannot; may be NULL.
    bool (*fits)(const Format *format, const Settings *settings, Slice head, Trust trust);

    // Each `read` fills an empty batch with the next whole records, about BATCH_BYTES of them, and
    // gives it their text with input_hand_over. It returns whether more batches follow. To refuse
    // the rest of the file, it sets the batch's `failure` and returns false.
    void *(*open)(const Source *source);
    bool (*read)(void *reader, Batch *batch);
    void (*close)(void *reader); // called after the reader's last batch has been released

    // May be NULL. Cuts the next batch where a record seems to end, with input_hand_over_guess, and
    // leaves all else to the batch's `parse`; or returns false. It is never a file's first or last.
    // `parse` sets `is_miscut` unless the text is sound and ends in the state that the next guess
    // assumes. That batch and all later ones then go back to the input, and `read` gets the text.
    // No `read` runs while a guess is open, so `parse` may look at the reader.
    bool (*guess)(const void *reader, Batch *batch);

    const Editing *editing; // NULL if such files are never rewritten

    bool held_whole;     // all such files of a collection are opened, in order, before any is read
    bool skips_prose;    // text between records is a comment
    bool takes_any_line; // as a record, so that damage gives no syntax error
    bool binary; // not lines of UTF-8: the reader decodes values and numbers the records itself
} Syntax;

// NULL if there is none of this name.
const Syntax *syntax_named(const char *name);
