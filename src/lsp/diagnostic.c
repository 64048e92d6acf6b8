#include "lsp/diagnostic.h"

#include "base/uri.h"
#include "input/input.h"
#include "lsp/shapes.h"
#include "report/emit.h"

// The protocol's DiagnosticSeverity.
static const unsigned SEVERITIES[LEVEL_COUNT] = {
    [LEVEL_ERROR] = 1, [LEVEL_WARNING] = 2, [LEVEL_NOTE] = 3};

typedef struct {
    const char *uri;
    Text *text;
    Text from_disk;
    uint64_t mark_size; // of a byte-order mark, which spans count and an editor drops
} RelatedFile;

// A column in the client's units can only be had from the text.
static void read_from_disk(RelatedFile *place, const Target *target) {
    Input *input = input_open(target->file, target->profile->encoding);
    input_fill(input, SIZE_MAX);
    buffer_add(&place->from_disk.bytes, input->window);
    place->text = &place->from_disk;
    place->mark_size = input->offset;
    input_close(input);
}

// NULL for a file outside the scope.
static RelatedFile *related_file(DiagnosticWriter *writer, const char *path) {
    RelatedFile *place = table_get(&writer->related_files, slice_of(path));
    const Target *target = place ? NULL : scope_target_named(writer->scope, path);
    if (!target) {
        return place;
    }
    place = ARENA_NEW(&writer->arena, RelatedFile, 1);
    table_slot(&writer->related_files, slice_of(target->path))->value = place;
    OpenFile *file = scope_file_of(writer->scope, target);
    if (file) {
        *place = (RelatedFile){.uri = file->uri, .text = &file->text};
    } else {
        place->uri = uri_of_path(&writer->arena, target->absolute);
        place->from_disk.unit = writer->scope->file->text.unit;
        read_from_disk(place, target);
    }
    return place;
}

void diagnostic_write_location(DiagnosticWriter *writer, Place place, Buffer *out) {
    RelatedFile *file = related_file(writer, place.path);
    if (file) {
        place.span.start -= smaller(place.span.start, file->mark_size);
        place.span.end -= smaller(place.span.end, file->mark_size);
        emit_string(out, "{\"uri\":", file->uri);
        emit_range(out, ",\"range\":", text_range(file->text, place.span));
        buffer_add_byte(out, '}');
    }
}

static void write_related(DiagnosticWriter *writer, const Related *related, Buffer *out) {
    if (related_file(writer, related->place.path)) {
        emit_item(out, "{\"location\":");
        diagnostic_write_location(writer, related->place, out);
        emit_string(out, ",\"message\":", related->message);
        buffer_add_byte(out, '}');
    }
}

static void begin_diagnostic(Range range, Level level, const char *message, Buffer *out) {
    emit_range(out, "{\"range\":", range);
    emit_number(out, ",\"severity\":", SEVERITIES[level]);
    emit_string(out, ",\"source\":\"citevet\",\"message\":", message);
}

void diagnostic_write(DiagnosticWriter *writer, OpenFile *file, const Finding *finding,
                      Buffer *out) {
    begin_diagnostic(text_range(&file->text, finding->place.span), finding->level, finding->message,
                     out);
    emit_string(out, ",\"code\":", finding->rule->name);
    if (finding->related) {
        buffer_add_string(out, ",\"relatedInformation\":[");
        for (const Related *related = finding->related; related; related = related->next) {
            write_related(writer, related, out);
        }
        buffer_add_byte(out, ']');
    }
    buffer_add_byte(out, '}');
}

void diagnostic_write_unread(const char *reason, Buffer *out) {
    char *message = format_string("this file is not checked to its end: %s", reason);
    begin_diagnostic((Range){0}, LEVEL_ERROR, message, out);
    buffer_add_byte(out, '}');
    free(message);
}

void diagnostic_writer_free(DiagnosticWriter *writer) {
    for (size_t i = 0; i < writer->related_files.capacity; i++) {
        RelatedFile *place = writer->related_files.slots[i].value;
        if (place) {
            text_free(&place->from_disk);
        }
    }
    table_free(&writer->related_files);
    arena_free(&writer->arena);
}
