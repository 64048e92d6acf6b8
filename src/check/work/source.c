#include "check/work/source.h"

#include "base/utf8.h"
#include "value/doi.h"
#include "value/retype.h"
#include "works/titles.h"
#include "works/values.h"

// Longer than a message's usual quotation, since the reader must see all of the right value.
enum { LONGEST_VALUE = 240, LONGEST_LINK = 300 };

static Slice keep(const Context *context, Buffer *text) {
    Slice kept = arena_copy(&context->batch->arena, buffer_slice(text));
    buffer_free(text);
    return kept;
}

const char *quoted_from(const Context *context, const Work *work, Slice text) {
    Buffer plain = {0};
    retype_as_plain(slice_head(text, LONGEST_COMPARED), work->is_tex, &plain);
    Slice head = utf8_head(buffer_slice(&plain), LONGEST_VALUE);
    const char *result = arena_format(&context->batch->arena, "\"%.*s%s\"", SLICE_PRINTF(head),
                                      head.size < plain.size ? "…" : "");
    buffer_free(&plain);
    return result;
}

Slice retyped_from(const Context *context, const Work *work, Slice text) {
    Buffer out = {0};
    (record_is_tex(context->record) ? retype_as_tex : retype_as_plain)(text, work->is_tex, &out);
    return keep(context, &out);
}

Slice whole_title(const Context *context, const Work *work) {
    Slice title = slice_trim(title_without_notes(work_text(work, PART_TITLE)));
    Slice subtitle = work_text(work, PART_SUBTITLE);
    return subtitle.size == 0 ? title
                              : slice_of(arena_format(&context->batch->arena, "%.*s: %.*s",
                                                      SLICE_PRINTF(title), SLICE_PRINTF(subtitle)));
}

Slice bare_doi(const Context *context, Slice written, bool is_tex) {
    Buffer out = {0};
    doi_append_name(doi_split(slice_trim(written)), is_tex, &out);
    Slice name = keep(context, &out);
    bool is_sound = name.size <= LONGEST_LINK && doi_syntax(name) == DOI_WELL_FORMED;
    for (size_t i = 0; i < name.size; i++) {
        is_sound &= name.data[i] > ' ' && name.data[i] < 0x7F && !strchr("\\{}", name.data[i]);
    }
    return is_sound ? name : SLICE("");
}

const char *bracketed_link(const Context *context, Slice link) {
    return link.size == 0 || link.size > LONGEST_LINK
               ? ""
               : arena_format(&context->batch->arena, " (%.*s)", SLICE_PRINTF(link));
}

const char *link_to_doi(const Context *context, Slice doi) {
    Buffer link = {0};
    buffer_add_string(&link, doi.size > 0 ? "https://doi.org/" : "");
    for (size_t i = 0; i < doi.size; i++) {
        bool is_special = strchr("%\"#?<>[]^|+`", doi.data[i]) != NULL;
        buffer_format(&link, is_special ? "%%%02X" : "%c", doi.data[i]);
    }
    return bracketed_link(context, keep(context, &link));
}

const char *link_to(const Context *context, const Candidate *candidate) {
    const Work *work = candidate->work;
    Slice doi = bare_doi(context, work_text(work, PART_DOI), work->is_tex);
    if (candidate->link.size == 0 && doi.size > 0) {
        return link_to_doi(context, doi);
    }
    Slice written =
        candidate->link.size > 0 ? candidate->link : slice_trim(work_text(work, PART_URL));
    bool has_escapes = work->is_tex && slice_starts(written, "http");
    Buffer link = {0};
    for (size_t i = 0; i < written.size; i++) {
        if (written.data[i] != '\\' || !has_escapes) {
            buffer_add_byte(&link, written.data[i]);
        }
    }
    return bracketed_link(context, keep(context, &link));
}

Finding *report_written(const Context *context, RuleId rule, Written at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&context->batch->arena, format, arguments);
    va_end(arguments);
    if (!at.field) {
        Finding *finding =
            report_span(context, rule, NULL, context->record->head.span, "%s", message);
        finding->subject = at.text;
        return finding;
    }
    return at.text.size > 0 ? report_value(context, rule, at.field, at.text, "%s", message)
                            : report_span(context, rule, at.field, at.field->span, "%s", message);
}

Finding *report_difference(const Context *context, const Candidate *candidate, Written at,
                           const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&context->batch->arena, format, arguments);
    va_end(arguments);
    return report_written(context, RULE_WORK_DIFFERS, at, "%s%s", message,
                          link_to(context, candidate));
}

bool fix_written(const Context *context, Finding *finding, const char *title, Written at,
                 Slice text) {
    return at.field && at.text.size > 0 && text.size > 0 &&
           text.size <= (size_t)LONGEST_COMPARED * 4 &&
           fix_value(context, finding, FIX_UNSAFE, title, at.field, at.text, text);
}
