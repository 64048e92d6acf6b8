#include "check/encoding/invalid.h"

#include "base/utf8.h"

static const Record *record_around(const Batch *batch, Span span) {
    for (size_t i = 0; i < batch->records.count; i++) {
        if (span_contains(batch->records.items[i]->span, span)) {
            return batch->records.items[i];
        }
    }
    return NULL;
}

void check_encoding(Batch *batch, const char *encoding) {
    size_t at = utf8_find_invalid(batch->text);
    if (at == NOT_FOUND) {
        return;
    }
    Span span = {batch->start + at, batch->start + at + 1};
    Context context = {batch, record_around(batch, span)};
    if (encoding) {
        report_span(&context, RULE_ENCODING_INVALID, NULL, span,
                    "the bytes here are not %s; name the file's encoding with --encoding",
                    encoding);
    } else {
        report_span(&context, RULE_ENCODING_INVALID, NULL, span,
                    "byte 0x%02X is not UTF-8; save the file as UTF-8, or name its encoding, as in "
                    "--encoding windows-1252",
                    (unsigned char)batch->text.data[at]);
    }
}
