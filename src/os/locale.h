// Makes UTF-8 the calling thread's character set for a while, for a library that converts names to
// the locale's. Other threads and the process's own locale are not touched.
#pragma once

typedef struct OsLocale OsLocale;

// NULL if the system has no such locale, or needs none. The other functions take that too.
OsLocale *os_locale_new_utf8(void);

// Returns the one that was in use, to be given back in the same way.
OsLocale *os_locale_use(OsLocale *locale);

void os_locale_free(OsLocale *locale);
