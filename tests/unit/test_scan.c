#include "base/classes.h"
#include "base/scan.h"
#include "support.h"

// The text is exactly as large as its allocation, so a read past its end is caught.
static char *random_text(uint64_t *seed, size_t size) {
    static const char RARE[] = "\"\\{}\n\t \x01\x1F\x7F\x80\xC3\xFFzZ@[A";
    char *text = allocate(size);
    size_t rarity = 1 + random_below(seed, 60);
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)(random_below(seed, rarity) ? 'a' : RARE[random_below(seed, sizeof RARE)]);
    }
    return text;
}

START_TEST(vector_scans_agree_with_their_portable_twins) {
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        size_t size = random_below(&seed, round % 50 ? 100 : 9000);
        char *at = random_text(&seed, size);
        const char *end = at + size;
        ck_assert(scan_to(at, end, '{', '}', '"') == portable_scan_to(at, end, '{', '}', '"'));
        ck_assert(scan_to_control(at, end, '"', '\\', '{') ==
                  portable_scan_to_control(at, end, '"', '\\', '{'));
        ck_assert(scan_to_pair(at, end, ' ') == portable_scan_to_pair(at, end, ' '));
        ck_assert(scan_to_non_ascii(at, end) == portable_scan_to_non_ascii(at, end));
        ck_assert(scan_count(at, end, 'a') == portable_scan_count(at, end, 'a'));
        ck_assert(scan_count(at, end, '\0') == portable_scan_count(at, end, '\0'));
        ck_assert(scan_letter_parity(at, end) == portable_scan_letter_parity(at, end));
        ck_assert(scan_is_name(at, end) == portable_scan_is_name(at, end));
        if (size >= MARKS_WIDTH) {
            ck_assert(scan_marks(at, '"', '\\') == portable_scan_marks(at, '"', '\\'));
        }
        free(at);
    }
}
END_TEST

START_TEST(every_byte_is_classified_wherever_it_stands) {
    for (size_t size = 1; size <= 40; size++) {
        char *text = allocate(size);
        bool agree = true;
        for (size_t trial = 0; trial < size * 256; trial++) {
            memset(text, '.', size);
            text[trial / 256] = (char)trial;
            Slice slice = {text, size};
            agree &= classify_bytes(slice) == portable_classify_bytes(slice);
        }
        ck_assert_msg(agree, "in %zu bytes", size);
        free(text);
    }
}
END_TEST

RUN_TESTS(vector_scans_agree_with_their_portable_twins, every_byte_is_classified_wherever_it_stands)
