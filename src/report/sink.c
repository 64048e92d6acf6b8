#include "report/sink.h"

#include <errno.h>

static void note_error(Sink *sink) {
    if (!sink->error && ferror(sink->stream)) {
        sink->error = errno ? errno : EIO;
    }
}

void sink_write(Sink *sink, Slice text) {
    if (text.size > 0) {
        fwrite(text.data, 1, text.size, sink->stream);
        note_error(sink);
    }
}

void sink_flush(Sink *sink) {
    fflush(sink->stream);
    note_error(sink);
}

int sink_take_error(Sink *sink) {
    sink_flush(sink);
    int error = sink->error;
    sink->error = 0;
    clearerr(sink->stream);
    return error;
}
