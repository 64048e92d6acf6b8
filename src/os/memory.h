// What some systems do with memory faster than standard C can.
#pragma once

#include <stddef.h>

enum { OS_HUGE_PAGE = 2 << 20 };

// Memory in huge pages where there are any, or NULL. The caller releases it with free().
void *os_allocate_huge(size_t size);

// The first place where `needle` stands, and the last where `byte` does; or NULL.
const char *os_find_bytes(const char *bytes, size_t size, const char *needle, size_t needle_size);
const char *os_find_last_byte(const char *bytes, size_t size, char byte);
