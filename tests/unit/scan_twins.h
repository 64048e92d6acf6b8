// Compares the vector scans with their portable twins. It needs no test framework, so that it can
// be built for other processors too. Each function returns the name of one that differs, or NULL.
#pragma once

#include "base/classes.h"
#include "base/scan.h"

#define COMPARE_TWINS(name, ...)                                                                   \
    if (name(__VA_ARGS__) != portable_##name(__VA_ARGS__)) {                                       \
        return #name;                                                                              \
    }

static size_t next_below(uint64_t *seed, size_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % limit;
}

static const char *differing_block_scan(const char *at) {
    COMPARE_TWINS(scan_marks, at, '"', '\\')
    char word[BLOCK_SIZE];
    char twin[BLOCK_SIZE];
    size_t size = scan_copy_word(at, word);
    return size == portable_scan_copy_word(at, twin) && memcmp(word, twin, size) == 0
               ? NULL
               : "scan_copy_word";
}

static const char *differing_search(const char *at, const char *end) {
    COMPARE_TWINS(scan_to, at, end, '{', '}', '"')
    COMPARE_TWINS(scan_to_control, at, end, '"', '\\', '{')
    COMPARE_TWINS(scan_to_gap, at, end, '{', '}', '"')
    COMPARE_TWINS(scan_to_two, at, end, ' ', ' ')
    COMPARE_TWINS(scan_to_two, at, end, 'a', '\xC3')
    COMPARE_TWINS(scan_to_non_ascii, at, end)
    return NULL;
}

static const char *differing_scan(const char *at, const char *end) {
    COMPARE_TWINS(scan_count, at, end, 'a')
    COMPARE_TWINS(scan_count, at, end, '\0')
    COMPARE_TWINS(scan_letter_parity, at, end)
    COMPARE_TWINS(scan_is_name, at, end)
    COMPARE_TWINS(classify_bytes, slice_between(at, end))
    const char *name = end - at >= MARKS_WIDTH ? differing_block_scan(at) : NULL;
    return name ? name : differing_search(at, end);
}

// Each text is exactly as large as its allocation, so a read past its end is caught.
static const char *differing_on_random_text(void) {
    static const char RARE[] = "\"\\{}\n\t    \x01\x1F\x7F\x80\xC3\xFFzZ@[A";
    uint64_t seed = 1;
    const char *name = NULL;
    for (int round = 0; round < 5000 && !name; round++) {
        size_t size = next_below(&seed, round % 50 ? 100 : 9000);
        char *text = malloc(larger(size, 1));
        size_t rarity = 1 + next_below(&seed, 60);
        for (size_t i = 0; i < size; i++) {
            text[i] =
                (char)(next_below(&seed, rarity) ? 'a' : RARE[next_below(&seed, sizeof RARE)]);
        }
        name = differing_scan(text, text + size);
        free(text);
    }
    return name;
}

// Amid dots, which are of no class, and amid letters, which a word runs through.
static const char *differing_on_each_byte_in_each_place(void) {
    const char *name = NULL;
    for (size_t size = 1; size <= 40 && !name; size++) {
        char *text = malloc(size);
        for (size_t trial = 0; trial < size * 512 && !name; trial++) {
            memset(text, trial & 256 ? 'Q' : '.', size);
            text[trial / 512] = (char)trial;
            name = differing_scan(text, text + size);
        }
        free(text);
    }
    return name;
}
