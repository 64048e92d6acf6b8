#include "lsp/workspace.h"

#include "base/path.h"
#include "base/uri.h"
#include "engine/passed.h"
#include "parse/xml/schema.h"

Workspace workspace_new(const Choices *choices) {
    Workspace workspace = {.choices = *choices};
    workspace.choices.schema_store = xml_schema_store_new();
    workspace.choices.passed = passed_new();
    // These are about one run of the command line.
    workspace.choices.write_baseline = NULL;
    workspace.choices.together = workspace.choices.unsafe = false;
    workspace.choices.jobs = 1;
    return workspace;
}

OpenFile *workspace_find(const Workspace *workspace, const char *uri) {
    for (size_t i = 0; i < workspace->files.count; i++) {
        if (strcmp(workspace->files.items[i]->uri, uri) == 0) {
            return workspace->files.items[i];
        }
    }
    return NULL;
}

OpenFile *workspace_find_path(const Workspace *workspace, const char *path) {
    for (size_t i = 0; i < workspace->files.count; i++) {
        if (strcmp(workspace->files.items[i]->path, path) == 0) {
            return workspace->files.items[i];
        }
    }
    return NULL;
}

static void free_file(OpenFile *file) {
    text_free(&file->text);
    check_result_free(&file->result);
    arena_free(&file->arena);
    free(file);
}

OpenFile *workspace_open(Workspace *workspace, const char *uri, bool is_bibtex) {
    OpenFile *file = workspace_find(workspace, uri);
    if (file) {
        workspace_close(workspace, file);
    }
    file = allocate_zeroed(1, sizeof *file);
    const char *path = uri_to_path(&file->arena, uri);
    const char *made_up = is_bibtex ? "<untitled>.bib" : "<untitled>";
    file->uri = arena_copy(&file->arena, slice_of(uri)).data;
    file->path = path_absolute(&file->arena, path ? path : made_up);
    file->is_stale = true;
    file->edition = ++workspace->editions;
    LIST_PUSH(&workspace->files, file);
    return file;
}

void workspace_close(Workspace *workspace, OpenFile *file) {
    size_t kept = 0;
    for (size_t i = 0; i < workspace->files.count; i++) {
        if (workspace->files.items[i] != file) {
            workspace->files.items[kept++] = workspace->files.items[i];
        }
    }
    workspace->files.count = kept;
    free_file(file);
    // The rest of its collection now sees it as it is on disk. Checks renew the watch.
    workspace_mark_stale(workspace);
    watch_free(&workspace->watch);
}

void workspace_mark_stale(Workspace *workspace) {
    passed_forget(workspace->choices.passed); // or it would keep every version of every entry
    for (size_t i = 0; i < workspace->files.count; i++) {
        workspace->files.items[i]->is_stale = true;
    }
}

void workspace_free(Workspace *workspace) {
    for (size_t i = 0; i < workspace->files.count; i++) {
        free_file(workspace->files.items[i]);
    }
    LIST_FREE(&workspace->files);
    memo_free(&workspace->memo);
    watch_free(&workspace->watch);
    passed_free(workspace->choices.passed);
    xml_schema_store_free(workspace->choices.schema_store);
}

void check_result_free(CheckResult *result) {
    LIST_FREE(&result->diagnostics);
    buffer_free(&result->list);
    arena_free(&result->arena);
    *result = (CheckResult){0};
}
