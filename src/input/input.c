#include "input/input.h"

#include "input/bytes.h"
#include "input/encoding.h"
#include "input/locate.h"
#include "model/limits.h"

// Enough to hold a byte-order mark, an XML declaration or the header of a tar archive.
enum { FIRST_READ = PACKING_BYTES };

typedef struct InputState {
    Input input;
    ByteStream bytes;
    Decoder *decoder;
    Buffer undecoded;
    Buffer text; // the window
    Position position;
    char *encoding;
    char *failure;
} InputState;

static void publish(InputState *state) {
    state->input.window = (Slice){buffer_string(&state->text), state->text.size};
    state->input.stored_size = state->bytes.stored_size;
    if (!state->input.failure) {
        state->input.failure = state->failure ? state->failure : state->bytes.failure;
    }
    state->input.ended |= state->input.failure != NULL;
}

static void read_more(InputState *state, size_t size) {
    Buffer *target = state->decoder ? &state->undecoded : &state->text;
    size_t count = bytes_read(&state->bytes, buffer_reserve(target, size), size);
    target->size += count;
    state->input.ended = count < size;
    if (state->decoder) {
        decoder_convert(state->decoder, buffer_slice(target), state->input.ended, &state->text);
        target->size = 0;
    }
}

static void start_decoding(InputState *state) {
    state->input.encoding = state->encoding;
    state->decoder = decoder_open(state->encoding);
    if (!state->decoder) {
        state->failure = format_string(
            "this system cannot convert from %s; name another encoding with --encoding",
            state->encoding);
        return;
    }
    state->undecoded = state->text;
    state->text = (Buffer){0};
    decoder_convert(state->decoder, buffer_slice(&state->undecoded), state->input.ended,
                    &state->text);
    state->undecoded.size = 0;
}

static void skip_byte_order_mark(InputState *state) {
    size_t size = strlen(UTF8_BYTE_ORDER_MARK);
    if (slice_starts(buffer_slice(&state->text), UTF8_BYTE_ORDER_MARK)) {
        state->text.size -= size;
        memmove(state->text.data, state->text.data + size, state->text.size);
        state->input.offset = size;
    }
}

static Input *start(InputState *state, const char *encoding) {
    state->input =
        (Input){.file_size = state->bytes.expected_size,
                .compressed = state->bytes.gzip || state->bytes.unpacker || state->bytes.archive,
                .reopenable = state->bytes.reopenable,
                .state = state};
    state->position = (Position){1, 1};
    read_more(state, FIRST_READ);
    Slice head = buffer_slice(&state->text);
    state->input.is_archive = packing_of(head) == PACKED_ZIP || packing_of(head) == PACKED_TAR;
    encoding = state->input.is_archive ? "UTF-8" : encoding;
    size_t mark_size = 0;
    const char *marked = encoding_of_mark(head, &mark_size);
    const char *stated = marked ? marked : encoding;
    state->encoding = stated ? copy_string(stated) : encoding_of_declaration(head);
    if (state->encoding && !encoding_is_utf8(state->encoding)) {
        start_decoding(state);
    }
    skip_byte_order_mark(state);
    publish(state);
    return &state->input;
}

Input *input_open(const char *path, const char *encoding) {
    InputState *state = allocate_zeroed(1, sizeof *state);
    bytes_open(&state->bytes, path);
    return start(state, encoding);
}

Input *input_open_memory(Slice bytes, const char *encoding) {
    InputState *state = allocate_zeroed(1, sizeof *state);
    bytes_open_memory(&state->bytes, bytes);
    return start(state, encoding);
}

Input *input_open_member(Input *archive, Unpacker *unpacker, const char *encoding) {
    InputState *state = allocate_zeroed(1, sizeof *state);
    bytes_open_member(&state->bytes, input_bytes(archive), unpacker);
    return start(state, encoding);
}

ByteStream *input_bytes(Input *input) {
    return &input->state->bytes;
}

// A large file that is wanted whole gets its memory in one piece.
static void read_expected(InputState *state) {
    size_t size = state->input.file_size + 1;
    Buffer whole = {allocate_huge(size + 1), 0, size + 1};
    buffer_add(&whole, buffer_slice(&state->text));
    buffer_free(&state->text);
    state->text = whole;
    read_more(state, size - whole.size);
}

void input_fill(Input *input, size_t size) {
    InputState *state = input->state;
    size_t expected = input->file_size;
    if (size > expected && expected > larger(OS_HUGE_PAGE / 2, state->text.size) && !input->ended &&
        input->offset <= strlen(UTF8_BYTE_ORDER_MARK)) {
        read_expected(state);
    }
    while (state->text.size < size && !input->ended) {
        // Growing in steps means that asking for much costs no more than the file holds.
        read_more(state, smaller(size - state->text.size, larger(state->text.size, BATCH_BYTES)));
    }
    publish(state);
}

bool input_extend(Input *input) {
    size_t before = input->window.size;
    if (before > MOST_RECORD_BYTES) {
        input->failure = PAST_RECORD_LIMIT;
        input->ended = true;
    }
    input_fill(input, smaller(larger(before * 2, BATCH_BYTES), MOST_RECORD_BYTES + 1));
    return input->window.size > before;
}

void input_hand_over(Input *input, size_t size, Batch *batch) {
    InputState *state = input->state;
    // A record that is past the limit is not copied: nothing will read it.
    bool is_refused = input->failure && input->window.size - size > MOST_RECORD_BYTES;
    Slice rest = slice_from(input->window, is_refused ? input->window.size : size);
    Buffer spare = {batch->storage.data, 0, batch->storage.capacity};
    buffer_add(&spare, rest);

    batch->storage = state->text;
    batch->storage.size = size;
    batch->text = (Slice){buffer_string(&batch->storage), size};
    batch->start = input->offset;
    batch->origin = state->position;

    state->text = spare;
    input->offset += size;
    publish(state);
    if (!input->ended || rest.size > 0) {
        state->position = position_after(state->position, batch->text, input->window.data[0]);
    }
}

void input_close(Input *input) {
    if (!input) {
        return;
    }
    InputState *state = input->state;
    bytes_close(&state->bytes);
    decoder_close(state->decoder);
    buffer_free(&state->undecoded);
    buffer_free(&state->text);
    free(state->encoding);
    free(state->failure);
    free(state);
}
