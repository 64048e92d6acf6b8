#include "lsp/session.h"

#include "lsp/methods.h"
#include "lsp/publish.h"
#include "lsp/shapes.h"

// Below this, a check costs too little to be worth answering out of turn.
enum { LARGE_TEXT = 64 << 10 };

static bool on_initialize(const Call *call) {
    if (!json_is_object(call->params)) {
        return false;
    }
    call->session->client = client_read(call->params);
    call->session->workspace.choices.verify |=
        json_is_true(member(call->params, "initializationOptions.verify"));
    call->session->phase = PHASE_RUNNING;
    client_write_capabilities(&call->session->client, call->result);
    return true;
}

static bool on_shutdown(const Call *call) {
    call->session->phase = PHASE_SHUT_DOWN;
    return true;
}

typedef struct {
    const char *name;
    bool (*handle)(const Call *call);
} Method;

static const Method REQUESTS[] = {
    {"initialize", on_initialize},
    {"shutdown", on_shutdown},
    {"textDocument/diagnostic", on_pull},
    {"textDocument/hover", on_hover},
    {"textDocument/definition", on_definition},
    {"textDocument/codeAction", on_code_action},
    {"codeAction/resolve", on_resolve_action},
    {0},
};

static const Method NOTIFICATIONS[] = {
    {"textDocument/didOpen", on_open},
    {"textDocument/didChange", on_change},
    {"textDocument/didClose", on_close},
    {"textDocument/didSave", on_change_on_disk},
    {"workspace/didChangeWatchedFiles", on_change_on_disk},
    {"workspace/didChangeConfiguration", on_change_of_settings},
    {0},
};

static const Method *find_method(const Method *methods, const Message *message) {
    while (methods->name && strcmp(methods->name, message->method) != 0) {
        methods++;
    }
    return methods;
}

static Call call_for(Session *session, const Message *message, Buffer *result) {
    const char *uri = read_name(member(message->params, "textDocument.uri"));
    return (Call){session, message->params, uri,
                  uri ? workspace_find(&session->workspace, uri) : NULL, result};
}

static void take_notification(Session *session, const Message *message) {
    const Method *method = find_method(NOTIFICATIONS, message);
    Call call = call_for(session, message, NULL);
    session->has_exited = strcmp(message->method, "exit") == 0;
    if (session->phase == PHASE_RUNNING && method->handle && !method->handle(&call)) {
        char *text = format_string("%s was ignored: its parameters are not valid, or its document "
                                   "is not open",
                                   method->name);
        publish_log(session, text);
        free(text);
    }
}

static void answer(Session *session, const Message *message) {
    const Method *method = find_method(REQUESTS, message);
    bool initializes = method->handle == on_initialize;
    Buffer *out = &session->out;
    Buffer result = {0};
    Call call = call_for(session, message, &result);
    if (session->phase == PHASE_NEW && !initializes) {
        rpc_refuse(out, message->id, RPC_NOT_INITIALIZED, "the first request must be initialize");
    } else if (session->phase == PHASE_SHUT_DOWN) {
        rpc_refuse(out, message->id, RPC_INVALID_REQUEST, "the server has been shut down");
    } else if (session->phase == PHASE_RUNNING && initializes) {
        rpc_refuse(out, message->id, RPC_INVALID_REQUEST, "the server is initialized already");
    } else if (!method->handle) {
        rpc_refuse(out, message->id, RPC_METHOD_NOT_FOUND, "the server has no such method");
    } else if (!method->handle(&call)) {
        rpc_refuse(out, message->id, RPC_INVALID_PARAMS, "the parameters are not valid");
    } else {
        rpc_answer(out, message->id, result.size > 0 ? buffer_slice(&result) : SLICE("null"));
    }
    buffer_free(&result);
}

// A client that pulls asks after every edit. Its requests all get the answer for the latest text.
static bool can_wait(Session *session, const Message *message) {
    const OpenFile *file = call_for(session, message, NULL).file;
    return session->phase == PHASE_RUNNING && find_method(REQUESTS, message)->handle == on_pull &&
           file && file->is_stale && file->text.bytes.size >= LARGE_TEXT;
}

// Takes over the message.
static void take_message(Session *session, Message *message) {
    if (message->status != RPC_OK) {
        rpc_refuse(&session->out, message->id, message->status, message->reason);
    } else if (message->method && !message->id) {
        take_notification(session, message);
    } else if (message->method && can_wait(session, message)) {
        LIST_PUSH(&session->postponed, *message);
        return;
    } else if (message->method) {
        session_settle(session);
        answer(session, message);
    }
    message_free(message);
}

// A request is cancelled soon after it is made, so the search starts at the end.
static void cancel(Messages *queue, const json_t *id) {
    enum { REACH = 256 };
    for (size_t i = queue->count; id && i > 0 && queue->count - i < REACH; i--) {
        Message *message = &queue->items[i - 1];
        if (message->status == RPC_OK && json_equal(message->id, id)) {
            message->status = RPC_CANCELLED;
            message->reason = copy_string("the request was cancelled");
            return;
        }
    }
}

Session session_new(const Choices *choices) {
    return (Session){.workspace = workspace_new(choices)};
}

void session_receive(Session *session, Slice bytes) {
    Messages queue = {0};
    framer_add(&session->framer, bytes);
    for (Frame frame; framer_next(&session->framer, &frame);) {
        Message message = message_read(&frame);
        if (message.method && strcmp(message.method, "$/cancelRequest") == 0) {
            cancel(&queue, member(message.params, "id"));
        }
        LIST_PUSH(&queue, message);
    }
    for (size_t i = 0; i < queue.count; i++) {
        if (session->has_exited) {
            message_free(&queue.items[i]);
        } else {
            take_message(session, &queue.items[i]);
        }
    }
    LIST_FREE(&queue);
}

bool session_is_behind(const Session *session) {
    bool is_behind = session->postponed.count > 0;
    for (size_t i = 0; i < session->workspace.files.count; i++) {
        is_behind |= session->workspace.files.items[i]->is_stale;
    }
    return is_behind && session->phase == PHASE_RUNNING;
}

void session_settle(Session *session) {
    if (!session_is_behind(session)) {
        return;
    }
    publish_changes(session);
    for (size_t i = 0; i < session->postponed.count; i++) {
        answer(session, &session->postponed.items[i]);
        message_free(&session->postponed.items[i]);
    }
    session->postponed.count = 0;
}

void session_free(Session *session) {
    for (size_t i = 0; i < session->postponed.count; i++) {
        message_free(&session->postponed.items[i]);
    }
    LIST_FREE(&session->postponed);
    workspace_free(&session->workspace);
    framer_free(&session->framer);
    buffer_free(&session->out);
}
