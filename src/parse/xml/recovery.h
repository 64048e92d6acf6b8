// What an XmlStream does about a fault: it keeps what was read of the record, reports the cause,
// notes what stays unread, and lets the parser go on. A zeroed XmlRecovery is ready for use.
#pragma once

#include "parse/xml/element.h"
#include "parse/xml/fault.h"
#include "parse/xml/skip.h"

typedef struct {
    bool is_skipping;
    XmlSkip skip;
    enum { LOST_NOTHING, LOST_TEXT, LOST_END } loss; // until it has been noted
    uint64_t lost_from;
    const Finding *finding; // tells of the loss

    bool has_reported; // so an end tag out of place between records is only an echo
    Span second_root;  // waits to be reported with the batch that holds it
    uint64_t wasted;   // bytes that libxml2 was given more than once
} XmlRecovery;

// Deals with the parser's fault. The view starts with what the consumer has left waiting, and its
// batch has the window as its text.
void xml_recovery_begin(XmlRecovery *recovery, XmlParser *parser, XmlView *view,
                        XmlConsumer *consume, void *reader);

// Skips on through the window. Returns whether the parser has resumed. If not, the text up to
// `skip.at` is done with, and `is_skipping` says whether more follows.
bool xml_recovery_skip(XmlRecovery *recovery, XmlParser *parser, Batch *batch);

// For a batch that has been given its own text.
void xml_recovery_end_batch(XmlRecovery *recovery, Batch *batch);

void xml_recovery_free(XmlRecovery *recovery);
