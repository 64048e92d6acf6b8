// Finds where reading can go on after a fault in XML: behind the record that holds the fault, or at
// the next tag if none does. A zeroed XmlSkip is ready for use, and owns its names.
#pragma once

#include "parse/xml/parser.h"

typedef struct {
    uint64_t at;  // how far the search has come
    size_t depth; // how many of the open elements are still open afterwards
    Buffer name;  // of the element that is being skipped; if empty, the next tag will do
    Buffer outer; // the name of the element around it
} XmlSkip;

// The first whole element inside a cut record that bears the record's name, although it stands
// directly in something that was never closed: the next record, if an end tag was lost. Or NULL.
const XmlElement *xml_swallowed_record(const XmlView *view, const XmlElement *record);

// Plans the search, for a fault whose cause is at `place`. `record` is the cut one, or NULL.
void xml_skip_plan(XmlSkip *skip, const XmlParser *parser, const XmlElement *record, Span place);

// Searches the window. Returns whether reading can go on at `skip->at`.
bool xml_skip_search(XmlSkip *skip, const Input *input);

void xml_skip_free(XmlSkip *skip);
