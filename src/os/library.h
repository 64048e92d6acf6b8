// A big library that few runs need is loaded on first use, so that the others start no slower.
// In a static build it is linked like any other. To add one, give it a row in `loaded_on_use` in
// meson.build, which defines NAME_LIBRARY if the build has it, and write in one C file:
//
//     #ifdef CURL_LIBRARY
//     #include <curl/curl.h>
//     #define FUNCTIONS(X) X(init, curl_easy_init) X(perform, curl_easy_perform)
//     OS_LIBRARY(curl, CURL_LIBRARY, FUNCTIONS)
//     …   const char *failure = curl_load();  // NULL, or a static sentence for the user
//     …   curl.perform(curl.init());
//     #else
//     …   const char *failure = OS_LIBRARY_LEFT_OUT("libcurl");
//     #endif
//
// Any thread may call NAME_load(), any number of times. A library stays loaded.
#pragma once

#include "libraries.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#define OS_LIBRARY_LEFT_OUT(name) "this citevet was built without " name

typedef struct {
    const char *file;
    const char *const *symbols; // ends with NULL
    void *functions;            // a pointer for each symbol
    atomic_bool is_loaded;
} OsLibrary;

bool os_library_load(OsLibrary *library);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that are being declared
#define OS_LIBRARY_MEMBER(member, symbol) __typeof__(symbol) *member;
#define OS_LIBRARY_ADDRESS(member, symbol) symbol,
#define OS_LIBRARY_SYMBOL(member, symbol) #symbol,

#ifdef LIBRARIES_ARE_LINKED
#define OS_LIBRARY(name, file, FUNCTIONS)                                                          \
    static const struct { FUNCTIONS(OS_LIBRARY_MEMBER) } name = {FUNCTIONS(OS_LIBRARY_ADDRESS)};   \
    static const char *name##_load(void) {                                                         \
        return NULL;                                                                               \
    }
#else
#define OS_LIBRARY(name, file, FUNCTIONS)                                                          \
    static struct { FUNCTIONS(OS_LIBRARY_MEMBER) } name;                                           \
    static const char *name##_load(void) {                                                         \
        static const char *const SYMBOLS[] = {FUNCTIONS(OS_LIBRARY_SYMBOL) NULL};                  \
        static OsLibrary library = {file, SYMBOLS, &name, false};                                  \
        return os_library_load(&library) ? NULL                                                    \
                                         : "the library " file " is not installed, or is too old"; \
    }
#endif
// NOLINTEND(bugprone-macro-parentheses)
