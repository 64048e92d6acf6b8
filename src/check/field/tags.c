#include "check/field/tags.h"

#include "check/field/members.h"
#include "check/field/report_shape.h"

static bool continues_name(char c) {
    return !is_space(c) && c != '>' && c != '/';
}

static void skip_past(Slice *source, const char *end) {
    size_t at = slice_find(*source, end);
    *source = slice_from(*source, at == NOT_FOUND ? at : at + strlen(end));
}

typedef struct {
    Slice name; // without its prefix
    int step;   // 1 for a start tag, -1 for an end tag, 0 for an empty element
} Tag;

// The source is well-formed, and starts after the tag's "<". An attribute may hold a ">".
static Tag take_tag(Slice *source) {
    bool closes = slice_skip(source, "/");
    Slice name = slice_take_while(source, continues_name);
    size_t colon = slice_find_byte(name, ':');
    char quote = 0;
    size_t at = 0;
    for (; at < source->size && (quote || source->data[at] != '>'); at++) {
        char c = source->data[at];
        if (quote ? c == quote : c == '"' || c == '\'') {
            quote = (char)(quote ? 0 : c);
        }
    }
    bool is_empty = at > 0 && source->data[at - 1] == '/';
    *source = slice_from(*source, at + 1);
    return (Tag){colon == NOT_FOUND ? name : slice_from(name, colon + 1), closes ? -1 : !is_empty};
}

// Moves past comments and processing instructions too. Returns the first text on the way.
static Slice take_text(Slice *source) {
    Slice first = {0};
    for (;;) {
        Slice text = slice_head(*source, slice_find_byte(*source, '<'));
        *source = slice_from(*source, text.size);
        first = first.size > 0 ? first : slice_trim(text);
        if (slice_starts(*source, "<![CDATA[")) {
            first = first.size > 0 ? first : slice_head(*source, strlen("<![CDATA["));
            skip_past(source, "]]>");
        } else if (slice_skip(source, "<!--")) {
            skip_past(source, "-->");
        } else if (slice_skip(source, "<?")) {
            skip_past(source, "?>");
        } else {
            return first;
        }
    }
}

static bool is_allowed(const Constraint *constraint, Slice name) {
    const char *const *tag = constraint->tags;
    while (*tag && !slice_is(name, *tag)) {
        tag++;
    }
    return *tag != NULL;
}

static void report_tag(const Context *context, const Constraint *constraint, const Field *field,
                       Span span) {
    const char *label = labelled(context, field);
    const char *name = shown(context, batch_source(context->batch, span));
    if (*constraint->tags) {
        report_shape(context, field, span, "%s holds <%s>, which is not %s", label, name,
                     constraint->is);
    } else {
        report_shape(context, field, span, "%s holds <%s>, but may hold no element", label, name);
    }
}

// What is inside <math> is MathML, which is not judged.
bool check_tags(const Context *context, const Constraint *constraint, const Field *field) {
    bool has_described_members = (field->flags & FIELD_GROUP) && field->spec->any_member;
    if (is_attribute(field) || has_described_members || (field->flags & FIELD_UNSURE)) {
        return false;
    }
    Slice source = slice_from(batch_source(context->batch, field->whole), 1);
    if (!constraint->is_textless &&
        slice_starts(slice_from(source, slice_find_byte(source, '<')), "</")) {
        return false; // nearly every value: its next tag is its end tag
    }
    int math_depth = 0;
    for (int depth = take_tag(&source).step; depth > 0 && source.size > 0;) {
        Slice text = take_text(&source);
        if (constraint->is_textless && depth == 1 && text.size > 0) {
            report_shape(context, field, batch_span(context->batch, text), "%s holds text, %s",
                         labelled(context, field),
                         *constraint->tags ? "which must stand in a paragraph or another element"
                                           : "but the schema allows none there");
            return true;
        }
        slice_skip(&source, "<");
        Tag tag = take_tag(&source);
        if (tag.step >= 0 && math_depth == 0 && tag.name.size > 0 &&
            !is_allowed(constraint, tag.name)) {
            report_tag(context, constraint, field, batch_span(context->batch, tag.name));
            return true;
        }
        depth += tag.step;
        math_depth += slice_is(tag.name, "math") ? tag.step : 0;
    }
    return false;
}
