#include "base/slice.h"

#include "base/memory.h"
#include "base/scan.h"

// The system's search takes longer to set up than a value takes to scan, and skips little for a
// short needle.
static size_t find_in_short(Slice text, const char *needle) {
    const char *end = slice_end(text);
    for (const char *at = text.data; (at = scan_to_two(at, end, needle[0], needle[1])) < end;
         at++) {
        if (slice_starts(slice_between(at, end), needle)) {
            return (size_t)(at - text.data);
        }
    }
    return NOT_FOUND;
}

size_t slice_find(Slice text, const char *needle) {
    enum { SHORT = 1024 };
    if (text.size > 0 && needle[0] && needle[1] && (text.size <= SHORT || !needle[2])) {
        return find_in_short(text, needle);
    }
    const char *found = os_find_bytes(text.data, text.size, needle, strlen(needle));
    return found ? (size_t)(found - text.data) : NOT_FOUND;
}

size_t slice_find_folded(Slice text, const char *needle) {
    char lower = to_lower(needle[0]);
    char upper = to_upper(needle[0]);
    const char *end = slice_end(text);
    for (const char *at = text.data; (at = scan_to(at, end, lower, upper, upper)) < end; at++) {
        if (slice_starts_folded(slice_between(at, end), needle)) {
            return (size_t)(at - text.data);
        }
    }
    return NOT_FOUND;
}

Slice slice_split(Slice *text, char separator) {
    Slice head = slice_head(*text, slice_find_byte(*text, separator));
    *text = slice_from(*text, head.size + 1);
    return head;
}

Slice slice_take_line(Slice *text) {
    Slice line = slice_between(text->data, scan_to(text->data, slice_end(*text), '\n', '\r', '\r'));
    *text = slice_from(*text, line.size);
    *text = slice_from(*text, slice_starts(*text, "\r\n") ? 2 : 1);
    return line;
}

int slice_compare(Slice a, Slice b) {
    size_t shared = smaller(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

int64_t slice_number(Slice digits) {
    if (digits.size == 0 || digits.size > 18) {
        return -1;
    }
    int64_t number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        unsigned digit = (unsigned char)digits.data[i] - (unsigned)'0';
        if (digit > 9) {
            return -1;
        }
        number = number * 10 + digit;
    }
    return number;
}
