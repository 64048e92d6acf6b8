#include "model/field.h"

const Field *field_member(const Field *group, Role role) {
    for (const Field *member = group + 1; member <= group + group->descendants; member++) {
        if (field_role(member) == role && member->value.size > 0) {
            return member;
        }
    }
    return NULL;
}

// The piece that holds the value's byte at `offset`.
static const Piece *piece_at(const Field *field, size_t offset) {
    size_t low = 0;
    for (size_t high = field->piece_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (field->pieces[middle].value_at <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &field->pieces[low];
}

static size_t piece_end(const Field *field, const Piece *piece) {
    return piece + 1 < field->pieces + field->piece_count ? piece[1].value_at : field->value.size;
}

static bool is_literal(const Field *field, const Piece *piece) {
    return !piece->indirect && piece_end(field, piece) - piece->value_at == piece->source_size;
}

static uint64_t source_offset(const Field *field, const Piece *piece, size_t offset, bool at_end) {
    uint64_t start = field->span.start + piece->source_at;
    if (is_literal(field, piece)) {
        return start + (offset - piece->value_at);
    }
    return at_end ? start + piece->source_size : start;
}

Span field_span_of(const Field *field, Slice part) {
    if (field->value.size == 0) {
        return field->span;
    }
    size_t start = (size_t)(part.data - field->value.data);
    size_t end = start + part.size;
    if (!field->pieces) {
        return (Span){field->span.start + start, field->span.start + end};
    }
    uint64_t from = source_offset(field, piece_at(field, start), start, start == field->value.size);
    if (part.size == 0) {
        return (Span){from, from};
    }
    return (Span){from, source_offset(field, piece_at(field, end - 1), end, true)};
}

bool field_can_edit(const Field *field, Slice part) {
    if (field->flags & FIELD_UNSURE) {
        return false;
    }
    if (!field->pieces || field->value.size == 0) {
        return !(field->flags & FIELD_INDIRECT);
    }
    size_t start = (size_t)(part.data - field->value.data);
    size_t end = start + part.size;
    const Piece *first = piece_at(field, start);
    const Piece *last = piece_at(field, part.size ? end - 1 : start);
    for (const Piece *piece = first; piece <= last; piece++) {
        bool broken = piece < last && piece->source_at + piece->source_size != piece[1].source_at;
        bool split = (start > piece->value_at && start < piece_end(field, piece)) ||
                     (end > piece->value_at && end < piece_end(field, piece));
        if (piece->indirect || broken || (split && !is_literal(field, piece))) {
            return false;
        }
    }
    return true;
}

Span field_name_span(const Field *field) {
    uint64_t start = field->whole.start + field->name_at;
    if ((field->flags & (FIELD_ITEM | FIELD_DERIVED)) ||
        start + field->name.size > field->whole.end) {
        return field->span;
    }
    return (Span){start, start + field->name.size};
}

const char *field_label(const Field *field, const Format *format, Arena *arena) {
    size_t size = 0;
    for (const Field *step = field; step; step = field_group(step)) {
        size += step->name.size + 1;
    }
    char *label = arena_allocate(arena, size);
    char after = '\0';
    for (const Field *step = field; step; step = field_group(step)) {
        label[--size] = after;
        size -= step->name.size;
        memcpy(label + size, step->name.size ? step->name.data : "", step->name.size);
        after = format_has(format, HABIT_MARC) && step->name.size == 1 ? '$' : '.';
    }
    return label;
}
