#include "os/terminal.h"

bool os_is_terminal(FILE *stream) {
    (void)stream;
    return false;
}

bool os_terminal_has_colour(FILE *stream) {
    return os_is_terminal(stream);
}

size_t os_terminal_columns(FILE *stream) {
    (void)stream;
    return 0;
}
