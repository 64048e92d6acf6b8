#include "engine/config/names.h"

#include "base/buffer.h"
#include "base/nearest.h"
#include "model/format.h"
#include "model/rule.h"

const char *const LEVEL_NAMES[] = {"off", "note", "warning", "error", NULL};
const char *const FAIL_ON_NAMES[] = {"never", "note", "warning", "error", NULL};

// A list this short is given whole when nothing in it is near.
enum { FEW_NAMES = 20 };

static void add_once(Strings *names, const char *name) {
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return;
        }
    }
    LIST_PUSH(names, name);
}

static const char *const *finish(Arena *arena, Strings *names) {
    const char **list = ARENA_NEW(arena, const char *, names->count + 1);
    for (size_t i = 0; i < names->count; i++) {
        list[i] = names->items[i];
    }
    LIST_FREE(names);
    return list;
}

const char *const *format_names(Arena *arena) {
    Strings names = {0};
    for (const Format *const *format = FORMATS; *format; format++) {
        add_once(&names, (*format)->name);
    }
    return finish(arena, &names);
}

const char *const *dialect_names(Arena *arena) {
    Strings names = {0};
    for (const Format *const *format = FORMATS; *format; format++) {
        for (const Format *const *dialect = (*format)->dialects; *dialect; dialect++) {
            add_once(&names, (*dialect)->dialect);
        }
    }
    return finish(arena, &names);
}

const char *const *role_names(Arena *arena) {
    Strings names = {0};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        add_once(&names, role_name(role));
    }
    return finish(arena, &names);
}

const char *const *selector_names(Arena *arena, const Strings *others) {
    Strings names = {0};
    for (size_t i = 0; i < RULE_COUNT + others->count; i++) {
        const char *name = i < RULE_COUNT ? RULES[i].name : others->items[i - RULE_COUNT];
        Slice rest = slice_of(name);
        LIST_PUSH(&names, name);
        add_once(&names, arena_copy(arena, slice_split(&rest, '-')).data);
    }
    return finish(arena, &names);
}

size_t index_of_name(const char *const *names, const char *word) {
    size_t index = 0;
    while (names[index] && strcmp(names[index], word) != 0) {
        index++;
    }
    return index;
}

static const char *list_of(Arena *arena, const char *const *names) {
    Buffer text = {0};
    for (size_t i = 0; names[i]; i++) {
        buffer_format(&text, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    }
    const char *list = arena_copy(arena, buffer_slice(&text)).data;
    buffer_free(&text);
    return list;
}

const char *describe_unknown(Arena *arena, const char *noun, const char *word,
                             const char *const *known) {
    if (!*word) {
        return arena_format(arena, "the %s has no name", noun);
    }
    Nearest nearest = {.typed = slice_of(word), .distance = SIZE_MAX / 2};
    size_t count = 0;
    const char *completion = NULL;
    for (; known[count]; count++) {
        nearest_offer(&nearest, slice_of(known[count]));
        if (slice_starts_folded(slice_of(known[count]), word) &&
            (!completion || strlen(known[count]) < strlen(completion))) {
            completion = known[count];
        }
    }
    // "warn" and "bib" are far from their names in edits, so take the shortest that they begin.
    if (completion && nearest.distance > 1) {
        nearest = (Nearest){.typed = nearest.typed, .best = slice_of(completion)};
    }
    bool is_near = nearest.distance <= larger(1, nearest.typed.size / 3);
    if (!is_near && count <= FEW_NAMES) {
        return arena_format(arena, "unknown %s \"%s\"; it may be %s", noun, word,
                            list_of(arena, known));
    }
    if (!nearest.best.data || nearest.distance > 64) {
        return arena_format(arena, "unknown %s \"%s\"", noun, word);
    }
    return arena_format(arena, "unknown %s \"%s\"; did you mean \"%s\"?", noun, word,
                        nearest.best.data);
}
