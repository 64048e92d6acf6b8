// How an edit is spelt in XML.
#include "parse/marc/edit.h"
#include "base/utf8.h"
#include "parse/surroundings.h"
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
           !os_find_bytes(nearby.data, nearby.size, element.data, element.size);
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

// The tag that `text` ends with, but for white space; or an empty slice.
static Slice last_tag(Slice text) {
    text = without_trailing_space(text);
    size_t start = slice_last(text) == '>' ? text.size : 0;
    while (start > 0 && text.data[start - 1] != '<') {
        start--;
    }
    return slice_from(text, start > 0 ? start - 1 : text.size);
}

static bool is_end_tag(Slice source, Slice name) {
    return slice_starts(source, "</") && slice_equals(xml_tag_name(source), name);
}

static bool is_start_tag(Slice source, Slice name) {
    return slice_starts(source, "<") && !slice_starts(source, "</") &&
           slice_equals(xml_tag_name(source), name);
}

// The span of the record's own element, which may start inside one that lends it a key.
static Span element_of(const Batch *batch, const Record *record) {
    Slice source = batch_source(batch, record->span);
    Slice name = xml_tag_name(last_tag(source));
    while (source.size > 0 && !is_start_tag(source, name)) {
        source = slice_from(source, 1);
        source = slice_from(source, slice_find_byte(source, '<'));
    }
    return batch_span(batch, source);
}

// Follows a path from the record's element, whose name may be given by its ending: "*citation".
// Leaves the last step in `path`, and returns the source of the element that it is a child of.
static Slice find_parent(const Batch *batch, const Record *record, Slice *path) {
    Slice parent = batch_source(batch, element_of(batch, record));
    Slice step = slice_split(path, '/');
    Slice name = parent.size > 0 ? xml_tag_name(parent) : parent;
    if (slice_skip(&step, "*")) {
        name = slice_from(name, name.size - step.size);
    }
    bool found = slice_equals(name, step);
    for (const Field *group = NULL; found && slice_find_byte(*path, '/') != NOT_FOUND;) {
        step = slice_split(path, '/');
        found = false;
        EACH_FIELD (field, record) {
            if (!found && field_group(field) == group && slice_equals(field->name, step)) {
                found = true;
                group = field;
                parent = batch_source(batch, field->whole);
            }
        }
    }
    return found ? parent : SLICE("");
}

// The start tag of the last child, given the content of an element; or an empty slice.
static Slice last_child_tag(Slice content) {
    Slice last = slice_head(content, 0);
    size_t depth = 0;
    while ((content = slice_from(content, slice_find_byte(content, '<'))).size > 0) {
        Slice tag = xml_take_markup(&content, NULL);
        if (slice_starts(tag, "</")) {
            depth--;
        } else if (!slice_starts(tag, "<!") && !slice_starts(tag, "<?")) {
            last = depth == 0 ? tag : last;
            depth += !slice_ends(tag, "/>");
        }
    }
    return last;
}

// The path leads from the record's element to the new one, and the qualifier is an attribute, as
// "name=value". The element goes last, so a description names only parents that take any order.
static bool insertion(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                      Buffer *out) {
    if (format_has(batch->format, HABIT_MARC)) {
        return marc_insertion(batch, record, field, at, out);
    }
    Slice name = field->path;
    Slice content = find_parent(batch, record, &name);
    Slice end_tag = last_tag(content);
    if (!slice_starts(end_tag, "</")) {
        return false;
    }
    xml_take_markup(&content, NULL);
    content = slice_between(content.data, end_tag.data);
    Slice sibling = last_child_tag(content);
    Slice like = sibling.size > 0 ? sibling : slice_from(end_tag, 1);
    Slice prefix =
        slice_between(like.data + 1, xml_tag_name(sibling.size ? sibling : end_tag).data);
    if (slice_find(sibling, "xmlns") != NOT_FOUND) {
        return false; // the prefix may hold for that element alone
    }

    // Where the end tag has a line of its own, the new element gets one before it.
    Slice lead = sibling.size > 0 ? space_before(batch, batch_span(batch, sibling).start) : sibling;
    Slice closing = space_before(batch, batch_span(batch, end_tag).start);
    Slice indentation = lead;
    Slice line_end = slice_take_while(&indentation, is_line_end);
    bool in_lines = line_end.size > 0 && is_line_end(slice_at(closing, 0));
    slice_take_while(&closing, is_line_end);
    *at = batch_span(batch, end_tag).start - (in_lines ? closing.size : 0);
    buffer_format(out, "%.*s<%.*s%.*s", SLICE_PRINTF(in_lines ? indentation : SLICE("")),
                  SLICE_PRINTF(prefix), SLICE_PRINTF(name));
    if (field->qualifier.size > 0) {
        Slice value = field->qualifier;
        Slice attribute = slice_split(&value, '=');
        buffer_format(out, " %.*s=\"%.*s\"", SLICE_PRINTF(attribute), SLICE_PRINTF(value));
    }
    buffer_add_byte(out, '>');
    bool possible = true;
    for (Slice text = field->value; possible && text.size > 0;) {
        possible = append_escaped(out, utf8_take(&text), IN_TEXT, false);
    }
    buffer_format(out, "</%.*s%.*s>%.*s", SLICE_PRINTF(prefix), SLICE_PRINTF(name),
                  SLICE_PRINTF(in_lines ? line_end : SLICE("")));
    return possible;
}

// An element may go if it is one of a row. Wrappers that hold nothing else go with it.
static bool record_removal(const Batch *batch, const Record *record, Span *span) {
    Span element = element_of(batch, record);
    while (element.start < element.end) {
        Slice name = xml_tag_name(batch_source(batch, element));
        Slice before = last_tag(text_before(batch, element.start));
        Slice after = without_leading_space(text_after(batch, element.end));
        if (is_end_tag(before, name) || is_start_tag(after, name)) {
            *span = with_own_lines(batch, element);
            return true;
        }
        bool ends = false;
        Slice end_tag = slice_starts(after, "</") ? xml_take_markup(&after, &ends) : after;
        if (!ends || !is_start_tag(before, xml_tag_name(end_tag))) {
            break;
        }
        element = batch_span(batch, slice_between(before.data, slice_end(end_tag)));
    }
    return false;
}

const Editing XML_EDITING = {escape, removal, insertion, record_removal};
