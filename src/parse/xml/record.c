#include "parse/xml/record.h"

#include "parse/xml/text.h"

typedef struct {
    const XmlView *view;
    Tree *tree;
} Reading;

static void read_element(const Reading *reading, const XmlElement *element,
                         const XmlElement *around, const FieldSpec *spec);

// "xmlns" stands for the declaration of the element's own namespace, whatever its prefix.
static Slice deciding_attribute(const XmlView *view, const XmlElement *element, Slice name) {
    if (slice_is(name, "xmlns") && element->name_at > 1) {
        name = slice_part(xml_start_tag(view, element), 1, element->name_at - 1U);
    }
    return slice_trim(xml_attribute(view, element, name));
}

const FieldSpec *xml_select(const XmlView *view, const XmlElement *element, const FieldSpec *spec) {
    while (slice_at(spec->selector, 0) == '@') {
        Slice value = deciding_attribute(view, element, slice_from(spec->selector, 1));
        const FieldSpec *chosen = spec_case(spec, value);
        if (!chosen) {
            break;
        }
        spec = chosen;
    }
    return spec;
}

static const FieldSpec *attribute_spec(const FieldSpec *spec, Slice name) {
    char marked[64] = "@";
    if (name.size >= sizeof marked) {
        return NULL;
    }
    memcpy(marked + 1, name.data, name.size);
    const FieldSpec *member = spec_member(spec, (Slice){marked, name.size + 1}, false);
    return member == spec->any_member ? NULL : member;
}

static void read_attributes(const Reading *reading, const XmlElement *element,
                            const FieldSpec *spec) {
    if (!spec->members && !tree_undescribed(reading->tree)) {
        return;
    }
    Slice attributes = xml_attributes(reading->view, element);
    for (XmlAttribute attribute; xml_take_attribute(&attributes, &attribute);) {
        Slice name = xml_local_name(attribute.name);
        const FieldSpec *member = attribute_spec(spec, name);
        if (slice_starts(attribute.name, "xmlns") ||
            (!member && !tree_undescribed(reading->tree))) {
            continue;
        }
        member = member ? xml_select(reading->view, element, member) : &UNKNOWN_FIELD;
        Field *field = tree_add_value(reading->tree, member, name);
        field->flags = FIELD_REPEAT_OK;
        field->name_at = (uint8_t)(name.data - attribute.name.data);
        field->whole = xml_span_of(
            reading->view, slice_between(attribute.name.data, slice_end(attribute.value) + 1));
        xml_set_value(reading->view, &reading->tree->builder, field, attribute.value, XML_TRIMMED);
    }
}

static const FieldSpec *member_of(const Reading *reading, const FieldSpec *spec,
                                  const XmlElement *element) {
    return spec_member(spec, xml_name(reading->view, element), false);
}

static bool may_stand_anywhere(const FieldSpec *spec) {
    return spec && spec_has(spec, TRAIT_ANYWHERE);
}

// Whether there are words between the element's children, which makes those inline markup.
static bool has_own_text(const XmlView *view, const XmlElement *element) {
    uint32_t from = element->content;
    EACH_XML_CHILD(child, element) {
        Slice text = slice_trim((Slice){view->text + from, child->start - from});
        if (text.size > 0 && !slice_starts(text, "<!--")) {
            return true;
        }
        from = child->end;
    }
    Slice text = slice_trim((Slice){view->text + from, element->content_end - from});
    return text.size > 0 && !slice_starts(text, "<!--");
}

// A name or a date may be given in parts or as text, whatever its description allows.
static bool is_group(const Reading *reading, const XmlElement *element, const FieldSpec *spec) {
    if (element->descendants == 0) {
        return false;
    }
    EACH_XML_CHILD(child, element) {
        if (member_of(reading, spec, child)) {
            return true;
        }
    }
    return spec->role == ROLE_OTHER && !has_own_text(reading->view, element);
}

// An element that is only a wrapper, or only bears attributes, is no field when it is left empty.
static void drop_if_idle(Builder *builder, const Field *field) {
    if (field_role(field) == ROLE_OTHER && field->value.size == 0 && field->descendants == 0 &&
        !field->spec->constraints) {
        builder->fields.count--;
    }
}

static Field *add_text(const Reading *reading, const XmlElement *element, const FieldSpec *spec) {
    const XmlView *view = reading->view;
    Field *field = tree_add_value(reading->tree, spec, xml_name(view, element));
    field->name_at = (uint8_t)element->name_at;
    field->span = field->whole = xml_span(view, element);
    if (element->cut) {
        field->flags |= FIELD_UNSURE;
    } else if (slice_trim(xml_content(view, element)).size > 0) {
        xml_set_value(view, &reading->tree->builder, field, xml_content(view, element),
                      XML_TRIMMED);
    }
    return field;
}

// Its attributes stand beside it, so that it stays a plain value for the checks.
static void read_value(const Reading *reading, const XmlElement *element, const FieldSpec *spec) {
    drop_if_idle(&reading->tree->builder, add_text(reading, element, spec));
    read_attributes(reading, element, spec);
}

static void open_group(const Reading *reading, const XmlElement *element, const FieldSpec *spec) {
    Field *group = tree_open_group(reading->tree, spec, xml_name(reading->view, element),
                                   xml_span(reading->view, element).start);
    group->name_at = (uint8_t)element->name_at;
}

static void close_group(const Reading *reading, const XmlElement *element) {
    uint64_t end = xml_span(reading->view, element).end;
    drop_if_idle(&reading->tree->builder, tree_close_group(reading->tree, end, !element->cut));
}

