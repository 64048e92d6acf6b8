// Makes a record of one whole element, as its format's description says.
#pragma once

#include "parse/tree.h"
#include "parse/xml/element.h"

// The meaning that one of the element's attributes selects, or else `spec` itself.
const FieldSpec *xml_select(const XmlView *view, const XmlElement *element, const FieldSpec *spec);

// The record belongs to the view's batch, and has yet to be added to it.
Record *xml_read_record(const XmlView *view, Tree *tree, const XmlElement *element,
                        const FieldSpec *spec);
