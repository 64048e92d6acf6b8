#include "parse/xml/library.h"

#include "os/thread.h"

void xml_library_start(void) {
    static OsOnce once;
    os_once(&once, xmlInitParser);
}
