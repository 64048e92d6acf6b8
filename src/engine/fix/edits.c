#include "engine/fix/edits.h"

// How many changes end before the span starts.
static size_t changes_before(const EditSet *set, Span span) {
    size_t count = set->changes.count;
    while (count > 0 && set->changes.items[count - 1].span.end >= span.start) {
        count--;
    }
    return count;
}

static bool touches_a_change(const EditSet *set, Span span) {
    size_t next = changes_before(set, span);
    return next < set->changes.count && set->changes.items[next].span.start <= span.end;
}

static void insert(EditSet *set, const Edit *edit) {
    size_t at = set->changes.count;
    LIST_PUSH(&set->changes, (Change){0});
    for (; at > 0 && set->changes.items[at - 1].span.start > edit->place.span.start; at--) {
        set->changes.items[at] = set->changes.items[at - 1];
    }
    set->changes.items[at] = (Change){edit->place.span, arena_copy(&set->arena, edit->text)};
}

bool edits_take(EditSet *set, const Fix *fix) {
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        bool overlaps_next = edit->next && edit->next->place.span.start < edit->place.span.end;
        if (overlaps_next || touches_a_change(set, edit->place.span)) {
            return false;
        }
    }
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        insert(set, edit);
    }
    set->fixes++;
    return true;
}

void edits_apply(const EditSet *set, Slice text, Buffer *out) {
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
    arena_free(&set->arena);
    set->fixes = 0;
}
