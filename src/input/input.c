#include "input/input.h"

#include "input/bytes.h"
#include "input/encoding.h"
#include "input/locate.h"
#include "model/limits.h"

// Enough to hold a byte-order mark, an XML declaration or the header of a tar archive.
enum { FIRST_READ = PACKING_BYTES };

enum { WIDEST_GUESS = 4 * BATCH_BYTES };

// Text that was taken back.
typedef struct {
    Buffer text;
    size_t used;
} Returned;

typedef struct InputState {
    Input input;
    ByteStream bytes;
    bool bytes_ended;
    LIST(Returned) returned; // is read before more bytes are, the last first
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
    if (!state->input.failure && state->returned.count == 0) {
        state->input.failure = state->failure ? state->failure : state->bytes.failure;
    }
    state->input.ended |= state->input.failure != NULL;
}

static void read_returned(InputState *state, size_t size) {
    Returned *next = &LIST_LAST(&state->returned);
    Slice part = slice_head(slice_from(buffer_slice(&next->text), next->used), size);
    buffer_add(&state->text, part);
    next->used += part.size;
    if (next->used == next->text.size) {
        buffer_free(&next->text);
        state->returned.count--;
    }
}

static void read_more(InputState *state, size_t size) {
    if (state->returned.count > 0) {
        read_returned(state, size);
        return;
    }
    Buffer *target = state->decoder ? &state->undecoded : &state->text;
    size_t count =
        state->bytes_ended ? 0 : bytes_read(&state->bytes, buffer_reserve(target, size), size);
    target->size += count;
    state->input.ended = state->bytes_ended = count < size;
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

bool input_hand_over_guess(Input *input, CutFinder *find_cut, const void *reader, Batch *batch) {
    // A decoder fills the window unevenly, so later cuts would depend on how much was taken back.
    if (input->state->decoder) {
        return false;
    }
    for (input_fill(input, BATCH_BYTES); !input->ended; input_extend(input)) {
        size_t size = find_cut(reader, input->window);
        if (size > 0) {
            input_hand_over(input, size, batch);
            return true;
        }
        if (input->window.size >= WIDEST_GUESS) {
            break;
        }
    }
    return false;
}

static void put_back(InputState *state, Buffer *text) {
    if (text->size > 0) {
        LIST_PUSH(&state->returned, (Returned){*text, 0});
        *text = (Buffer){0};
    }
}

void input_take_back(Input *input, Batch *batch) {
    InputState *state = input->state;
    put_back(state, &state->text);
    put_back(state, &batch->storage);
    state->position = batch->origin;
    input->offset = batch->start;
    input->ended = false;
    input->failure = NULL;
    publish(state);
}

void input_close(Input *input) {
    if (!input) {
        return;
    }
    InputState *state = input->state;
    bytes_close(&state->bytes);
    for (size_t i = 0; i < state->returned.count; i++) {
        buffer_free(&state->returned.items[i].text);
    }
    LIST_FREE(&state->returned);
    decoder_close(state->decoder);
    buffer_free(&state->undecoded);
    buffer_free(&state->text);
    free(state->encoding);
    free(state->failure);
    free(state);
}
