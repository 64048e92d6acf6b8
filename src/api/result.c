// Reading a result. Nothing here allocates or writes to it, so any thread may.
#include "api/result.h"

void citevet_result_free(citevet_result *result) {
    if (!result) {
        return;
    }
    LIST_FREE(&result->findings);
    LIST_FREE(&result->files);
    LIST_FREE(&result->problems);
    table_free(&result->paths);
    table_free(&result->rules);
    table_free(&result->fixed_bytes);
    buffer_free(&result->scratch);
    arena_free(&result->arena);
    free(result);
}

int citevet_result_status(const citevet_result *result) {
    return (int)result->status;
}

int64_t citevet_result_count(const citevet_result *result, const char *name) {
    const Totals *totals = &result->tally.totals;
    const struct {
        const char *name;
        size_t count;
    } counts[] = {
        {"findings", result->findings.count},
        {"errors", totals->findings[LEVEL_ERROR]},
        {"warnings", totals->findings[LEVEL_WARNING]},
        {"notes", totals->findings[LEVEL_NOTE]},
        {"problems", result->problems.count},
        {"files", totals->files},
        {"records", totals->records},
        {"fixed", result->tally.fixed},
        {"accepted", result->tally.accepted},
    };
    for (size_t i = 0; name && i < COUNT(counts); i++) {
        if (strcmp(name, counts[i].name) == 0) {
            return (int64_t)counts[i].count;
        }
    }
    return -1;
}

const citevet_finding *citevet_result_finding(const citevet_result *result, size_t index) {
    return index < result->findings.count ? result->findings.items[index] : NULL;
}

const char *citevet_result_problem(const citevet_result *result, size_t index, const char **path) {
    Problem problem = index < result->problems.count ? result->problems.items[index] : (Problem){0};
    if (path) {
        *path = problem.path;
    }
    return problem.message;
}

const citevet_file *citevet_result_file(const citevet_result *result, size_t index) {
    return index < result->files.count ? &result->files.items[index] : NULL;
}

const char *citevet_file_path(const citevet_file *file) {
    return file->path;
}

const char *citevet_file_format(const citevet_file *file) {
    return file->format;
}

uint64_t citevet_file_records(const citevet_file *file) {
    return file->records;
}

bool citevet_file_was_read_whole(const citevet_file *file) {
    return file->was_read_whole;
}

const char *citevet_file_fixed(const citevet_file *file, size_t *size) {
    if (size) {
        *size = file->fixed.size;
    }
    return file->fixed.data;
}
