// Names a finding in a way that survives edits elsewhere in its file. Baselines and code-scanning
// services store fingerprints, so they must stay the same in every release and on every machine.
#pragma once

#include "model/finding.h"

enum { FINGERPRINT_LENGTH = 16 };

typedef struct {
    char digits[FINGERPRINT_LENGTH + 1]; // hexadecimal, and a NUL
} Fingerprint;

// Made of the rule, the record's id or else its title, the field and the subject; never of the
// path, position, level or message.
// Equal faults in one record have equal fingerprints. A fault that several records share leaves
// out the record and field.
Fingerprint fingerprint_of(const Finding *finding);

// The same, but made of `path` too, for a list that covers many files.
Fingerprint fingerprint_in(const char *path, const Finding *finding);

// Whether `text` has the form of a fingerprint's digits.
bool fingerprint_is_valid(const char *text);
