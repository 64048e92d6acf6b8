// Input comes first, then output, and checking last. So a check always sees the latest text, and an
// editor that is slow to read gets fewer diagnostics rather than a queue of old ones.
#include "lsp/server.h"

#include "lsp/session.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum {
    READ_SIZE = 256 << 10,
    LOOK_MILLISECONDS = 500,      // of quiet before it looks for changes on disk
    FAREWELL_MILLISECONDS = 3000, // that the last output waits to be read
};

typedef struct {
    Session session;
    Buffer input;
    size_t sent; // of the session's output
    bool input_ended;
    bool output_failed;
} Server;

static bool is_passing(void) {
    return errno == EINTR || errno == EAGAIN;
}

static void receive(Server *server) {
    char *bytes = buffer_reserve(&server->input, READ_SIZE);
    ssize_t count = read(STDIN_FILENO, bytes, READ_SIZE);
    if (count > 0) {
        session_receive(&server->session, (Slice){bytes, (size_t)count});
    } else {
        server->input_ended = count == 0 || !is_passing();
    }
}

// A pipe that is ready takes this much without blocking. To block while the client is blocked
// writing to us would be the end of both.
static void send_some(Server *server) {
    Buffer *out = &server->session.out;
    ssize_t count =
        write(STDOUT_FILENO, out->data + server->sent, smaller(out->size - server->sent, PIPE_BUF));
    server->output_failed = count < 0 && !is_passing();
    server->sent += count > 0 ? (size_t)count : 0;
    if (server->sent == out->size) {
        server->sent = out->size = 0;
    }
}

static void take_turn(Server *server) {
    Session *session = &server->session;
    bool has_output = session->out.size > 0;
    bool can_check = !has_output && session_is_behind(session);
    struct pollfd ends[] = {{STDIN_FILENO, POLLIN, 0},
                            {has_output ? STDOUT_FILENO : -1, POLLOUT, 0}};
    int ready = poll(ends, COUNT(ends), can_check ? 0 : LOOK_MILLISECONDS);
    if (ends[0].revents) {
        receive(server);
    }
    if (ends[1].revents) {
        send_some(server);
    }
    if (ready == 0 && can_check) {
        session_settle(session);
    } else if (ready == 0 && watch_look(&session->workspace.watch)) {
        workspace_doubt(&session->workspace);
    }
}

static void send_the_rest(Server *server) {
    struct pollfd end = {STDOUT_FILENO, POLLOUT, 0};
    while (server->session.out.size > 0 && !server->output_failed &&
           poll(&end, 1, FAREWELL_MILLISECONDS) > 0) {
        send_some(server);
    }
}

int lsp_serve(const Choices *choices) {
    signal(SIGPIPE, SIG_IGN);
    Server server = {.session = session_new(choices)};
    while (!server.session.has_exited && !server.input_ended && !server.output_failed) {
        take_turn(&server);
    }
    session_settle(&server.session);
    send_the_rest(&server);
    int status = server.session.phase == PHASE_SHUT_DOWN ? 0 : 1;
    session_free(&server.session);
    buffer_free(&server.input);
    return status;
}
