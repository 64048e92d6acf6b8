// Turns the source of an element's content, or of an attribute, into a field's value. Tags,
// comments and CDATA marks are left out, references are resolved, and a wrapped line becomes a
// space.
#pragma once

#include "parse/builder.h"
#include "parse/xml/element.h"

typedef enum {
    XML_TRIMMED,
    XML_SPACED, // spaces at either end count, unless they come with a line end
} XmlSpacing;

// Sets the field's value, span and pieces. A value past the limit sets the batch's failure.
void xml_set_value(const XmlView *view, Builder *builder, Field *field, Slice source,
                   XmlSpacing spacing);
