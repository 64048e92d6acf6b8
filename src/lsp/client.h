// What the editor can do, and what the server offers it in return.
#pragma once

#include "lsp/text.h"

#include <jansson.h>

#define KIND_QUICK_FIX "quickfix"
#define KIND_FIX_ALL "source.fixAll"

typedef struct {
    Unit unit;
    bool pulls;          // it asks for diagnostics, so none are pushed
    bool takes_refresh;  // it can be told to ask again
    bool takes_markdown; // in a hover
    bool takes_versions; // in an edit, which it then refuses if the text has changed
    bool takes_actions;  // it takes a code action, and not only a command
    bool resolves_edits; // it asks for an action's edit when that is chosen
} Client;

// From the parameters of "initialize".
Client client_read(const json_t *params);

// Appends the result of "initialize".
void client_write_capabilities(const Client *client, Buffer *out);
