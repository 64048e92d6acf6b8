// Messages for the person at the terminal. Text from files and arguments never reaches it raw.
#pragma once

#include "report/sink.h"

// All who write to standard output, or flush it, share this.
Sink *standard_output(void);

// Writes `text` with hidden characters spelt out, except the bytes in `allowed`.
void write_visible(FILE *stream, Slice text, const char *allowed);

// Writes "citevet: PATH: MESSAGE" to standard error, and returns STATUS_TROUBLE. `path` may be
// NULL.
int complain(const char *path, const char *message);

// One line on standard error that is rewritten as a long run goes on.
typedef struct {
    const char *activity;
    bool enabled;
    bool visible;
    double started;
    double shown;
    uint64_t bytes;
    uint64_t records;
} Progress;

// It stays hidden unless it is `wanted` and standard error is a terminal.
Progress progress_start(bool wanted, const char *activity);
void progress_advance(Progress *progress, uint64_t bytes, uint64_t records);

// Shows a step that has no measure of its own.
void progress_announce(Progress *progress, const char *step);

// Takes the line away, so that something else can be written.
void progress_clear(Progress *progress);
