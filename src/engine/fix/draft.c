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

static bool comes_back_unchanged(const Draft *draft) {
    Buffer again = {0};
    Slice bytes;
    bool same =
        draft_encode(draft, &again, &bytes) && slice_equals(bytes, buffer_slice(&draft->bytes));
    buffer_free(&again);
    return same;
}

static bool is_all_ascii(Slice text) {
    return scan_to_non_ascii(text.data, slice_end(text)) == slice_end(text);
}

// Text in another encoding is hardly ever valid UTF-8 too. If it is, the name is wrong, and to mend
// what then looks like mojibake would leave a file in two encodings.
static bool is_utf8_by_another_name(const Draft *draft) {
    Slice bytes = buffer_slice(&draft->bytes);
    return !is_all_ascii(bytes) && utf8_find_invalid(bytes) == NOT_FOUND &&
           !slice_equals(bytes, draft->original);
}

// The start of a file tells its encoding, and UTF-8 needs no copy.
static void decode(Draft *draft, const char *encoding) {
    Input *input = input_open_memory(buffer_slice(&draft->bytes), encoding);
    if (input->encoding) {
        draft->encoding = copy_string(input->encoding);
        input_fill(input, SIZE_MAX);
        buffer_add_string(&draft->decoded, input->offset > 0 ? UTF8_BYTE_ORDER_MARK : "");
        buffer_add(&draft->decoded, input->window);
    }
    input_close(input);
    draft->text = draft->original = buffer_slice(draft->encoding ? &draft->decoded : &draft->bytes);
}

char *draft_load(Draft *draft, Buffer bytes, const char *encoding) {
    *draft = (Draft){.loaded = true, .bytes = bytes};
    decode(draft, encoding);
    draft->is_sound =
        utf8_find_invalid(draft->text) == NOT_FOUND && !is_utf8_by_another_name(draft);

    // After this escape, pairs of ASCII bytes stand for Japanese, Chinese or Korean characters.
    if (slice_find(draft->text, "\x1B$") != NOT_FOUND) {
        return copy_string("it holds ISO 2022 escapes; name its encoding, as in --encoding "
                           "ISO-2022-JP");
    }
    return comes_back_unchanged(draft)
               ? NULL
               : format_string("its text would not come back from %s unchanged",
                               draft->encoding ? draft->encoding : "UTF-8");
}

// In an unknown encoding, only ASCII amid ASCII means what it seems to. The second byte of a
// character in Shift JIS, GBK or Big5 may look like "_" or "}", and an edit may be at it or after
// it.
static bool is_amid_ascii(const Draft *draft, const Edit *edit) {
    Span span = edit->place.span;
    size_t start = span.start - smaller(span.start, 2);
    return is_all_ascii(edit->text) && is_all_ascii(slice_part(draft->text, start, span.end));
}

bool draft_can_take(const Draft *draft, const Fix *fix) {
    Buffer trial = {0};
    bool possible = true;
    for (const Edit *edit = fix->edits; edit && possible; edit = edit->next) {
        possible =
            (draft->is_sound || is_amid_ascii(draft, edit)) && encode(draft, edit->text, &trial);
    }
    buffer_free(&trial);
    return possible;
}

void draft_apply(Draft *draft, EditSet *edits) {
    Buffer next = {0};
    edits_apply(edits, draft->text, &next);
    buffer_free(&draft->edited);
    draft->edited = next;
    draft->text = buffer_slice(&draft->edited);
    patch_add(&draft->patch, edits);
    draft->fixes += edits->fixes;
}

bool draft_encode(const Draft *draft, Buffer *spare, Slice *bytes) {
    bool possible = !draft->encoding || encoding_from_utf8(draft->encoding, draft->text, spare);
    *bytes = draft->encoding ? buffer_slice(spare) : draft->text;
    return possible;
}

bool draft_write_hunks(const Draft *draft, Buffer *out) {
    Buffer hunks = {0};
    // A patch is made of lines of bytes, which a file in UTF-16 does not have.
    bool possible = encode(draft, SLICE("@\n"), &hunks) && slice_is(buffer_slice(&hunks), "@\n");
    if (possible) {
        hunks.size = 0;
        patch_write_hunks(&draft->patch, draft->original, draft->text, &hunks);
        possible = encode(draft, buffer_slice(&hunks), out);
    }
    buffer_free(&hunks);
    return possible;
}

void draft_free(Draft *draft) {
    free(draft->encoding);
    buffer_free(&draft->bytes);
    buffer_free(&draft->decoded);
    buffer_free(&draft->edited);
    LIST_FREE(&draft->patch);
    *draft = (Draft){0};
}
