// One conversation with an editor: bytes in, bytes out. It does no input or output of its own, and
// checks nothing until it must, so edits that arrive together are checked once.
// The caller owns a Session.
#pragma once

#include "lsp/state.h"

// What `choices` points to is borrowed.
Session session_new(const Choices *choices);

// Takes the client's next bytes, which may stop anywhere.
void session_receive(Session *session, Slice bytes);

// Whether session_settle has anything to do.
bool session_is_behind(const Session *session);

// Checks what has changed and tells the client. Call it when no more input waits.
void session_settle(Session *session);

void session_free(Session *session);
