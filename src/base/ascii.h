// Character classes that ignore the locale and accept any char, signed or not.
#pragma once

#include <stdbool.h>

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static inline bool is_letter(char c) {
    return (unsigned char)((c | 0x20) - 'a') < 26;
}

static inline bool is_alphanumeric(char c) {
    return is_letter(c) || is_digit(c);
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_space(char c) {
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\t' || is_line_end(c));
}

static inline bool is_ascii(char c) {
    return (unsigned char)c < 0x80;
}

static inline char to_lower(char c) {
    return (char)(is_upper(c) ? c + ('a' - 'A') : c);
}

static inline char to_upper(char c) {
    return (char)(is_lower(c) ? c - ('a' - 'A') : c);
}

// The value of a hexadecimal digit, or -1.
static inline int hex_value(char c) {
    if (is_digit(c)) {
        return c - '0';
    }
    return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}
