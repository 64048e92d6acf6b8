// Turns offsets into lines and columns. LF, CRLF and a lone CR each end a line.
#pragma once

#include "model/batch.h"

// A cursor in a batch, which it borrows. Moving it costs the distance moved, so visit offsets
// roughly in order.
typedef struct {
    const Batch *batch;
    size_t at;
    Position position;
} Locator;

Locator locator_start(const Batch *batch);

// `offset` is clamped to the batch's text.
Position locate(Locator *locator, uint64_t offset);

// Fills in a place's path and positions from its span, unless that has been done.
void locate_place(Locator *locator, Place *place);

// Fills in all of a finding's places, its excerpt, and its subject if it has none.
void locate_finding(Locator *locator, Finding *finding);

// Where the text that follows `passed` starts, if `passed` starts at `position`.
// `following` is the next byte, which decides whether a final CR ends a line.
Position position_after(Position position, Slice passed, char following);
