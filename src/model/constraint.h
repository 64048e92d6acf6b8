// What a format demands of one field, beyond what its role implies. It is compiled from the
// "constraints" of a description, and is static.
#pragma once

#include "base/slice.h"

// The forms that a value has in JSON and YAML. A plural is an item of a list.
typedef enum {
    FORM_TEXT,
    FORM_NUMBER,
    FORM_BOOLEAN,
    FORM_OBJECT,
    FORM_TEXTS,
    FORM_NUMBERS,
    FORM_BOOLEANS,
    FORM_OBJECTS,
    FORM_NULL,
    FORM_COUNT
} Form;

typedef struct {
    bool is_set;
    double least;
    double most;
} Bounds;

// Whatever is zero demands nothing.
typedef struct Constraint {
    const char *is; // what a right value is, for messages: "a country code"

    // The characters of the value that are judged, if `length` is not 0. They mean nothing in a
    // value that does not have `whole_length`.
    size_t start;
    size_t length;
    size_t whole_length;

    const Slice *values; // in the order of strcmp; in lower case if `any_case`
    size_t value_count;
    bool any_case;

    const char *pattern; // for PCRE2, anchored at both ends
    const char *front;   // an address that a fix puts before the value, in place of any other
    Bounds size;         // in characters
    Bounds number;
    unsigned forms;           // a bit for each Form
    bool is_whole;            // a number must have no fraction
    bool is_set;              // in YAML, a list must have items, and all must differ
    const char *forbidden;    // why the field must not be there at all, as the end of a message
    bool is_ignored;          // such a field is dropped, and the file is not refused for it
    const char *const *needs; // members, each as "name|@attribute"; ended by NULL
    const char *given;        // they are needed only beside this member; or NULL
    const char *advice;       // if set, their lack is not refused, and this says what harm it does
    bool is_unpadded;         // the pattern also judges white space around the value in its element

    const char *const *order; // of those members that it lists, each as "name|other"; ended by NULL
    bool is_undefined;        // the schema has no such XML element
} Constraint;
