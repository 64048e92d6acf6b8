#include "check/duplicate/people.h"

#include "check/duplicate/text.h"
#include "check/duplicate/value.h"
#include "value/name.h"

enum { LONGEST_COMMON_FAMILY = 5 };

// A short family name, such as Zhang or Smith, is shared too widely, and so are initials.
static bool cannot_be_namesake(Slice name) {
    Name parts = name_parse(name);
    Slice given = name_take_word(&parts.given);
    return parts.family.size > LONGEST_COMMON_FAMILY && is_ascii(parts.family.data[0]) &&
           given.size > 0 && !name_is_initials(given);
}

static bool is_same_name(Slice a, Slice b) {
    return a.size == b.size && slice_at(a, 0) == slice_at(b, 0) && slice_equals(a, b);
}

void check_repeated_people(const Context *context, const Field *field, const Slice *names,
                           size_t count) {
    Faults faults = {.context = context, .field = field};
    Slice original = {0};
    Slice repeat = {0};
    for (size_t later = 1; later < count; later++) {
        size_t i = 0;
        while (i < later && !is_same_name(names[i], names[later])) {
            i++;
        }
        if (i == later || !cannot_be_namesake(names[later])) {
            continue;
        }
        if (faults.count == 0) {
            original = names[i];
            repeat = names[later];
        }
        faults_add(&faults, slice_between(slice_end(names[later - 1]), slice_end(names[later])),
                   FIX_UNSAFE, SLICE(""));
    }
    if (faults.count > 0 && !second_copy_of_list(field)) {
        Finding *finding = report_repeated_person(&faults, repeat, original);
        faults_fix(&faults, finding, "Remove the repeated name");
    }
}
