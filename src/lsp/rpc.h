// JSON-RPC: what a message is, and how the server's own are spelt.
#pragma once

#include "lsp/framing.h"

#include <jansson.h>

typedef enum {
    RPC_OK = 0,
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_CANCELLED = -32800,
} RpcStatus;

// The caller owns a Message, which owns all that it points to.
typedef struct {
    json_t *root;
    const json_t *id;   // NULL in a notification, and where it cannot be read
    const char *method; // NULL in a response, and in a message at fault
    const json_t *params;
    RpcStatus status; // if it is not RPC_OK, that is the answer
    char *reason;
} Message;

Message message_read(const Frame *frame);
void message_free(Message *message);

// Each appends one message with its header. `result` and `params` are JSON.
void rpc_answer(Buffer *out, const json_t *id, Slice result);
void rpc_refuse(Buffer *out, const json_t *id, RpcStatus status, const char *reason);
void rpc_notify(Buffer *out, const char *method, Slice params);
void rpc_request(Buffer *out, size_t id, const char *method);
