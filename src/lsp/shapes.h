// Reads and spells the protocol's small values. Every reader takes NULL for a value that is absent,
// and what it returns is borrowed from the value.
#pragma once

#include "lsp/text.h"

#include <jansson.h>

// Follows a path such as "textDocument.uri". NULL if it leads nowhere.
const json_t *member(const json_t *object, const char *path);

// `data` is NULL if the value is no string.
Slice read_text(const json_t *value);

// NULL if the value is no string, or holds a NUL.
const char *read_name(const json_t *value);

bool list_includes(const json_t *list, const char *word);

bool read_point(const json_t *value, Point *point);
bool read_range(const json_t *value, Range *range);

// `lead` is as in report/emit.h.
void emit_range(Buffer *out, const char *lead, Range range);
