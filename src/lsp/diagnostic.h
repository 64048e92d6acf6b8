// Writes findings as the protocol's diagnostics. The caller owns a DiagnosticWriter, which lasts
// for one check. Set `scope` and zero the rest.
#pragma once

#include "lsp/scope.h"

typedef struct {
    const Scope *scope;
    Table related_files; // by path: the files that related places are in
    Arena arena;
} DiagnosticWriter;

// Both append one JSON object.
void diagnostic_write(DiagnosticWriter *writer, OpenFile *file, const Finding *finding,
                      Buffer *out);
void diagnostic_write_unread(const char *reason, Buffer *out);

// Appends a Location, or nothing for a file outside the scope.
void diagnostic_write_location(DiagnosticWriter *writer, Place place, Buffer *out);

void diagnostic_writer_free(DiagnosticWriter *writer);
