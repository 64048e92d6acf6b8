#include "base/list.h"

__attribute__((noinline)) void *list_grow(void *items, size_t *capacity, size_t item_size) {
    size_t count = larger(*capacity * 2, 8);
    items = reallocate(items, count * item_size);
    *capacity = count; // only now, so that the list stays sound if memory runs out
    return items;
}
