// Windows cannot wait for an anonymous pipe to be ready. So a thread blocks on each stream, and
// passes one load at a time through a buffer, which belongs to the server while its event is set.
#include "os/streams.h"

#include "os/file.h"
#include "os/windows/system.h"

#include <stdatomic.h>
#include <string.h>

enum { LOAD_BYTES = 64 << 10, LAST_WRITE_MILLISECONDS = 3000 };

typedef struct {
    HANDLE for_server; // stays set until the server hands the buffer over
    HANDLE for_thread;
    char bytes[LOAD_BYTES];
    size_t start;
    size_t end;
    bool has_ended;
} Channel;

struct OsStreams {
    Channel in;
    Channel out;
    HANDLE woken;
    atomic_bool is_unheard; // a write has failed, which the server learns by the end of its input
};

static void hand_to_thread(Channel *channel) {
    ResetEvent(channel->for_server);
    SetEvent(channel->for_thread);
}

static DWORD WINAPI keep_reading(void *argument) {
    Channel *in = &((OsStreams *)argument)->in;
    OsFile input = (OsFile)GetStdHandle(STD_INPUT_HANDLE);
    for (;;) {
        WaitForSingleObject(in->for_thread, INFINITE);
        in->start = 0;
        in->has_ended = os_file_read(input, in->bytes, LOAD_BYTES, &in->end) != 0 || in->end == 0;
        SetEvent(in->for_server);
    }
}

static DWORD WINAPI keep_writing(void *argument) {
    OsStreams *streams = argument;
    Channel *out = &streams->out;
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    for (;;) {
        WaitForSingleObject(out->for_thread, INFINITE);
        for (DWORD count = 0; out->start < out->end && !out->has_ended; out->start += count) {
            DWORD size = (DWORD)(out->end - out->start);
            out->has_ended = !WriteFile(output, out->bytes + out->start, size, &count, NULL);
        }
        if (out->has_ended) {
            streams->is_unheard = true;
            SetEvent(streams->in.for_server);
        }
        SetEvent(out->for_server);
    }
}

static bool make_events(Channel *channel, bool thread_goes_first) {
    channel->for_server = CreateEventW(NULL, TRUE, !thread_goes_first, NULL);
    channel->for_thread = CreateEventW(NULL, FALSE, thread_goes_first, NULL);
    return channel->for_server && channel->for_thread;
}

OsStreams *os_streams_open(void) {
    static OsStreams streams; // the threads last as long as the program
    streams.woken = CreateEventW(NULL, FALSE, FALSE, NULL);
    bool started = streams.woken && make_events(&streams.in, true) &&
                   make_events(&streams.out, false) &&
                   CloseHandle(CreateThread(NULL, 0, keep_reading, &streams, 0, NULL)) &&
                   CloseHandle(CreateThread(NULL, 0, keep_writing, &streams, 0, NULL));
    return started ? &streams : NULL;
}

unsigned os_streams_wait(OsStreams *streams, unsigned wanted, int milliseconds) {
    const HANDLE events[] = {streams->in.for_server, streams->out.for_server, streams->woken};
    const unsigned meanings[] = {OS_CAN_READ, OS_CAN_WRITE, OS_WOKEN};
    HANDLE awaited[3];
    DWORD count = 0;
    for (size_t i = 0; i < 3; i++) {
        if (wanted & meanings[i]) {
            awaited[count++] = events[i];
        }
    }
    DWORD first = WaitForMultipleObjects(count, awaited, FALSE, (DWORD)milliseconds);
    unsigned ready = 0;
    for (size_t i = 0; i < 3 && first < count; i++) {
        if (wanted & meanings[i] &&
            (events[i] == awaited[first] || WaitForSingleObject(events[i], 0) == WAIT_OBJECT_0)) {
            ready |= meanings[i];
        }
    }
    return ready;
}

void os_streams_wake(OsStreams *streams) {
    SetEvent(streams->woken);
}

bool os_streams_read(OsStreams *streams, char *out, size_t size, size_t *count) {
    Channel *in = &streams->in;
    *count = 0;
    if (streams->is_unheard || in->has_ended) {
        return false;
    }
    *count = min(size, in->end - in->start);
    memcpy(out, in->bytes + in->start, *count);
    in->start += *count;
    if (in->start == in->end) {
        hand_to_thread(in);
    }
    return true;
}

bool os_streams_write(OsStreams *streams, const char *bytes, size_t size, size_t *count) {
    Channel *out = &streams->out;
    *count = out->has_ended ? 0 : min(size, LOAD_BYTES);
    if (out->has_ended) {
        return false;
    }
    memcpy(out->bytes, bytes, *count);
    out->start = 0;
    out->end = *count;
    hand_to_thread(out);
    return true;
}

void os_streams_close(OsStreams *streams) {
    WaitForSingleObject(streams->out.for_server, LAST_WRITE_MILLISECONDS);
}
