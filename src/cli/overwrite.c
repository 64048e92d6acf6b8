#include "cli/overwrite.h"

#include "base/path.h"
#include "cli/terminal.h"
#include "engine/recognise.h"
#include "os/file.h"

static bool is_regular(const char *path, OsFileInfo *file) {
    OsError error =
        strcmp(path, "-") == 0 ? os_standard_input_info(file) : os_path_info(path, file);
    return !error && file->kind == OS_REGULAR_FILE;
}

bool is_same_regular_file(const char *path, const char *other) {
    OsFileInfo files[2];
    return is_regular(path, &files[0]) && is_regular(other, &files[1]) &&
           files[0].device == files[1].device && files[0].number == files[1].number;
}

static bool has_contents(const char *path) {
    OsFileInfo file;
    return strcmp(path, "-") != 0 && is_regular(path, &file) && file.size > 0;
}

static bool is_named_input(const char *path, const Plan *plan) {
    Strings inputs = plan_settings_files(plan);
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            const Target *target = &plan->collections.items[i].items[j];
            if (target->trust == NAMED_BY_USER) {
                LIST_PUSH(&inputs, target->file);
            }
        }
    }
    bool found = false;
    for (size_t i = 0; i < inputs.count && !found; i++) {
        found = is_same_regular_file(path, inputs.items[i]);
    }
    LIST_FREE(&inputs);
    return found;
}

// A baseline is known loosely, so that one with a merge conflict can be written anew.
static const char *why_not_to_write(const char *path, const Plan *plan, bool is_baseline) {
    if (!has_contents(path)) {
        return NULL;
    }
    Input *input = input_open(path, NULL);
    const char *reason = NULL;
    if (input->is_archive ||
        recognise(plan->project->recogniser, input, path, &(Settings){0}, MET_IN_FOLDER).format ||
        is_named_input(path, plan)) {
        reason = "this is citation data or another input, so no report is written over it";
    } else if (is_baseline && slice_find(input->window, "\"findings\"") == NOT_FOUND) {
        reason = "this is not a baseline, so none is written over it";
    }
    input_close(input);
    return reason;
}

// A baseline that is to be written need not exist yet.
static bool is_the_baseline(const char *path, const Options *options, Arena *arena) {
    const char *baseline =
        options->choices.baseline ? options->choices.baseline : options->choices.write_baseline;
    return baseline && strcmp(path, "-") != 0 &&
           (is_same_regular_file(path, baseline) ||
            strcmp(path_resolved(arena, path), path_resolved(arena, baseline)) == 0);
}

static bool refuse(const char *path, const char *reason) {
    if (reason) {
        complain(path, reason);
    }
    return reason != NULL;
}

static bool refuses_report(const char *path, const Options *options, const Plan *plan) {
    return path && refuse(path, is_the_baseline(path, options, &plan->project->arena)
                                    ? "this is the baseline, so no report is written over it"
                                    : why_not_to_write(path, plan, false));
}

bool would_destroy_a_file(const Options *options, const Plan *plan) {
    const char *baseline = options->choices.write_baseline;
    bool refused = (baseline && refuse(baseline, why_not_to_write(baseline, plan, true))) ||
                   refuses_report(options->output.path, options, plan);
    for (size_t i = 0; i < options->reports.count && !refused; i++) {
        refused = refuses_report(options->reports.items[i].path, options, plan);
    }
    return refused;
}
