// The compiled form of schemas/formats/. Everything here is static and read-only.
#pragma once

#include "base/memory.h"
#include "model/constraint.h"
#include "model/vocabulary.h"

typedef struct FieldSpec FieldSpec;

// What the description says of one field, and of the fields inside it.
struct FieldSpec {
    Slice name;
    Role role;
    Traits traits;
    const char *alias;                    // the field that this is another name for, or NULL
    const Constraint *const *constraints; // ended by NULL; or NULL

    const FieldSpec *const *members; // a hash table with `member_mask` + 1 slots, or NULL
    size_t member_mask;
    const FieldSpec *any_member; // "*": describes the members that are not named

    // When another field's value decides the role: that field's name, and a spec for each value,
    // ended by NULL. The deciding field is a member of this one, or else stands beside it.
    Slice selector;
    const struct FieldCase *cases;
};

typedef struct FieldCase {
    const char *value;     // ignores case; "*" is any value
    const FieldSpec *spec; // may have a selector of its own
} FieldCase;

typedef struct {
    Slice name;
    Kind kind;
    const char *alias;           // the type that this is another name for, or NULL
    const char *const *required; // each is "author|editor"; ended by NULL
} TypeSpec;

// One way to know a format by its first bytes: PCRE2 patterns that all match, ended by NULL.
typedef struct {
    const char *const *patterns;
    const char *refusal; // if set, a file that matches is refused for this reason
} Signature;

// A table for one reader or check, under "facts" in the description: each key has a list of words.
typedef struct {
    const char *key;
    const char *const *words; // ended by NULL
} Fact;

typedef struct Format {
    const char *name;
    const char *title;
    const char *syntax;
    const char *dialect; // NULL in the format itself, which holds what its dialects share
    uint64_t habits;
    const Signature *signatures;          // ended by one without patterns
    const FieldSpec *document;            // the whole file; records stand at or below it
    const TypeSpec *types;                // ended by one without a name
    const TypeSpec *any_type;             // "*": what every record requires, or NULL
    const Fact *facts;                    // ended by one without a key
    const struct Format *const *dialects; // ended by NULL; each dialect has the same list
} Format;

// In the order in which they are tried on a file; ended by NULL.
extern const Format *const FORMATS[];

// Stands for any field that the description does not name.
extern const FieldSpec UNKNOWN_FIELD;

// Each returns NULL if there is no such thing.
const Format *format_named(Slice name);
const Format *format_dialect(const Format *format, Slice name);
const TypeSpec *format_type(const Format *format, Slice name);
const char *const *format_fact(const Format *format, const char *key);
const FieldSpec *spec_case(const FieldSpec *spec, Slice value); // of a spec with a selector

static inline bool format_has(const Format *format, Habit habit) {
    return (format->habits & BIT(habit)) != 0;
}

static inline bool spec_has(const FieldSpec *spec, Trait trait) {
    return (spec->traits & BIT(trait)) != 0;
}

// Where the search for a member starts. src/tools/generate/formats.py computes the same.
static ALWAYS_INLINE size_t spec_slot(Slice name) {
    if (name.size == 0) {
        return 0;
    }
    const unsigned char *bytes = (const unsigned char *)name.data;
    return name.size * 29 + (size_t)(bytes[0] | 32) * 101 +
           (size_t)(bytes[name.size / 2] | 32) * 11 + (bytes[name.size - 1] | 32);
}

// The member called `name`, or the one for "*", or NULL. `slot` is the name's spec_slot.
static ALWAYS_INLINE const FieldSpec *spec_member_at(const FieldSpec *spec, size_t slot, Slice name,
                                                     bool folded) {
    for (; spec->members; slot++) {
        const FieldSpec *member = spec->members[slot & spec->member_mask];
        if (!member) {
            break;
        }
        if (slice_equals_name(member->name, name) ||
            (folded && slice_equals_folded(member->name, name))) {
            return member;
        }
    }
    return spec->any_member;
}

static ALWAYS_INLINE const FieldSpec *spec_member(const FieldSpec *spec, Slice name, bool folded) {
    return spec_member_at(spec, spec_slot(name), name, folded);
}
