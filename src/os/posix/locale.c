#include "os/locale.h"

#include <locale.h>
#include <stddef.h>

#ifdef __APPLE__
#include <xlocale.h>
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

OsLocale *os_locale_new_utf8(void) {
    return (OsLocale *)newlocale(LC_CTYPE_MASK, UTF8_LOCALE, NULL);
}

OsLocale *os_locale_use(OsLocale *locale) {
    return locale ? (OsLocale *)uselocale((locale_t)locale) : NULL;
}

void os_locale_free(OsLocale *locale) {
    if (locale) {
        freelocale((locale_t)locale);
    }
}
