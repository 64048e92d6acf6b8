#include "engine/fix/edits.h"

#include <limits.h>

// A span's end is claimed too, so that edits that merely touch are kept apart.
static bool touches_a_change(const EditSet *set, Span span) {
    for (uint64_t at = span.start; at <= span.end && at / CHAR_BIT < set->claimed.count; at++) {
        if (set->claimed.items[at / CHAR_BIT] & 1U << at % CHAR_BIT) {
            return true;
        }
    }
    return false;
}

static void add_change(EditSet *set, const Edit *edit) {
    Span span = edit->place.span;
    while (set->claimed.count <= span.end / CHAR_BIT) {
        LIST_PUSH(&set->claimed, 0);
    }
    for (uint64_t at = span.start; at <= span.end; at++) {
        set->claimed.items[at / CHAR_BIT] |= (uint8_t)(1U << at % CHAR_BIT);
    }
    Change change = {span, arena_copy(&set->arena, edit->text), set->changes.count};
    LIST_PUSH(&set->changes, change);
}

bool edits_take(EditSet *set, const Fix *fix) {
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        bool overlaps_next = edit->next && edit->next->place.span.start < edit->place.span.end;
        if (overlaps_next || touches_a_change(set, edit->place.span)) {
            return false;
        }
    }
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        add_change(set, edit);
    }
    set->fixes++;
    return true;
}

static int compare_changes(const void *left, const void *right) {
    const Change *a = left;
    const Change *b = right;
    if (a->span.start != b->span.start) {
        return a->span.start < b->span.start ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

void edits_apply(EditSet *set, Slice text, Buffer *out) {
    if (set->changes.count > 1) {
        qsort(set->changes.items, set->changes.count, sizeof(Change), compare_changes);
    }
    size_t size = text.size;
    for (size_t i = 0; i < set->changes.count; i++) {
        size += set->changes.items[i].text.size;
    }
    buffer_reserve(out, size);
    size_t copied = 0;
    for (size_t i = 0; i < set->changes.count; i++) {
        const Change *change = &set->changes.items[i];
        buffer_add(out, slice_part(text, copied, change->span.start));
        buffer_add(out, change->text);
        copied = change->span.end;
    }
    buffer_add(out, slice_from(text, copied));
}

void edits_free(EditSet *set) {
    LIST_FREE(&set->changes);
    LIST_FREE(&set->claimed);
    arena_free(&set->arena);
    set->fixes = 0;
}
