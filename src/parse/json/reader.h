// The reader for JSON and JSON Lines. Its functions also serve syntaxes that build on JSON.
#pragma once

#include "parse/syntax.h"

extern const Syntax JSON_SYNTAX;
extern const Editing JSON_EDITING;

bool json_claims(Slice head, const char *path, Trust trust);
void *json_open(const Source *source);
bool json_read(void *reader, Batch *batch);
bool json_guess(const void *reader, Batch *batch);
void json_close(void *reader);
