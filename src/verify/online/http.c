#include "verify/online/http.h"

#include "os/library.h"

#ifdef CURL_LIBRARY
#include "os/certificates.h"
#include "os/process.h"
#include "os/thread.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(start, curl_global_init) X(open, curl_easy_init) X(set, curl_easy_setopt)                    \
    X(perform, curl_easy_perform) X(get, curl_easy_getinfo) X(close, curl_easy_cleanup)            \
    X(describe, curl_easy_strerror)
// clang-format on
OS_LIBRARY(curl, CURL_LIBRARY, FUNCTIONS)

enum { MOST_BYTES = 32 << 20, CONNECT_SECONDS = 10 };

struct Http {
    CURL *handle;
    const atomic_bool *cancelled;
    // Of the current request.
    HttpReply reply;
    int64_t limit;    // so many requests
    int64_t interval; // in so many seconds
};

// The bytes are counted after any compression is undone.
static size_t take_body(char *bytes, size_t size, size_t count, void *user) {
    HttpReply *reply = &((Http *)user)->reply;
    if (reply->body.size + size * count > MOST_BYTES) {
        reply->ending = HTTP_TOO_LARGE;
        return 0;
    }
    buffer_add(&reply->body, (Slice){bytes, size * count});
    return size * count;
}

// A value may come doubled, as "50, 50", or with a unit, as "1s".
static size_t take_header(char *bytes, size_t size, size_t count, void *user) {
    Http *http = user;
    Slice value = {bytes, size * count};
    Slice name = slice_split(&value, ':');
    value = slice_trim(value);
    int64_t number = slice_number(slice_take_while(&value, is_digit));
    if (slice_is_folded(name, "x-rate-limit-limit")) {
        http->limit = number;
    } else if (slice_is_folded(name, "x-rate-limit-interval")) {
        http->interval = number;
    } else if (slice_is_folded(name, "retry-after")) {
        http->reply.retry_after = (double)number;
    }
    return size * count;
}

static int is_cancelled(void *user, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                        curl_off_t sent) {
    (void)to_get, (void)got, (void)to_send, (void)sent;
    const Http *http = user;
    return http->cancelled && atomic_load(http->cancelled);
}

static void start_library(void) {
    curl.start(CURL_GLOBAL_DEFAULT);
}

const char *http_unavailable(void) {
    return curl_load();
}

// A libcurl that came with the system knows where its certificates are. One that was linked in
// knows only where they were on the machine that built it.
static void choose_certificates(CURL *handle) {
    const char *bundle = os_environment("CURL_CA_BUNDLE");
    bundle = bundle ? bundle : os_environment("SSL_CERT_FILE");
#ifdef LIBRARIES_ARE_LINKED
    bundle = bundle ? bundle : os_certificate_bundle();
#endif
    if (bundle) {
        curl.set(handle, CURLOPT_CAINFO, bundle);
        curl.set(handle, CURLOPT_CAPATH, NULL);
    }
}

Http *http_open(const HttpSettings *settings) {
    static OsOnce started;
    os_once(&started, start_library);
    Http *http = allocate_zeroed(1, sizeof *http);
    CURL *handle = http->handle = obtained(curl.open());
    http->cancelled = settings->cancelled;
    curl.set(handle, CURLOPT_USERAGENT, settings->user_agent);
    curl.set(handle, CURLOPT_ACCEPT_ENCODING, "");
    curl.set(handle, CURLOPT_PATH_AS_IS, 1L);
    curl.set(handle, CURLOPT_NOSIGNAL, 1L);
    curl.set(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl.set(handle, CURLOPT_TIMEOUT_MS, (long)(settings->seconds * 1000));
    curl.set(handle, CURLOPT_WRITEFUNCTION, take_body);
    curl.set(handle, CURLOPT_WRITEDATA, http);
    curl.set(handle, CURLOPT_HEADERFUNCTION, take_header);
    curl.set(handle, CURLOPT_HEADERDATA, http);
    curl.set(handle, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl.set(handle, CURLOPT_XFERINFODATA, http);
    curl.set(handle, CURLOPT_NOPROGRESS, 0L);
    if (settings->is_direct) {
        curl.set(handle, CURLOPT_PROXY, "");
    }
    choose_certificates(handle);
    return http;
}

HttpReply http_get(Http *http, const char *url) {
    HttpReply *reply = &http->reply;
    *reply = (HttpReply){.retry_after = -1};
    http->limit = http->interval = 0;
    curl.set(http->handle, CURLOPT_URL, url);
    CURLcode result = curl.perform(http->handle);
    long status = 0;
    curl.get(http->handle, CURLINFO_RESPONSE_CODE, &status);
    reply->status = (int)status;
    curl_off_t until_date = 0;
    curl.get(http->handle, CURLINFO_RETRY_AFTER, &until_date);
    reply->retry_after = until_date > 0 ? (double)until_date : reply->retry_after;
    if (http->limit > 0 && http->interval > 0) {
        reply->gap = (double)http->interval / (double)http->limit;
    }
    if (reply->ending == HTTP_TOO_LARGE) {
        reply->failure = "its reply was larger than 32 MiB";
    } else if (result == CURLE_OPERATION_TIMEDOUT) {
        reply->ending = HTTP_TIMED_OUT;
        reply->failure = "it did not answer in time";
    } else if (result != CURLE_OK) {
        reply->ending = HTTP_BROKEN;
        reply->failure =
            result == CURLE_PARTIAL_FILE ? "its reply was cut short" : curl.describe(result);
    }
    return *reply;
}

void http_close(Http *http) {
    curl.close(http->handle);
    free(http);
}

#else

const char *http_unavailable(void) {
    return OS_LIBRARY_LEFT_OUT("libcurl");
}

Http *http_open(const HttpSettings *settings) {
    (void)settings;
    return NULL;
}

HttpReply http_get(Http *http, const char *url) {
    (void)http, (void)url;
    return (HttpReply){.ending = HTTP_BROKEN, .failure = http_unavailable()};
}

void http_close(Http *http) {
    (void)http;
}
#endif
