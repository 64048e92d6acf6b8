// Guesses where a document can be cut without parsing it: between two of the elements that it is a
// row of. Each part is then read by a parser of its own, which also shows whether the guess was
// right. A zeroed XmlCuts allows none.
#pragma once

#include "parse/xml/parser.h"

typedef struct {
    Buffer name;  // of the elements in the row, with any prefix
    size_t depth; // of those; 0 if no cut can be made
    // Where the parser of the whole left off, which may be inside one of them.
    uint64_t first_offset;
    size_t first_depth;
} XmlCuts;

// Looks for a row among the elements that have been dealt with: from `first` to the view's first,
// which waits. The next batch starts at `offset`.
void xml_cuts_plan(XmlCuts *cuts, const XmlParser *parser, const XmlElement *first,
                   const XmlView *view, uint64_t offset);

// A CutFinder for an XmlCuts.
size_t xml_cuts_find(const void *cuts, Slice window);

// Shows the consumer the elements of a batch that was cut so, or sets its `is_miscut`.
void xml_cuts_read(const XmlCuts *cuts, const XmlParser *whole, Batch *batch, XmlConsumer *consume,
                   void *reader);

// Lets the parser of the whole go on after the batches that were cut since it left off.
void xml_cuts_catch_up(XmlCuts *cuts, XmlParser *parser);

// A batch ends before an element's indentation, so that it holds whole lines where it can.
size_t xml_size_before(const char *text, size_t element_start);

void xml_cuts_free(XmlCuts *cuts);
