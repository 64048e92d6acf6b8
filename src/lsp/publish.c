#include "lsp/publish.h"

#include "lsp/check.h"
#include "lsp/methods.h"
#include "lsp/shapes.h"
#include "report/emit.h"

static void send_error(Session *session, const char *method, const char *text) {
    Buffer params = {0};
    emit_string(&params, "{\"type\":1,\"message\":", text);
    buffer_add_byte(&params, '}');
    rpc_notify(&session->out, method, buffer_slice(&params));
    buffer_free(&params);
}

void publish_alert(Session *session, const char *text) {
    send_error(session, "window/showMessage", text);
}

void publish_log(Session *session, const char *text) {
    send_error(session, "window/logMessage", text);
}

static void end_with_list(Buffer *out, const char *name, Slice list) {
    buffer_format(out, ",\"%s\":[", name);
    buffer_add(out, list);
    buffer_add_string(out, "]}");
}

static void push(Session *session, const OpenFile *file, Slice list) {
    Buffer params = {0};
    emit_string(&params, "{\"uri\":", file->uri);
    buffer_format(&params, ",\"version\":%lld", (long long)file->version);
    end_with_list(&params, "diagnostics", list);
    rpc_notify(&session->out, "textDocument/publishDiagnostics", buffer_slice(&params));
    buffer_free(&params);
}

static void check_stale_files(Session *session) {
    for (size_t i = 0; i < session->workspace.files.count; i++) {
        OpenFile *file = session->workspace.files.items[i];
        char *problem = file->is_stale ? check_open_file(&session->workspace, file) : NULL;
        if (problem) {
            char *text = format_string("citevet: %s", problem);
            publish_alert(session, text);
            free(text);
        }
        free(problem);
    }
}

void publish_changes(Session *session) {
    check_stale_files(session);
    bool needs_refresh = false;
    for (size_t i = 0; i < session->workspace.files.count; i++) {
        OpenFile *file = session->workspace.files.items[i];
        bool differs = file->edition != file->published_edition;
        if (!session->client.pulls && (differs || file->is_edited)) {
            push(session, file, buffer_slice(&file->result.list));
        }
        // A client that pulls does so by itself only for a file that it has edited.
        needs_refresh |= differs && !file->is_edited;
        file->published_edition = file->edition;
        file->is_edited = false;
    }
    if (needs_refresh && session->client.pulls && session->client.takes_refresh) {
        rpc_request(&session->out, ++session->requests_made, "workspace/diagnostic/refresh");
    }
}

void publish_none(Session *session, const OpenFile *file) {
    if (!session->client.pulls) {
        push(session, file, SLICE(""));
    }
}

bool on_pull(const Call *call) {
    const OpenFile *file = call->file;
    size_t edition = file ? file->edition : 0;
    Slice previous = read_text(member(call->params, "previousResultId"));
    buffer_format(call->result, "{\"resultId\":\"%zu\"", edition);
    if (slice_number(previous) == (int64_t)edition) {
        buffer_add_string(call->result, ",\"kind\":\"unchanged\"}");
    } else {
        buffer_add_string(call->result, ",\"kind\":\"full\"");
        end_with_list(call->result, "items", file ? buffer_slice(&file->result.list) : SLICE(""));
    }
    return call->uri != NULL;
}
