#include "cli/write_index.h"

#include "cli/terminal.h"
#include "engine/indexing.h"

#include <inttypes.h>

typedef struct {
    Progress progress;
    size_t problems;
} Watch;

static void take_progress(void *user, size_t bytes, size_t records, bool is_sorting) {
    Progress *progress = &((Watch *)user)->progress;
    if (is_sorting) {
        progress_announce(progress, "sorting the keys");
    } else {
        progress_advance(progress, bytes, records);
    }
}

static void take_problem(void *user, const char *path, const char *message) {
    Watch *watch = user;
    progress_clear(&watch->progress);
    complain(path, message);
    watch->problems++;
}

static void write_summary(const Indexing *indexing, const char *path) {
    Buffer line = {0};
    buffer_format(&line, "added %" PRIu64 " record%s from %zu file%s", indexing->added,
                  indexing->added == 1 ? "" : "s", indexing->files,
                  indexing->files == 1 ? "" : "s");
    if (indexing->unchanged > 0) {
        buffer_format(&line, "; %zu unchanged", indexing->unchanged);
    }
    if (indexing->damaged > 0) {
        buffer_format(&line, "; left out %" PRIu64 " that could not be read", indexing->damaged);
    }
    buffer_format(&line, "; %s holds %" PRIu64 "\n", path, indexing->held);
    write_visible(stderr, buffer_slice(&line), "\n");
    buffer_free(&line);
}

int run_write_index(const Options *options) {
    Watch watch = {.progress = progress_start(!options->quiet, "indexing")};
    Indexing indexing = {.user = &watch, .on_progress = take_progress, .on_problem = take_problem};
    Index *index = index_open(options->index, INDEX_TO_WRITE);
    if (!index_failure(index)) {
        index_files(index, &options->choices, &options->request, &indexing);
    }
    progress_clear(&watch.progress);
    if (index_failure(index)) {
        take_problem(&watch, options->index, index_failure(index));
    } else if (!options->quiet) {
        write_summary(&indexing, options->index);
    }
    index_close(index);
    return watch.problems > 0 ? STATUS_TROUBLE : STATUS_CLEAN;
}
