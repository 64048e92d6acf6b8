// How an edit is spelt in XML.
#include "base/utf8.h"
#include "parse/xml/stream.h"

typedef enum { IN_TEXT, IN_ATTRIBUTE, IN_CDATA } Setting;

static Setting setting_of(const Batch *batch, const Field *field, Span span) {
    Slice before = batch_source(batch, (Span){field->whole.start, span.start});
    if (slice_at(before, 0) != '<') {
        return IN_ATTRIBUTE;
    }
    while ((before = slice_from(before, slice_find_byte(before, '<'))).size > 0) {
        bool ends = false;
        Slice markup = xml_take_markup(&before, &ends);
        if (!ends) {
            return slice_starts(markup, CDATA_START) ? IN_CDATA : IN_ATTRIBUTE;
        }
    }
    return IN_TEXT;
}

static bool is_allowed(int32_t character) {
    return character >= ' ' ? character != 0xFFFE && character != 0xFFFF
                            : character >= 0 && is_space((char)character);
}

static bool append_escaped(Buffer *out, int32_t character, Setting setting, bool ascii_only) {
    static const char *const NAMES[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&apos;"};
    if (!is_allowed(character) || (setting == IN_CDATA && (character == '>' || character < ' '))) {
        return false;
    }
    const char *name = (size_t)character < COUNT(NAMES) ? NAMES[character] : NULL;
    bool is_quote = character == '"' || character == '\'';
    if (setting != IN_CDATA && name && (setting == IN_ATTRIBUTE || !is_quote)) {
        buffer_add_string(out, name);
    } else if (setting != IN_CDATA && (character < ' ' || (ascii_only && character >= 0x80))) {
        buffer_format(out, "&#x%X;", (unsigned)character);
    } else {
        utf8_append(out, character);
    }
    return true;
}

// "]]>" may stand nowhere but at the end of a CDATA section.
static bool may_close_cdata(const Batch *batch, Span span, Slice text) {
    Slice before = text.size > 0 ? text : slice_head(batch->text, span.start - batch->start);
    char next = slice_at(batch->text, span.end - batch->start);
    return slice_last(before) == ']' && (next == ']' || next == '>');
}

static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    if (field->value.size == 0 || may_close_cdata(batch, span, text)) {
        return false; // an empty element may have no inside
    }
    Setting setting = setting_of(batch, field, span);
    // A value that spells its accents as references goes on doing so.
    Slice source = batch_source(batch, field->span);
    bool ascii_only = slice_find(source, "&#") != NOT_FOUND && utf8_length(source) == source.size;
    while (text.size > 0) {
        if (!append_escaped(out, utf8_take(&text), setting, ascii_only)) {
            return false;
        }
    }
    return true;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

// Attributes may be all that tells two elements apart, such as a language or a medium. They are
// safe to lose only if the very same element stands close before.
static bool has_telling_attributes(Slice before, Slice element) {
    enum { NEARBY = 2048 };
    Slice tag = xml_take_markup(&(Slice){element.data, element.size}, NULL);
    Slice nearby = slice_from(before, before.size - smaller(before.size, NEARBY + element.size));
    return slice_find_byte(tag, '=') != NOT_FOUND &&
           !memmem(nearby.data, nearby.size, element.data, element.size);
}

// An element that has its lines to itself takes them along, and an attribute the space before it.
static bool removal(const Batch *batch, const Field *field, Span *span) {
    Slice source = batch_source(batch, field->whole);
    Slice before = slice_head(batch->text, field->whole.start - batch->start);
    Slice after = slice_from(batch->text, field->whole.end - batch->start);
    bool is_element = slice_at(source, 0) == '<';
    if (is_element && !format_has(batch->format, HABIT_MARC) &&
        has_telling_attributes(before, source)) {
        return false;
    }
    *span = field->whole;
    while (is_element ? is_blank(slice_last(before)) : is_space(slice_last(before))) {
        before.size--;
    }
    slice_take_while(&after, is_blank);
    if (!is_element) {
        span->start = batch->start + before.size;
    } else if (is_line_end(slice_last(before)) && is_line_end(slice_at(after, 0))) {
        slice_take_line(&after);
        *span = (Span){batch->start + before.size, batch_span(batch, after).start};
    }
    return true;
}

const Editing XML_EDITING = {escape, removal};
