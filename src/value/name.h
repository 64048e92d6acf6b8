// Personal names, and lists of them as BibTeX writes them. All results are slices of the input.
// Whatever stands in braces is one word, whose commas and "and" mean nothing.
#pragma once

#include "base/slice.h"

// Moves the next name out of a list joined by "and". Returns false when the list is used up.
// An "and" that has no name on one side gives an empty name, which points at it.
bool names_take(Slice *list, Slice *name);

// The offset of the first `byte` that is outside braces and not an accent's, or NOT_FOUND.
size_t name_find(Slice name, char byte);

// Moves what precedes the next comma out of a name, and returns it without the spaces around it.
Slice name_take_part(Slice *name);

// Moves the next word out of a name. It is empty when none is left.
Slice name_take_word(Slice *name);

// Whether the word is J, J., J.-P., J.H. or JH.
bool name_is_initials(Slice word);

// Whether the word is Jr., III or the like.
bool name_is_suffix(Slice word);

// The same, but not JR or IV, which may be initials.
bool name_is_plainly_suffix(Slice word);

// Whether the word is van, de or the like, in either case.
bool name_is_particle(Slice word);

// Whether the name is written as biblatex allows: "family=Berg, given=Ilse".
bool name_is_extended(Slice name);

typedef struct {
    Slice given;
    Slice von;
    Slice family;
    Slice suffix;
} Name;

// The parts of "Given von Family", "von Family, Given", "von Family, Jr, Given" or an extended
// name.
Name name_parse(Slice text);

// "Berg" of "Berg IJ" and of "Berg Jr."; but all of "I. LI", which begins with its initial.
Slice name_without_final_initials(Slice text);

// The family name, without its "von" part, whichever way round the name is written: Berg for
// "Ilse van Berg", "van Berg, Ilse", "Berg IJ" and "family=Berg, given=Ilse".
Slice name_family(Slice name);
