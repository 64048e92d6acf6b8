// GET requests through libcurl, one at a time, each bounded in time and size. No redirect is
// followed, so only the host in the URL is contacted. The caller owns an Http.
#pragma once

#include "base/buffer.h"

#include <stdatomic.h>

typedef struct Http Http;

// All is borrowed.
typedef struct {
    const char *user_agent;
    double seconds;               // for one whole request
    bool is_direct;               // no proxy is used
    const atomic_bool *cancelled; // ends a request once it is set; may be NULL
} HttpSettings;

typedef enum { HTTP_ANSWERED, HTTP_BROKEN, HTTP_TIMED_OUT, HTTP_TOO_LARGE } HttpEnding;

typedef struct {
    HttpEnding ending;
    const char *failure; // static; set unless it was answered
    int status;
    double retry_after; // in seconds; negative if the server names no time
    double gap;         // between requests, by the server's rate limit; 0 if it states none
    Buffer body;        // the caller frees it
} HttpReply;

// Why no request can be made, or NULL.
const char *http_unavailable(void);

// Only if it is available.
Http *http_open(const HttpSettings *settings);
HttpReply http_get(Http *http, const char *url);
void http_close(Http *http);
