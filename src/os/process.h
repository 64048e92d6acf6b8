// The environment, and the settings of the whole process, which only a program may change.
#pragma once

#include <stddef.h>

// The value of an environment variable, or NULL if it is not set or is empty. It is borrowed.
// On Windows, HOME is the user's profile unless it is set.
const char *os_environment(const char *name);

// How many threads can work at once: at least 1.
size_t os_core_count(void);

// The first call of main(). Afterwards no file can take the place of a closed standard stream,
// a file that grows too large is a failed write, and SIGPIPE, if any, ends the program.
// The paths among the arguments have "/" between their parts, and the streams carry UTF-8 as it is.
void os_program_start(char **arguments);

// From now on, to write to a closed pipe is a failed write.
void os_survive_closed_pipes(void);
