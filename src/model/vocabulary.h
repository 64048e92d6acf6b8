// The words in which schemas/formats/ describes a format, and all that a check knows of one.
// A description writes them in lower case with hyphens: ROLE_FIRST_PAGE is "first-page".
#pragma once

#include "base/slice.h"

// What a field holds. Each field has one role.
typedef enum {
    ROLE_OTHER, // nothing that a check understands, or a mere group of fields

    // Where a record begins. These make records, not fields.
    ROLE_RECORD,    // one work
    ROLE_PARENT,    // what encloses works and lends them its fields: a journal, an issue
    ROLE_REFERENCE, // a work that the record cites
    ROLE_COMPONENT, // a part of the record, or another work that it describes

    ROLE_KEY,    // a citation key, control number or reference key: unique among its neighbours
    ROLE_TYPE,   // names one of the format's types
    ROLE_LINK,   // the keys of other records
    ROLE_CITES,  // the keys of references that its text cites, with spaces between them
    ROLE_ANCHOR, // another name by which a reference may be cited

    ROLE_TITLE,
    ROLE_SUBTITLE,  // also a part's name or number
    ROLE_CONTAINER, // the journal, book or proceedings that the work is in
    ROLE_SERIES,
    ROLE_PUBLISHER, // also a school or an issuing institution
    ROLE_EDITION,   // also a version
    ROLE_VOLUME,
    ROLE_ISSUE,
    ROLE_LANGUAGE,
    ROLE_KEYWORDS,
    ROLE_ABSTRACT,
    ROLE_NOTE,     // free text, where identifiers may rightly stand
    ROLE_CITATION, // a whole citation in prose: of the host in a record, of itself in a reference
    ROLE_TEXT,     // any other words: a place, an affiliation, an event

    ROLE_PEOPLE, // a list of names joined by "and"
    ROLE_PERSON, // one name: as text, or as a group of the next three roles
    ROLE_GIVEN,
    ROLE_FAMILY,
    ROLE_ORGANISATION,

    ROLE_DOI,
    ROLE_ISBN,
    ROLE_ISSN,
    ROLE_STANDARD_NUMBER, // an ISBN, an ISSN or a report number, as RIS's SN is
    ROLE_ISMN,
    ROLE_CODEN,
    ROLE_ORCID,
    ROLE_ROR,
    ROLE_ARXIV,
    ROLE_SUBJECT_CLASS, // of a preprint: cs.CL
    ROLE_PMID,
    ROLE_PMCID,
    ROLE_URL,
    ROLE_IDENTIFIER, // of any kind, checked only if it says which: "doi:…", "… [doi]", "ISBN …"

    ROLE_PAGES,
    ROLE_FIRST_PAGE, // may hold the whole range
    ROLE_LAST_PAGE,
    ROLE_PAGE_COUNT,
    ROLE_ARTICLE_NUMBER,

    ROLE_DATE, // as text, or as a group of the next six roles
    ROLE_YEAR, // outside a date group, these three make up the date that their trait names
    ROLE_MONTH,
    ROLE_DAY,
    ROLE_DATE_PARTS, // the JSON text [[2019, 5, 3]], or two such for a range
    ROLE_DATE_TIME,  // 2019-05-03T10:20:30Z
    ROLE_TIMESTAMP,  // milliseconds since 1970

    // A notice about the work, or if it is related, the record's own notice about another work.
    // The notice's date and identifier are the related fields inside it or beside it.
    ROLE_RETRACTION,
    ROLE_WITHDRAWAL,
    ROLE_CONCERN, // an expression of concern
    ROLE_REINSTATEMENT,

    ROLE_CALENDAR, // or an era: the years beside it are not ours, unless it says "Gregorian"
    ROLE_REFERENCE_COUNT,
    ROLE_COUNT
} Role;

