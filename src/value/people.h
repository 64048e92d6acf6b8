// Signs that what stands in place of one name is several people. Results are slices of the input.
#pragma once

#include "base/slice.h"

// The "et al." that ends `name`, with any command or braces around it. Empty if there is none.
Slice people_et_al(Slice name);

// Moves what precedes the next semicolon or ampersand out of `text`, and sets `*joint` to that sign
// with the spaces and commas around it; at the end of the text, to nothing.
Slice people_take_run(Slice *text, Slice *joint);

typedef enum {
    COMMAS_FIT,          // one name: "Berg, Ilse", "Berg, Jr., Ilse"
    COMMAS_TWO,          // two, by their initials: "I. Berg, P. Holm"
    COMMAS_TWO_INVERTED, // "Berg I., Holm P."; or one, whose second family name is shortened
    COMMAS_TWO_IN_FULL,  // "Tam Okoro, Wei Holm"; or one, with long names
    COMMAS_PART,         // three or more, one for each comma
    COMMAS_PAIR,         // every second comma ends a name: "Berg, I., Holm, P."
    COMMAS_UNCLEAR,      // too many for one name, but in no known pattern
} Commas;

Commas people_commas(Slice run);

// Whether a run that is COMMAS_TWO_IN_FULL is two people, to judge by its given names and by the
// record's key, which mostly holds the first family name.
bool people_are_two(Slice run, Slice key);

// Whether the text has the form of one person's name, and initials or a comma that show it.
bool people_is_plainly_one(Slice name);

// Whether a field that is meant for one name, or for an organisation, plainly holds several people.
bool people_are_several(Slice text);

// The first thing in `name` that is meant as "and" but is not that word, with the spaces around it:
// "und", "adn", "/", a full-width comma, or an "and" that touches its neighbour. Empty if none is.
Slice people_false_and(Slice name);
