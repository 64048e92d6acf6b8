#include "lsp/diagnostic.h"

#include "input/input.h"
#include "lsp/shapes.h"
#include "lsp/uri.h"
#include "report/emit.h"

// The protocol's DiagnosticSeverity.
static const unsigned SEVERITIES[LEVEL_COUNT] = {
    [LEVEL_ERROR] = 1, [LEVEL_WARNING] = 2, [LEVEL_NOTE] = 3};

typedef struct {
    const char *uri;
    Text *text;
    Text from_disk;
    uint64_t mark_size; // of a byte-order mark, which spans count and an editor drops
} Elsewhere;

// A column in the client's units can only be had from the text.
static void read_from_disk(Elsewhere *place, const Target *target) {
    Input *input = input_open(target->file, target->profile->encoding);
    input_fill(input, SIZE_MAX);
    buffer_add(&place->from_disk.bytes, input->window);
    place->text = &place->from_disk;
    place->mark_size = input->offset;
    input_close(input);
}

// NULL for a file outside the scope.
static Elsewhere *find_elsewhere(Speller *speller, const char *path) {
    Elsewhere *place = table_get(&speller->elsewhere, slice_of(path));
    const Target *target = place ? NULL : scope_target_named(speller->scope, path);
    if (!target) {
        return place;
    }
    place = ARENA_NEW(&speller->arena, Elsewhere, 1);
    table_slot(&speller->elsewhere, slice_of(target->path))->value = place;
    OpenFile *file = scope_file_of(speller->scope, target);
    if (file) {
        *place = (Elsewhere){.uri = file->uri, .text = &file->text};
    } else {
        place->uri = uri_of_path(&speller->arena, target->absolute);
        place->from_disk.unit = speller->scope->file->text.unit;
        read_from_disk(place, target);
    }
    return place;
}

static void spell_related(Speller *speller, const Related *related, Buffer *out) {
    Elsewhere *place = find_elsewhere(speller, related->place.path);
    if (!place) {
        return;
    }
    Span span = related->place.span;
    span.start -= smaller(span.start, place->mark_size);
    span.end -= smaller(span.end, place->mark_size);
    emit_item(out, "{\"location\":");
    emit_string(out, "{\"uri\":", place->uri);
    emit_range(out, ",\"range\":", text_range(place->text, span));
    emit_string(out, "},\"message\":", related->message);
    buffer_add_byte(out, '}');
}

static void begin_diagnostic(Range range, Level level, const char *message, Buffer *out) {
    emit_range(out, "{\"range\":", range);
    emit_number(out, ",\"severity\":", SEVERITIES[level]);
    emit_string(out, ",\"source\":\"citevet\",\"message\":", message);
}

void spell_finding(Speller *speller, OpenFile *file, const Finding *finding, Buffer *out) {
    begin_diagnostic(text_range(&file->text, finding->place.span), finding->level, finding->message,
                     out);
    emit_string(out, ",\"code\":", finding->rule->name);
    if (finding->related) {
        buffer_add_string(out, ",\"relatedInformation\":[");
        for (const Related *related = finding->related; related; related = related->next) {
            spell_related(speller, related, out);
        }
        buffer_add_byte(out, ']');
    }
    buffer_add_byte(out, '}');
}

void spell_refusal(const char *reason, Buffer *out) {
    char *message = format_string("this file is not checked to its end: %s", reason);
    begin_diagnostic((Range){0}, LEVEL_ERROR, message, out);
    buffer_add_byte(out, '}');
    free(message);
}

void speller_free(Speller *speller) {
    for (size_t i = 0; i < speller->elsewhere.capacity; i++) {
        Elsewhere *place = speller->elsewhere.slots[i].value;
        if (place) {
            text_free(&place->from_disk);
        }
    }
    table_free(&speller->elsewhere);
    arena_free(&speller->arena);
}