// Keeps an element that the description does not name, but for what `outer` will find inside it.
static void read_unknown(const Reading *reading, const XmlElement *element,
                         const FieldSpec *outer) {
    if (tree_is_full(reading->tree)) {
        return;
    }
    if (!is_group(reading, element, &UNKNOWN_FIELD)) {
        read_value(reading, element, &UNKNOWN_FIELD);
        return;
    }
    open_group(reading, element, &UNKNOWN_FIELD);
    read_attributes(reading, element, &UNKNOWN_FIELD);
    EACH_XML_CHILD(child, element) {
        if (!may_stand_anywhere(member_of(reading, outer, child))) {
            read_unknown(reading, child, outer);
        }
    }
    close_group(reading, element);
}

static void search_below(const Reading *reading, const XmlElement *element, const FieldSpec *spec) {
    EACH_XML_CHILD(child, element) {
        const FieldSpec *member = member_of(reading, spec, child);
        if (may_stand_anywhere(member)) {
            read_element(reading, child, element, member);
        } else {
            search_below(reading, child, spec);
        }
    }
}

// The meaning of a record's own text, or NULL.
static const FieldSpec *prose_spec(const FieldSpec *spec) {
    const FieldSpec *prose = spec_member(spec, SLICE("#text"), false);
    return prose == spec->any_member ? NULL : prose;
}

static bool is_word_or_punctuation(char c) {
    return is_ascii(c) && !is_digit(c);
}

// A mixed citation leaves some of its text untagged. Most of that is "In" and commas, and only
// numbers and non-ASCII characters can be faulted without their context.
static bool is_telling(Slice text) {
    enum { SHORTEST_TELLING = 6 };
    return text.size >= SHORTEST_TELLING && !slice_all(text, is_word_or_punctuation);
}

static void read_between(const Reading *reading, const XmlElement *element, const FieldSpec *prose,
                         uint32_t from, uint32_t to) {
    Slice text = slice_trim((Slice){reading->view->text + from, to - from});
    if (!is_telling(text) || tree_is_full(reading->tree)) {
        return;
    }
    Field *field = tree_add_value(reading->tree, prose, xml_name(reading->view, element));
    field->flags = FIELD_DERIVED | FIELD_REPEAT_OK;
    field->span = field->whole = xml_span_of(reading->view, text);
    xml_set_value(reading->view, &reading->tree->builder, field, text, XML_TRIMMED);
    reading->tree->builder.fields.count -= !is_telling(field->value);
}

static void read_members(const Reading *reading, const XmlElement *element, const FieldSpec *spec) {
    read_attributes(reading, element, spec);
    bool is_record = spec->role == ROLE_RECORD || spec->role == ROLE_REFERENCE;
    const FieldSpec *prose = is_record && !element->cut ? prose_spec(spec) : NULL;
    uint32_t from = element->content;
    EACH_XML_CHILD(child, element) {
        if (prose) {
            read_between(reading, element, prose, from, child->start);
            from = child->end;
        }
        const FieldSpec *member = member_of(reading, spec, child);
        if (member) {
            read_element(reading, child, element, member);
            continue;
        }
        if (tree_undescribed(reading->tree)) {
            read_unknown(reading, child, spec);
        }
        search_below(reading, child, spec);
    }
    if (prose) {
        read_between(reading, element, prose, from, element->content_end);
    }
}

// The path ".." is the element around a child record, as a JATS <ref> is around its citations.
// Its attributes go to the first record in it. NULL if they do not go to the one about to open.
static const FieldSpec *spec_of_around(const Reading *reading, const XmlElement *around,
                                       const FieldSpec *spec) {
    const Record *previous = around ? LIST_LAST(&reading->tree->builder.open).last_child : NULL;
    if (!around || (previous && previous->span.end > xml_span(reading->view, around).start)) {
        return NULL;
    }
    const FieldSpec *member = spec_member(spec, SLICE(".."), false);
    return member == spec->any_member ? NULL : member;
}

// The path "#text" gives the meaning of a record that has no parts.
static Record *read_record(const Reading *reading, const XmlElement *element,
                           const XmlElement *around, const FieldSpec *spec) {
    const XmlView *view = reading->view;
    const FieldSpec *outer = spec_of_around(reading, around, spec);
    Span span = xml_span(view, element);
    Record *record =
        tree_open_record(reading->tree, spec, outer ? xml_span(view, around).start : span.start);
    if (outer) {
        read_attributes(reading, around, outer);
    }
    record->head.span = xml_span_of(view, xml_name(view, element));
    const FieldSpec *prose = prose_spec(spec);
    if (prose && !is_group(reading, element, spec)) {
        read_attributes(reading, element, spec);
        add_text(reading, element, prose)->flags |= FIELD_DERIVED;
    } else {
        read_members(reading, element, spec);
    }
    return tree_close_record(reading->tree, span.end, !element->cut);
}

static void read_element(const Reading *reading, const XmlElement *element,
                         const XmlElement *around, const FieldSpec *spec) {
    if (tree_is_full(reading->tree)) {
        return;
    }
    spec = xml_select(reading->view, element, spec);
    if (tree_begins_child(spec)) {
        read_record(reading, element, around, spec);
    } else if (is_group(reading, element, spec)) {
        open_group(reading, element, spec);
        read_members(reading, element, spec);
        close_group(reading, element);
    } else {
        read_value(reading, element, spec);
    }
}

Record *xml_read_record(const XmlView *view, Tree *tree, const XmlElement *element,
                        const FieldSpec *spec) {
    Reading reading = {view, tree};
    Record *record = read_record(&reading, element, NULL, spec);
    if (!record->type) {
        record->type = format_type(record->format, xml_name(view, element));
    }
    if (record->type && record->type_name.size == 0) {
        record->type_name = record->type->name;
        record->type_span = xml_span_of(view, xml_name(view, element));
    }
    return record;
}
