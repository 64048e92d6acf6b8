// One conversation with an editor: bytes in, bytes out. It does no input or output of its own, and
// checks nothing until it must, so edits that arrive together are checked once.
// The caller owns a Session.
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

// What `choices` points to is borrowed.
Session session_new(const Choices *choices);

// Takes the client's next bytes, which may stop anywhere.
void session_receive(Session *session, Slice bytes);

// Whether session_settle has anything to do.
bool session_is_behind(const Session *session);

// Checks what has changed and tells the client. Call it when no more input waits.
void session_settle(Session *session);

void session_free(Session *session);
