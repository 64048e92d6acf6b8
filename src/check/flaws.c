#include "check/flaws.h"

#include "base/utf8.h"

// Adding an edit takes longer the more there are, so a fix stops being offered at some point.
enum { MOST_REPAIRS = 2000, WORD_REACH = 30 };

typedef struct Repair {
    Slice part;
    Slice replacement;
    struct Repair *next;
} Repair;

static void count_flaw(Flaws *flaws, Slice part) {
    if (flaws->count++ == 0) {
        flaws->first = part;
    }
}

void flaws_add_beyond_repair(Flaws *flaws, Slice part) {
    count_flaw(flaws, part);
    flaws->beyond_repair = true;
}

void flaws_add(Flaws *flaws, Slice part, FixSafety safety, Slice replacement) {
    Repair *last = flaws->last_repair;
    if (flaws->count >= MOST_REPAIRS || (last && part.data < slice_end(last->part))) {
        flaws_add_beyond_repair(flaws, part);
        return;
    }
    count_flaw(flaws, part);
    Arena *arena = &flaws->context->batch->arena;
    Repair *repair = ARENA_NEW(arena, Repair, 1);
    *repair = (Repair){part, arena_copy(arena, replacement), NULL};
    *(last ? &last->next : &flaws->repairs) = repair;
    flaws->last_repair = repair;
    if (safety == FIX_UNSAFE) {
        flaws->safety = FIX_UNSAFE;
    }
}

static bool is_word_part(char c) {
    return !is_space(c) && c != ',' && c != ';';
}

Slice flaws_word(const Flaws *flaws) {
    Slice value = flaws->field->value;
    Slice before = slice_between(value.data, flaws->first.data);
    for (size_t i = 0; i < WORD_REACH && before.size > 0 && is_word_part(slice_last(before)); i++) {
        char bytes[UTF8_LONGEST];
        int32_t character = utf8_last(before);
        before.size -= character == UTF8_INVALID ? 1 : utf8_write(character, bytes);
    }
    Slice after = utf8_head(slice_between(slice_end(flaws->first), slice_end(value)), WORD_REACH);
    return slice_between(slice_end(before), slice_end(slice_take_while(&after, is_word_part)));
}

Slice flaws_mended(const Flaws *flaws, Slice part) {
    Buffer text = {0};
    const char *at = part.data;
    for (const Repair *repair = flaws->repairs; repair; repair = repair->next) {
        if (repair->part.data >= at && slice_end(repair->part) <= slice_end(part)) {
            buffer_add(&text, slice_between(at, repair->part.data));
            buffer_add(&text, repair->replacement);
            at = slice_end(repair->part);
        }
    }
    buffer_add(&text, slice_between(at, slice_end(part)));
    Slice mended = arena_copy(&flaws->context->batch->arena, buffer_slice(&text));
    buffer_free(&text);
    return mended;
}

const char *flaws_others(const Flaws *flaws) {
    if (flaws->count < 2) {
        return "";
    }
    return arena_format(&flaws->context->batch->arena, " (and %zu more in this field)",
                        flaws->count - 1);
}

bool flaws_fix(const Flaws *flaws, Finding *finding, const char *title) {
    if (!finding || flaws->beyond_repair) {
        return finding != NULL;
    }
    for (const Repair *repair = flaws->repairs; repair; repair = repair->next) {
        if (!fix_value(flaws->context, finding, flaws->safety, title, flaws->field, repair->part,
                       repair->replacement)) {
            finding->fix = NULL;
            break;
        }
    }
    return true;
}
