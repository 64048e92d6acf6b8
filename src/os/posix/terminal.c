#include "os/terminal.h"

#include "os/process.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool os_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool os_terminal_has_colour(FILE *stream) {
    const char *kind = os_environment("TERM");
    return os_is_terminal(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

size_t os_terminal_columns(FILE *stream) {
    struct winsize window = {0};
    return ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}
