// Reads an XML file batch by batch, for any reader that makes records of elements. It reports what
// is not well-formed or not valid, goes on after the record that holds a fault, and holds only the
// text that is still needed. The caller owns an XmlStream.
#pragma once

#include "parse/syntax.h"
#include "parse/xml/element.h"

typedef struct XmlStream XmlStream;

// Whether a consumer may deal with the element's start. The newest one waits, so that what follows
// an element is always known.
static inline bool xml_is_ready(const XmlView *view, const XmlElement *element) {
    return element + (view->progress == XML_GOING_ON) < view->end;
}

// Whether it may deal with the whole element, and step past it.
static inline bool xml_is_whole(const XmlView *view, const XmlElement *element) {
    if (view->progress == XML_GOING_ON) {
        return element->end != 0 && xml_after(element) < view->end;
    }
    return view->progress == XML_FINAL || !element->cut;
}

// As a Syntax's `claims`.
bool xml_claims(Slice head, const char *path, Trust trust);

XmlStream *xml_stream_open(const Source *source);

// As a Syntax's `read`.
bool xml_stream_read(XmlStream *stream, Batch *batch, XmlConsumer *consume, void *reader);

// As a Syntax's `guess`. The caller gives the batch a `parse` that calls xml_stream_read_guess with
// a reader of its own. That returns the depth of the elements that the batch was cut between.
bool xml_stream_guess(const XmlStream *stream, Batch *batch);
size_t xml_stream_read_guess(const XmlStream *stream, Batch *batch, XmlConsumer *consume,
                             void *reader);

void xml_stream_close(XmlStream *stream);

extern const Editing XML_EDITING;
