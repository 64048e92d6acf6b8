#include "lsp/rpc.h"

#include "lsp/decode.h"
#include "lsp/shapes.h"
#include "report/emit.h"

static Message at_fault(Message message, RpcStatus status, const char *reason) {
    message.status = status;
    message.reason = copy_string(reason);
    return message;
}

Message message_read(const Frame *frame) {
    json_error_t error;
    json_t *root = frame->fault ? NULL : decode_json(frame->body, &error);
    Message message = {.root = root};
    if (!root) {
        return at_fault(message, RPC_PARSE_ERROR, frame->fault ? frame->fault : error.text);
    }
    const json_t *id = member(root, "id");
    if (!member(root, "method") && (member(root, "result") || member(root, "error"))) {
        return message;
    }
    if (id && !json_is_number(id) && !json_is_string(id) && !json_is_null(id)) {
        return at_fault(message, RPC_INVALID_REQUEST, "an id must be a number or a string");
    }
    message.id = id;
    const char *method = read_name(member(root, "method"));
    if (!method || !slice_is(read_text(member(root, "jsonrpc")), "2.0")) {
        return at_fault(message, RPC_INVALID_REQUEST,
                        "a message must be an object with \"jsonrpc\": \"2.0\" and a method");
    }
    message.method = method;
    message.params = member(root, "params");
    return message;
}

void message_free(Message *message) {
    json_decref(message->root);
    free(message->reason);
}

static Buffer begin(void) {
    Buffer body = {0};
    buffer_add_string(&body, "{\"jsonrpc\":\"2.0\"");
    return body;
}

static Buffer begin_response(const json_t *id) {
    Buffer body = begin();
    if (json_is_string(id)) {
        emit_text(&body, ",\"id\":", read_text(id));
    } else if (json_is_integer(id)) {
        buffer_format(&body, ",\"id\":%" JSON_INTEGER_FORMAT, json_integer_value(id));
    } else if (json_is_real(id)) {
        buffer_format(&body, ",\"id\":%.17g", json_real_value(id));
    } else {
        buffer_add_string(&body, ",\"id\":null");
    }
    return body;
}

static void finish(Buffer *out, Buffer *body) {
    buffer_add_byte(body, '}');
    frame_write(out, buffer_slice(body));
    buffer_free(body);
}

void rpc_answer(Buffer *out, const json_t *id, Slice result) {
    Buffer body = begin_response(id);
    buffer_add_string(&body, ",\"result\":");
    buffer_add(&body, result);
    finish(out, &body);
}

void rpc_refuse(Buffer *out, const json_t *id, RpcStatus status, const char *reason) {
    Buffer body = begin_response(id);
    buffer_format(&body, ",\"error\":{\"code\":%d", status);
    emit_string(&body, ",\"message\":", reason);
    buffer_add_byte(&body, '}');
    finish(out, &body);
}

void rpc_notify(Buffer *out, const char *method, Slice params) {
    Buffer body = begin();
    emit_string(&body, ",\"method\":", method);
    buffer_add_string(&body, ",\"params\":");
    buffer_add(&body, params);
    finish(out, &body);
}

void rpc_request(Buffer *out, size_t id, const char *method) {
    Buffer body = begin();
    emit_number(&body, ",\"id\":", id);
    emit_string(&body, ",\"method\":", method);
    finish(out, &body);
}
