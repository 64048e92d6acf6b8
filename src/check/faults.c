#include "check/faults.h"

#include "base/utf8.h"

// Adding an edit takes longer the more there are, so a fix stops being offered at some point.
enum { MOST_REPAIRS = 2000, WORD_REACH = 30 };

typedef struct Repair {
    Slice part;
    Slice replacement;
    struct Repair *next;
} Repair;

static void count_fault(Faults *faults, Slice part) {
    if (faults->count++ == 0) {
        faults->first = part;
    }
}

void faults_add_beyond_repair(Faults *faults, Slice part) {
    count_fault(faults, part);
    faults->beyond_repair = true;
}

void faults_add(Faults *faults, Slice part, FixSafety safety, Slice replacement) {
    Repair *last = faults->last_repair;
    if (faults->count >= MOST_REPAIRS || (last && part.data < slice_end(last->part))) {
        faults_add_beyond_repair(faults, part);
        return;
    }
    count_fault(faults, part);
    Arena *arena = &faults->context->batch->arena;
    Repair *repair = ARENA_NEW(arena, Repair, 1);
    *repair = (Repair){part, arena_copy(arena, replacement), NULL};
    *(last ? &last->next : &faults->repairs) = repair;
    faults->last_repair = repair;
    if (safety == FIX_UNSAFE) {
        faults->safety = FIX_UNSAFE;
    }
}

static bool is_word_part(char c) {
    return !is_space(c) && c != ',' && c != ';';
}

Slice faults_word(const Faults *faults) {
    Slice value = faults->field->value;
    Slice before = slice_between(value.data, faults->first.data);
    for (size_t i = 0; i < WORD_REACH && before.size > 0 && is_word_part(slice_last(before)); i++) {
        char bytes[UTF8_LONGEST];
        int32_t character = utf8_last(before);
        before.size -= character == UTF8_INVALID ? 1 : utf8_write(character, bytes);
    }
    Slice after = utf8_head(slice_between(slice_end(faults->first), slice_end(value)), WORD_REACH);
    return slice_between(slice_end(before), slice_end(slice_take_while(&after, is_word_part)));
}

Slice faults_mended(const Faults *faults, Slice part) {
    Buffer text = {0};
    const char *at = part.data;
    for (const Repair *repair = faults->repairs; repair; repair = repair->next) {
        if (repair->part.data >= at && slice_end(repair->part) <= slice_end(part)) {
            buffer_add(&text, slice_between(at, repair->part.data));
            buffer_add(&text, repair->replacement);
            at = slice_end(repair->part);
        }
    }
    buffer_add(&text, slice_between(at, slice_end(part)));
    Slice mended = arena_copy(&faults->context->batch->arena, buffer_slice(&text));
    buffer_free(&text);
    return mended;
}

const char *faults_others(const Faults *faults) {
    if (faults->count < 2) {
        return "";
    }
    return arena_format(&faults->context->batch->arena, " (and %zu more in this field)",
                        faults->count - 1);
}

void faults_fix(const Faults *faults, Finding *finding, const char *title) {
    if (faults->beyond_repair) {
        return;
    }
    for (const Repair *repair = faults->repairs; repair; repair = repair->next) {
        if (!fix_value(faults->context, finding, faults->safety, title, faults->field, repair->part,
                       repair->replacement)) {
            finding->fix = NULL;
            break;
        }
    }
}
