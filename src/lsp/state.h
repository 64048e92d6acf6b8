// What is known in a conversation with an editor, which the handlers of its messages share.
#pragma once

#include "lsp/client.h"
#include "lsp/rpc.h"
#include "lsp/workspace.h"

typedef enum { PHASE_NEW, PHASE_RUNNING, PHASE_SHUT_DOWN } Phase;

typedef LIST(Message) Messages;

typedef struct {
    Buffer out; // for the client; the caller sends and empties it
    Phase phase;
    bool has_exited;
    Client client;
    Workspace workspace;
    Framer framer;
    Messages postponed; // requests that wait for the next session_settle
    size_t requests_made;
} Session;
