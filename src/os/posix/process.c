#include "os/process.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

const char *os_environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

size_t os_core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return (size_t)CPU_COUNT(&cores);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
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

void os_program_start(char **arguments) {
    (void)arguments;
    occupy_closed_streams();
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
}

void os_survive_closed_pipes(void) {
    signal(SIGPIPE, SIG_IGN);
}
