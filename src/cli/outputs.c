#include "cli/outputs.h"

#include "cli/overwrite.h"
#include "cli/terminal.h"
#include "os/file.h"
#include "os/process.h"
#include "os/terminal.h"

#include <errno.h>

static bool wants_colour(ColourChoice choice, FILE *stream) {
    return choice == COLOUR_ALWAYS ||
           (choice == COLOUR_AUTO && os_terminal_has_colour(stream) && !os_environment("NO_COLOR"));
}

static bool is_file(const char *path) {
    return path && strcmp(path, "-") != 0;
}

static bool open_stream(Outputs *outputs, const char *path, FILE *standard) {
    for (size_t i = 0; i < outputs->count && is_file(path); i++) {
        if (outputs->items[i].path && is_same_regular_file(path, outputs->items[i].path)) {
            complain(path, "two reports cannot go to one file");
            return false;
        }
    }
    FILE *stream = standard;
    OsError error = is_file(path) ? os_file_create(path, &stream) : 0;
    if (error) {
        complain(path, os_error_text(error));
        return false;
    }
    Sink *sink = stream == stdout ? standard_output() : allocate_zeroed(1, sizeof *sink);
    sink->stream = stream;
    LIST_PUSH(outputs, (Output){.path = is_file(path) ? path : NULL, .sink = sink});
    return true;
}

static bool open_report(Outputs *outputs, Destination destination, const Options *options,
                        FILE *standard) {
    if (!open_stream(outputs, destination.path, standard)) {
        return false;
    }
    Output *output = &LIST_LAST(outputs);
    const char *by_default = os_is_terminal(output->sink->stream) ? "pretty" : "text";
    output->remarks = options->quiet ? NULL : allocate_zeroed(1, sizeof(Buffer));
    ReportOptions style = {.colour = wants_colour(options->colour, output->sink->stream),
                           .verbose = options->verbose,
                           .version = CITEVET_VERSION,
                           .remarks = output->remarks};
    output->report =
        report_open(destination.format ? destination.format : by_default, output->sink, style);
    return true;
}

static bool open_main(Outputs *outputs, const Options *options, FILE *standard) {
    Destination main = options->output;
    if (options->command == COMMAND_DUMP) {
        return open_stream(outputs, main.path, standard) &&
               open_report(outputs, (Destination){"text", NULL}, options, stderr);
    }
    if (!options->statistics) {
        bool is_silent = options->choices.write_baseline && !main.format && !main.path;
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

static bool open_further(Outputs *outputs, Destination report, const Options *options,
                         FILE *standard) {
    for (size_t i = 0; i < outputs->count && !is_file(report.path); i++) {
        if (outputs->items[i].sink->stream == standard) {
            complain(NULL, "two reports cannot go to one stream; send one to a file");
            return false;
        }
    }
    return open_report(outputs, report, options, standard);
}

bool outputs_open(Outputs *outputs, const Options *options, FILE *standard) {
    bool sound = open_main(outputs, options, standard);
    for (size_t i = 0; i < options->reports.count && sound; i++) {
        sound = open_further(outputs, options->reports.items[i], options, standard);
    }
    return sound;
}

void outputs_records(Outputs *outputs, Batch *batch) {
    for (size_t i = 0; i < outputs->count; i++) {
        if (outputs->items[i].report) {
            report_records(outputs->items[i].report, batch);
        }
    }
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

bool outputs_sound(Outputs *outputs) {
    bool sound = true;
    for (size_t i = 0; i < outputs->count; i++) {
        sound &= outputs->items[i].sink->error == 0;
    }
    return sound;
}

static bool close_output(Output *output, const Totals *totals) {
    if (output->report) {
        report_close(output->report, totals);
    }
    int error = sink_take_error(output->sink);
    if (output->path && fclose(output->sink->stream) != 0 && !error) {
        error = errno;
    }
    if (output->remarks) {
        fputs(buffer_string(output->remarks), stderr);
        buffer_free(output->remarks);
        free(output->remarks);
    }
    if (output->sink != standard_output()) {
        free(output->sink);
    }
    if (error && (output->path || !os_error_is_closed_pipe(error, stdout))) {
        char *message = format_string("cannot write: %s", os_error_text(error));
        complain(output->path ? output->path : "standard output", message);
        free(message);
    }
    return !error;
}

bool outputs_close(Outputs *outputs, const Totals *totals) {
    bool sound = true;
    for (size_t i = 0; i < outputs->count; i++) {
        sound &= close_output(&outputs->items[i], totals);
    }
    LIST_FREE(outputs);
    return sound;
}
