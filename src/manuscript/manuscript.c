#include "manuscript/manuscript.h"

bool manuscript_has_references(const Manuscript *manuscript) {
    for (size_t i = 0; i < manuscript->gaps.count; i++) {
        const Gap *gap = &manuscript->gaps.items[i];
        if (gap->kind == GAP_BIBLIOGRAPHY ||
            (gap->kind == GAP_SYNTAX &&
             slice_find(gap->part->source.text, "bibliography:") != NOT_FOUND)) {
            return true;
        }
    }
    return manuscript->bibliographies.count > 0 || manuscript->system_bibliographies.count > 0 ||
           manuscript->own_keys.count > 0 || manuscript->has_inner_entries ||
           manuscript->unseen > 0;
}

bool manuscript_lacks_entries(const Manuscript *manuscript) {
    for (size_t i = 0; i < manuscript->gaps.count; i++) {
        GapKind kind = manuscript->gaps.items[i].kind;
        if (kind == GAP_BIBLIOGRAPHY || kind == GAP_SYNTAX) {
            return true;
        }
    }
    return manuscript->unseen > 0;
}

bool manuscript_holds(const Manuscript *manuscript, const char *resolved) {
    return table_get(&manuscript->files, slice_of(resolved)) != NULL;
}

static bool is_named(const Manuscript *manuscript, Slice name) {
    return table_get(&manuscript->labels, name) || table_get(&manuscript->words, name);
}

// Typst's packages make labels of a glossary's terms, and put a prefix or a suffix to others:
// "api", "api:pl", "fig:map" for <map>, or "thm-" and a number.
static bool may_be_made(const Manuscript *manuscript, Slice key) {
    for (size_t i = 1; i < key.size; i++) {
        char c = key.data[i];
        if ((c == ':' && (is_named(manuscript, slice_head(key, i)) ||
                          table_get(&manuscript->labels, slice_from(key, i + 1)))) ||
            (!is_alphanumeric(c) && table_get(&manuscript->words, slice_head(key, i + 1)))) {
            return true;
        }
    }
    return is_named(manuscript, key);
}

bool manuscript_defines(const Manuscript *manuscript, Slice key) {
    enum { LONGEST_MADE = 200 };
    return table_get(&manuscript->labels, key) ||
           (manuscript->signs.makes_labels && key.size < LONGEST_MADE &&
            may_be_made(manuscript, key));
}

const ManuscriptPart *manuscript_part(const Manuscript *manuscript, const char *absolute) {
    for (size_t i = 0; i < manuscript->parts.count; i++) {
        if (strcmp(manuscript->parts.items[i]->file.absolute, absolute) == 0) {
            return manuscript->parts.items[i];
        }
    }
    return NULL;
}

void manuscript_free(Manuscript *manuscript) {
    if (!manuscript) {
        return;
    }
    for (size_t i = 0; i < manuscript->parts.count; i++) {
        batch_free(&manuscript->parts.items[i]->source);
        LIST_FREE(&manuscript->parts.items[i]->inner);
    }
    LIST_FREE(&manuscript->parts);
    LIST_FREE(&manuscript->bibliographies);
    LIST_FREE(&manuscript->system_bibliographies);
    LIST_FREE(&manuscript->citations);
    LIST_FREE(&manuscript->gaps);
    LIST_FREE(&manuscript->own_keys);
    table_free(&manuscript->files);
    table_free(&manuscript->labels);
    table_free(&manuscript->words);
    arena_free(&manuscript->arena);
    free(manuscript);
}
