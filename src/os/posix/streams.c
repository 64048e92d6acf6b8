#include "os/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

// The web page runs no server.
#ifdef __wasi__
#define pipe(ends) (-1)
#define PIPE_BUF _POSIX_PIPE_BUF
#endif

struct OsStreams {
    int wake[2]; // a pipe, with a byte in it for each wake-up that has not been noticed
};

static bool is_temporary(int error) {
    return error == EINTR || error == EAGAIN;
}

OsStreams *os_streams_open(void) {
    OsStreams *streams = malloc(sizeof *streams);
    if (!streams || pipe(streams->wake) != 0) {
        free(streams);
        return NULL;
    }
    for (size_t end = 0; end < 2; end++) {
        fcntl(streams->wake[end], F_SETFL, O_NONBLOCK);
        fcntl(streams->wake[end], F_SETFD, FD_CLOEXEC);
    }
    return streams;
}

unsigned os_streams_wait(OsStreams *streams, unsigned wanted, int milliseconds) {
    struct pollfd ends[] = {{wanted & OS_CAN_READ ? STDIN_FILENO : -1, POLLIN, 0},
                            {wanted & OS_CAN_WRITE ? STDOUT_FILENO : -1, POLLOUT, 0},
                            {wanted & OS_WOKEN ? streams->wake[0] : -1, POLLIN, 0}};
    while (poll(ends, sizeof ends / sizeof *ends, milliseconds) < 0 && errno == EINTR) {
    }
    char bytes[64];
    while (ends[2].revents && read(streams->wake[0], bytes, sizeof bytes) > 0) {
    }
    return (ends[0].revents ? OS_CAN_READ : 0U) | (ends[1].revents ? OS_CAN_WRITE : 0U) |
           (ends[2].revents ? OS_WOKEN : 0U);
}

void os_streams_wake(OsStreams *streams) {
    // A pipe that is full wakes its reader just as well.
    while (write(streams->wake[1], "", 1) < 0 && errno == EINTR) {
    }
}

bool os_streams_read(OsStreams *streams, char *out, size_t size, size_t *count) {
    (void)streams;
    ssize_t result = read(STDIN_FILENO, out, size);
    *count = result > 0 ? (size_t)result : 0;
    return result > 0 || (result < 0 && is_temporary(errno));
}

// A pipe that is ready takes PIPE_BUF bytes without blocking.
bool os_streams_write(OsStreams *streams, const char *bytes, size_t size, size_t *count) {
    (void)streams;
    ssize_t result = write(STDOUT_FILENO, bytes, size < PIPE_BUF ? size : PIPE_BUF);
    *count = result > 0 ? (size_t)result : 0;
    return result >= 0 || is_temporary(errno);
}

void os_streams_close(OsStreams *streams) {
    close(streams->wake[0]);
    close(streams->wake[1]);
    free(streams);
}
