// The fields that are cut from the text of a \bibitem. They borrow that text.
#pragma once

#include "base/slice.h"

enum { MOST_CUTS = 96 };

typedef struct {
    const char *name;
    Slice text;
    const char *value; // in place of the text, which only implies it; or NULL
} Cut;

typedef struct {
    Cut items[MOST_CUTS];
    size_t count;
} Cuts;

static inline void cuts_add(Cuts *cuts, const char *name, Slice text, const char *value) {
    if (cuts->count < MOST_CUTS && text.size > 0) {
        cuts->items[cuts->count++] = (Cut){name, text, value};
    }
}

// NULL if there is none of this name.
static inline const Cut *cut_named(const Cuts *cuts, const char *name) {
    for (size_t i = 0; i < cuts->count; i++) {
        if (strcmp(cuts->items[i].name, name) == 0) {
            return &cuts->items[i];
        }
    }
    return NULL;
}
