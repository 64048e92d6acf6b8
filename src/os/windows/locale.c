// Libraries keep names in UTF-16 here, whatever the locale.
#include "os/locale.h"

#include <stddef.h>

OsLocale *os_locale_new_utf8(void) {
    return NULL;
}

OsLocale *os_locale_use(OsLocale *locale) {
    return locale;
}

void os_locale_free(OsLocale *locale) {
    (void)locale;
}
