// The elements of the text at hand, with their places in it. They stand in one array in source
// order, so an element's descendants follow it directly. All here is borrowed from the XmlStream.
#pragma once

#include "model/batch.h"

// Offsets are into the view's text.
typedef struct {
    uint32_t start;       // of the start tag
    uint32_t content;     // where that tag ends
    uint32_t content_end; // where the end tag starts
    uint32_t end;         // 0 until the end tag has been read
    uint32_t descendants; // 0 until then, too
    uint16_t name_at;     // where in the start tag the name starts, after any prefix
    uint16_t name_size;
    uint16_t depth; // 0 for the root
    bool cut;       // reading stopped at a fault inside it
} XmlElement;

// How much more is to come.
typedef enum {
    XML_GOING_ON,
    XML_STOPPED, // no more elements, and all of these have ended or are cut. Cut records wait
    XML_FINAL,   // the same, but nothing waits
} XmlProgress;

typedef struct {
    Batch *batch; // takes what is made of the elements
    const char *text;
    uint64_t offset; // of the text in the file
    const XmlElement *first;
    const XmlElement *end;
    XmlProgress progress;
    const struct XmlEntities *entities;
} XmlView;

// Adds records to the view's batch, going through the elements from the first. It returns the first
// that must wait for more text, such as a record that has not ended, and is shown that one again.
typedef const XmlElement *XmlConsumer(void *reader, const XmlView *view);

typedef struct {
    Slice name;  // as written, with any prefix
    Slice value; // as written, between the quotation marks
} XmlAttribute;

// The first element after this one's end.
static inline const XmlElement *xml_after(const XmlElement *element) {
    return element + element->descendants + 1;
}

#define EACH_XML_CHILD(child, element)                                                             \
    for (const XmlElement *(child) = (element) + 1; (child) < xml_after(element);                  \
         (child) = xml_after(child))

static inline Slice xml_name(const XmlView *view, const XmlElement *element) {
    return (Slice){view->text + element->start + element->name_at, element->name_size};
}

static inline Slice xml_start_tag(const XmlView *view, const XmlElement *element) {
    return (Slice){view->text + element->start, element->content - element->start};
}

// The source between the element's tags.
static inline Slice xml_content(const XmlView *view, const XmlElement *element) {
    return (Slice){view->text + element->content, element->content_end - element->content};
}

// With both tags.
static inline Span xml_span(const XmlView *view, const XmlElement *element) {
    return (Span){view->offset + element->start, view->offset + element->end};
}

// The span of a slice of the view's text.
static inline Span xml_span_of(const XmlView *view, Slice source) {
    uint64_t start = view->offset + (uint64_t)(source.data - view->text);
    return (Span){start, start + source.size};
}

// The part of the start tag that xml_take_attribute reads.
static inline Slice xml_attributes(const XmlView *view, const XmlElement *element) {
    return slice_between(slice_end(xml_name(view, element)), view->text + element->content);
}

// Moves the next attribute out of `attributes`. The tag is known to be well-formed, so a name is
// followed by "=" and by a quotation mark that has its pair.
static inline bool xml_take_attribute(Slice *attributes, XmlAttribute *attribute) {
    const char *at = attributes->data;
    while (is_space(*at)) {
        at++;
    }
    if (*at == '>' || *at == '/') {
        return false;
    }
    const char *name = at;
    while (*at != '=' && (unsigned char)*at > ' ') {
        at++;
    }
    attribute->name = slice_between(name, at);
    while (*at != '"' && *at != '\'') {
        at++;
    }
    char quote = *at++;
    const char *value = at;
    while (*at != quote) {
        at++;
    }
    attribute->value = slice_between(value, at);
    *attributes = slice_between(at + 1, slice_end(*attributes));
    return true;
}

// The name without its namespace prefix.
Slice xml_local_name(Slice name);

// The name in the start or end tag that `source` begins with: with its prefix, and without.
Slice xml_full_tag_name(Slice source);
Slice xml_tag_name(Slice source);

// The value of the attribute with this local name, as written. `data` is NULL if there is none.
Slice xml_attribute(const XmlView *view, const XmlElement *element, Slice name);

// Moves the tag, comment, processing instruction or CDATA section that `source` starts with out of
// it. One that does not end takes all, and clears `*ends`, which may be NULL.
Slice xml_take_markup(Slice *source, bool *ends);

#define CDATA_START "<![CDATA["
#define CDATA_END "]]>"

// Adds records to the view's batch, going through the elements from the first. It returns the first
// that must wait for more text, such as a record that has not ended, and is shown that one again.
typedef const XmlElement *XmlConsumer(void *reader, const XmlView *view);
