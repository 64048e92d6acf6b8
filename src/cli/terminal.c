#include "cli/terminal.h"

#include "base/utf8.h"
#include "cli/options.h"
#include "os/clock.h"
#include "os/terminal.h"

static const double QUIET_SECONDS = 1.0;
static const double REFRESH_SECONDS = 0.2;

Sink *standard_output(void) {
    static Sink sink;
    sink.stream = stdout;
    return &sink;
}

void write_visible(FILE *stream, Slice text, const char *allowed) {
    Buffer out = {0};
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] != '\0' && strchr(allowed, text.data[i])) {
            utf8_append_visible(&out, slice_part(text, start, i));
            buffer_add_byte(&out, text.data[i]);
            start = i + 1;
        }
    }
    utf8_append_visible(&out, slice_from(text, start));
    fputs(buffer_string(&out), stream);
    buffer_free(&out);
}

int complain(const char *path, const char *message) {
    char *line = format_string("citevet: %s%s%s", path ? path : "", path ? ": " : "", message);
    sink_flush(standard_output());
    write_visible(stderr, slice_of(line), "");
    fputc('\n', stderr);
    free(line);
    return STATUS_TROUBLE;
}

Progress progress_start(bool wanted, const char *activity) {
    return (Progress){.activity = activity,
                      .enabled = wanted && os_is_terminal(stderr),
                      .started = os_stopwatch()};
}

void progress_advance(Progress *progress, uint64_t bytes, uint64_t records) {
    if (!progress->enabled) {
        return;
    }
    progress->bytes += bytes;
    progress->records += records;
    double time = os_stopwatch();
    double elapsed = time - progress->started;
    if (elapsed < QUIET_SECONDS || time - progress->shown < REFRESH_SECONDS) {
        return;
    }
    double megabytes = (double)progress->bytes / 1e6;
    sink_flush(standard_output());
    fprintf(stderr, "\r%s: %zu records, %.0f MB, %.0f MB/s\033[K", progress->activity,
            (size_t)progress->records, megabytes, megabytes / elapsed);
    progress->shown = time;
    progress->visible = true;
}

void progress_announce(Progress *progress, const char *step) {
    if (progress->enabled) {
        sink_flush(standard_output());
        fprintf(stderr, "\r%s: %s\033[K", progress->activity, step);
        progress->visible = true;
    }
}

void progress_clear(Progress *progress) {
    if (progress->visible) {
        fputs("\r\033[K", stderr);
    }
    progress->visible = false;
}
