#include "parse/xml/cuts.h"

#include "os/memory.h"
#include "parse/surroundings.h"

size_t xml_size_before(const char *text, size_t element_start) {
    size_t size = element_start;
    while (size > 0 && (text[size - 1] == ' ' || text[size - 1] == '\t')) {
        size--;
    }
    return size;
}

// The outermost element that has ended and is followed by another of its name, or NULL.
static const XmlElement *find_row(const XmlElement *first, const XmlView *view) {
    const XmlElement *row = NULL;
    for (const XmlElement *element = first; element < view->first; element = xml_after(element)) {
        const XmlElement *next = xml_after(element);
        if (next < view->end && next->depth == element->depth &&
            (!row || element->depth < row->depth) &&
            slice_equals(xml_name(view, element), xml_name(view, next))) {
            row = element;
        }
    }
    return row;
}

// Whether the outermost `depth` of the elements that were last open all started before `number`.
static bool were_opened_before(const XmlParser *parser, size_t depth, uint64_t number) {
    while (depth > 0 && parser->open[depth - 1].number < number) {
        depth--;
    }
    return depth == 0;
}

void xml_cuts_plan(XmlCuts *cuts, const XmlParser *parser, const XmlElement *first,
                   const XmlView *view, uint64_t offset) {
    const XmlElement *row = find_row(first, view);
    const XmlElement *waiting = view->first;
    if (row && row->depth <= waiting->depth && !parser->validator && !parser->has_own_entities &&
        were_opened_before(parser, waiting->depth, parser->dropped + (size_t)(waiting - first))) {
        cuts->name.size = 0;
        buffer_add(&cuts->name, xml_full_tag_name(xml_start_tag(view, row)));
        cuts->depth = row->depth;
        cuts->first_offset = offset;
        cuts->first_depth = waiting->depth;
    }
}

// An element of the same name further in, as a MARC record is in OAI-PMH's, follows neither.
static bool ends_in_end_tag_or_comment(Slice text, Slice name) {
    text = without_trailing_space(text);
    Slice tag = slice_from(text, text.size - smaller(text.size, name.size + strlen("</>")));
    return slice_ends(text, "-->") ||
           (slice_starts(tag, "</") && slice_equals(xml_full_tag_name(tag), name));
}

size_t xml_cuts_find(const void *cuts, Slice window) {
    Slice name = buffer_slice(&((const XmlCuts *)cuts)->name);
    const char *end = slice_end(window);
    for (const char *at; (at = os_find_last_byte(window.data, (size_t)(end - window.data), '<'));
         end = at) {
        Slice tag = slice_between(at, end);
        if (at[1] == name.data[0] && slice_equals(xml_full_tag_name(tag), name) &&
            slice_find_byte(tag, '>') != NOT_FOUND &&
            ends_in_end_tag_or_comment(slice_between(window.data, at), name)) {
            return xml_size_before(window.data, (size_t)(at - window.data));
        }
    }
    return 0;
}

// Whether it stands after an element of the row, and inside the same elements as at its start.
static bool is_at_cut(const XmlCuts *cuts, const XmlParser *parser) {
    return parser->depth == cuts->depth &&
           were_opened_before(parser, cuts->depth, parser->dropped) &&
           parser->open[cuts->depth].number >= parser->dropped;
}

// The row's last element stands in for the next, which has not ended. Returns whether that is all
// that the consumer leaves waiting.
static bool consume_all(XmlParser *parser, Batch *batch, XmlConsumer *consume, void *reader) {
    XmlElement next = parser->elements.items[parser->open[parser->depth].number - parser->dropped];
    next.end = next.descendants = 0;
    LIST_PUSH(&parser->elements, next);
    XmlView view = {batch,
                    batch->text.data,
                    batch->start,
                    parser->elements.items,
                    parser->elements.items + parser->elements.count,
                    XML_GOING_ON,
                    &parser->entities};
    return consume(reader, &view) == view.end - 1;
}

void xml_cuts_read(const XmlCuts *cuts, const XmlParser *whole, Batch *batch, XmlConsumer *consume,
                   void *reader) {
    Input input = {.window = batch->text, .offset = batch->start};
    XmlParser parser = {0};
    size_t depth = batch->start == cuts->first_offset ? cuts->first_depth : cuts->depth;
    batch->is_miscut = !xml_parser_read_part(&parser, &input, whole, depth) ||
                       !is_at_cut(cuts, &parser) || !consume_all(&parser, batch, consume, reader) ||
                       batch->failure;
    xml_parser_free(&parser);
}

void xml_cuts_catch_up(XmlCuts *cuts, XmlParser *parser) {
    if (cuts->depth > 0 && parser->input->offset > cuts->first_offset) {
        xml_parser_drop(parser, parser->elements.count, 0);
        xml_parser_resume(parser, parser->input->offset, cuts->depth);
    }
    cuts->depth = 0;
}

void xml_cuts_free(XmlCuts *cuts) {
    buffer_free(&cuts->name);
}
