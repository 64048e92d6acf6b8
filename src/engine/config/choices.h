// What the user chose for a run, which wins over any configuration. Each choice has one name, as
// an option of the command line and as a setting of the library.
// The caller owns the Choices and their lists. A copy borrows all that it points to.
#pragma once

#include "base/list.h"
#include "input/memory_files.h"
#include "model/format.h"
#include "model/rule.h"

struct XmlSchemaStore;

typedef struct {
    Strings select;
    Strings ignore;
    bool pedantic;
    Level fail_on; // LEVEL_COUNT if it was not chosen; LEVEL_OFF for never
    const Format *from;
    const char *encoding;
    Strings dialects;
    bool together;
    bool papers;
    const char *config;
    bool no_config;
    Strings packs;
    bool verify;
    Strings against;
    Strings cited;
    Strings schemas;
    const char *baseline;
    bool unsafe;
    size_t jobs;

    // These have no names: a front end sets them.
    const char *write_baseline;
    bool every_field;
    bool opens_no_sources;               // to verify with, whatever is named
    struct Memo *memo;                   // in the editor: what stands in for the sources; or NULL
    struct Passed *passed;               // one that serves many runs, or NULL
    const MemoryFiles *memory_files;     // or NULL
    struct XmlSchemaStore *schema_store; // one that serves many runs, or NULL
} Choices;

#define NO_CHOICES ((Choices){.fail_on = LEVEL_COUNT, .jobs = 1})

typedef enum {
    CHOICE_FLAG,  // sets a bool
    CHOICE_ONE,   // sets a string
    CHOICE_MANY,  // adds to a list each time
    CHOICE_WORDS, // adds its comma-separated words to a list
} ChoiceKind;

typedef struct {
    const char *name;
    ChoiceKind kind;
    size_t member; // an offset into Choices
    // For a value that must be checked or converted: does it all, as choice_apply does. Or NULL.
    const char *(*apply)(Choices *choices, const char *value, Arena *arena);
} Choice;

// Ends with one that has no name.
extern const Choice CHOICES[];

// Their names, as names.h lists names.
const char *const *choice_names(Arena *arena);

// NULL if none has this name.
const Choice *choice_named(Slice name);

// A flag's value is NULL, "true" or "false". Returns NULL, or else what is wrong with the value,
// and then changes nothing. The arena owns that, and a copy of the value.
const char *choice_apply(const Choice *choice, Choices *choices, const char *value, Arena *arena);

// Why the choices cannot all hold, or NULL.
const char *choices_conflict(const Choices *choices);

void choices_free(Choices *choices);
