#include "engine/recognise.h"

#include "base/pattern.h"
#include "base/table.h"
#include "os/thread.h"

// Most files show their format at once. One whose first record has a thousand authors does not.
static const size_t HEAD_SIZES[] = {(size_t)64 << 10, (size_t)4 << 20};

struct Recogniser {
    OsLock *lock;
    Table pattern_of_source;
};

// One look at the start of a file.
typedef struct {
    Recogniser *recogniser;
    const char *path;
    const Settings *settings;
    Trust trust;
    bool claimed; // some syntax fits, so that a longer look may be worth while
} Look;

Recogniser *recogniser_new(void) {
    Recogniser *recogniser = allocate_zeroed(1, sizeof *recogniser);
    recogniser->lock = obtained(os_lock_new());
    return recogniser;
}

void recogniser_free(Recogniser *recogniser) {
    for (size_t i = 0; i < recogniser->pattern_of_source.capacity; i++) {
        pattern_free(recogniser->pattern_of_source.slots[i].value);
    }
    table_free(&recogniser->pattern_of_source);
    os_lock_free(recogniser->lock);
    free(recogniser);
}

static const Pattern *compiled(Recogniser *recogniser, const char *source) {
    os_lock(recogniser->lock);
    TableSlot *slot = table_slot(&recogniser->pattern_of_source, slice_of(source));
    if (!slot->value) {
        char *error = NULL;
        slot->value = pattern_compile(slot->key, PATTERN_MANY_BYTES, &error);
        free(error);
    }
    const Pattern *pattern = slot->value;
    os_unlock(recogniser->lock);
    return pattern;
}

static bool matches(Recogniser *recogniser, const Signature *signature, Slice head) {
    for (const char *const *source = signature->patterns; *source; source++) {
        const Pattern *pattern = compiled(recogniser, *source);
        if (!pattern || pattern_find(pattern, head, NULL) != PATTERN_FOUND) {
            return false;
        }
    }
    return true;
}

// Such a file is in the format whatever it holds, and is told what it lacks.
static bool has_name_of(const Format *format, const char *path) {
    const char *const *name = format_fact(format, "file-name");
    Slice whole = slice_of(path);
    return name && slice_ends_folded(whole, *name) &&
           (whole.size == strlen(*name) || path[whole.size - strlen(*name) - 1] == '/');
}

// Several formats share a syntax, which is asked once.
typedef struct {
    const Syntax *syntax;
    bool claims;
} Claim;

typedef LIST(Claim) Claims;

static Claim claim_of(const Look *look, Claims *claims, const Format *format, Slice head) {
    for (size_t i = 0; i < claims->count; i++) {
        const char *name = claims->items[i].syntax->name;
        if (name[0] == format->syntax[0] && strcmp(name, format->syntax) == 0) {
            return claims->items[i];
        }
    }
    const Syntax *syntax = syntax_named(format->syntax);
    LIST_PUSH(claims, (Claim){syntax, syntax->claims(head, look->path, look->trust)});
    return LIST_LAST(claims);
}

static Recognition try_format(Look *look, const Format *format, Slice head) {
    look->claimed = true;
    for (const Signature *signature = format->signatures; signature->patterns; signature++) {
        if (matches(look->recogniser, signature, head)) {
            return (Recognition){format, signature->refusal};
        }
    }
    return (Recognition){has_name_of(format, look->path) ? format : NULL, NULL};
}

static Recognition recognise_head(Look *look, Slice head) {
    Claims claims = {0};
    Recognition found = {0};
    for (const Format *const *format = FORMATS; *format && !found.format; format++) {
        Claim claim = claim_of(look, &claims, *format, head);
        if (claim.claims && (!claim.syntax->fits ||
                             claim.syntax->fits(*format, look->settings, head, look->trust))) {
            found = try_format(look, *format, head);
        }
    }
    LIST_FREE(&claims);
    return found;
}

// The marker of a merge conflict may stand above, or amid, all that shows the format.
static Recognition recognise_conflict(Look *look, Slice head, size_t marker) {
    Buffer without = {0};
    Slice rest = slice_from(head, marker);
    slice_take_line(&rest);
    buffer_add(&without, slice_head(head, marker));
    buffer_add(&without, rest);
    Recognition found = recognise_head(look, (Slice){buffer_string(&without), without.size});
    buffer_free(&without);
    if (found.format) {
        found.refusal = marker == 0 ? "line 1 starts a merge conflict that is not resolved"
                                    : "it holds a merge conflict that is not resolved";
    }
    return found;
}

static Recognition recognise_any(Look *look, Slice head) {
    if (slice_starts(head, "<<<<<<< ")) {
        return recognise_conflict(look, head, 0);
    }
    Recognition found = recognise_head(look, head);
    size_t line_end = found.format ? NOT_FOUND : slice_find(head, "\n<<<<<<< ");
    return line_end == NOT_FOUND ? found : recognise_conflict(look, head, line_end + 1);
}

Recognition recognise(Recogniser *recogniser, Input *input, const char *path,
                      const Settings *settings, Trust trust) {
    Recognition found = {0};
    for (size_t i = 0; i < COUNT(HEAD_SIZES) && !found.format; i++) {
        Look look = {recogniser, path, settings, trust, .claimed = trust == NAMED_BY_USER};
        input_fill(input, HEAD_SIZES[i]);
        Slice head = slice_head(input->window, HEAD_SIZES[i]);
        found = recognise_any(&look, head);
        if (!look.claimed || input->window.size < HEAD_SIZES[i]) {
            break;
        }
    }
    return found;
}

bool is_last_page(Recogniser *recogniser, const Format *format, Slice text) {
    const char *const *patterns = format_fact(format, "last-page");
    return patterns && *patterns && matches(recogniser, &(Signature){.patterns = patterns}, text);
}
