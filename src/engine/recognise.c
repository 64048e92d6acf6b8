#include "engine/recognise.h"

#include "base/pattern.h"

// Most files show their format at once. One whose first record has a thousand authors does not.
static const size_t HEAD_SIZES[] = {(size_t)64 << 10, (size_t)4 << 20};

static bool matches(const Signature *signature, Slice head) {
    enum { WORTH_COMPILING = 16 << 10 };
    PatternUse use = head.size > WORTH_COMPILING ? PATTERN_MANY_BYTES : PATTERN_BYTES;
    bool all = true;
    for (const char *const *source = signature->patterns; all && *source; source++) {
        char *error = NULL;
        Pattern *pattern = pattern_compile(slice_of(*source), use, &error);
        all = pattern && pattern_find(pattern, head, NULL) == PATTERN_FOUND;
        pattern_free(pattern);
        free(error);
    }
    return all;
}

// Such a file is in the format whatever it holds, and is told what it lacks.
static bool has_name_of(const Format *format, const char *path) {
    const char *const *name = format_fact(format, "file-name");
    Slice whole = slice_of(path);
    return name && slice_ends_folded(whole, *name) &&
           (whole.size == strlen(*name) || path[whole.size - strlen(*name) - 1] == '/');
}

// Sets `*claimed` if some syntax fits, so that a longer look may be worth while.
static Recognition recognise_head(Slice head, const char *path, const Settings *settings,
                                  Trust trust, bool *claimed) {
    for (const Format *const *format = FORMATS; *format; format++) {
        const Syntax *syntax = syntax_named((*format)->syntax);
        if (!syntax->claims(head, path, trust) ||
            (syntax->fits && !syntax->fits(*format, settings, head, trust))) {
            continue;
        }
        *claimed = true;
        for (const Signature *signature = (*format)->signatures; signature->patterns; signature++) {
            if (matches(signature, head)) {
                return (Recognition){*format, signature->refusal};
            }
        }
        if (has_name_of(*format, path)) {
            return (Recognition){*format, NULL};
        }
    }
    return (Recognition){0};
}

// The marker of a merge conflict may stand above all that shows the format.
static Recognition recognise_conflict(Slice head, const char *path, const Settings *settings,
                                      Trust trust, bool *claimed) {
    slice_take_line(&head);
    Recognition found = recognise_head(head, path, settings, trust, claimed);
    found.refusal = found.format ? "line 1 starts a merge conflict that is not resolved" : NULL;
    return found;
}

Recognition recognise(Input *input, const char *path, const Settings *settings, Trust trust) {
    Recognition found = {0};
    for (size_t i = 0; i < COUNT(HEAD_SIZES) && !found.format; i++) {
        bool claimed = trust == NAMED_BY_USER;
        input_fill(input, HEAD_SIZES[i]);
        Slice head = slice_head(input->window, HEAD_SIZES[i]);
        found = slice_starts(head, "<<<<<<< ")
                    ? recognise_conflict(head, path, settings, trust, &claimed)
                    : recognise_head(head, path, settings, trust, &claimed);
        if (!claimed || input->window.size < HEAD_SIZES[i]) {
            break;
        }
    }
    return found;
}

bool is_last_page(const Format *format, Slice text) {
    const char *const *patterns = format_fact(format, "last-page");
    return patterns && *patterns && matches(&(Signature){.patterns = patterns}, text);
}
