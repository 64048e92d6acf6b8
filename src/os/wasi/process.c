#include "os/process.h"

#include <stdlib.h>

const char *os_environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

size_t os_core_count(void) {
    return 1;
}

void os_program_start(char **arguments) {
    (void)arguments;
}

void os_survive_closed_pipes(void) {
}
