#include "scan_twins.h"
#include "support.h"

START_TEST(vector_scans_agree_with_their_portable_twins) {
    ck_assert_pstr_eq(differing_on_random_text(), NULL);
}
END_TEST

START_TEST(every_byte_is_seen_wherever_it_stands) {
    ck_assert_pstr_eq(differing_on_each_byte_in_each_place(), NULL);
}
END_TEST

RUN_TESTS(vector_scans_agree_with_their_portable_twins, every_byte_is_seen_wherever_it_stands)
