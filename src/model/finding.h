// One fault, as a value. The batch's arena owns a finding and all it points to, except its rule and
// paths, which last as long as the run. Whoever keeps a finding longer makes a copy.
#pragma once

#include "base/arena.h"
#include "base/table.h"
#include "model/field.h"
#include "model/rule.h"

typedef enum {
    FIX_SAFE,   // cannot change the meaning
    FIX_UNSAFE, // may
} FixSafety;

// Puts `text`, already escaped for the file's syntax, in place of the span.
typedef struct Edit {
    Place place;
    Slice text;
    struct Edit *next; // later in the file, and never overlapping
    // The same edit as it changes a field's value: `plain` takes the place of `part`. `part.data`
    // is NULL for an edit to anything else, and in a copy.
    Slice part;
    Slice plain;
} Edit;

typedef struct {
    const char *title; // an order: "Remove the resolver"
    FixSafety safety;
    Edit *edits; // all are applied, or none
    bool removes_record;
} Fix;

typedef struct Related {
    Place place;
    const char *message;
    struct Related *next;
} Related;

// The finding's first source line, or a window of it. Raw bytes: a writer must escape them.
typedef struct {
    Slice before;
    Slice marked;
    Slice after;
    bool cut_before; // the line has more than is given here
    bool cut_after;
} Excerpt;

// What a finding was made in, for writers that show more than its line. It is all zero in a copy.
typedef struct {
    struct Batch *batch;         // set when the finding is handed to a front end
    const struct Record *record; // the innermost, or NULL
    const Field *field;          // or NULL
    Slice value;                 // of the field; may be empty
} Surroundings;

typedef struct {
    const Rule *rule;
    Level level;
    const char *message; // begins with the record's name; valid UTF-8 with no control characters
    Place place;
    Slice record;  // the id of the top-level record; may be empty. Raw, as are the next three.
    Slice title;   // tells a record that has no id from the others; may be empty
    Slice field;   // the field's label; may be empty
    Slice subject; // the faulty text, which identifies the finding wherever it moves
    Related *related;
    Fix *fix;        // or NULL
    Excerpt excerpt; // all empty in a file without lines
    Surroundings around;
    bool is_tolerated; // by the readers of a format that refuse other faults against this rule
    bool shown;        // set by the front end that reports it, and so not if a baseline accepts it
} Finding;

// A copy of a rule, since a pack's rules go with the run. `kept` remembers those of one run, so
// that each is copied once, to the arena.
const Rule *rule_keep(const Rule *rule, Table *kept, Arena *arena);

// A copy that `arena` owns.
Finding *finding_copy(const Finding *finding, Arena *arena);
