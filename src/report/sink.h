// A stream that remembers why it first failed. stdio keeps only the fact, and by the time that
// anyone asks, errno tells of some later call, or belongs to another thread. The stream is
// borrowed.
#pragma once

#include "base/slice.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    int error; // the errno of the first write that failed, or 0
} Sink;

void sink_write(Sink *sink, Slice text);
void sink_flush(Sink *sink);

// Flushes the stream, and returns its error, which it then forgets.
int sink_take_error(Sink *sink);
