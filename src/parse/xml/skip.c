#include "parse/xml/skip.h"

#include "os/memory.h"

// libxml2 takes no longer name.
enum { LONGEST_NAME = 50000 };

const XmlElement *xml_swallowed_record(const XmlView *view, const XmlElement *record) {
    Slice name = xml_full_tag_name(xml_start_tag(view, record));
    const XmlElement *element = record + 1;
    for (; element < xml_after(record); element = element->cut ? element + 1 : xml_after(element)) {
        if (!element->cut && slice_equals(xml_full_tag_name(xml_start_tag(view, element)), name)) {
            return element;
        }
    }
    return NULL;
}

static bool starts_name(char c) {
    return is_letter(c) || c == '_' || !is_ascii(c);
}

// The text from the markup that the fault is in, or else from the fault.
static Slice from_faulty_markup(const XmlParser *parser, Span place) {
    const Input *input = parser->input;
    Slice rest = slice_from(input->window, place.start - input->offset);
    Slice before = slice_part(input->window, parser->last_tag_end - input->offset,
                              place.start - input->offset);
    const char *bracket = os_find_last_byte(before.data, before.size, '<');
    bool is_inside = bracket && !slice_starts(rest, "<") &&
                     slice_find_byte(slice_between(bracket, rest.data), '>') == NOT_FOUND;
    return is_inside ? slice_between(bracket, slice_end(rest)) : rest;
}

static void skip_element(XmlSkip *skip, const XmlParser *parser, Slice start_tag) {
    buffer_add(&skip->name, xml_full_tag_name(start_tag));
    if (skip->depth > 0) {
        xml_add_open_name(&skip->outer, &parser->open[skip->depth - 1]);
    }
}

// How many elements are open up to the one that this end tag closes; 0 if it closes none.
static size_t depth_closed_by(const XmlParser *parser, Slice end_tag) {
    Slice name = xml_tag_name(end_tag);
    size_t depth = parser->depth;
    while (depth > 0 && !slice_is(name, parser->open[depth - 1].name)) {
        depth--;
    }
    return depth;
}

// Returns how many bytes of `text` are passed over unseen.
static size_t plan_between_records(XmlSkip *skip, const XmlParser *parser, Slice text) {
    if (parser->depth == 0 && parser->fault.code == XML_ERR_DOCUMENT_END) {
        return 0; // another document may begin here
    }
    size_t closed = slice_starts(text, "</") ? depth_closed_by(parser, text) : 0;
    if (closed > 0 && closed < parser->depth) {
        skip->depth = closed;
        return 0;
    }
    if (slice_starts(text, "<!--") && slice_find(text, "-->") != NOT_FOUND) {
        return slice_find(text, "-->");
    }
    bool is_start_tag = slice_starts(text, "<") && starts_name(slice_at(text, 1));
    if (is_start_tag && !slice_ends(slice_head(text, slice_find_byte(text, '>')), "/")) {
        skip_element(skip, parser, text);
    }
    return smaller(1, text.size);
}

void xml_skip_plan(XmlSkip *skip, const XmlParser *parser, const XmlElement *record, Span place) {
    const Input *input = parser->input;
    Slice text = from_faulty_markup(parser, place);
    skip->name.size = skip->outer.size = 0;
    skip->depth = record ? record->depth : parser->depth;
    if (record) {
        skip_element(skip, parser, slice_from(input->window, record->start));
    } else {
        text = slice_from(text, plan_between_records(skip, parser, text));
    }
    skip->at = input->offset + (uint64_t)(text.data - input->window.data);
}

// How far into `tag` reading goes on, or NOT_FOUND.
static size_t resumes_in(const XmlSkip *skip, Slice tag) {
    bool is_end = slice_starts(tag, "</");
    if (skip->name.size == 0) {
        bool will_do = skip->depth == 0 ? slice_starts(tag, "<?xml ") : is_end;
        return will_do || starts_name(slice_at(tag, 1)) ? 0 : NOT_FOUND;
    }
    Slice name = xml_full_tag_name(tag);
    if (!slice_equals(name, buffer_slice(&skip->name))) {
        return is_end && name.size > 0 && slice_equals(name, buffer_slice(&skip->outer))
                   ? 0
                   : NOT_FOUND;
    }
    size_t bracket = slice_find_byte(tag, '>');
    return !is_end ? 0 : bracket == NOT_FOUND ? NOT_FOUND : bracket + 1;
}

bool xml_skip_search(XmlSkip *skip, const Input *input) {
    Slice rest = slice_from(input->window, skip->at - input->offset);
    rest = input->ended ? rest : xml_whole_characters(rest);
    size_t into = NOT_FOUND;
    while (into == NOT_FOUND && (rest = slice_from(rest, slice_find_byte(rest, '<'))).size > 0) {
        size_t inside = slice_find_byte(slice_from(rest, 1), '<');
        if (inside == NOT_FOUND && !input->ended && rest.size < LONGEST_NAME &&
            slice_find_byte(rest, '>') == NOT_FOUND) {
            break; // the window ends in this tag
        }
        Slice tag = inside == NOT_FOUND ? rest : slice_head(rest, inside + 1);
        into = resumes_in(skip, tag);
        rest = slice_from(rest, into == NOT_FOUND ? tag.size : into);
        if (into != NOT_FOUND && into > 0 && skip->depth == 0) {
            // The root has ended, and only another document can follow.
            skip->name.size = 0;
            into = NOT_FOUND;
        }
    }
    skip->at = input->offset + (uint64_t)(rest.data - input->window.data);
    return into != NOT_FOUND;
}

void xml_skip_free(XmlSkip *skip) {
    buffer_free(&skip->name);
    buffer_free(&skip->outer);
}
