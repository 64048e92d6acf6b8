#include "cli/about.h"
#include "cli/check.h"
#include "cli/terminal.h"
#include "lsp/server.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static int run_in_project(const Options *options) {
    Project *project = project_new(&options->choices);
    int status = options->command == COMMAND_LIST_RULES ? show_rules(project)
                 : options->command == COMMAND_EXPLAIN ? show_explanation(project, options->explain)
                                                       : run_check(options, project);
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
    default:
        return run_in_project(options);
    }
}

// A report would take the number of a closed stream, and get its messages. What takes the number
// here is opened the wrong way round, so that to use the stream is still an error.
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int main(int count, char **arguments) {
    occupy_closed_streams();
    // A closed pipe ends the run quietly, and a file that grows too large is a failed write.
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);

    Options options;
    options_parse(&options, count, arguments);
    int status = options.error ? complain(NULL, options.error) : run(&options);
    if (options.error) {
        fputs("Try \"citevet --help\".\n", stderr);
    }
    options_free(&options);
    int error = sink_take_error(standard_output());
    return error ? complain("standard output", strerror(error)) : status;
}
