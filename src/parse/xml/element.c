#include "parse/xml/element.h"

#include "base/scan.h"

Slice xml_local_name(Slice name) {
    size_t colon = slice_find_byte(name, ':');
    return colon == NOT_FOUND ? name : slice_from(name, colon + 1);
}

static bool continues_name(char c) {
    return !is_space(c) && c != '>' && c != '/';
}

Slice xml_full_tag_name(Slice source) {
    source = slice_from(source, slice_at(source, 1) == '/' ? 2 : 1);
    return slice_take_while(&source, continues_name);
}

Slice xml_tag_name(Slice source) {
    return xml_local_name(xml_full_tag_name(source));
}

Slice xml_attribute(const XmlView *view, const XmlElement *element, Slice name) {
    Slice attributes = xml_attributes(view, element);
    for (XmlAttribute attribute; xml_take_attribute(&attributes, &attribute);) {
        if (slice_equals(xml_local_name(attribute.name), name)) {
            return attribute.value;
        }
    }
    return (Slice){0};
}

// A ">" may stand inside an attribute's value.
static size_t tag_size(Slice source) {
    const char *end = slice_end(source);
    for (const char *at = source.data; (at = scan_to(at, end, '>', '"', '\'')) < end; at++) {
        if (*at == '>') {
            return (size_t)(at + 1 - source.data);
        }
        at = scan_to(at + 1, end, *at, *at, *at);
        if (at == end) {
            break;
        }
    }
    return NOT_FOUND;
}

static size_t markup_size(Slice source) {
    static const struct {
        const char *start;
        const char *end;
    } DELIMITED[] = {{"<!--", "-->"}, {CDATA_START, CDATA_END}, {"<?", "?>"}};
    for (size_t i = 0; i < COUNT(DELIMITED); i++) {
        if (slice_starts(source, DELIMITED[i].start)) {
            size_t opening = strlen(DELIMITED[i].start);
            size_t inside = slice_find(slice_from(source, opening), DELIMITED[i].end);
            return inside == NOT_FOUND ? NOT_FOUND : opening + inside + strlen(DELIMITED[i].end);
        }
    }
    return tag_size(source);
}

Slice xml_take_markup(Slice *source, bool *ends) {
    size_t size = markup_size(*source);
    if (ends) {
        *ends = size != NOT_FOUND;
    }
    Slice markup = slice_head(*source, size);
    *source = slice_from(*source, size);
    return markup;
}
