// Tells of what is under the cursor: the entry that is cited there, and the rules of the findings.
#include "lsp/citation.h"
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

// The fence is longer than any in the text, so nothing in that is taken for Markdown.
static void append_as_code(Buffer *out, Slice text) {
    Buffer fence = {0};
    buffer_add_string(&fence, "```");
    while (slice_find(text, buffer_string(&fence)) != NOT_FOUND) {
        buffer_add_byte(&fence, '`');
    }
    buffer_format(out, "%s%s\n%.*s%s\n", fence.data, slice_at(text, 0) == '@' ? "bibtex" : "",
                  SLICE_PRINTF(text), fence.data);
    buffer_free(&fence);
}

// Returns the span that it is about.
static Span show_cited_entry(const Call *call, size_t offset, Buffer *out) {
    CitedEntry entry = cited_entry_at(&call->session->workspace, call->file, offset);
    Span span = entry.source.size > 0 ? entry.citation : (Span){0, UINT64_MAX};
    if (entry.source.size > 0) {
        (call->session->client.takes_markdown ? append_as_code
                                              : buffer_add)(out, buffer_slice(&entry.source));
    }
    cited_entry_free(&entry);
    return span;
}

bool on_hover(const Call *call) {
    OpenFile *file = call->file;
    Point point;
    if (!call->uri || !read_point(member(call->params, "position"), &point)) {
        return false;
    }
    size_t offset = file ? text_offset(&file->text, point) : 0;
    Rules explained = {0};
    Buffer help = {0};
    Span common = file ? show_cited_entry(call, offset, &help) : (Span){0};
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

bool on_definition(const Call *call) {
    Point point;
    if (!call->uri || !read_point(member(call->params, "position"), &point)) {
        return false;
    }
    if (call->file) {
        CitedEntry entry = cited_entry_at(&call->session->workspace, call->file,
                                          text_offset(&call->file->text, point));
        buffer_add(call->result, buffer_slice(&entry.location));
        cited_entry_free(&entry);
    }
    return true;
}
