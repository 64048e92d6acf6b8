#include "parse/marc/frame.h"

#include "base/scan.h"
#include "parse/marc/assembler.h"

enum {
    NUMBER_SIZE = 5,
    STATUS_AT = 5,
    COUNTS_AT = 10,
    BASE_AT = 12,
    ENTRY_MAP_AT = 20,
    ENTRY_SIZE = 12,
    OFFSET_AT = 7,
    LARGEST_RECORD = 99999,
};

// NOT_FOUND unless all are digits.
static inline size_t number_in(Slice digits) {
    size_t number = 0;
#pragma GCC unroll 5
    for (size_t i = 0; i < digits.size; i++) {
        size_t digit = (size_t)(unsigned char)digits.data[i] - '0';
        if (digit > 9) {
            return NOT_FOUND;
        }
        number = number * 10 + digit;
    }
    return number;
}

static Slice length_of(Slice record) {
    return slice_head(record, NUMBER_SIZE);
}

static Slice base_of(Slice record) {
    return slice_part(record, BASE_AT, BASE_AT + NUMBER_SIZE);
}

bool frame_starts(Slice text) {
    return text.size >= MARC_LEADER_SIZE && is_lower(text.data[STATUS_AT]) &&
           slice_starts(slice_from(text, COUNTS_AT), "22") &&
           slice_starts(slice_from(text, ENTRY_MAP_AT), "45") &&
           slice_all(length_of(text), is_digit) && slice_all(base_of(text), is_digit);
}

bool frame_is_padding(char c) {
    return is_space(c) || c == '\0' || c == '\x1A' || c == RECORD_TERMINATOR;
}

// Where the next record starts, after one whose length is wrong.
static size_t find_next_record(Slice text) {
    bool after_terminator = false;
    for (size_t at = 1; at + MARC_LEADER_SIZE <= text.size; at++) {
        char previous = text.data[at - 1];
        after_terminator =
            previous == RECORD_TERMINATOR || (after_terminator && frame_is_padding(previous));
        if (!after_terminator && text.data[at + ENTRY_MAP_AT] != '4') {
            continue;
        }
        Slice rest = slice_from(text, at);
        // The next leader may be damaged too, so after a terminator half of one will do.
        if (frame_starts(rest) || (after_terminator && (slice_all(length_of(rest), is_digit) ||
                                                        slice_all(base_of(rest), is_digit)))) {
            return at;
        }
    }
    return NOT_FOUND;
}

size_t frame_size(Slice text, bool last) {
    size_t terminator = slice_find_byte(slice_head(text, LARGEST_RECORD), RECORD_TERMINATOR);
    if (terminator != NOT_FOUND && terminator + 1 == number_in(length_of(text))) {
        return terminator + 1;
    }
    size_t size = find_next_record(text);
    if (size == NOT_FOUND && (!last || text.size == 0)) {
        return 0;
    }
    Slice record = slice_head(text, size);
    while (record.size > 1 && slice_last(record) != RECORD_TERMINATOR &&
           frame_is_padding(slice_last(record))) {
        record.size--;
    }
    return record.size;
}

static void note_fault(Frame *frame, Slice culprit, const char *fault) {
    if (!frame->fault) {
        frame->fault = fault;
        frame->culprit = culprit;
    }
}

static void check_length(Frame *frame, Slice record, Arena *arena) {
    Slice length = length_of(record);
    size_t stated = number_in(length);
    if (slice_last(record) != RECORD_TERMINATOR && stated != NOT_FOUND && stated > record.size) {
        note_fault(frame, length,
                   arena_format(arena, "the record is cut off after %zu of its %zu bytes",
                                record.size, stated));
    } else if (stated == NOT_FOUND) {
        note_fault(frame, length, "the leader does not begin with the record's length in 5 digits");
    } else if (slice_last(record) != RECORD_TERMINATOR) {
        note_fault(frame, length, "the record does not end with the record terminator, 0x1D");
    } else if (record.size > LARGEST_RECORD) {
        note_fault(frame, length,
                   arena_format(arena, "the record has %zu bytes, but ISO 2709 allows 99999",
                                record.size));
    } else if (stated != record.size) {
        note_fault(frame, length,
                   arena_format(arena,
                                "the leader gives a length of %zu bytes, but the record has %zu",
                                stated, record.size));
    }
}

// Returns the first entry that does not point at one whole field, or nothing.
static Slice follow_directory(Frame *frame, Slice directory, Slice data) {
    for (; directory.size > 0; directory = slice_from(directory, ENTRY_SIZE)) {
        const char *entry = directory.data;
        size_t size = number_in((Slice){entry + MARC_TAG_SIZE, OFFSET_AT - MARC_TAG_SIZE});
        size_t start = number_in((Slice){entry + OFFSET_AT, NUMBER_SIZE});
        if (size == 0 || start > data.size || size > data.size - start ||
            data.data[start + size - 1] != FIELD_TERMINATOR ||
            (start > 0 && data.data[start - 1] != FIELD_TERMINATOR)) {
            return (Slice){entry, ENTRY_SIZE};
        }
        LIST_PUSH(&frame->fields,
                  (FramedField){{entry, MARC_TAG_SIZE}, {data.data + start, size - 1}});
    }
    return directory;
}

// Fields nearly always stand in the order of their entries, so wrong lengths need lose nothing.
// But if a terminator was lost or added, tags would meet the wrong fields, and none is taken.
static void follow_terminators(Frame *frame, Slice directory, Slice data) {
    size_t entries = directory.size / ENTRY_SIZE;
    if (scan_count(data.data, slice_end(data), FIELD_TERMINATOR) != entries) {
        return;
    }
    frame->fields.count = 0;
    for (size_t i = 0; i < entries; i++) {
        Slice tag = {directory.data + i * ENTRY_SIZE, MARC_TAG_SIZE};
        LIST_PUSH(&frame->fields, (FramedField){tag, slice_split(&data, FIELD_TERMINATOR)});
    }
    frame->complete = true;
}

void frame_read(Frame *frame, Slice record, bool checked, Arena *arena) {
    frame->fields.count = 0;
    frame->complete = false;
    frame->fault = NULL;
    if (checked || slice_last(record) != RECORD_TERMINATOR) {
        check_length(frame, record, arena);
    }
    Slice data = slice_from(record, MARC_LEADER_SIZE);
    Slice directory = slice_split(&data, FIELD_TERMINATOR);
    size_t base = record.size - data.size;
    if (directory.size % ENTRY_SIZE != 0 || data.size == 0) {
        note_fault(frame, directory.size > 0 ? directory : record,
                   arena_format(arena, "the directory has %zu bytes, not 12 for each field",
                                directory.size));
        directory.size -= directory.size % ENTRY_SIZE;
        follow_directory(frame, directory, data);
        return;
    }
    if (number_in(base_of(record)) != base) {
        note_fault(frame, base_of(record),
                   arena_format(arena, "the leader's base address should be %05zu", base));
    }
    Slice entry = follow_directory(frame, directory, data);
    frame->complete = entry.size == 0;
    if (!frame->complete) {
        follow_terminators(frame, directory, data);
    }
    if (entry.size > 0 && (checked || !frame->complete)) {
        note_fault(frame, entry,
                   arena_format(arena, "directory entry %.12s does not point at a whole field",
                                entry.data));
    }
}
