// The text of a baseline file, read and written an entry at a time, since there may be millions.
#pragma once

#include "base/buffer.h"

// One entry. Its texts are borrowed.
typedef struct {
    const char *path;
    const char *record; // may be empty, as may the field
    const char *rule;
    const char *field;
    const char *fingerprint; // FINGERPRINT_LENGTH digits; no NUL need follow
    size_t count;
} BaselineLine;

typedef void TakeBaselineLine(void *user, const BaselineLine *line);

// Returns NULL, or else the reason for refusing the file, which the caller frees.
char *baseline_parse(Slice text, TakeBaselineLine *take, void *user);

void baseline_spell_start(Buffer *out);
void baseline_spell_line(Buffer *out, const BaselineLine *line, bool is_last);
void baseline_spell_end(Buffer *out);
