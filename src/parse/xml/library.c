#include "parse/xml/library.h"

#include <pthread.h>

void xml_library_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);
}
