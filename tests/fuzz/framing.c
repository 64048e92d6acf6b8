// Talks to the language server in memory, and requires that all it says is the protocol.
// Input that starts with "{" is a message on each line, so that changes to it survive the framing.
#include "lsp/session.h"
#include "support.h"

// No configuration is looked for, so no file is read, whatever a URI names.
static const Choices EVERY_RULE = {.fail_on = LEVEL_COUNT, .pedantic = true, .no_config = true};

static void require_protocol(Slice output) {
    Framer framer = {0};
    framer_add(&framer, output);
    for (Frame frame; framer_next(&framer, &frame);) {
        require(!frame.fault, "the output is framed");
        json_t *body = json_loadb(frame.body.data, frame.body.size,
                                  JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
        require(json_is_object(body), "each body is a JSON object");
        json_decref(body);
    }
    require(framer.taken == output.size, "the output ends with a whole message");
    framer_free(&framer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice input = {(const char *)data, size};
    Buffer framed = {0};
    if (slice_starts(input, "{")) {
        while (input.size > 0) {
            frame_write(&framed, slice_split(&input, '\n'));
        }
        input = buffer_slice(&framed);
    }
    Session session = session_new(&EVERY_RULE);
    for (size_t piece = 1 + size % 701; input.size > 0 && !session.has_exited;) {
        session_receive(&session, slice_head(input, piece));
        session_settle(&session);
        input = slice_from(input, piece);
    }
    require_protocol(buffer_slice(&session.out));
    session_free(&session);
    buffer_free(&framed);
    return 0;
}
