#include "model/fingerprint.h"

// The hash is 64-bit FNV-1a.
#define OFFSET_BASIS UINT64_C(0xCBF29CE484222325)
#define PRIME UINT64_C(0x100000001B3)

static const char DIGITS[] = "0123456789abcdef";

static uint64_t add_byte(uint64_t hash, char byte) {
    return (hash ^ (unsigned char)byte) * PRIME;
}

static uint64_t add_part(uint64_t hash, Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        hash = add_byte(hash, text.data[i]);
    }
    return add_byte(hash, '\0');
}

// Passes over what formatters change: white space, case, delimiters, and the escape in "\/".
static uint64_t add_loosely(uint64_t hash, Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (!is_space(c) && c != '{' && c != '}' && c != '"' && c != '\\') {
            hash = add_byte(hash, to_lower(c));
        }
    }
    return add_byte(hash, '\0');
}

static Fingerprint finish(uint64_t hash, const Finding *finding) {
    hash = add_part(hash, slice_of(finding->rule->name));
    if (!finding->rule->is_shared_by_records) {
        hash = finding->record.size > 0 ? add_part(hash, finding->record)
                                        : add_loosely(hash, finding->title);
        hash = add_loosely(hash, finding->field);
    }
    if (!finding->rule->has_no_subject) {
        hash = add_loosely(hash, finding->subject);
    }
    Fingerprint fingerprint = {0};
    for (size_t i = FINGERPRINT_LENGTH; i > 0; i--, hash >>= 4) {
        fingerprint.digits[i - 1] = DIGITS[hash & 0xF];
    }
    return fingerprint;
}

Fingerprint fingerprint_of(const Finding *finding) {
    return finish(OFFSET_BASIS, finding);
}

Fingerprint fingerprint_in(const char *path, const Finding *finding) {
    return finish(add_part(OFFSET_BASIS, slice_of(path)), finding);
}

bool fingerprint_is_valid(const char *text) {
    return strspn(text, DIGITS) == FINGERPRINT_LENGTH && text[FINGERPRINT_LENGTH] == '\0';
}
