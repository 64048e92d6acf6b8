#include "parse/xml/stream.h"

#include "model/diagnose.h"
#include "parse/xml/cuts.h"
#include "parse/xml/recovery.h"

// How much text may stand above the XML, as a browser's notice or a server's header does.
enum { LONGEST_PREAMBLE = 2048 };

struct XmlStream {
    Span preamble; // text before the document that XML does not allow, until it is reported
    XmlParser parser;
    XmlRecovery recovery;
    XmlCuts cuts;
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
                     validates ? source->settings->schemas : NULL);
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

static XmlView view_of(const XmlParser *parser, Batch *batch) {
    // The record that passed a limit is not read: that would cost what the limit is there to save.
    XmlProgress progress = parser->fault.message ? XML_STOPPED : XML_FINAL;
    const XmlElement *first = parser->elements.items;
    return (XmlView){batch,
                     parser->input->window.data,
                     parser->input->offset,
                     first,
                     first ? first + parser->elements.count : NULL,
                     parser->stopped && !parser->refusal ? progress : XML_GOING_ON,
                     &parser->entities};
}

// Makes records of the window's elements up to the next fault, and past it if that can be done.
// Returns how much of the window has been dealt with, or NOT_FOUND if it is to be called again.
static size_t read_elements(XmlStream *stream, Batch *batch, XmlConsumer *consume, void *reader) {
    XmlParser *parser = &stream->parser;
    const Input *input = parser->input;
    xml_parser_advance(parser);
    XmlView view = view_of(parser, batch);
    const XmlElement *first = view.first;
    view.first = first == view.end ? first : consume(reader, &view);
    if (parser->fault.message && !batch->failure) {
        xml_recovery_begin(&stream->recovery, parser, &view, consume, reader);
    }
    if (parser->stopped || batch->failure) {
        return stream->recovery.is_skipping ? NOT_FOUND : parser->fed - input->offset;
    }
    if (view.first == view.end) {
        return parser->last_tag_end - input->offset;
    }
    size_t size = xml_size_before(view.text, view.first->start);
    // The root's indentation belongs to the preamble, which one batch must hold whole.
    size = input->offset + size < stream->preamble.end ? 0 : size;
    if (size > 0) {
        xml_cuts_plan(&stream->cuts, parser, first, &view, input->offset + size);
    }
    xml_parser_drop(parser, (size_t)(view.first - first), size);
    return size;
}

// Returns how much of the window has been dealt with.
static size_t read_window(XmlStream *stream, Batch *batch, XmlConsumer *consume, void *reader) {
    XmlRecovery *recovery = &stream->recovery;
    const Input *input = stream->parser.input;
    batch->text = input->window;
    batch->start = input->offset;
    size_t size = NOT_FOUND;
    while (size == NOT_FOUND) {
        if (recovery->is_skipping && !xml_recovery_skip(recovery, &stream->parser, batch)) {
            return recovery->skip.at - input->offset;
        }
        size = read_elements(stream, batch, consume, reader);
    }
    return size;
}

static bool goes_on(const XmlStream *stream, const Batch *batch) {
    return (!stream->parser.stopped || stream->recovery.is_skipping) && !batch->failure;
}

bool xml_stream_read(XmlStream *stream, Batch *batch, XmlConsumer *consume, void *reader) {
    XmlParser *parser = &stream->parser;
    Input *input = parser->input;
    xml_cuts_catch_up(&stream->cuts, parser);
    // What libxml2 has seen already may have been taken back with a wrong guess.
    input_fill(input, parser->fed > input->offset + BATCH_BYTES ? parser->fed - input->offset
                                                                : BATCH_BYTES);
    size_t size = 0;
    while ((size = read_window(stream, batch, consume, reader)) == 0 && goes_on(stream, batch)) {
        input_extend(input);
    }
    input_hand_over(input, size, batch);
    if (stream->preamble.start < stream->preamble.end) {
        report_preamble(stream, batch);
    }
    if (parser->validator) {
        xml_validator_report(parser->validator, batch);
    }
    xml_recovery_end_batch(&stream->recovery, batch);
    batch->failure = batch->failure ? batch->failure : parser->refusal;
    return goes_on(stream, batch);
}

bool xml_stream_guess(const XmlStream *stream, Batch *batch) {
    return stream->cuts.depth > 0 && stream->recovery.second_root.end == 0 &&
           input_hand_over_guess(stream->parser.input, xml_cuts_find, &stream->cuts, batch);
}

size_t xml_stream_read_guess(const XmlStream *stream, Batch *batch, XmlConsumer *consume,
                             void *reader) {
    xml_cuts_read(&stream->cuts, &stream->parser, batch, consume, reader);
    return stream->cuts.depth;
}

void xml_stream_close(XmlStream *stream) {
    xml_cuts_free(&stream->cuts);
    xml_recovery_free(&stream->recovery);
    xml_parser_free(&stream->parser);
    free(stream);
}
