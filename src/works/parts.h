// The parts of a work, and the type that holds them. works/work.h reads them from a record.
#pragma once

#include "model/batch.h"

typedef enum {
    PART_TITLE,
    PART_SUBTITLE,
    PART_PEOPLE, // the whole list, or its first name; `people` has each of them
    PART_FIRST_FAMILY_NAME,
    PART_TRANSLATORS, // or any list of people who are neither authors nor editors
    PART_YEAR,
    PART_CONTAINER,
    PART_VOLUME,
    PART_ISSUE,
    PART_FIRST_PAGE,
    PART_LAST_PAGE, // as written, so perhaps shortened
    PART_ARTICLE_NUMBER,
    PART_SERIES,
    PART_EDITION,
    PART_PUBLISHER,
    PART_LANGUAGE,
    PART_DOI,   // as written: value/doi.h makes it comparable
    PART_ARXIV, // the bare number without a version, wherever in the record it stands
    PART_PMID,
    PART_ISBN,
    PART_URL,
    PART_EPRINT, // its number on any preprint server, as written
    PART_NOTE,
    PART_KEY,        // its citation key or control number
    PART_PARENT_KEY, // that of the record it inherits from, which may not have been read
    PART_COUNT
} Part;

// A slice of a field's value, still in the record's TeX or markup. `field` is NULL if there is
// nowhere to point: the text is inherited, or the work has no record.
typedef struct {
    Slice text;
    const Field *field;
} Written;

static inline Written written_in(const Field *field) {
    return (Written){field->value, field};
}

typedef struct {
    Written name; // all of it; its text is empty where the field is a group of parts
    Slice family; // with its particles; or the whole name of an organisation
    Slice given;
    bool is_organisation;
} Person;

// Another right value for a part: a translated title, a journal's abbreviation, the online year.
typedef struct {
    Part part;
    Slice text;
} Alternative;

typedef struct Work {
    const Record *record; // NULL for an unpacked work
    Kind kind;            // KIND_PREPRINT too if the container is a preprint server
    bool is_tex;
    Written parts[PART_COUNT]; // the text is empty for what the record lacks
    int year;                  // each is 0 if unknown
    int month;
    int day;
    bool is_dated_online; // and the year of its printed issue is not given

    const Person *people; // the authors, or else the editors
    size_t people_count;
    bool has_more_people; // the list ends in "others", or the format keeps only its first name
    bool people_are_editors;

    const Alternative *alternatives;
    size_t alternative_count;
} Work;

static inline Slice work_text(const Work *work, Part part) {
    return work->parts[part].text;
}

static inline bool work_has(const Work *work, Part part) {
    return work->parts[part].text.size > 0;
}
