#include "os/process.h"

#include <stdlib.h>
#include <unistd.h>

const char *os_environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

size_t os_core_count(void) {
    return 1;
}

void os_program_start(char **arguments) {
    (void)arguments;
    // WASI has no working folder of its own to inherit.
    const char *folder = os_environment("PWD");
    if (folder) {
        chdir(folder);
    }
}

void os_survive_closed_pipes(void) {
}
