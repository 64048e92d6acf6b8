#include "model/diagnose.h"

#include "base/utf8.h"

enum { LONGEST_QUOTATION = 72, LONGEST_NAME = 40 };

static Buffer *empty_scratch(const Context *context) {
    context->batch->scratch.size = 0;
    return &context->batch->scratch;
}

static const char *keep_scratch(const Context *context) {
    return arena_copy(&context->batch->arena, buffer_slice(&context->batch->scratch)).data;
}

static bool is_not_space(char c) {
    return !is_space(c);
}

static void append_shown(Buffer *out, Slice text, size_t room) {
    while (text.size > 0 && room > 0) {
        if (slice_take_while(&text, is_space).size > 0) {
            buffer_add_byte(out, ' ');
            room--;
        }
        Slice window = utf8_head(text, room);
        Slice word = slice_take_while(&window, is_not_space);
        utf8_append_visible(out, word);
        room -= utf8_length(word);
        text = slice_from(text, word.size);
    }
    if (text.size > 0) {
        buffer_add_string(out, "…");
    }
}

const char *shown(const Context *context, Slice text) {
    append_shown(empty_scratch(context), text, LONGEST_QUOTATION);
    return keep_scratch(context);
}

const char *quoted(const Context *context, Slice text) {
    Buffer *out = empty_scratch(context);
    buffer_add_byte(out, '"');
    append_shown(out, text, LONGEST_QUOTATION);
    buffer_add_byte(out, '"');
    return keep_scratch(context);
}

const char *labelled(const Context *context, const Field *field) {
    Batch *batch = context->batch;
    return shown(context, slice_of(field_label(field, batch->format, &batch->arena)));
}

// Each finding searches the fields, so a huge record goes without.
static Slice title_in_place_of_id(const Record *record) {
    enum { MOST_FIELDS = 1000 };
    bool is_wanted = record->id.size == 0 && record->field_count <= MOST_FIELDS;
    const Field *title = is_wanted ? record_field(record, ROLE_TITLE) : NULL;
    return title ? title->value : SLICE("");
}

static void append_title(Buffer *out, Slice title) {
    if (slice_trim(title).size > 0) {
        buffer_add_byte(out, '"');
        append_shown(out, slice_trim(title), LONGEST_NAME);
        buffer_add_byte(out, '"');
    }
}

// "varga2019", the start of a title, or "10.5555/moss.7, reference r1".
static void append_record_name(Buffer *out, const Record *record) {
    if (!record->owner) {
        append_shown(out, record->id, LONGEST_QUOTATION);
        append_title(out, title_in_place_of_id(record));
        return;
    }
    append_record_name(out, record->owner);
    buffer_add_string(out, out->size > 0 ? ", " : "");
    if (!record->spec || !spec_has(record->spec, TRAIT_VARIANT)) {
        buffer_add_string(out, record->role == ROLE_REFERENCE ? "reference " : "component ");
    }
    if (record->id.size > 0) {
        append_shown(out, record->id, LONGEST_QUOTATION);
    } else {
        buffer_add_number(out, record->number);
    }
}

Finding *report_custom(const Context *context, const Rule *rule, Level level, const Field *field,
                       Span span, const char *message) {
    Batch *batch = context->batch;
    Buffer *text = empty_scratch(context);
    if (context->record) {
        append_record_name(text, context->record);
        buffer_add_string(text, text->size > 0 ? ": " : "");
    }
    utf8_append_visible(text, slice_of(message));
    Finding *finding = ARENA_NEW(&batch->arena, Finding, 1);
    finding->rule = rule;
    finding->level = level;
    finding->message = keep_scratch(context);
    finding->place.span = span;
    finding->around.record = context->record;
    if (context->record) {
        finding->record = record_top(context->record)->id;
        finding->title = title_in_place_of_id(record_top(context->record));
    }
    if (field) {
        finding->field = slice_of(field_label(field, batch->format, &batch->arena));
        finding->around.field = field;
        finding->around.value = field->value;
    }
    LIST_PUSH(&batch->findings, finding);
    return finding;
}

PRINTF_LIKE(5, 0)
static Finding *report(const Context *context, RuleId rule, const Field *field, Span span,
                       const char *format, va_list arguments) {

    return report_custom(context, &RULES[rule], context->batch->settings->levels[rule], field, span,
                         arena_vformat(&context->batch->arena, format, arguments));
}

Finding *demote_to_note(const Context *context, Finding *finding) {
    Batch *batch = context->batch;
    if (finding->level <= LEVEL_NOTE) {
        return finding;
    }
    if (!batch->settings->shows_notes) {
        batch->findings.count--;
        return muted_finding(context);
    }
    finding->level = LEVEL_NOTE;
    return finding;
}

Finding *add_value_finding(const Context *context, RuleId rule, const Field *field, Slice part,
                           const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = report(context, rule, field, field_span_of(field, part), format, arguments);
    va_end(arguments);
    finding->subject = part;
    return is_never_cited(field) ? demote_to_note(context, finding) : finding;
}

Finding *add_span_finding(const Context *context, RuleId rule, const Field *field, Span span,
                          const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = report(context, rule, field, span, format, arguments);
    va_end(arguments);
    return finding;
}

void relate_place(const Context *context, Finding *finding, Place place, const char *message) {
    if (!is_reported(finding)) {
        return;
    }
    utf8_append_visible(empty_scratch(context), slice_of(message));
    Related **link = &finding->related;
    while (*link) {
        link = &(*link)->next;
    }
    *link = ARENA_NEW(&context->batch->arena, Related, 1);
    **link = (Related){place, keep_scratch(context), NULL};
}

void relate(const Context *context, Finding *finding, Span span, const char *message) {
    relate_place(context, finding, (Place){.span = span}, message);
}
