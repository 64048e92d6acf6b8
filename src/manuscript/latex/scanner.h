// What the parts of the TeX scanner share. It reads as much of TeX as decides what is cited: the
// document's own macros and switches, comments and verbatim text.
#pragma once

#include "base/list.h"
#include "base/table.h"
#include "manuscript/mentions.h"

enum { MOST_PARAMETERS = 9 };

// Some text, and the use of a macro that its #1 to #9 refer to, or NULL.
typedef struct {
    Slice text;
    struct MacroCall *call;
} Tokens;

typedef struct MacroCall {
    Tokens arguments[MOST_PARAMETERS];
    bool is_read[MOST_PARAMETERS];
    size_t count;
} MacroCall;

// Text that is being read. A command at the end of a macro takes its arguments from the caller.
typedef struct Reader {
    struct LatexState *state;
    Slice rest;
    MacroCall *call;
    struct Reader *caller; // or NULL
} Reader;

typedef struct Command Command;

// Reads what follows the command's name.
typedef void (*Handler)(Reader *reader, Command *command);

typedef enum { SWITCH_UNKNOWN, SWITCH_OFF, SWITCH_ON } SwitchValue;

struct Command {
    Handler handler;
    bool is_built_in; // and so keeps its meaning, however it is redefined
    Slice name;

    // A macro. Its parameters are "m" for each in braces, "o" in brackets and "s" for a star.
    Slice body;
    char parameters[MOST_PARAMETERS + 1];
    Slice first_default;
    Certainty certainty;
    bool is_running;

    // A switch that \newif made has a value, and the commands that set it point to it.
    SwitchValue value;
    Command *target;
};

// An \if that is open.
typedef struct {
    Certainty around;
    Certainty of_else;
    bool else_is_dead;
} Condition;

typedef struct LatexState {
    Scan *scan;
    Table commands;
    Table verbatim_environments; // the document's own
    LIST(Condition) conditions;
    Certainty certainty;
    size_t depth; // of files, macros and arguments within each other
    bool in_package;
    bool in_preamble;
    bool loads_biblatex; // the document itself does, so that no unseen class chooses its program
    char short_verbatim; // as in |text|; NUL if there is none
} LatexState;

// tokens.c. Each function that takes something leaves the reader as it is if that is not next.
Reader *latex_next(Reader *reader); // the one that the next token is in, past any white space
bool latex_take_sign(Reader *reader, char sign);
bool latex_take_group(Reader *reader, const char delimiters[static 2], Tokens *group);
bool latex_take_name(Reader *reader, Slice *name); // of a command, without the backslash
bool latex_take_token_or_group(Reader *reader, Tokens *argument);
void latex_skip_options(Reader *reader);
Slice latex_take_item(Slice *list); // up to a comma, without white space or comments
// The argument that "#1" stands for, which then counts as read; NULL for any other text.
const Tokens *latex_argument_of(Tokens parameter);
// The text with its parameters and plain macros replaced. Empty if that cannot be done.
Slice latex_expand(LatexState *state, Tokens tokens);

// scanner.c
void latex_read(Reader *reader);
void latex_read_tokens(LatexState *state, Tokens tokens, Certainty certainty);
Command *latex_define(LatexState *state, Slice name, Command meaning); // NULL if it is built in

// citations.c
void latex_cite(Reader *reader, Command *command);
void latex_cite_several(Reader *reader, Command *command);
void latex_cite_perhaps(Reader *reader, Command *command);
void latex_cite_from_aux(Reader *reader, Command *command);
void latex_define_entry(Reader *reader, Command *command);
void latex_define_set(Reader *reader, Command *command);
void latex_define_cites(Reader *reader, Command *command);
void latex_cite_outside(Reader *reader, Command *command);

// files.c
void latex_include(Reader *reader, Command *command);
void latex_import(Reader *reader, Command *command);
void latex_use_class(Reader *reader, Command *command);
void latex_use_packages(Reader *reader, Command *command);
void latex_use_bibliography(Reader *reader, Command *command);
void latex_use_resource(Reader *reader, Command *command);
void latex_use_own_files(Reader *reader, Command *command);
void latex_use_biblatex(Reader *reader, Command *command);
void latex_add_folders(LatexState *state, Tokens folders);

// macros.c
void latex_new_command(Reader *reader, Command *command);
void latex_new_document_command(Reader *reader, Command *command);
void latex_def(Reader *reader, Command *command);
void latex_let(Reader *reader, Command *command);
void latex_new_environment(Reader *reader, Command *command);
void latex_call_macro(Reader *reader, Command *command);

// conditions.c
void latex_new_switch(Reader *reader, Command *command);
void latex_if(Reader *reader, Command *command);
void latex_if_perhaps(Reader *reader, Command *command);
void latex_else(Reader *reader, Command *command);
void latex_fi(Reader *reader, Command *command);
void latex_choose(Reader *reader, Command *command);

// environments.c
void latex_begin(Reader *reader, Command *command);
void latex_end(Reader *reader, Command *command);
void latex_end_input(Reader *reader, Command *command);
void latex_verbatim(Reader *reader, Command *command);
void latex_string(Reader *reader, Command *command);
void latex_new_verbatim(Reader *reader, Command *command);
void latex_short_verbatim(Reader *reader, Command *command);
void latex_skip_delimited(Slice *text);
