// How a format marks a record as deleted. Its fact "deletion" names the element, that element's
// first child, an attribute of the child and its value: "record header status deleted".
#pragma once

#include "parse/xml/element.h"

// `mark` is the fact's words, or NULL if the format has none.
static inline bool xml_is_deleted(const XmlView *view, const XmlElement *element,
                                  const char *const *mark) {
    const XmlElement *child = element + 1;
    return mark && child < view->end && child->depth > element->depth &&
           slice_is(xml_name(view, child), mark[1]) && slice_is(xml_name(view, element), mark[0]) &&
           slice_is(xml_attribute(view, child, slice_of(mark[2])), mark[3]);
}
