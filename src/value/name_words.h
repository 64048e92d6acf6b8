// Words that tell a name from a person's, and names that plainly have none of them.
#pragma once

#include "base/slice.h"

typedef enum {
    NAME_WORD_OTHER,
    NAME_WORD_BODY,       // only an organisation has it: Consortium, Inc.
    NAME_WORD_MAYBE_BODY, // it is a family name too: Bank, Council
    NAME_WORD_STAND_IN,   // a template has it in place of a name: Lastname, Author
    NAME_WORD_TITLE,      // a title or a degree: Dr., PhD
} NameWord;

// Punctuation after the word does not count.
NameWord name_word_kind(Slice word);

// Whether the name is "Berg, Ilse M." or "Ilse M. Berg", in plain words of no special kind. Most
// names are, and need no closer look.
bool name_is_ordinary(Slice name);

// Whether words outside braces show the name to be an organisation's.
bool name_is_organisation(Slice name);

// Whether the name is what a template has in place of one: "Firstname Lastname", "A. Author".
bool name_is_stand_in(Slice name);

// Whether it is what follows a name in the IEEE's bylines: "Member, Senior", "Fellow IEEE".
bool name_is_membership(Slice name);
