#include "parse/xml/recovery.h"

#include "model/diagnose.h"

// A lost end tag shows only at the end of the file, so each one means reading the rest again.
// Past this much of that, the rest is given up.
enum { MOST_REREADINGS = 16, FREE_REREADING = 16 << 20 };

static const XmlElement *first_cut(const XmlView *view) {
    const XmlElement *element = view->first;
    while (element < view->end && !element->cut) {
        element++;
    }
    return element < view->end ? element : NULL;
}

// Ends the cut elements where `next` starts, and takes all from there on out of the view.
// Returns the innermost of them.
static const XmlElement *end_before(XmlParser *parser, XmlView *view, const XmlElement *next) {
    const XmlElement *innermost = NULL;
    for (XmlElement *element = parser->elements.items; element < next; element++) {
        if (element->cut) {
            element->content_end = element->end = next->start;
            element->descendants = (uint32_t)(next - element - 1);
            innermost = element;
        }
    }
    view->end = next;
    return innermost;
}

// Returns the damaged record that the consumer makes of the rest of the view, or NULL.
static const Record *take_rest(XmlView *view, XmlConsumer *consume, void *reader) {
    const Batch *batch = view->batch;
    size_t before = batch->records.count;
    view->progress = XML_FINAL;
    if (view->first < view->end) {
        consume(reader, view);
    }
    const Record *last = batch->records.count > before ? LIST_LAST(&batch->records) : NULL;
    return last && last->damaged ? last : NULL;
}

static void report(XmlRecovery *recovery, const Context *context, const XmlCause *cause) {
    Finding *finding =
        report_span(context, RULE_SYNTAX_ERROR, NULL, cause->place, "%s", cause->message);
    if (cause->opened.end > 0 && cause->opened.start >= context->batch->start) {
        relate(context, finding, cause->opened, "opened here");
    }
    recovery->finding = finding;
    recovery->has_reported = true;
}

// The fault is far below its cause, and the records between the two have yet to be read.
static void begin_at_swallowed(XmlRecovery *recovery, XmlParser *parser, XmlView *view,
                               const XmlElement *record, const XmlElement *next,
                               XmlConsumer *consume, void *reader) {
    const XmlElement *unclosed = end_before(parser, view, next);
    Context context = {view->batch, take_rest(view, consume, reader)};
    XmlCause cause = {.place = xml_span_of(view, xml_start_tag(view, unclosed)),
                      .message = arena_format(&view->batch->arena,
                                              "<%s> is not closed before the next <%s>",
                                              shown(&context, xml_name(view, unclosed)),
                                              shown(&context, xml_name(view, next)))};
    report(recovery, &context, &cause);
    xml_skip_plan(&recovery->skip, parser, record, cause.place);
    recovery->skip.at = xml_span(view, next).start;
    recovery->loss = unclosed == record ? LOST_NOTHING : LOST_TEXT;
    recovery->lost_from = cause.place.start;
}

static void begin_at_fault(XmlRecovery *recovery, XmlParser *parser, XmlView *view,
                           const XmlElement *record, XmlConsumer *consume, void *reader) {
    Context context = {view->batch, take_rest(view, consume, reader)};
    XmlCause cause = xml_explain_fault(parser, view->batch);
    if (view->batch->failure) {
        return;
    }
    xml_skip_plan(&recovery->skip, parser, record, cause.place);
    bool is_second_root = strcmp(cause.message, XML_SECOND_ROOT) == 0 &&
                          slice_starts(batch_source(view->batch, cause.place), "<");
    bool is_stray_end = !record && cause.opened.end > 0;
    if (is_second_root && !recovery->has_reported) {
        recovery->second_root = cause.place;
        recovery->has_reported = true;
    } else if (!recovery->has_reported || !(is_second_root || is_stray_end)) {
        report(recovery, &context, &cause);
    }
    if (!is_stray_end && !is_second_root) {
        recovery->loss = cause.is_cut_off ? LOST_END : LOST_TEXT;
    }
    recovery->lost_from = cause.place.start;
}

void xml_recovery_begin(XmlRecovery *recovery, XmlParser *parser, XmlView *view,
                        XmlConsumer *consume, void *reader) {
    const XmlElement *record = first_cut(view);
    const XmlElement *next = record ? xml_swallowed_record(view, record) : NULL;
    if (next) {
        begin_at_swallowed(recovery, parser, view, record, next, consume, reader);
    } else {
        begin_at_fault(recovery, parser, view, record, consume, reader);
    }
    recovery->is_skipping = !view->batch->failure;
    recovery->wasted += parser->fed - smaller(recovery->skip.at, parser->fed);
    parser->dropped += parser->elements.count;
    parser->elements.count = 0;
}

bool xml_recovery_skip(XmlRecovery *recovery, XmlParser *parser, Batch *batch) {
    const Input *input = parser->input;
    XmlSkip *skip = &recovery->skip;
    uint64_t known = input->offset + input->window.size;
    uint64_t from = skip->at;
    bool is_too_costly = recovery->wasted > MOST_REREADINGS * known + FREE_REREADING;
    bool resumes = !is_too_costly && xml_skip_search(skip, input);
    bool gives_up = is_too_costly || (!resumes && input->ended);
    if (recovery->loss == LOST_END) {
        note_unread(batch, recovery->finding, (Span){known, known});
    } else if (recovery->loss == LOST_TEXT || gives_up) {
        uint64_t start = recovery->loss == LOST_TEXT ? recovery->lost_from : from;
        note_unread(batch, recovery->finding, (Span){start, gives_up ? UNREAD_TO_END : skip->at});
    }
    recovery->loss = LOST_NOTHING;
    recovery->finding = NULL;
    recovery->is_skipping = !resumes && !gives_up;
    if (resumes) {
        recovery->wasted += xml_parser_resume(parser, skip->at, skip->depth);
    } else if (gives_up) {
        skip->at = larger(skip->at, parser->fed);
    }
    return resumes;
}

// A fault may show only in markup that reading has gone on from, and that the next batch will hold.
static void keep_faults_inside(Batch *batch) {
    uint64_t end = batch->start + batch->text.size;
    for (size_t i = 0; i < batch->findings.count; i++) {
        Span *span = &batch->findings.items[i]->place.span;
        *span = (Span){smaller(span->start, end), smaller(span->end, end)};
    }
}

void xml_recovery_end_batch(XmlRecovery *recovery, Batch *batch) {
    keep_faults_inside(batch);
    Span span = recovery->second_root;
    if (span.end > 0 && span.end <= batch->start + batch->text.size) {
        Context context = {batch, NULL};
        report_span(&context, RULE_SYNTAX_ERROR, NULL, span, XML_SECOND_ROOT);
        recovery->second_root = (Span){0, 0};
    }
}

void xml_recovery_free(XmlRecovery *recovery) {
    xml_skip_free(&recovery->skip);
}
