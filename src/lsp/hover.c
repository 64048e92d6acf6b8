// Explains the rules of the findings under the cursor.
#include "lsp/methods.h"
#include "lsp/shapes.h"
#include "report/emit.h"

typedef LIST(const Rule *) Rules;

static void explain_once(const Rule *rule, Rules *explained, Buffer *out) {
    for (size_t i = 0; i < explained->count; i++) {
        if (explained->items[i] == rule) {
            return;
        }
    }
    LIST_PUSH(explained, rule);
    buffer_format(out, "%s# %s\n\n%s", out->size > 0 ? "\n" : "", rule->name, rule->help);
}

bool on_hover(const Call *call) {
    OpenFile *file = call->file;
    Point point;
    if (!call->uri || !read_point(member(call->params, "position"), &point)) {
        return false;
    }
    size_t offset = file ? text_offset(&file->text, point) : 0;
    Span common = {0, UINT64_MAX};
    Rules explained = {0};
    Buffer help = {0};
    for (size_t i = 0; file && i < file->result.diagnostics.count; i++) {
        const Diagnostic *diagnostic = &file->result.diagnostics.items[i];
        Span span = diagnostic->span;
        if (span_contains(span, (Span){offset, offset})) {
            explain_once(diagnostic->rule, &explained, &help);
            common = (Span){larger(common.start, span.start), smaller(common.end, span.end)};
        }
    }
    if (help.size > 0) {
        emit_string(call->result, "{\"contents\":{\"kind\":",
                    call->session->client.takes_markdown ? "markdown" : "plaintext");
        emit_text(call->result, ",\"value\":", buffer_slice(&help));
        emit_range(call->result, "},\"range\":", text_range(&file->text, common));
        buffer_add_byte(call->result, '}');
    }
    LIST_FREE(&explained);
    buffer_free(&help);
    return true;
}
