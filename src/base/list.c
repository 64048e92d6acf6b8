#include "base/list.h"

__attribute__((noinline)) void *list_grow(void *items, size_t *capacity, size_t item_size) {
    *capacity = larger(*capacity * 2, 8);
    return reallocate(items, *capacity * item_size);
}
