#include "verify/url.h"

void url_add_escaped(Buffer *url, Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (is_alphanumeric(byte) || (byte != '\0' && strchr("-._~", byte)) ||
            (byte == '/' && slice_at(text, i + 1) != '.')) {
            buffer_add_byte(url, byte);
        } else {
            buffer_format(url, "%%%02X", (unsigned char)byte);
        }
    }
}
