#include "parse/xml/stream.h"

#include "model/diagnose.h"
#include "parse/xml/fault.h"

// How much text may stand above the XML, as a browser's notice or a server's header does.
enum { LONGEST_PREAMBLE = 2048 };

struct XmlStream {
    Span preamble; // text before the document that XML does not allow, until it is reported
    XmlParser parser;
};

static Slice root_name(Slice head) {
    while ((head = slice_from(head, slice_find_byte(head, '<'))).size > 0) {
        if (slice_starts(head, "<!--")) {
            xml_take_markup(&head, NULL);
        } else if (!slice_skip(&head, "<!") && !slice_skip(&head, "<?")) {
            return xml_tag_name(head);
        }
    }
    return head;
}

// Documents that may spell out a record's tags without holding one.
static bool is_about_xml(Slice root) {
    static const char *const ROOTS[] = {"stylesheet", "transform", "schema",      "grammar",
                                        "html",       "svg",       "description", "project"};
    for (size_t i = 0; i < COUNT(ROOTS); i++) {
        if (slice_is_folded(root, ROOTS[i])) {
            return true;
        }
    }
    return false;
}

// The size of what XML does not allow before the first line that starts with a tag; 0 if no such
// line is near. Only a declaration must not have white space before it.
static size_t preamble_size(Slice head) {
    bool is_blank = true;
    for (Slice rest = slice_head(head, LONGEST_PREAMBLE); rest.size > 0; is_blank = false) {
        slice_take_while(&rest, is_space);
        if (slice_starts(rest, "<")) {
            return is_blank && !slice_starts(rest, "<?xml ") ? 0 : (size_t)(rest.data - head.data);
        }
        // An HTTP header may hold a link in angle brackets; any other "<" may be the root's.
        Slice line = slice_take_line(&rest);
        Slice bracketed = slice_from(line, slice_find_byte(line, '<'));
        if (bracketed.size > 0 && !slice_starts(bracketed, "<http")) {
            break;
        }
    }
    return 0;
}

bool xml_claims(Slice head, const char *path, Trust trust) {
    (void)path;
    head = slice_trim(slice_from(head, trust == NAMED_BY_USER ? preamble_size(head) : 0));
    return slice_at(head, 0) == '<' && !is_about_xml(root_name(head));
}

XmlStream *xml_stream_open(const Source *source) {
    XmlStream *stream = allocate_zeroed(1, sizeof *stream);
    Input *input = source->input;
    input_fill(input, BATCH_BYTES);
    stream->preamble = (Span){input->offset, input->offset + preamble_size(input->window)};
    bool validates = source->settings->levels[RULE_SCHEMA_INVALID] != LEVEL_OFF;
    xml_parser_start(&stream->parser, input, stream->preamble.end,
                     validates ? source->settings->schema : NULL);
    return stream;
}

// Any XML parser stops here, but the records below can still be checked.
static void report_preamble(XmlStream *stream, Batch *batch) {
    Context context = {batch, NULL};
    Span span = stream->preamble;
    bool is_blank = slice_trim(batch_source(batch, span)).size == 0;
    Finding *finding =
        report_span(&context, RULE_SYNTAX_ERROR, NULL, span, "%s; XML parsers refuse the file",
                    is_blank ? "white space stands before the XML declaration"
                             : "text stands before the XML document");
    fix_source(&context, finding, is_blank ? FIX_SAFE : FIX_UNSAFE,
               "Remove what stands before the document", span, SLICE(""));
    stream->preamble.start = span.end;
}

// A batch ends before an element's indentation, so that it holds whole lines where it can.
static size_t size_before(const XmlView *view, const XmlElement *element) {
    size_t size = element->start;
    while (size > 0 && (view->text[size - 1] == ' ' || view->text[size - 1] == '\t')) {
        size--;
    }
    return size;
}

// What lies far beyond a fault has not been read, and must draw no finding.
static size_t final_size(const XmlParser *parser) {
    enum { EXCERPT_BYTES = 512 };
    Slice parsed = slice_head(parser->input->window, parser->fed - parser->input->offset);
    if (!parser->fault.message || parser->input->ended) {
        return parsed.size;
    }
    size_t at = smaller(parser->fault.offset - parser->input->offset, parsed.size);
    return at + utf8_head(slice_from(parsed, at), EXCERPT_BYTES).size;
}

// Returns how much of the window has been dealt with.
static size_t consume_window(XmlParser *parser, Batch *batch, XmlConsumer *consume, void *reader) {
    xml_parser_advance(parser);
    const XmlElement *first = parser->elements.items;
    if (parser->elements.count == 0) {
        return parser->stopped ? final_size(parser) : 0;
    }
    // The record that passed a limit is not read: that would cost what the limit is there to save.
    bool is_final = parser->stopped && !parser->refusal;
    XmlView view = {batch,
                    parser->input->window.data,
                    parser->input->offset,
                    first,
                    first + parser->elements.count,
                    is_final,
                    &parser->entities};
    const XmlElement *waiting = consume(reader, &view);
    if (parser->stopped || batch->failure) {
        parser->dropped += parser->elements.count;
        return final_size(parser);
    }
    size_t size = waiting == first ? 0 : size_before(&view, waiting);
    xml_parser_drop(parser, (size_t)(waiting - first), size);
    return size;
}

bool xml_stream_read(XmlStream *stream, Batch *batch, XmlConsumer *consume, void *reader) {
    XmlParser *parser = &stream->parser;
    Input *input = parser->input;
    input_fill(input, BATCH_BYTES);
    size_t size = 0;
    while ((size = consume_window(parser, batch, consume, reader)) == 0 && !parser->stopped) {
        input_extend(input);
    }
    input_hand_over(input, size, batch);
    if (stream->preamble.start < stream->preamble.end) {
        report_preamble(stream, batch);
    }
    if (parser->validator) {
        xml_validator_report(parser->validator, batch);
    }
    if (parser->fault.message && !batch->failure) {
        xml_report_fault(parser, batch);
    }
    batch->failure = batch->failure ? batch->failure : parser->refusal;
    return !parser->stopped && !batch->failure;
}

void xml_stream_close(XmlStream *stream) {
    xml_parser_free(&stream->parser);
    free(stream);
}
