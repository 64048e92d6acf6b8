#include "cli/about.h"
#include "cli/check.h"
#include "cli/terminal.h"
#include "cli/write_index.h"
#include "lsp/server.h"
#include "os/error.h"
#include "os/process.h"

static int describe_rules(const Options *options) {
    Project *project = project_new(&options->choices);
    int status = options->command == COMMAND_LIST_RULES
                     ? show_rules(project)
                     : show_explanation(project, options->explain);
    project_free(project);
    return status;
}

static int run(const Options *options) {
    switch (options->command) {
    case COMMAND_HELP:
        return show_help();
    case COMMAND_VERSION:
        return show_version();
    case COMMAND_LIST_FORMATS:
        return show_formats();
    case COMMAND_LSP:
        return lsp_serve(&options->choices);
    case COMMAND_WRITE_INDEX:
        return run_write_index(options);
    case COMMAND_LIST_RULES:
    case COMMAND_EXPLAIN:
        return describe_rules(options);
    default:
        return run_check(options);
    }
}

typedef struct {
    int count;
    char **arguments;
    int status;
} Program;

static void run_program(void *argument) {
    Program *program = argument;
    Options options;
    options_parse(&options, program->count, program->arguments);
    program->status = options.error ? complain(NULL, options.error) : run(&options);
    if (options.error) {
        fputs("Try \"citevet --help\".\n", stderr);
    }
    options_free(&options);
    OsError error = sink_take_error(standard_output());
    if (error) {
        program->status = os_error_is_closed_pipe(error, stdout)
                              ? STATUS_TROUBLE
                              : complain("standard output", os_error_text(error));
    }
}

int main(int count, char **arguments) {
    os_program_start(arguments);
    Program program = {count, arguments, STATUS_TROUBLE};
    if (!memory_suffices(run_program, &program)) {
        fputs("citevet: out of memory\n", stderr);
        _Exit(STATUS_TROUBLE); // other threads may be at work
    }
    return program.status;
}
