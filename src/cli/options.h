// The command line, parsed. Options own their lists, and borrow the rest from the arguments.
#pragma once

#include "engine/checker.h"

typedef enum {
    COMMAND_CHECK,
    COMMAND_DUMP,
    COMMAND_WRITE_INDEX,
    COMMAND_EXPLAIN,
    COMMAND_LIST_RULES,
    COMMAND_LIST_FORMATS,
    COMMAND_LSP,
    COMMAND_HELP,
    COMMAND_VERSION,
} Command;

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

typedef struct {
    const char *format; // or NULL for the default
    const char *path;   // or NULL for the standard stream
} Destination;

typedef struct {
    Command command;
    Choices choices;
    Request request;
    Destination output;
    LIST(Destination) reports;
    const char *explain;
    const char *index;
    bool fix;
    bool diff;
    bool statistics;
    bool quiet;
    bool verbose;
    ColourChoice colour;

    const char *error; // what is wrong with the command line, or NULL
    Arena arena;
} Options;

void options_parse(Options *options, int count, char **arguments);
void options_free(Options *options);
