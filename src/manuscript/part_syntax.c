#include "manuscript/part_syntax.h"

#include "model/limits.h"

static void *open_part(const Source *source) {
    return source->input;
}

static bool read_part(void *reader, Batch *batch) {
    Input *input = reader;
    input_fill(input, MOST_RECORD_BYTES);
    input_hand_over(input, input->window.size, batch);
    batch->may_lack_records = true;
    return false;
}

static void close_part(void *reader) {
    (void)reader;
}

// It has no fields, and a key is put in as it is.
static const Editing PLAIN_EDITING = {0};

const Syntax PART_SYNTAX = {
    .name = "manuscript",
    .open = open_part,
    .read = read_part,
    .close = close_part,
    .editing = &PLAIN_EDITING,
};
