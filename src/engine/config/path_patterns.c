#include "engine/config/path_patterns.h"

#include "base/path.h"

typedef struct Filed {
    const char *pattern;
    size_t number;
    size_t count; // of this and those that follow
    const struct Filed *next;
} Filed;

static size_t count_filed_under(const PathPatterns *set, Slice text) {
    const Filed *first = table_get(&set->by_text, text);
    return first ? first->count : 0;
}

// "./" and the slashes around "**" stand for nothing in the path.
static Slice without_outer_slashes(Slice text) {
    while (slice_skip(&text, "./") || slice_skip(&text, "/")) {
    }
    while (slice_ends(text, "/")) {
        text.size--;
    }
    return text;
}

static bool is_plain(char c) {
    return c != '*' && c != '?';
}

// Text that every matching path holds, and that few other patterns are filed under. May be empty.
static Slice rarest_text(const PathPatterns *set, const char *pattern) {
    Slice rest = {pattern, strcspn(pattern, "[\\")};
    Slice best = SLICE("");
    size_t fewest = SIZE_MAX;
    for (; rest.size > 0; rest = slice_from(rest, smaller(1, rest.size))) {
        Slice text = without_outer_slashes(slice_take_while(&rest, is_plain));
        size_t count = count_filed_under(set, text);
        if (text.size > 0 && count < fewest) {
            best = text;
            fewest = count;
        }
    }
    return best;
}

static void add_size(Numbers *sizes, size_t size) {
    for (size_t i = 0; i < sizes->count; i++) {
        if (sizes->items[i] == size) {
            return;
        }
    }
    LIST_PUSH(sizes, size);
}

void path_patterns_add(PathPatterns *set, const Strings *patterns, size_t number) {
    for (size_t i = 0; i < patterns->count; i++) {
        Slice text = rarest_text(set, patterns->items[i]);
        Filed *filed = ARENA_NEW(&set->arena, Filed, 1);
        *filed = (Filed){patterns->items[i], number, count_filed_under(set, text) + 1,
                         table_get(&set->by_text, text)};
        table_slot(&set->by_text, text)->value = filed;
        add_size(&set->sizes, text.size);
    }
}

static int compare_numbers(const void *left, const void *right) {
    size_t a = *(const size_t *)left;
    size_t b = *(const size_t *)right;
    return (a > b) - (a < b);
}

static void sort_and_drop_repeats(Numbers *numbers) {
    if (numbers->count < 2) {
        return;
    }
    qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < numbers->count; i++) {
        if (numbers->items[i] != numbers->items[kept - 1]) {
            numbers->items[kept++] = numbers->items[i];
        }
    }
    numbers->count = kept;
}

Numbers path_patterns_match(const PathPatterns *set, const char *path) {
    Numbers found = {0};
    size_t length = strlen(path);
    for (size_t i = 0; i < set->sizes.count; i++) {
        size_t size = set->sizes.items[i];
        for (size_t at = 0; at + size <= length && (at == 0 || size > 0); at++) {
            const Filed *filed = table_get(&set->by_text, (Slice){path + at, size});
            for (; filed; filed = filed->next) {
                if (path_matches(filed->pattern, path)) {
                    LIST_PUSH(&found, filed->number);
                }
            }
        }
    }
    sort_and_drop_repeats(&found);
    return found;
}

void path_patterns_free(PathPatterns *set) {
    table_free(&set->by_text);
    LIST_FREE(&set->sizes);
    arena_free(&set->arena);
}
