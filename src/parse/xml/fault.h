// Says where and why XML is not well-formed. libxml2 often stops some way past the cause, and words
// it differently in each release, so the common faults are read from the source.
#pragma once

#include "parse/xml/parser.h"

typedef struct {
    Span place;
    const char *message; // lasts as long as the batch
    Span opened;         // the start tag that an end tag does not match; or empty
    bool is_cut_off;     // the file ends too early
} XmlCause;

#define XML_SECOND_ROOT "text follows the root element; an XML file holds one document"

// Explains the parser's fault. The batch has the window as its text. If the fault is one of
// libxml2's limits, this sets the batch's failure instead.
XmlCause xml_explain_fault(const XmlParser *parser, Batch *batch);
