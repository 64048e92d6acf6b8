#include "cli/fix.h"

#include "base/path.h"
#include "cli/terminal.h"
#include "engine/replace.h"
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

static const char *keep_hunks(Fixing *fixing, const Target *target, const Draft *draft,
                              Buffer *out) {
    Arena *arena = &fixing->checker->plan.project->arena;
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
    Arena *arena = &fixing->checker->plan.project->arena;
    const char *folder = fixing->checker->plan.project->working_folder;
    for (size_t i = 0; i < fixing->patches.count; i++) {
        const char *path = fixing->patches.items[i].path;
        while (slice_starts(slice_of(path_relative(arena, path, folder)), "../")) {
            folder = path_folder(arena, folder);
        }
    }
    return folder;
}

static void print_patch(Fixing *fixing) {
    Project *project = fixing->checker->plan.project;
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
    Arena *arena = &fixing->checker->plan.project->arena;
    Slice bytes;
    if (!draft_encode(draft, out, &bytes)) {
        return FIXED_TEXT_NOT_ENCODABLE;
    }
    if (is_standard_input(target->file)) {
        fixing->piped.size = 0;
        buffer_add(&fixing->piped, bytes);
        plan_lend_bytes(&fixing->checker->plan, "-", buffer_slice(&fixing->piped));
        return NULL;
    }
    char *error = NULL;
    Slice expected = buffer_slice(&draft->bytes);
    const char *problem = replace_file(target->file, bytes, &expected, &error)
                              ? NULL
                              : arena_format(arena, "not fixed: %s", error);
    free(error);
    return problem;
}

const char *fixing_take(Fixing *fixing, const Target *target, const Draft *draft) {
    Buffer out = {0};
    const char *problem =
        (fixing->options->diff ? keep_hunks : rewrite)(fixing, target, draft, &out);
    buffer_free(&out);
    return problem;
}

void fixing_run(Fixing *fixing) {
    const Options *options = fixing->options;
    if (reads_standard_input(options)) {
        char *failure = read_whole_file("-", &fixing->piped);
        if (failure) {
            checker_note_problem(fixing->checker, "standard input", failure);
        }
        free(failure);
        plan_lend_bytes(&fixing->checker->plan, "-", buffer_slice(&fixing->piped));
    }
    checker_fix(fixing->checker);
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
