#include "cli/outputs.h"

#include "cli/terminal.h"
#include "engine/recognise.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const struct stat *file, const char *path) {
    struct stat other;
    int result = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &other) : stat(path, &other);
    return result == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool is_named_input(const struct stat *file, const Plan *plan) {
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            const Target *target = &plan->collections.items[i].items[j];
            if (target->trust == NAMED_BY_USER && is_same_file(file, target->file)) {
                return true;
            }
        }
    }
    const Project *project = plan->project;
    const Choices *choices = project->choices;
    bool found = choices->schema && is_same_file(file, choices->schema);
    for (size_t i = 0; i < project->configs.count; i++) {
        found |= is_same_file(file, project->configs.items[i]->file.source.path);
    }
    for (size_t i = 0; i < choices->packs.count + choices->cited.count; i++) {
        found |= is_same_file(file, i < choices->packs.count
                                        ? choices->packs.items[i]
                                        : choices->cited.items[i - choices->packs.count]);
    }
    return found;
}

// "citevet -o refs.bib" is an easy slip, and would replace a bibliography with its own findings.
bool would_overwrite_input(const char *path, const Plan *plan) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0) {
        return false;
    }
    Input *input = input_open(path, NULL);
    bool is_input = recognise(input, path, MET_IN_FOLDER).format || is_named_input(&file, plan);
    input_close(input);
    if (is_input) {
        complain(path, "this is citation data or another input, so no report is written over it");
    }
    return is_input;
}

static bool wants_colour(ColourChoice choice, FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool is_capable = isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
    return choice == COLOUR_ALWAYS ||
           (choice == COLOUR_AUTO && is_capable && !(refusal && *refusal));
}

static bool is_file(const char *path) {
    return path && strcmp(path, "-") != 0;
}

static bool open_stream(Outputs *outputs, const char *path, FILE *standard) {
    struct stat file;
    bool exists = is_file(path) && stat(path, &file) == 0 && S_ISREG(file.st_mode);
    for (size_t i = 0; i < outputs->count && exists; i++) {
        if (outputs->items[i].path && is_same_file(&file, outputs->items[i].path)) {
            complain(path, "two reports cannot go to one file");
            return false;
        }
    }
    FILE *stream = is_file(path) ? fopen(path, "we") : standard;
    if (!stream) {
        complain(path, strerror(errno));
        return false;
    }
    LIST_PUSH(outputs, (Output){.path = is_file(path) ? path : NULL, .stream = stream});
    return true;
}

static bool open_report(Outputs *outputs, Destination destination, const Options *options,
                        FILE *standard) {
    if (!open_stream(outputs, destination.path, standard)) {
        return false;
    }
    Output *output = &LIST_LAST(outputs);
    const char *by_default = isatty(fileno(output->stream)) ? "pretty" : "text";
    ReportOptions style = {wants_colour(options->colour, output->stream), CITEVET_VERSION};
    output->report =
        report_open(destination.format ? destination.format : by_default, output->stream, style);
    return true;
}

static bool open_main(Outputs *outputs, const Options *options, FILE *standard) {
    Destination main = options->output;
    if (options->command == COMMAND_DUMP) {
        return open_stream(outputs, main.path, standard) &&
               open_report(outputs, (Destination){"text", NULL}, options, stderr);
    }
    if (!options->statistics) {
        bool is_silent = options->write_baseline && !main.format && !main.path;
        return is_silent || open_report(outputs, main, options, standard);
    }
    // The counts stand in for findings that a person reads, but not for those that a program does.
    if (!main.format || strcmp(main.format, "text") == 0 || strcmp(main.format, "pretty") == 0) {
        return open_report(outputs, (Destination){"statistics", main.path}, options, standard);
    }
    return open_report(outputs, main, options, standard) &&
           open_report(outputs, (Destination){"statistics", NULL}, options,
                       is_file(main.path) ? standard : stderr);
}

static bool would_destroy(const char *path, const Options *options, const Plan *plan) {
    struct stat file;
    if (is_file(path) && options->baseline && stat(path, &file) == 0 &&
        is_same_file(&file, options->baseline)) {
        complain(path, "this is the baseline, so no report is written over it");
        return true;
    }
    return is_file(path) && would_overwrite_input(path, plan);
}

bool outputs_open(Outputs *outputs, const Options *options, const Plan *plan, FILE *standard) {
    bool sound = !would_destroy(options->output.path, options, plan);
    for (size_t i = 0; i < options->reports.count && sound; i++) {
        sound = !would_destroy(options->reports.items[i].path, options, plan);
    }
    sound = sound && open_main(outputs, options, standard);
    for (size_t i = 0; i < options->reports.count && sound; i++) {
        sound = open_report(outputs, options->reports.items[i], options, standard);
    }
    return sound;
}

void outputs_finding(Outputs *outputs, const Finding *finding) {
    for (size_t i = 0; i < outputs->count; i++) {
        if (outputs->items[i].report) {
            report_finding(outputs->items[i].report, finding);
        }
    }
}

void outputs_problem(Outputs *outputs, const char *path, const char *message) {
    for (size_t i = 0; i < outputs->count; i++) {
        if (outputs->items[i].report) {
            report_problem(outputs->items[i].report, path, message);
        }
    }
}

static bool note_error(Output *output) {
    if (!output->error && ferror(output->stream)) {
        output->error = errno ? errno : EIO;
    }
    return output->error != 0;
}

bool outputs_sound(Outputs *outputs) {
    bool sound = true;
    for (size_t i = 0; i < outputs->count; i++) {
        sound &= !note_error(&outputs->items[i]);
    }
    return sound;
}

static bool close_output(Output *output, const Totals *totals) {
    if (output->report) {
        report_close(output->report, totals);
    }
    fflush(output->stream);
    note_error(output);
    clearerr(output->stream);
    if (output->path && fclose(output->stream) != 0 && !output->error) {
        output->error = errno;
    }
    if (output->error) {
        char *message = format_string("cannot write: %s", strerror(output->error));
        complain(output->path ? output->path : "standard output", message);
        free(message);
    }
    return !output->error;
}

bool outputs_close(Outputs *outputs, const Totals *totals) {
    bool sound = true;
    for (size_t i = 0; i < outputs->count; i++) {
        sound &= close_output(&outputs->items[i], totals);
    }
    LIST_FREE(outputs);
    return sound;
}
