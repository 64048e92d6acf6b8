#include "check/duplicate/numbers.h"

#include "base/hash.h"
#include "check/duplicate/value.h"
#include "check/first_seen.h"
#include "value/standard_number.h"

static bool is_list_byte(char c) {
    return is_digit(c) || is_space(c) || strchr("-,;Xx", c);
}

// With qualifiers, one number may rightly stand twice: "(Print)" and "(Linking)".
void check_repeated_numbers(const Context *context, const Field *field, Slice list) {
    if (!slice_all(list, is_list_byte)) {
        return;
    }
    FirstSeen numbers = first_seen_new(&context->batch->arena, list.size / ISSN_SIZE);
    const char *previous_end = list.data;
    for (Number number; number_take(&list, &number); previous_end = list.data) {
        if (!number_is_valid(&number)) {
            continue;
        }
        Slice *text = ARENA_NEW(&context->batch->arena, Slice, 1);
        *text = number.text;
        const Slice *first = first_seen_add(&numbers, hash_slice(slice_of(number.digits)), text);
        if (first) {
            Finding *finding =
                report_repeated_item(context, field, *text, *first, shown(context, *text));
            fix_value(context, finding, FIX_SAFE, "Remove the repeated number", field,
                      slice_between(previous_end, list.data), SLICE(""));
        }
    }
}
