// What is compared to find a record twice: hashes alone, so that they outlast its text.
// The batch's arena owns a record's keys.
#pragma once

#include "model/record.h"

// Records are looked up by these.
typedef enum { KEY_ID, KEY_DOI, KEY_TITLE, KEY_COUNT } KeyName;

// What tells apart two works with one title.
typedef enum {
    MARK_TITLE,
    MARK_AUTHOR, // the first one's family name
    MARK_YEAR,
    MARK_MONTH,
    MARK_DAY,
    MARK_CONTAINER,
    MARK_VOLUME,
    MARK_ISSUE,
    MARK_FIRST_PAGE,
    MARK_LAST_PAGE, // only of more than two pages, which a letter and its reply are not
    MARK_EDITION,
    MARK_PUBLISHER,
    MARK_ISBN,
    MARK_URL,
    MARK_REMARK, // an eprint's number, a translator, or where a talk was given
    MARK_COUNT
} MarkName;

// A hash or mark of 0 means that the record has no such thing.
typedef struct {
    uint32_t doi;
    uint16_t marks[MARK_COUNT];
    uint8_t language; // the mark of its first two letters, which "en" shares with "English"
    Kind kind : 4;
    bool is_vague : 1;       // has a short title or no author, as standing columns do
    bool is_on_page_one : 1; // as every preprint and thesis is
    bool is_in_supplement : 1;
} Likeness;

_Static_assert(KIND_OTHER < 16, "a kind has four bits");

typedef struct RecordKeys {
    uint64_t keys[KEY_COUNT];
    Likeness likeness;
} RecordKeys;
