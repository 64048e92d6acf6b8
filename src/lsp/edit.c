#include "lsp/edit.h"

#include "lsp/scope.h"
#include "lsp/shapes.h"
#include "report/emit.h"

static void begin(const EditWriter *writer) {
    const OpenFile *file = writer->file;
    if (writer->client->takes_versions) {
        emit_string(writer->out,
                    ",\"edit\":{\"documentChanges\":[{\"textDocument\":{\"uri\":", file->uri);
        buffer_format(writer->out, ",\"version\":%lld},\"edits\":[", (long long)file->version);
    } else {
        emit_string(writer->out, ",\"edit\":{\"changes\":{", file->uri);
        buffer_add_string(writer->out, ":[");
    }
}

static void add(const EditWriter *writer, Span span, Slice text) {
    emit_item(writer->out, "{");
    emit_range(writer->out, "\"range\":", text_range(&writer->file->text, span));
    emit_text(writer->out, ",\"newText\":", text);
    buffer_add_byte(writer->out, '}');
}

static void end(const EditWriter *writer) {
    buffer_add_string(writer->out, writer->client->takes_versions ? "]}]}" : "]}}");
}

void edit_for_fix(const EditWriter *writer, const Fix *fix) {
    begin(writer);
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        add(writer, edit->place.span, edit->text);
    }
    end(writer);
}

// The comment takes the entry's place, and the entry moves to the next line with its indentation.
void edit_for_ignoring(const EditWriter *writer, const Diagnostic *diagnostic) {
    const Text *text = &writer->file->text;
    size_t at = diagnostic->entry_start;
    size_t indented = at;
    while (indented > 0 && is_space(text->bytes.data[indented - 1]) &&
           !is_line_end(text->bytes.data[indented - 1])) {
        indented--;
    }
    Buffer comment = {0};
    buffer_format(&comment, "%% citevet: ignore %s", diagnostic->rule->name);
    buffer_add(&comment, text_line_end(text));
    buffer_add(&comment, slice_part(buffer_slice(&text->bytes), indented, at));
    begin(writer);
    add(writer, (Span){at, at}, buffer_slice(&comment));
    end(writer);
    buffer_free(&comment);
}

typedef struct {
    const EditWriter *writer;
    char *problem;
} Fixing;

static const char *take_fixed(void *user, Checker *checker, const Target *target,
                              const Draft *draft) {
    (void)checker;
    (void)target;
    const Fixing *fixing = user;
    for (size_t i = 0; i < draft->patch.count; i++) {
        Difference difference = draft->patch.items[i];
        add(fixing->writer, difference.before,
            slice_part(draft->text, difference.after.start, difference.after.end));
    }
    return NULL;
}

static void take_problem(void *user, const char *path, const char *message) {
    Fixing *fixing = user;
    free(fixing->problem);
    fixing->problem = format_string("%s: %s", path, message);
}

// The fixer leaves alone a file that it takes to have been fixed with an earlier collection.
static void spare_other_files(Scope *scope) {
    for (size_t i = 0; i < scope->checker.plan.collections.count; i++) {
        const Collection *collection = &scope->checker.plan.collections.items[i];
        for (size_t j = 0; j < collection->count; j++) {
            Target *target = &collection->items[j];
            target->repeated |= scope_file_of(scope, target) != scope->file;
            target->was_cut_down = false;
        }
    }
}

char *edit_for_safe_fixes(const EditWriter *writer, Workspace *workspace) {
    Fixing fixing = {writer, NULL};
    Scope scope;
    scope_open(&scope, workspace, writer->file,
               (Listener){.user = &fixing, .on_problem = take_problem, .on_fixed = take_fixed});
    spare_other_files(&scope);
    begin(writer);
    checker_fix(&scope.checker);
    end(writer);
    scope_close(&scope);
    return fixing.problem;
}
