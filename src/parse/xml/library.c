#include "parse/xml/library.h"

#include "os/thread.h"

void xml_library_start(void) {
    static OsOnce once;
    os_once(&once, xmlInitParser);
}

typedef struct {
    xmlStructuredErrorFunc handler;
    void *user;
} Handling;

static void take_error(void *argument, LibraryError *error) {
    const Handling *handling = argument;
    if (error->code == XML_ERR_NO_MEMORY) {
        out_of_memory();
    }
    if (handling->handler) {
        handling->handler(handling->user, error);
    }
}

// libxml2 keeps a handler for each thread.
void xml_library_work(void (*work)(void *user), xmlStructuredErrorFunc handler, void *user) {
    xmlStructuredErrorFunc usual_handler = xmlStructuredError;
    void *usual_context = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(&(Handling){handler, user}, take_error);
    bool finished = memory_suffices(work, user);
    xmlSetStructuredErrorFunc(usual_context, usual_handler);
    if (!finished) {
        out_of_memory();
    }
}
