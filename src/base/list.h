// A growing array of any type, which owns its storage but not what the items point to.
// A zeroed list is empty and ready for use. Pushing may move the items.
#pragma once

#include "base/memory.h"

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be parenthesised */      \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

__attribute__((returns_nonnull)) void *list_grow(void *items, size_t *capacity, size_t item_size);

// A pointer to a new, uninitialised last item.
#define LIST_EXTEND(list)                                                                          \
    ((list)->count == (list)->capacity || !(list)->items                                           \
         ? (void)((list)->items =                                                                  \
                      list_grow((void *)(list)->items, &(list)->capacity, sizeof *(list)->items))  \
         : (void)0,                                                                                \
     &(list)->items[(list)->count++])

#define LIST_PUSH(list, ...) (*LIST_EXTEND(list) = (__VA_ARGS__))
#define LIST_LAST(list) ((list)->items[(list)->count - 1])
#define LIST_FREE(list)                                                                            \
    (free((void *)(list)->items), (list)->items = NULL, (list)->count = (list)->capacity = 0)

typedef LIST(const char *) Strings;
