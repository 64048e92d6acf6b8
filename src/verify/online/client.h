// Asks the services politely: no faster than each allows, again after a passing failure, and no
// more once one has shown that it is down. The caller owns a WebClient; one thread uses it at a
// time.
#pragma once

#include "verify/online/reply.h"

#include <stdatomic.h>

typedef struct WebClient WebClient;

// How a front end follows a long wait, or ends it. All is borrowed, and any may be NULL.
typedef struct {
    void *user;
    void (*on_request)(void *user, const char *service);
    const atomic_bool *cancelled;
} Observer;

// Reads CITEVET_MAILTO, CITEVET_REGISTRY_MIRROR and CITEVET_REGISTRY_TIMEOUT.
WebClient *web_open(Observer observer);

// Why it can ask nothing at all, or NULL.
const char *web_error(const WebClient *client);

// Where its requests go: the mirror, or "https:/".
const char *web_base(const WebClient *client);

// Fills an empty reply with the answer to a path, which is escaped already; or returns false.
// For a single record, "not found" is an answer, with no entries.
typedef enum { REQUEST_LIST, REQUEST_SINGLE } RequestKind;
bool web_ask(WebClient *client, ServiceId service, RequestKind kind, Slice path, Reply *reply);

// Why the service's last failed request failed, or NULL.
const char *web_failure(const WebClient *client, ServiceId service);

void web_close(WebClient *client);
