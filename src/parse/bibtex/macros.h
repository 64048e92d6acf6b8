// The @string macros of one collection. Names and texts are borrowed from its files.
#pragma once

#include "parse/bibtex/parser.h"

typedef struct Macro {
    Slice name;
    Slice text;
    bool defined;
    bool unsure;         // its text is unknown, or made from a macro whose text is
    Roles checked_roles; // those in which the text has been checked

    // Where a file last defined it; `defined_in` is NULL if none did.
    const Batch *defined_in;
    Span defined_at;

    struct Use *uses; // in the current file while it was undefined, the latest first
} Macro;

typedef struct Macros {
    Table by_name;
    LIST(Macro *) defined;   // in order, for finding the one that was meant
    LIST(Macro *) undefined; // those with `uses`
    size_t definitions;      // how many have been made
    Arena arena;
} Macros;

// Defines the months, and the macros of the standard styles and of the project.
void macros_begin_file(Parser *parser);

// Reports each macro that the file used without a definition, once.
void macros_end_file(Parser *parser);

// The macro of this name, defined or not.
Macro *macros_find(Macros *macros, Slice name);

// Returns whether the macro's text has been checked in this role, as it is taken to be from now on.
bool macro_check_in(Macro *macro, Role role);

void macros_define(Parser *parser, Slice name, Slice text, bool unsure);

// Notes the undefined macros among the parser's parts.
void macros_note_undefined(Parser *parser);

void macros_free(Macros *macros);
