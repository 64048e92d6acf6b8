#include "lsp/client.h"

#include "lsp/shapes.h"
#include "report/emit.h"

static const char *const UNIT_NAMES[] = {
    [UNIT_UTF16] = "utf-16", [UNIT_UTF8] = "utf-8", [UNIT_UTF32] = "utf-32"};

// The client lists them in the order of its liking.
static Unit choose_unit(const json_t *offered) {
    for (size_t i = 0; i < json_array_size(offered); i++) {
        for (size_t unit = 0; unit < COUNT(UNIT_NAMES); unit++) {
            if (slice_is(read_text(json_array_get(offered, i)), UNIT_NAMES[unit])) {
                return (Unit)unit;
            }
        }
    }
    return UNIT_UTF16;
}

static bool holds(const json_t *object, const char *path) {
    const json_t *value = member(object, path);
    return json_is_true(value) || json_is_object(value);
}

Client client_read(const json_t *params) {
    const json_t *can = member(params, "capabilities");
    return (Client){
        .unit = choose_unit(member(can, "general.positionEncodings")),
        .pulls =
            holds(can, "textDocument.diagnostic") && !holds(params, "initializationOptions.push"),
        .takes_refresh = holds(can, "workspace.diagnostics.refreshSupport"),
        .takes_markdown =
            list_includes(member(can, "textDocument.hover.contentFormat"), "markdown"),
        .takes_versions = holds(can, "workspace.workspaceEdit.documentChanges"),
        .takes_actions = holds(can, "textDocument.codeAction.codeActionLiteralSupport"),
        .resolves_edits =
            holds(can, "textDocument.codeAction.dataSupport") &&
            list_includes(member(can, "textDocument.codeAction.resolveSupport.properties"), "edit"),
    };
}

void client_write_capabilities(const Client *client, Buffer *out) {
    emit_string(out, "{\"serverInfo\":{\"name\":\"citevet\",\"version\":", CITEVET_VERSION);
    emit_string(out, "},\"capabilities\":{\"positionEncoding\":", UNIT_NAMES[client->unit]);
    buffer_add_string(out, ",\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true}"
                           ",\"hoverProvider\":true,\"definitionProvider\":true");
    if (client->takes_actions) {
        buffer_add_string(out,
                          ",\"codeActionProvider\":{\"resolveProvider\":true,\"codeActionKinds\":"
                          "[\"" KIND_QUICK_FIX "\",\"" KIND_FIX_ALL "\"]}");
    }
    if (client->pulls) {
        buffer_add_string(out, ",\"diagnosticProvider\":{\"identifier\":\"citevet\""
                               ",\"interFileDependencies\":true,\"workspaceDiagnostics\":false}");
    }
    buffer_add_string(out, "}}");
}
