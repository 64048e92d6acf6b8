// Input comes first, then output, and checking last. So a check always sees the latest text, and an
// editor that is slow to read gets fewer diagnostics rather than a queue of old ones.
#include "lsp/server.h"

#include "lsp/background.h"
#include "lsp/session.h"
#include "os/process.h"
#include "os/streams.h"

enum {
    READ_SIZE = 256 << 10,
    LOOK_MILLISECONDS = 500,      // of quiet before it looks for changes on disk
    FAREWELL_MILLISECONDS = 3000, // that the last output waits to be read
};

typedef struct {
    Session session;
    Background background;
    OsStreams *streams;
    Buffer input;
    size_t sent; // of the session's output
    bool input_ended;
    bool output_failed;
} Server;

static void receive(Server *server) {
    char *bytes = buffer_reserve(&server->input, READ_SIZE);
    size_t count = 0;
    server->input_ended = !os_streams_read(server->streams, bytes, READ_SIZE, &count);
    if (count > 0) {
        session_receive(&server->session, (Slice){bytes, count});
    }
}

// To block while the client is blocked writing to us would be the end of both.
static void send_some(Server *server) {
    Buffer *out = &server->session.out;
    Slice rest = slice_from(buffer_slice(out), server->sent);
    size_t count = 0;
    server->output_failed = !os_streams_write(server->streams, rest.data, rest.size, &count);
    server->sent += count;
    if (server->sent == out->size) {
        server->sent = out->size = 0;
    }
}

static void take_turn(Server *server) {
    Session *session = &server->session;
    bool has_output = session->out.size > 0;
    bool can_check = !has_output && session_is_behind(session);
    unsigned ready = os_streams_wait(server->streams, OS_CAN_READ | (has_output ? OS_CAN_WRITE : 0),
                                     can_check ? 0 : LOOK_MILLISECONDS);
    if (ready & OS_CAN_READ) {
        receive(server);
    }
    if (ready & OS_CAN_WRITE) {
        send_some(server);
    }
    if (!ready && can_check) {
        session_settle(session);
    } else if (!ready && watch_look(&session->workspace.watch)) {
        workspace_mark_stale(&session->workspace);
    } else if (!ready && !has_output) {
        background_advance(&server->background, session);
    }
}

static void send_the_rest(Server *server) {
    while (server->session.out.size > 0 && !server->output_failed &&
           os_streams_wait(server->streams, OS_CAN_WRITE, FAREWELL_MILLISECONDS)) {
        send_some(server);
    }
}

int lsp_serve(const Choices *choices) {
    os_survive_closed_pipes();
    Server server = {.session = session_new(choices), .streams = obtained(os_streams_open())};
    while (!server.session.has_exited && !server.input_ended && !server.output_failed) {
        take_turn(&server);
    }
    session_settle(&server.session);
    send_the_rest(&server);
    int status = server.session.phase == PHASE_SHUT_DOWN ? 0 : 1;
    background_free(&server.background);
    session_free(&server.session);
    os_streams_close(server.streams);
    buffer_free(&server.input);
    return status;
}
