// The handlers of the client's messages. One for a request appends its result as JSON; if it
// appends nothing, the result is null. Each returns false if the parameters are not valid.
#pragma once

#include "lsp/state.h"

typedef struct {
    Session *session;
    const json_t *params;
    const char *uri; // of the document that the parameters name, or NULL
    OpenFile *file;  // NULL unless that is open; for a request, it is not stale
    Buffer *result;
} Call;

// sync.c
bool on_open(const Call *call);
bool on_change(const Call *call);
bool on_close(const Call *call);
bool on_change_of_settings(const Call *call);
bool on_change_on_disk(const Call *call);

// publish.c
bool on_pull(const Call *call);

// hover.c
bool on_hover(const Call *call);
bool on_definition(const Call *call);

// actions.c
bool on_code_action(const Call *call);
bool on_resolve_action(const Call *call);
