// Offers the fixes and ignore comments for the findings in a range, and all safe fixes at once.
#include "lsp/edit.h"
#include "lsp/methods.h"
#include "lsp/publish.h"
#include "lsp/shapes.h"
#include "report/emit.h"

// A menu is no use beyond this, and a selection may be a whole bibliography.
enum { MOST_CHOSEN = 100 };

typedef struct {
    const Diagnostic *items[MOST_CHOSEN];
    size_t count;
} Chosen;

// "source" asks for "source.fixAll" too.
static bool is_wanted(const json_t *params, const char *kind) {
    const json_t *only = member(params, "context.only");
    for (size_t i = 0; i < json_array_size(only); i++) {
        Slice asked = read_text(json_array_get(only, i));
        Slice rest = slice_of(kind);
        if (slice_equals(asked, rest) || slice_equals(asked, slice_split(&rest, '.'))) {
            return true;
        }
    }
    return json_array_size(only) == 0;
}

// Neovim gives the cursor as the range, and names the diagnostics of the whole line.
static size_t spans_asked_about(const Call *call, Range range, Span spans[static MOST_CHOSEN]) {
    const json_t *named = member(call->params, "context.diagnostics");
    size_t count = 0;
    spans[count++] = text_span(&call->file->text, range);
    for (size_t i = 0; i < json_array_size(named) && count < MOST_CHOSEN; i++) {
        const json_t *diagnostic = json_array_get(named, i);
        if (slice_is(read_text(member(diagnostic, "source")), "citevet") &&
            read_range(member(diagnostic, "range"), &range)) {
            spans[count++] = text_span(&call->file->text, range);
        }
    }
    return count;
}

static Chosen choose(const Call *call, Range range) {
    Span spans[MOST_CHOSEN];
    size_t count = spans_asked_about(call, range, spans);
    const CheckResult *result = &call->file->result;
    Chosen chosen = {0};
    for (size_t i = 0; i < result->diagnostics.count && chosen.count < MOST_CHOSEN; i++) {
        Span span = result->diagnostics.items[i].span;
        bool is_meant = span.start <= spans[0].end && spans[0].start <= span.end;
        for (size_t j = 1; j < count; j++) {
            is_meant |= span.start == spans[j].start && span.end == spans[j].end;
        }
        if (is_meant) {
            chosen.items[chosen.count++] = &result->diagnostics.items[i];
        }
    }
    return chosen;
}

static void begin_quick_fix(Buffer *out, const Diagnostic *diagnostic, const char *title) {
    emit_item(out, "{\"kind\":\"" KIND_QUICK_FIX "\",\"diagnostics\":[");
    buffer_add(out, diagnostic->json);
    emit_string(out, "],\"title\":", title);
}

static void offer_fix(const EditWriter *writer, const Diagnostic *diagnostic) {
    bool is_safe = diagnostic->fix->safety == FIX_SAFE;
    char *title =
        format_string("%s%s", diagnostic->fix->title, is_safe ? "" : " (may change the meaning)");
    begin_quick_fix(writer->out, diagnostic, title);
    emit_boolean(writer->out, ",\"isPreferred\":", is_safe);
    edit_for_fix(writer, diagnostic->fix);
    buffer_add_byte(writer->out, '}');
    free(title);
}

static void offer_ignoring(const EditWriter *writer, const Chosen *chosen, size_t index) {
    const Diagnostic *diagnostic = chosen->items[index];
    for (size_t i = 0; i < index; i++) {
        if (chosen->items[i]->rule == diagnostic->rule &&
            chosen->items[i]->entry_start == diagnostic->entry_start) {
            return;
        }
    }
    char *title = format_string("Ignore %s for this entry", diagnostic->rule->name);
    begin_quick_fix(writer->out, diagnostic, title);
    edit_for_ignoring(writer, diagnostic);
    buffer_add_byte(writer->out, '}');
    free(title);
}

static void offer_quick_fixes(const Call *call, Range range) {
    EditWriter writer = {&call->session->client, call->file, call->result};
    Chosen chosen = choose(call, range);
    for (size_t i = 0; i < chosen.count; i++) {
        if (chosen.items[i]->fix) {
            offer_fix(&writer, chosen.items[i]);
        }
    }
    for (size_t i = 0; i < chosen.count; i++) {
        if (chosen.items[i]->entry_start != NOT_FOUND) {
            offer_ignoring(&writer, &chosen, i);
        }
    }
}

static bool has_safe_fix(const CheckResult *result) {
    for (size_t i = 0; i < result->diagnostics.count; i++) {
        const Fix *fix = result->diagnostics.items[i].fix;
        if (fix && fix->safety == FIX_SAFE) {
            return true;
        }
    }
    return false;
}

static void write_fix_all(Session *session, OpenFile *file, bool with_edit, Buffer *out) {
    buffer_add_string(out, "{\"kind\":\"" KIND_FIX_ALL "\",\"title\":\"Apply all safe fixes\"");
    emit_string(out, ",\"data\":{\"uri\":", file->uri);
    buffer_add_byte(out, '}');
    EditWriter writer = {&session->client, file, out};
    char *problem = with_edit ? edit_for_safe_fixes(&writer, &session->workspace) : NULL;
    if (problem) {
        publish_log(session, problem);
    }
    buffer_add_byte(out, '}');
    free(problem);
}

bool on_code_action(const Call *call) {
    Range range;
    if (!call->uri || !read_range(member(call->params, "range"), &range)) {
        return false;
    }
    buffer_add_byte(call->result, '[');
    bool can_offer = call->file && call->session->client.takes_actions;
    if (can_offer && is_wanted(call->params, KIND_QUICK_FIX)) {
        offer_quick_fixes(call, range);
    }
    if (can_offer && is_wanted(call->params, KIND_FIX_ALL) && has_safe_fix(&call->file->result)) {
        // Its edit takes several checks, and some editors ask for actions at every move.
        bool can_wait = call->session->client.resolves_edits &&
                        json_array_size(member(call->params, "context.only")) == 0;
        emit_item(call->result, "");
        write_fix_all(call->session, call->file, !can_wait, call->result);
    }
    buffer_add_byte(call->result, ']');
    return true;
}

static int append(const char *bytes, size_t size, void *out) {
    buffer_add(out, (Slice){bytes, size});
    return 0;
}

// A client may send any action back, and only one kind lacks anything.
bool on_resolve_action(const Call *call) {
    const char *uri = read_name(member(call->params, "data.uri"));
    OpenFile *file = uri ? workspace_find(&call->session->workspace, uri) : NULL;
    if (file) {
        write_fix_all(call->session, file, has_safe_fix(&file->result), call->result);
        return true;
    }
    return member(call->params, "title") &&
           json_dump_callback(call->params, append, call->result, JSON_COMPACT) == 0;
}
