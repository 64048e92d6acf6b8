#include "cli/fix.h"

#include "base/path.h"
#include "cli/terminal.h"
#include "engine/fix/fixer.h"
#include "engine/replace.h"
#include "os/file.h"
#include "os/terminal.h"

static bool is_standard_input(const char *file) {
    return strcmp(file, "-") == 0;
}

static bool reads_standard_input(const Options *options) {
    return names_include(&options->request.paths, SLICE("-"));
}

static bool is_filter(const Options *options) {
    return options->fix && !options->diff && reads_standard_input(options);
}

bool fixing_takes_output(const Options *options) {
    return options->diff || is_filter(options);
}

static void write_output(Slice text) {
    if (!os_is_terminal(stdout)) {
        sink_write(standard_output(), text);
        return;
    }
    while (text.size > 0) {
        write_visible(stdout, slice_take_line(&text), "\t");
        fputc('\n', stdout);
    }
}

static void lend_bytes(Plan *plan, const char *file, Slice bytes) {
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            Target *target = &plan->collections.items[i].items[j];
            target->bytes = strcmp(target->file, file) == 0 ? bytes : target->bytes;
        }
    }
}

// Fixing reads a file several times, which a pipe does not allow.
static void refuse_pipes(Plan *plan) {
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            Target *target = &plan->collections.items[i].items[j];
            OsFileInfo info;
            if (!target->failure && !target->bytes.data && !os_path_info(target->file, &info) &&
                info.kind != OS_REGULAR_FILE) {
                target->failure = "only a regular file or \"-\" can be fixed";
            }
        }
    }
}

static const char *keep_hunks(Fixing *fixing, const Target *target, const Draft *draft,
                              Buffer *out) {
    Arena *arena = &fixing->plan->project->arena;
    if (!draft_write_hunks(draft, out)) {
        return "no patch can be made for a file in this encoding; use --fix";
    }
    // git will not patch through a symbolic link.
    FilePatch patch = {path_resolved(arena, target->path), arena_copy(arena, buffer_slice(out))};
    LIST_PUSH(&fixing->patches, patch);
    return NULL;
}

// git refuses a path with "..", so this is the working folder only if that holds every file.
static const char *folder_for_patch(const Fixing *fixing) {
    Arena *arena = &fixing->plan->project->arena;
    const char *folder = fixing->plan->project->working_folder;
    for (size_t i = 0; i < fixing->patches.count; i++) {
        const char *path = fixing->patches.items[i].path;
        while (slice_starts(slice_of(path_relative(arena, path, folder)), "../")) {
            folder = path_folder(arena, folder);
        }
    }
    return folder;
}

static void print_patch(Fixing *fixing) {
    Project *project = fixing->plan->project;
    const char *folder = folder_for_patch(fixing);
    Buffer header = {0};
    for (size_t i = 0; i < fixing->patches.count; i++) {
        FilePatch patch = fixing->patches.items[i];
        header.size = 0;
        patch_write_header(path_relative(&project->arena, patch.path, folder), &header);
        write_output(buffer_slice(&header));
        write_output(patch.hunks);
    }
    if (strcmp(folder, project->working_folder) != 0 && !fixing->options->quiet) {
        complain(NULL, arena_format(&project->arena, "apply the patch in %s", folder));
    }
    buffer_free(&header);
    LIST_FREE(&fixing->patches);
}

static const char *rewrite(Fixing *fixing, const Target *target, const Draft *draft, Buffer *out) {
    Arena *arena = &fixing->plan->project->arena;
    if (!draft_write(draft, out)) {
        return "not fixed: its encoding cannot hold the fixed text";
    }
    if (is_standard_input(target->file)) {
        fixing->piped.size = 0;
        buffer_add(&fixing->piped, buffer_slice(out));
        lend_bytes(fixing->plan, "-", buffer_slice(&fixing->piped));
        return NULL;
    }
    char *error = NULL;
    Slice expected = buffer_slice(&draft->bytes);
    const char *problem = replace_file(target->file, buffer_slice(out), &expected, &error)
                              ? NULL
                              : arena_format(arena, "not fixed: %s", error);
    free(error);
    return problem;
}

static void take_fixed(void *user, const Target *target, const Draft *draft) {
    Fixing *fixing = user;
    Buffer out = {0};
    const char *problem =
        (fixing->options->diff ? keep_hunks : rewrite)(fixing, target, draft, &out);
    if (problem) {
        fixing->on_problem(fixing->user, target->path, problem);
    } else {
        fixing->fixed += draft->fixes;
    }
    buffer_free(&out);
}

static void take_problem(void *user, const char *path, const char *message) {
    Fixing *fixing = user;
    fixing->on_problem(fixing->user, path, message);
}

void fixing_run(Fixing *fixing) {
    const Options *options = fixing->options;
    if (reads_standard_input(options)) {
        char *failure = read_whole_file("-", &fixing->piped);
        if (failure) {
            take_problem(fixing, "standard input", failure);
        }
        free(failure);
        lend_bytes(fixing->plan, "-", buffer_slice(&fixing->piped));
    }
    refuse_pipes(fixing->plan);
    fixer_run(&(Fixer){.boldest = options->unsafe ? FIX_UNSAFE : FIX_SAFE,
                       .jobs = options->jobs,
                       .user = fixing,
                       .on_fixed = take_fixed,
                       .on_problem = take_problem},
              fixing->plan);
    if (options->diff) {
        print_patch(fixing);
    } else if (is_filter(options)) {
        // What could not be fixed passes through, so that an editor's filter never loses the text.
        write_output(buffer_slice(&fixing->piped));
    }
}

void fixing_pass_through(const Options *options) {
    if (is_filter(options)) {
        Buffer text = {0};
        free(read_whole_file("-", &text));
        write_output(buffer_slice(&text));
        buffer_free(&text);
    }
}
