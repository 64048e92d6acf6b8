#include "parse/json/reader.h"

#include "parse/json/recover.h"
#include "parse/json/stream.h"

typedef struct {
    Input *input;
    JsonStream stream;
} JsonReader;

static bool starts_document(Slice head) {
    JsonCursor cursor = {head.data, slice_end(head), NULL};
    if (json_accept(&cursor, '{')) {
        return json_peek(&cursor) == '"';
    }
    return json_accept(&cursor, '[') && (json_peek(&cursor) == '{' || json_peek(&cursor) == ']');
}

// A file that the user names may have a few lines above the JSON, such as an HTTP header.
bool json_claims(Slice head, const char *path, Trust trust) {
    enum { LONGEST_PREAMBLE = 2048 };
    (void)path;
    Slice top = slice_head(head, LONGEST_PREAMBLE);
    const char *start = json_next_document(top);
    bool has_preamble = trust == NAMED_BY_USER && start < slice_end(top) &&
                        slice_find_byte(slice_between(top.data, start), '{') == NOT_FOUND;
    return starts_document(head) ||
           (has_preamble && starts_document(slice_between(start, slice_end(head))));
}

void *json_open(const Source *source) {
    JsonReader *reader = allocate_zeroed(1, sizeof *reader);
    reader->input = source->input;
    return reader;
}

static void parse_documents(Batch *batch) {
    JsonStream stream = {0};
    json_stream_read(&stream, batch->text, batch->start, true, batch);
    json_stream_free(&stream);
}

bool json_read(void *json_reader, Batch *batch) {
    JsonReader *reader = json_reader;
    Input *input = reader->input;
    input_fill(input, BATCH_BYTES);

    // JSON Lines can be cut without being parsed, which leaves the parsing to any thread.
    bool is_between_documents = reader->stream.depth == 0 && reader->stream.has_read_document;
    size_t size = is_between_documents ? json_last_boundary(input->window) : 0;
    if (size > 0) {
        batch->parse = parse_documents;
        reader->stream.recovering = false;
        input_hand_over(input, size, batch);
        return true;
    }
    for (;;) {
        // After a failure the text stops for that reason, which is no fault in its syntax.
        bool last = input->ended && !input->failure;
        size = json_stream_read(&reader->stream, input->window, input->offset, last, batch);
        if (size > 0 || input->ended || batch->failure || batch->findings.count > 0) {
            break;
        }
        arena_reset(&batch->arena);
        input_extend(input);
    }
    bool more = !input->ended && !batch->failure;
    input_hand_over(input, more ? size : input->window.size, batch);
    return more;
}

static size_t find_cut(const void *reader, Slice window) {
    (void)reader;
    return json_guess_last_end(window);
}

static void parse_items(Batch *batch) {
    batch->is_miscut = !json_stream_read_items(batch->parse_context, batch);
}

bool json_guess(const void *json_reader, Batch *batch) {
    const JsonReader *reader = json_reader;
    if (!json_stream_is_among_items(&reader->stream) ||
        !input_hand_over_guess(reader->input, find_cut, reader, batch)) {
        return false;
    }
    batch->parse = parse_items;
    batch->parse_context = &reader->stream;
    return true;
}

void json_close(void *json_reader) {
    JsonReader *reader = json_reader;
    json_stream_free(&reader->stream);
    free(reader);
}

const Syntax JSON_SYNTAX = {
    .name = "json",
    .claims = json_claims,
    .open = json_open,
    .read = json_read,
    .close = json_close,
    .guess = json_guess,
    .editing = &JSON_EDITING,
};
