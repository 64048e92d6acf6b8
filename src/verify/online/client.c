#include "verify/online/client.h"

#include "os/clock.h"
#include "os/process.h"
#include "verify/online/http.h"
#include "verify/url.h"

enum {
    MOST_TRIES = 4,
    MOST_TRIES_IF_SLOW = 2,
    MOST_REFUSALS_IN_A_ROW = 5,
};

static const double USUAL_TIMEOUT = 30;
static const double LONGEST_TIMEOUT = 3600;
static const double LONGEST_WAIT = 60; // a server that asks for more is taken to be down

typedef struct {
    double gap;
    double next; // the earliest time for the next request, by the stopwatch
    size_t refusals;
    bool is_down;
    const char *failure;
} Pace;

struct WebClient {
    Observer observer;
    const char *error;
    const char *base;
    const char *contact; // or NULL
    Http *http;
    Pace paces[SERVICE_COUNT];
    Table refused; // URLs that it is no use to ask for again
    Arena arena;
};

static bool is_address_byte(char byte) {
    return byte > ' ' && byte < 0x7F && !strchr("()\\", byte);
}

static const char *base_of(const char *mirror, Arena *arena) {
    Slice base = slice_of(mirror);
    base.size -= slice_last(base) == '/';
    bool is_web = slice_starts(base, "http://") || slice_starts(base, "https://");
    return is_web ? arena_copy(arena, base).data : NULL;
}

static const char *read_environment(WebClient *client, HttpSettings *settings) {
    const char *mirror = os_environment("CITEVET_REGISTRY_MIRROR");
    const char *timeout = os_environment("CITEVET_REGISTRY_TIMEOUT");
    const char *contact = client->contact = os_environment("CITEVET_MAILTO");
    client->base = mirror ? base_of(mirror, &client->arena) : "https:/";
    settings->is_direct = mirror != NULL;
    settings->seconds = timeout ? (double)slice_number(slice_of(timeout)) : USUAL_TIMEOUT;
    settings->user_agent =
        contact ? arena_format(&client->arena, "citevet/" CITEVET_VERSION " (mailto:%s)", contact)
                : "citevet/" CITEVET_VERSION;
    if (!client->base) {
        return "CITEVET_REGISTRY_MIRROR must start with http:// or https://";
    }
    if (settings->seconds < 1 || settings->seconds > LONGEST_TIMEOUT) {
        return "CITEVET_REGISTRY_TIMEOUT must be a number of seconds from 1 to 3600";
    }
    if (contact && (!slice_all(slice_of(contact), is_address_byte) || !strchr(contact, '@'))) {
        return "CITEVET_MAILTO must be an e-mail address";
    }
    return NULL;
}

WebClient *web_open(Observer observer) {
    WebClient *client = allocate_zeroed(1, sizeof *client);
    HttpSettings settings = {.cancelled = observer.cancelled};
    client->observer = observer;
    client->error = read_environment(client, &settings);
    client->error = client->error ? client->error : http_unavailable();
    client->http = client->error ? NULL : http_open(&settings);
    for (size_t i = 0; i < SERVICE_COUNT; i++) {
        client->paces[i].gap = SERVICES[i].gap;
    }
    return client;
}

const char *web_error(const WebClient *client) {
    return client->error;
}

const char *web_base(const WebClient *client) {
    return client->base;
}

static bool is_cancelled(const WebClient *client) {
    return client->observer.cancelled && atomic_load(client->observer.cancelled);
}

static void wait_until(const WebClient *client, double time) {
    const double step = 0.05;
    for (double left; (left = time - os_stopwatch()) > 0 && !is_cancelled(client);) {
        os_sleep(left < step ? left : step);
    }
}

static void postpone(Pace *pace, double time) {
    pace->next = time > pace->next ? time : pace->next;
}

static HttpReply send_in_turn(WebClient *client, ServiceId service, RequestKind kind,
                              const char *url) {
    Pace *pace = &client->paces[service];
    if (client->observer.on_request) {
        client->observer.on_request(client->observer.user, SERVICES[service].name);
    }
    wait_until(client, pace->next);
    double sent = os_stopwatch();
    HttpReply reply = http_get(client->http, url);
    // Crossref allows more single records than lists, and states the limit for the kind at hand.
    if (reply.gap > 0 && kind == REQUEST_LIST) {
        pace->gap = reply.gap < LONGEST_WAIT ? reply.gap : LONGEST_WAIT;
    }
    postpone(pace, sent + pace->gap);
    return reply;
}

// Returns why there is no answer, or NULL.
static const char *take_answer(WebClient *client, ServiceId service, RequestKind kind,
                               const HttpReply *sent, Reply *reply) {
    if (sent->failure || (sent->status == 404 && kind == REQUEST_SINGLE)) {
        return sent->failure;
    }
    if (sent->status == 200) {
        return reply_read(service, buffer_slice(&sent->body), reply);
    }
    return arena_format(&client->arena, "it answered with status %d%s", sent->status,
                        sent->status == 429 ? ", too many requests" : "");
}

// Whether the fault lies with this request, so that others may fare better and it never will.
static bool is_refusal(const HttpReply *sent) {
    bool may_pass =
        sent->status == 200 || sent->status == 408 || sent->status == 429 || sent->status >= 500;
    return sent->ending == HTTP_TOO_LARGE || (sent->ending == HTTP_ANSWERED && !may_pass);
}

static void back_off(Pace *pace, const HttpReply *sent, unsigned tries) {
    double wait = sent->retry_after >= 0 ? sent->retry_after : 0.25 * (1U << tries);
    postpone(pace, os_stopwatch() + wait);
    pace->is_down = wait > LONGEST_WAIT ||
                    tries >= (sent->ending == HTTP_TIMED_OUT ? MOST_TRIES_IF_SLOW : MOST_TRIES);
}

static bool ask_until_answered(WebClient *client, ServiceId service, RequestKind kind, Slice url,
                               Reply *reply) {
    Pace *pace = &client->paces[service];
    for (unsigned tries = 1;
         !pace->is_down && !is_cancelled(client) && !table_get(&client->refused, url); tries++) {
        HttpReply sent = send_in_turn(client, service, kind, url.data);
        const char *failure = take_answer(client, service, kind, &sent, reply);
        buffer_free(&sent.body);
        if (!failure) {
            pace->refusals = 0;
            return true;
        }
        pace->failure = failure;
        if (is_refusal(&sent)) {
            table_slot(&client->refused, arena_copy(&client->arena, url))->value = client;
            pace->is_down = sent.status == 403 || ++pace->refusals == MOST_REFUSALS_IN_A_ROW;
        } else {
            back_off(pace, &sent, tries);
        }
    }
    return false;
}

bool web_ask(WebClient *client, ServiceId service, RequestKind kind, Slice path, Reply *reply) {
    Buffer url = {0};
    buffer_format(&url, "%s/%s%.*s", client->base, SERVICES[service].host, SLICE_PRINTF(path));
    if (client->contact && SERVICES[service].contact) {
        buffer_format(&url, "&%s=", SERVICES[service].contact);
        url_add_escaped(&url, slice_of(client->contact));
    }
    bool is_answered =
        ask_until_answered(client, service, kind, slice_of(buffer_string(&url)), reply);
    buffer_free(&url);
    return is_answered;
}

const char *web_failure(const WebClient *client, ServiceId service) {
    return client->paces[service].failure;
}

void web_close(WebClient *client) {
    if (client->http) {
        http_close(client->http);
    }
    table_free(&client->refused);
    arena_free(&client->arena);
    free(client);
}
