#include "os/library.h"

#ifndef LIBRARIES_ARE_LINKED
#include "os/thread.h"

#include <dlfcn.h>
#include <string.h>

static bool find_functions(OsLibrary *library) {
    void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    bool found = handle != NULL;
    for (size_t i = 0; found && library->symbols[i]; i++) {
        void *function = dlsym(handle, library->symbols[i]);
        memcpy((char *)library->functions + i * sizeof function, &function, sizeof function);
        found = function != NULL;
    }
    if (handle) {
        dlclose(handle);
    }
    return found;
}

static void load(void *argument) {
    OsLibrary *library = argument;
    library->is_loaded = library->is_loaded || find_functions(library);
}

bool os_library_load(OsLibrary *library) {
    os_exclusively(load, library);
    return library->is_loaded;
}
#endif
