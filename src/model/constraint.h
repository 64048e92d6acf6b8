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

// A place for an XML element in an order. Elements of one rank but different names are a choice.
typedef struct {
    Slice name;
    Slice holding; // if set, only an element that has this member fits
    size_t rank;
    size_t most; // times that it may stand there
} OrderSlot;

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
    size_t times;             // how often each is needed, if more than once
    const char *given;        // they are needed only beside this member; or NULL
    const char *advice;       // if set, their lack is not refused, and this says what harm it does
    bool is_unpadded;         // size and pattern count the white space around an XML value too

    const OrderSlot *order;  // of those members that it lists; ended by one without a name
    bool is_closed;          // there may be no element that the field's orders do not list
    bool is_undefined;       // the schema has no such XML element
    const char *after;       // of a record: the parent that it needs, as "name|other"
    const char *const *tags; // the elements that an XML value may hold; ended by NULL
    bool is_textless;        // it may hold no text outside those
} Constraint;
