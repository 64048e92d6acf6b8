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

// White space is dropped, since formatters put it where there was none.
static uint64_t add_subject(uint64_t hash, Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!is_space(text.data[i])) {
            hash = add_byte(hash, text.data[i]);
        }
    }
    return hash;
}

static Fingerprint finish(uint64_t hash, const Finding *finding) {
    hash = add_part(hash, slice_of(finding->rule->name));
    // This is reported once for a file, in whichever faulty record comes first.
    if (finding->rule != &RULES[RULE_ENCODING_INVALID]) {
        hash = add_part(add_part(hash, finding->record), finding->field);
        hash = add_subject(hash, finding->subject);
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
