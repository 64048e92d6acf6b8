// Cuts the client's bytes into messages, each a header and a body of the length that it states.
// The caller owns a Framer. A zeroed Framer is ready for use.
#pragma once

#include "base/buffer.h"

typedef struct {
    Buffer bytes;
    size_t taken;
} Framer;

typedef struct {
    Slice body;        // valid until the next framer_add
    const char *fault; // why there is no body, or NULL
} Frame;

void framer_add(Framer *framer, Slice bytes);

// Returns false if no whole message is left. After a fault, it goes on with the next header.
bool framer_next(Framer *framer, Frame *frame);

void framer_free(Framer *framer);

// Appends a body with its header.
void frame_write(Buffer *out, Slice body);
