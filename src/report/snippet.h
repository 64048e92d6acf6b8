// Draws one source line on a terminal, cut to fit, and measures where its marked part lands.
#pragma once

#include "report/writer.h"

// In screen columns, from where the line begins.
typedef struct {
    size_t indent;
    size_t width;
} Mark;

// Appends at most `room` columns of the excerpt, with the marked text in `style`.
Mark snippet_draw(Report *report, Excerpt excerpt, size_t room, const char *style);

// Sets `*fixed` to the finding's excerpt as its fix would leave it, with the new text marked and
// held in `storage`. Returns false if the fix reaches beyond the excerpt, or adds a line.
bool snippet_after_fix(const Finding *finding, Buffer *storage, Excerpt *fixed);
