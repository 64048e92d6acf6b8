// The program's manifest makes UTF-8 its code page, so its arguments and environment are in UTF-8.
#include "os/process.h"

#include "os/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *os_environment(const char *name) {
    const char *value = getenv(name);
    if (!value && strcmp(name, "HOME") == 0) {
        value = getenv("USERPROFILE");
    }
    return value && value[0] ? value : NULL;
}

size_t os_core_count(void) {
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

// A console belongs to the shell too, and keeps its code page after we end.
static UINT code_page_before;

static void restore_code_page(void) {
    fflush(stdout);
    SetConsoleOutputCP(code_page_before);
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    SetConsoleOutputCP(code_page_before);
    return FALSE;
}

void os_program_start(char **arguments) {
    for (; *arguments; arguments++) {
        use_forward_slashes(*arguments);
    }
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Unbuffered, a console may be sent the bytes of one character apart.
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ << 4);
    code_page_before = GetConsoleOutputCP();
    if (code_page_before != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
        SetConsoleCtrlHandler(on_interrupt, TRUE);
    }
}

void os_survive_closed_pipes(void) {
}
