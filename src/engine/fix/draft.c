#include "engine/fix/draft.h"

#include "base/scan.h"
#include "base/utf8.h"
#include "input/encoding.h"
#include "input/input.h"

static bool encode(const Draft *draft, Slice text, Buffer *out) {
    if (draft->encoding) {
        return encoding_from_utf8(draft->encoding, text, out);
    }
    buffer_add(out, text);
    return true;
}

bool draft_load(Draft *draft, Buffer bytes, const char *encoding) {
    *draft = (Draft){.loaded = true, .bytes = bytes};
    Input *input = input_open_memory(buffer_slice(&bytes), encoding);
    input_fill(input, SIZE_MAX);
    draft->encoding = input->encoding ? copy_string(input->encoding) : NULL;
    buffer_add_string(&draft->original, input->offset > 0 ? UTF8_BYTE_ORDER_MARK : "");
    buffer_add(&draft->original, input->window);
    input_close(input);
    buffer_add(&draft->text, buffer_slice(&draft->original));
    draft->is_sound = utf8_find_invalid(buffer_slice(&draft->text)) == NOT_FOUND;

    Buffer again = {0};
    bool reversible =
        draft_write(draft, &again) && slice_equals(buffer_slice(&again), buffer_slice(&bytes));
    buffer_free(&again);
    return reversible;
}

bool draft_can_take(const Draft *draft, const Fix *fix) {
    Buffer trial = {0};
    bool possible = true;
    for (const Edit *edit = fix->edits; edit && possible; edit = edit->next) {
        const char *end = slice_end(edit->text);
        // UTF-8 added to a file in some unnamed encoding would leave it in two.
        possible = (draft->is_sound || scan_to_non_ascii(edit->text.data, end) == end) &&
                   encode(draft, edit->text, &trial);
    }
    buffer_free(&trial);
    return possible;
}

void draft_apply(Draft *draft, EditSet *edits) {
    Buffer next = {0};
    edits_apply(edits, buffer_slice(&draft->text), &next);
    buffer_free(&draft->text);
    draft->text = next;
    patch_add(&draft->patch, edits);
    draft->fixes += edits->fixes;
}

bool draft_write(const Draft *draft, Buffer *out) {
    return encode(draft, buffer_slice(&draft->text), out);
}

bool draft_write_patch(const Draft *draft, const char *path, Buffer *out) {
    Buffer hunks = {0};
    // A patch is made of lines of bytes, which a file in UTF-16 does not have.
    bool possible = encode(draft, SLICE("@\n"), &hunks) && slice_is(buffer_slice(&hunks), "@\n");
    if (possible) {
        hunks.size = 0;
        patch_write_header(path, out);
        patch_write_hunks(&draft->patch, buffer_slice(&draft->original), buffer_slice(&draft->text),
                          &hunks);
        possible = encode(draft, buffer_slice(&hunks), out);
    }
    buffer_free(&hunks);
    return possible;
}

void draft_free(Draft *draft) {
    free(draft->encoding);
    buffer_free(&draft->bytes);
    buffer_free(&draft->original);
    buffer_free(&draft->text);
    LIST_FREE(&draft->patch);
    *draft = (Draft){0};
}
