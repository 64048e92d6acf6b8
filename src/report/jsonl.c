// A JSON object for each finding, as schemas/finding.schema.json describes it.
#include "report/emit.h"
#include "report/writer.h"

static void emit_range(Buffer *out, const Place *place) {
    emit_number(out, "\"line\":", place->start.line);
    emit_number(out, ",\"column\":", place->start.column);
    emit_number(out, ",\"end_line\":", place->end.line);
    emit_number(out, ",\"end_column\":", place->end.column);
    emit_number(out, ",\"offset\":", place->span.start);
    emit_number(out, ",\"length\":", place->span.end - place->span.start);
}

static void emit_place(Buffer *out, const Place *place) {
    emit_string(out, "\"path\":", place->path);
    buffer_add_byte(out, ',');
    emit_range(out, place);
}

static void emit_fix(Buffer *out, const Fix *fix) {
    if (!fix || !emit_can_spell(fix)) {
        buffer_add_string(out, "null");
        return;
    }
    emit_string(out, "{\"title\":", fix->title);
    emit_boolean(out, ",\"safe\":", fix->safety == FIX_SAFE);
    buffer_add_string(out, ",\"edits\":[");
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        emit_item(out, "{");
        emit_range(out, &edit->place);
        emit_text(out, ",\"text\":", edit->text);
        buffer_add_byte(out, '}');
    }
    buffer_add_string(out, "]}");
}

static void write_finding(Report *report, const Finding *finding) {
    Buffer *out = &report->out;
    buffer_add_byte(out, '{');
    emit_place(out, &finding->place);
    emit_string(out, ",\"severity\":", level_name(finding->level));
    emit_string(out, ",\"rule\":", finding->rule->name);
    emit_string(out, ",\"message\":", finding->message);
    emit_text_or_null(out, ",\"record\":", finding->record);
    emit_text_or_null(out, ",\"field\":", finding->field);
    buffer_add_string(out, ",\"related\":[");
    for (const Related *related = finding->related; related; related = related->next) {
        emit_item(out, "{");
        emit_place(out, &related->place);
        emit_string(out, ",\"message\":", related->message);
        buffer_add_byte(out, '}');
    }
    buffer_add_string(out, "],\"fix\":");
    emit_fix(out, finding->fix);
    buffer_add_string(out, "}\n");
}

const Writer JSONL_WRITER = {.finding = write_finding};
