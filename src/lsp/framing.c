#include "lsp/framing.h"

enum { LONGEST_HEADER = 8 << 10, LONGEST_BODY = 256 << 20 };

void framer_add(Framer *framer, Slice bytes) {
    if (framer->taken > 0) {
        framer->bytes.size -= framer->taken;
        memmove(framer->bytes.data, framer->bytes.data + framer->taken, framer->bytes.size);
        framer->taken = 0;
    }
    buffer_add(&framer->bytes, bytes);
}

// Up to and with the first empty line after some text; 0 if that has yet to come.
static size_t header_size(Slice bytes) {
    Slice rest = bytes;
    slice_take_while(&rest, is_space);
    while (rest.size > 0) {
        slice_split(&rest, '\n');
        if (slice_skip(&rest, "\r\n") || slice_skip(&rest, "\n")) {
            return bytes.size - rest.size;
        }
    }
    return 0;
}

// What follows the last `name` on its line. The remains of a message whose length was wrong may
// stand before it.
static Slice value_after(Slice header, const char *name) {
    Slice value = {0};
    for (size_t at; (at = slice_find_folded(header, name)) != NOT_FOUND;) {
        value = header = slice_from(header, at + strlen(name));
    }
    return slice_trim(slice_take_line(&value));
}

static bool is_in_utf8(Slice header) {
    Slice charset = value_after(value_after(header, "Content-Type:"), "charset=");
    slice_skip(&charset, "\"");
    return charset.size == 0 || slice_starts_folded(charset, "utf-8") ||
           slice_starts_folded(charset, "utf8");
}

bool framer_next(Framer *framer, Frame *frame) {
    Slice rest = slice_from(buffer_slice(&framer->bytes), framer->taken);
    Slice header = slice_head(rest, header_size(rest));
    if (header.size == 0) {
        framer->taken += rest.size - smaller(rest.size, LONGEST_HEADER);
        return false;
    }
    int64_t length = slice_number(value_after(header, "Content-Length:"));
    if (length < 0 || length > LONGEST_BODY) {
        framer->taken += header.size;
        *frame = (Frame){.fault = length < 0 ? "a header has no valid Content-Length"
                                             : "a message is larger than the limit of 256 MiB"};
        return true;
    }
    Slice body = slice_head(slice_from(rest, header.size), (size_t)length);
    if (body.size < (size_t)length) {
        framer->taken += header.size - smaller(header.size, LONGEST_HEADER);
        return false;
    }
    framer->taken += header.size + body.size;
    *frame =
        is_in_utf8(header) ? (Frame){.body = body} : (Frame){.fault = "a message must be in UTF-8"};
    return true;
}

void framer_free(Framer *framer) {
    buffer_free(&framer->bytes);
}

void frame_write(Buffer *out, Slice body) {
    buffer_format(out, "Content-Length: %zu\r\n\r\n", body.size);
    buffer_add(out, body);
}
