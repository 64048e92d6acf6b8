// Keeps the open files' text as the editor has it.
#include "lsp/methods.h"
#include "lsp/publish.h"
#include "lsp/shapes.h"

static void note_edit(Workspace *workspace, OpenFile *file, const json_t *params) {
    for (size_t i = 0; i < workspace->files.count; i++) {
        workspace->files.items[i]->is_stale |= workspace->files.items[i]->result.follows_others;
    }
    file->version = json_integer_value(member(params, "textDocument.version"));
    file->is_stale = true;
    file->is_edited = true;
}

bool on_open(const Call *call) {
    Slice text = read_text(member(call->params, "textDocument.text"));
    Slice language = read_text(member(call->params, "textDocument.languageId"));
    if (!call->uri || !text.data) {
        return false;
    }
    bool is_bibtex = slice_starts_folded(language, "bib"); // "bib", "bibtex" or "biblatex"
    OpenFile *file = workspace_open(&call->session->workspace, call->uri, is_bibtex);
    file->text.unit = call->session->client.unit;
    buffer_add(&file->text.bytes, text);
    note_edit(&call->session->workspace, file, call->params);
    return true;
}

// A change with no range replaces everything.
static bool read_change(const json_t *change, Range *range, Slice *text) {
    const json_t *given = member(change, "range");
    *range = (Range){.end = {SIZE_MAX, 0}};
    *text = read_text(member(change, "text"));
    return text->data && (!given || json_is_null(given) || read_range(given, range));
}

bool on_change(const Call *call) {
    const json_t *changes = member(call->params, "contentChanges");
    Range range;
    Slice text;
    bool valid = call->file && json_is_array(changes);
    for (size_t i = 0; valid && i < json_array_size(changes); i++) {
        valid = read_change(json_array_get(changes, i), &range, &text);
    }
    if (!valid) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(changes); i++) {
        read_change(json_array_get(changes, i), &range, &text);
        text_replace(&call->file->text, text_span(&call->file->text, range), text);
    }
    note_edit(&call->session->workspace, call->file, call->params);
    return true;
}

bool on_close(const Call *call) {
    if (call->file) {
        publish_none(call->session, call->file);
        workspace_close(&call->session->workspace, call->file);
    }
    return call->file != NULL;
}

bool on_change_of_settings(const Call *call) {
    const json_t *verify = member(call->params, "settings.citevet.verify");
    if (json_is_boolean(verify)) {
        call->session->workspace.choices.verify = json_is_true(verify);
    }
    return on_change_on_disk(call);
}

bool on_change_on_disk(const Call *call) {
    call->session->workspace.was_saved = true;
    workspace_mark_stale(&call->session->workspace);
    return true;
}
