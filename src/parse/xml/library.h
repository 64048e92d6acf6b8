// What every user of libxml2 here needs, whichever release it is built with.
#pragma once

#include "base/table.h"

#include <libxml/parser.h>
#include <libxml/xmlerror.h>
#include <libxml/xmlschemas.h>

// Later releases deprecate the input's position and the entity loader before they replace them.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#if LIBXML_VERSION >= 21200
typedef const xmlError LibraryError;
#else
typedef xmlError LibraryError;
#endif

struct XmlSchema {
    const char *path;
    bool is_readable;
    Slice namespace_name;
    Table elements; // those that this file declares at its top
    bool includes_others;
    xmlSchema *compiled; // or NULL until it is needed
    const char *fault;   // that compiling it met, or NULL
};

// Any thread may call this, any number of times.
void xml_library_start(void);

// Does some work with libxml2, which would print the errors that no parser's own handler takes.
// Those go to `handler` instead, which may be NULL. A lack of memory abandons the caller's work.
void xml_library_work(void (*work)(void *user), xmlStructuredErrorFunc handler, void *user);

static inline Slice xml_slice(const xmlChar *text) {
    return slice_of(text ? (const char *)text : "");
}

static inline Slice xml_error_message(LibraryError *error) {
    return slice_trim(slice_of(error->message ? error->message : ""));
}
