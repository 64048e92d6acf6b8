// What a .tex, .aux or .bcf file says of citation keys and of other files. It reads the text only:
// no macro is expanded.
#pragma once

#include "base/list.h"
#include "base/slice.h"

typedef enum {
    MENTION_CITATION,
    MENTION_GUESS,   // the argument of an unknown command with "cite" in its name
    MENTION_BIBITEM, // a key that the document itself defines
    MENTION_INCLUDE,
} MentionKind;

typedef struct {
    MentionKind kind;
    Slice text;   // the key or the file's name, a slice of the text that was searched
    Slice folder; // where \import looks for the file
} Mention;

typedef LIST(Mention) Mentions;

// Appends to `found`. An .aux file is TeX too.
void mentions_in_tex(Slice text, Mentions *found);
void mentions_in_bcf(Slice text, Mentions *found);