// What else is true of a field. Each field has any number of traits.
typedef enum {
    TRAIT_ID,       // names the record in findings
    TRAIT_REPEATS,  // may occur more than once in its record or group
    TRAIT_LIST,     // one value may hold several items
    TRAIT_LOCAL,    // a library's or an exporter's own: may repeat, even identically
    TRAIT_UNKNOWN,  // not in the description at all
    TRAIT_VARIANT,  // restates another field, and may equal it: a short title, issn-type
    TRAIT_RELATED,  // is about another work or body: a funder's DOI, an original title
    TRAIT_HOST,     // is about the work that contains this one
    TRAIT_TYPESET,  // is passed to TeX
    TRAIT_VERBATIM, // is taken letter by letter, so TeX escapes are not undone
    TRAIT_MARKUP,   // may rightly hold HTML or XML tags and entities
    TRAIT_ISBD,     // may end in cataloguers' punctuation and qualifiers: "(pbk.) :"
    TRAIT_FREE,     // is transcribed or free in form: what can be read is used, no form is demanded
    TRAIT_GUESSED,  // is cut from a citation in prose: it is compared with sources, and not checked

    TRAIT_LABELLED,      // a style prints a label with it: "vol.", "In", "(eds.)"
    TRAIT_CANCELLED,     // a number that the record itself lists as wrong
    TRAIT_REGISTERED,    // the DOI under which a registry keeps this record
    TRAIT_PUBLISHED,     // of a preprint's related DOI: that of the published work
    TRAIT_LANDING_PAGE,  // where that DOI leads
    TRAIT_SYSTEM_NUMBER, // the record's number in another catalogue: "(OCoLC)123"
    TRAIT_AS_URL,        // the identifier may be written as a URL, or with a prefix such as "doi:"
    TRAIT_PLACE,         // of text: the place of publication
    TRAIT_AUTHOR,        // of people: the work's creators
    TRAIT_EDITOR,
    TRAIT_INHERITS, // of a link: the record it names lends its fields

    // What a date is the date of.
    TRAIT_ISSUED,
    TRAIT_PRINT,
    TRAIT_ONLINE,
    TRAIT_CREATED,
    TRAIT_DEPOSITED,
    TRAIT_RECEIVED,
    TRAIT_ACCEPTED,
    TRAIT_ACCESSED,
    TRAIT_EVENT_START, // or the whole event, as a range
    TRAIT_EVENT_END,
    TRAIT_ORIGINAL,
    TRAIT_COPYRIGHT,
    TRAIT_EMBARGO, // may lie any distance ahead

    // How a date is written as text, unless it is free.
    TRAIT_EDTF,    // as biblatex reads it: ISO 8601 with ranges, seasons and doubt
    TRAIT_ISO,     // ISO 8601, or a range of two such
    TRAIT_SLASHED, // YYYY/MM/DD/other, with parts left empty
    TRAIT_CODED,   // MARC's 008/06-14: a type letter and two years
    TRAIT_COMPACT, // YYYYMMDD, perhaps followed by hhmmss.f
    TRAIT_SEASONS, // a month may be 21 to 24 for a season, or 31 to 34 for a quarter

    // For readers.
    TRAIT_RAW,       // the value is the source text of the whole JSON array or object
    TRAIT_MAIN,      // in YAML, the member holds the value of the field that it is in
    TRAIT_ANYWHERE,  // the XML element may stand at any depth below its parent
    TRAIT_ENVELOPE,  // records stand below this field; set by the generator
    TRAIT_HEAD,      // a parent that is never itself a work, as the head of a deposit is
    TRAIT_ERROR,     // the field's presence means that a server reported an error
    TRAIT_CONTROL,   // a MARC field with neither indicators nor subfields
    TRAIT_CONTINUES, // a tagged field's further lines, or a cell's items, are further values
    TRAIT_COUNT
} Trait;

typedef uint64_t Traits;
// For sets of traits, kinds and habits. Sets of roles are in roles.h.
#define BIT(member) ((uint64_t)1 << (member))

// What sort of work a type stands for.
typedef enum {
    KIND_UNKNOWN,
    KIND_ARTICLE,
    KIND_PAPER, // in proceedings
    KIND_CHAPTER,
    KIND_BOOK, // also proceedings, collections and manuals
    KIND_THESIS,
    KIND_REPORT,
    KIND_PREPRINT,
    KIND_SERIAL, // a journal, volume or issue as a whole
    KIND_DATASET,
    KIND_OTHER,
    KIND_COUNT
} Kind;

// What is true of a whole format or dialect.
typedef enum {
    HABIT_TEX,            // values are TeX
    HABIT_MARKDOWN,       // a backslash before punctuation is no part of a value
    HABIT_WHOLE_SHAPES,   // a field that only "*" describes may be a slip for one of its neighbours
    HABIT_FOLDED_NAMES,   // field and type names ignore case
    HABIT_FOLDED_KEYS,    // keys that differ only in case are one key
    HABIT_FIRST_WINS,     // of a repeated field, the first is kept
    HABIT_LAST_WINS,      // or the last; with neither habit, programs differ
    HABIT_EXTENDED_NAMES, // a name may be written "family=Berg, given=Ilse"
    HABIT_CLOSED_MODEL,   // all types and fields are described, so others are unknown
    HABIT_CLOSED_TYPES,   // all types are, though not all fields
    HABIT_CONSTRAINED,    // some field has a constraint; set by the generator
    HABIT_REGISTRY,       // records come from a registry, one for each DOI
    HABIT_SUBMITTED,      // a record may describe a work that is yet to be published
    HABIT_ROUGH,          // records may confirm a citation, but are too rough to fault one
    HABIT_DEPOSITS,       // a record with constraints is bound for a registry that enforces them
    HABIT_CATALOGUE,      // records are a library's: transcribed, and one for each manifestation
    HABIT_MARC,           // fields are MARC tags with indicators and subfields
    HABIT_TABLE,          // records are rows, which may have passed through a spreadsheet
    HABIT_REPEATS_WORKS,  // a work rightly has several records: one for each holding or notice
    HABIT_PLAIN_TEXT,     // beyond tags for emphasis, text is printed as it is: $x$ and &amp; too
    HABIT_COUNT
} Habit;

_Static_assert(TRAIT_COUNT <= 64 && KIND_COUNT <= 64 && HABIT_COUNT <= 64,
               "sets of these are one word each");

const char *role_name(Role role);

// ROLE_COUNT if no role has this name.
Role role_named(Slice name);
