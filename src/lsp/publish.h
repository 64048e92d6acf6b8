// Tells the client of diagnostics and problems, unasked.
#pragma once

#include "lsp/state.h"

// Checks the stale files, and tells the client what has changed.
void publish_changes(Session *session);

// Takes back the diagnostics of a file that is about to be closed.
void publish_none(Session *session, const OpenFile *file);

// An error: shown to the user, or only written to the editor's log.
void publish_alert(Session *session, const char *text);
void publish_log(Session *session, const char *text);
