// What is compared to find a record twice: hashes alone, so that they outlast its text.
// The batch's arena owns a record's keys.
#pragma once

#include "model/record.h"

// Records are looked up by these.
typedef enum {
    KEY_ID,
    KEY_DOI,
    KEY_WORK, // title, first author and year
    KEY_COUNT
} KeyName;

// What tells apart two works with the same title, author and year.
typedef enum {
    MARK_TITLE,
    MARK_CONTAINER,
    MARK_VOLUME,
    MARK_ISSUE,
    MARK_PAGE,
    MARK_EDITION,
    MARK_MONTH,
    MARK_PUBLISHER,
    MARK_ISBN,
    MARK_URL,
    MARK_COUNT
} MarkName;

// A hash of 0 means that the record has no such thing.
typedef struct RecordKeys {
    uint64_t keys[KEY_COUNT];
    uint16_t marks[MARK_COUNT];
    uint8_t kind;
    bool is_vague; // has a short title or no author, as standing columns do
} RecordKeys;

// Whether two records with the same KEY_WORK describe one work. `format` is the later one's.
bool keys_name_one_work(const RecordKeys *a, const RecordKeys *b, const Format *format);

// Whether two records with the same DOI may be different parts of the book that it names.
bool keys_may_share_doi(const RecordKeys *a, const RecordKeys *b, const Format *format);
